"""What a button, menu or form does. All its state is in its custom id or the database.

A custom id is an action's name and its arguments, with colons between them. Buttons stay on old
messages for ever, so an action is never renamed, and gains arguments only with defaults.
"""

from collections.abc import Awaitable, Callable
from inspect import signature
from typing import Any, Concatenate, Generic, ParamSpec

from discord.ext import commands

from bot.app.client import Interaction
from cogs.ui.command_set import has_action
from cogs.ui.errors import report
from rules.errors import Refusal

P = ParamSpec("P")
Callback = Callable[Concatenate[Interaction, P], Awaitable[object]]

ACTIONS: dict[str, "Action[...]"] = {}


class Action(Generic[P]):
    """Its arguments are whole numbers or text, and only the last may hold a colon."""

    def __init__(self, name: str, handler: Callback[P], command: str) -> None:
        self._name, self._command = name, command
        self._handler: Callable[..., Awaitable[object]] = handler
        self._types = [one.annotation for one in signature(handler).parameters.values()][1:]
        assert name not in ACTIONS
        assert set(self._types) <= {int, str}
        ACTIONS[name] = self

    def id(self, *arguments: P.args, **keywords: P.kwargs) -> str:
        assert not keywords, "a custom id holds its arguments by position"
        return ":".join([self._name, *map(str, arguments)])

    async def run(self, interaction: Interaction, arguments: str) -> None:
        texts = arguments.split(":", len(self._types) - 1) if arguments else []
        interaction.extras["command"] = self._command
        values = (kind(text) for kind, text in zip(self._types, texts, strict=False))
        await self._handler(interaction, *values)


def action(name: str, *, command: str = "") -> Callable[[Callback[P]], Action[P]]:
    """`command` is what history calls its change."""
    return lambda handler: Action(name, handler, command or name)


def picks(interaction: Interaction) -> list[str]:
    """The values of the options that were picked from a menu."""
    data: Any = interaction.data
    return list(data["values"])


class Clicks(commands.Cog):
    @commands.Cog.listener()
    async def on_interaction(self, interaction: Interaction) -> None:
        if interaction.client.admit(interaction):
            data: Any = interaction.data
            name, _, arguments = data["custom_id"].partition(":")
            try:
                if name not in ACTIONS:
                    raise Refusal("That button is from a newer Bendbars than this one.")
                if not has_action(interaction.client, name):
                    raise Refusal(
                        "This Bendbars now has only Strength and dice. That button works again "
                        "when its host brings back the other commands."
                    )
                await ACTIONS[name].run(interaction, arguments)
            except Exception as error:
                await report(interaction, error)
