"""Commands that move a table in and out as a file."""

import asyncio

import aiohttp
import discord
from discord import app_commands
from discord.ext import commands

from bot.client import Bendbars, Interaction
from bot.play.transfer import exporting, importing
from cogs.kit.answering import answer
from cogs.kit.callers import caller_of
from cogs.kit.options import described, help_topic
from cogs.kit.sending import think
from data.formats import Format
from rules.refusal import Refusal

DOWNLOAD_SECONDS = 20


class TransferCommands(commands.Cog):
    @app_commands.command(extras=help_topic("files"))
    @described(format="csv: the characters, for a spreadsheet (the default). json: the whole table")
    async def export(self, interaction: Interaction, format: Format = "csv") -> None:
        """GM: save this table as a file"""
        caller = caller_of(interaction)
        await exporting.may_export(caller)
        with interaction.client.slow_work.turn(caller):
            await think(interaction, private=True)
            await answer(interaction, exporting.export_table(format))

    @app_commands.command(name="import", extras=help_topic("files"))
    @described(
        file="A CSV of characters (name, strength) or monsters (name, HD, AC), or a JSON export"
    )
    async def import_file(self, interaction: Interaction, file: discord.Attachment) -> None:
        """GM: add and update characters, or kinds of monster, from a file"""
        caller = caller_of(interaction)
        await importing.may_import(caller, file.filename, file.size)
        with interaction.client.slow_work.turn(caller):
            await think(interaction, private=True)
            contents = await importing.read_file(await _download(file))
            await answer(interaction, importing.import_file(contents))


async def _download(file: discord.Attachment) -> bytes:
    try:
        async with asyncio.timeout(DOWNLOAD_SECONDS):
            return await file.read()
    except (TimeoutError, discord.HTTPException, aiohttp.ClientError):
        raise Refusal(
            "Discord did not hand that file over, so nothing was imported. Upload it again.",
            "/import",
        ) from None


async def setup(bot: Bendbars) -> None:
    await bot.add_cog(TransferCommands())
