"""Every command and its options, as Discord is told of them."""

from typing import cast

from discord import AppCommandOptionType, AppCommandType
from discord.app_commands import Parameter

from bot.app.client import Bendbars, SlashCommand, slash_commands
from cogs.main import load_features
from data.database import Database
from docs.make_reference.markdown import anchor, bullets, section, span, table
from rules.text.names import listed

_TYPES = {
    AppCommandOptionType.boolean: "True or False",
    AppCommandOptionType.number: "A number",
    AppCommandOptionType.user: "A member",
    AppCommandOptionType.role: "A role",
    AppCommandOptionType.attachment: "A file",
}


async def command_sections() -> list[str]:
    # The bot is never started, so it needs no database.
    bot = Bendbars(cast(Database, None), load_features())
    await bot.features(bot)
    commands = sorted(slash_commands(bot).values(), key=lambda one: one.qualified_name)
    links = (f"[/{one.qualified_name}]({anchor(one.qualified_name)})" for one in commands)
    on_messages = bot.tree.get_commands(type=AppCommandType.message)
    return [
        " · ".join(links),
        *map(_command, commands),
        section("In a message's Apps menu", bullets(one.name for one in on_messages), level=3),
    ]


def _command(command: SlashCommand) -> str:
    contexts = (command.root_parent or command).allowed_contexts
    in_dms = " It also works in a DM." if contexts and contexts.dm_channel else ""
    options = table(
        ["Option", "Required", "Takes", "Meaning"],
        (
            [f"`{one.display_name}`", "yes" if one.required else "no", _takes(one), one.description]
            for one in command.parameters
        ),
    )
    title = f"/{command.qualified_name}"
    return section(title, f"{command.description}.{in_dms}", options, level=3)


def _takes(option: Parameter) -> str:
    if option.choices:
        return listed((f"`{choice.name}`" for choice in option.choices), "or", most=25)
    if option.type is AppCommandOptionType.string:
        return f"Up to {option.max_value:,} characters"
    if option.min_value is not None and option.max_value is not None:
        return span(option.min_value, option.max_value)
    return _TYPES[option.type]
