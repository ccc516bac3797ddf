"""Loading only some of the commands, and keeping the others off every card."""

import re
from collections.abc import Collection
from dataclasses import replace

from discord import app_commands

from bot.app.client import Bendbars, SlashCommand, slash_commands
from bot.core.cards import Card

# A user's own backticks are escaped, so only the bot's advice matches.
_ADVICE = re.compile(r"(?<!\\)`/([a-z]+)(?: ([a-z]+)\b(?!:))?")


def keep_only(bot: Bendbars, commands: Collection[str], actions: Collection[str]) -> None:
    """`commands` are full names, and `actions` those of the buttons that go with them."""
    for command in [*slash_commands(bot).values(), *bot.tree.get_commands()]:
        is_a_group_in_use = isinstance(command, app_commands.Group) and command.commands
        if command.qualified_name not in commands and not is_a_group_in_use:
            _remove(bot, command)
    bot.only_actions = actions


def _remove(
    bot: Bendbars, command: SlashCommand | app_commands.Group | app_commands.ContextMenu
) -> None:
    if isinstance(command, app_commands.ContextMenu):
        bot.tree.remove_command(command.name, type=command.type)
    else:
        (command.parent or bot.tree).remove_command(command.name)


def has_command(bot: Bendbars, first_word: str, next_word: str = "") -> bool:
    """The next word counts only after a group's name."""
    root = bot.tree.get_command(first_word)
    if isinstance(root, app_commands.Group) and next_word:
        return root.get_command(next_word) is not None
    return root is not None


def has_action(bot: Bendbars, custom_id: str) -> bool:
    return bot.only_actions is None or custom_id.partition(":")[0] in bot.only_actions


def as_offered(bot: Bendbars, card: Card) -> Card:
    """The card without the buttons, menus and lines of advice that lead to what is not loaded."""
    if bot.only_actions is None:
        return card
    return replace(
        card,
        lines=[
            line
            for line in card.lines
            if all(has_command(bot, *words) for words in _ADVICE.findall(line))
        ],
        buttons=[one for one in card.buttons if one.disabled or has_action(bot, one.action)],
        menus=[menu for menu in card.menus if has_action(bot, menu.action)],
    )
