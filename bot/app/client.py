"""The Discord client: what it loads, what it syncs and how it stops.

Each call to the system frees the interpreter's lock for an instant. A thread that rolls hundreds of
dice would so keep taking it back, before the event loop had woken to have its turn.
"""

import asyncio
import hashlib
import io
import json
import logging
import os
from functools import cache
from importlib import import_module
from pkgutil import walk_packages
from types import ModuleType
from typing import Any

import discord
from discord import app_commands
from discord.ext import commands

from bot.app.incoming import DiscordClock, TooLong, check_option_lengths, name_mentions
from bot.core.context import OneAtATime, Recent
from data.database import Database, recall, remember
from rules.dice import Dice, FairDice


class _System(io.RawIOBase):
    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        buffer[:] = os.urandom(len(buffer))
        return len(buffer)


def system_dice() -> FairDice:
    return FairDice(io.BufferedReader(_System()).read)


log = logging.getLogger(__name__)

FINISHING_SECONDS = 7
_CLICKS = (discord.InteractionType.component, discord.InteractionType.modal_submit)
# discord.py raises these with every command, and nothing here listens for them.
_UNHEARD = frozenset({"socket_event_type", "app_command_completion"})

Interaction = discord.Interaction["Bendbars"]


@cache
def cog_modules() -> list[ModuleType]:
    """Importing them all registers every card, action and help page before any `setup` runs."""
    found = walk_packages(import_module("cogs").__path__, "cogs.")
    return [import_module(module.name) for module in found]


class Tree(app_commands.CommandTree["Bendbars"]):
    async def interaction_check(self, interaction: Interaction, /) -> bool:
        if not self.client.admit(interaction):
            return False
        try:
            check_option_lengths(interaction)
        except TooLong as refusal:
            raise app_commands.CheckFailure from refusal
        name_mentions(interaction)
        return True


class Bendbars(commands.AutoShardedBot):
    def __init__(
        self,
        database: Database,
        dice: Dice | None = None,
        shard_count: int | None = None,
        shard_ids: list[int] | None = None,
    ) -> None:
        super().__init__(
            command_prefix=commands.when_mentioned,
            help_command=None,
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_contexts=app_commands.AppCommandContext(guild=True),
            allowed_installs=app_commands.AppInstallationType(guild=True),
            max_messages=None,
            tree_cls=Tree,
            shard_count=shard_count,
            shard_ids=shard_ids,  # type: ignore[arg-type]  # None is discord.py's own default
        )
        self.database = database
        self.dice = dice or system_dice()
        self.slow_work = OneAtATime()
        self.recent = Recent()
        self.clock = DiscordClock()
        self._stopping = False
        self._admitted = Recent()
        self._running: set[asyncio.Task[Any]] = set()

    async def setup_hook(self) -> None:
        for module in cog_modules():
            if callable(getattr(module, "setup", None)):
                await module.setup(self)
        await self._sync_if_changed()

    def dispatch(self, event: str, /, *arguments: Any, **keywords: Any) -> None:
        """The tree takes a command. Only a click is worth a task for the listeners."""
        if event not in _UNHEARD and (event != "interaction" or arguments[0].type in _CLICKS):
            super().dispatch(event, *arguments, **keywords)

    def admit(self, interaction: Interaction) -> bool:
        """Note the task that serves an interaction. False if Discord has delivered it before."""
        if self._admitted.get(interaction.id):
            return False
        self._admitted.put(interaction.id, True)
        interaction.extras["stopping"] = self._stopping
        self.finish_before_stopping()
        return True

    def finish_before_stopping(self) -> None:
        """Have a stop wait for the current task."""
        if task := asyncio.current_task():
            self._running.add(task)
            task.add_done_callback(self._running.discard)

    async def finish(self) -> None:
        """Let running commands end, and then the refusals of those that came too late."""
        self._stopping = True
        for seconds in (FINISHING_SECONDS, 1):
            if self._running:
                await asyncio.wait(self._running, timeout=seconds)

    async def _sync_if_changed(self) -> None:
        declared = [command.to_dict(self.tree) for command in self.tree.get_commands()]
        fingerprint = hashlib.sha256(json.dumps([self.application_id, declared]).encode())
        if await recall(self.database, "commands") != fingerprint.hexdigest():
            await self.tree.sync()
            await remember(self.database, "commands", fingerprint.hexdigest())
            log.info("Synced %d commands with Discord", len(declared))
