"""Suggestions. A label is its own value, or a spelling that the option accepts."""

from collections.abc import Awaitable, Callable, Iterable
from functools import partial

from discord import app_commands

from bot.client import Bendbars, Interaction
from bot.core import suggestions
from bot.core.advice import if_sound
from bot.core.amounts import with_saved_rolls
from bot.core.caller import Caller
from bot.text import units
from cogs.kit.callers import caller_of
from data.errors import StorageTrouble
from rules.dice import may_name_saved
from rules.dice.limits import MOST_CHARACTERS
from rules.limits import LIST_LENGTH, LOOKUP_LENGTH
from rules.refusal import Refusal

Choice = app_commands.Choice[str | int | float]
Source = Callable[[Caller, str], Awaitable[Iterable[str]]]
MOST_CHOICES = 25
CHOICE_LENGTH = 100


class Text(app_commands.Transformer[Bendbars]):
    """Text of at most `length` characters."""

    length = LOOKUP_LENGTH

    @property
    def max_value(self) -> int:
        return self.length


class Suggested(Text):
    """Text as it was typed, with suggestions from a source. A subclass may override `names`."""

    def __init__(self, source: Source | None = None, length: int = LOOKUP_LENGTH) -> None:
        self._source, self.length = source, length

    async def transform(self, interaction: Interaction, value: str, /) -> str:
        return value

    async def autocomplete(
        self, interaction: Interaction, value: int | float | str
    ) -> list[Choice]:
        try:
            names = await self.names(interaction, str(value))
        except (Refusal, StorageTrouble):
            return []
        fitting = [name for name in names if units(name) <= CHOICE_LENGTH]
        return [self.choice(name) for name in fitting[:MOST_CHOICES]]

    async def names(self, interaction: Interaction, typed: str) -> Iterable[str]:
        return await self._source(caller_of(interaction), typed) if self._source else ()

    def choice(self, name: str) -> Choice:
        return app_commands.Choice(name=name, value=name)


class WithSavedRolls(Text):
    """Dice, with the caller's saved rolls written out, unless the option `reads` them as typed."""

    def __init__(self, reads: Callable[[str], object] | None = None) -> None:
        self._reads, self.length = reads, MOST_CHARACTERS

    async def transform(self, interaction: Interaction, value: str, /) -> str:
        # A change begins with a sign, and "=12" would otherwise pass for a name.
        is_plain = not may_name_saved(value.lstrip("+-="))
        if is_plain or (self._reads and if_sound(self._reads, value)):
            return value
        return await with_saved_rolls(caller_of(interaction), value)


def characters(among: suggestions.Among, *, several: bool = False) -> Suggested:
    source = partial(suggestions.characters, among=among, several=several)
    return Suggested(source, LIST_LENGTH if several else LOOKUP_LENGTH)


def _times(typed: str) -> list[str]:
    number = typed.strip() or "1"
    if not number.isdecimal():
        return []
    plural = "" if number == "1" else "s"
    return [f"{number} {unit}{plural}" for unit in ("round", "minute", "turn", "hour", "day")]


class Times(WithSavedRolls, Suggested):
    async def names(self, interaction: Interaction, typed: str) -> Iterable[str]:
        return _times(typed)
