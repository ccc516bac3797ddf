"""Options that several commands share, and their suggestions."""

import inspect
from collections.abc import Awaitable, Callable, Iterable
from functools import partial
from typing import Any, TypeVar

from discord import app_commands
from discord.app_commands import Choice, Range, Transform

from bot.app.client import Bendbars, Interaction
from bot.core import naming
from bot.core.amounts import with_saved_rolls
from bot.core.context import Caller, table_games
from bot.text import clip
from cogs.ui.interactions import caller_of
from data.errors import StorageTrouble
from rules import limits
from rules.dice.notation import MOST_CHARACTERS
from rules.dice.saved import may_name_saved
from rules.errors import Refusal, about, if_valid
from rules.game_time import parse_duration
from rules.saves import SAVE_LABELS, SAVE_SPELLINGS, SaveKind, parse_save_kind
from rules.text.names import name_key, nearest, suggest_names
from rules.text.printed import units

Suggestion = app_commands.Choice[str | int | float]
Source = Callable[[Caller, str], Awaitable[Iterable[str]]]
CharacterSource = Callable[[Caller, str, str | None], Awaitable[Iterable[str]]]
MOST_CHOICES = 25
CHOICE_LENGTH = 100


class Text(app_commands.Transformer[Bendbars]):
    """Text of at most `length` characters."""

    length = limits.LOOKUP_LENGTH

    @property
    def max_value(self) -> int:
        return self.length


class Suggested(Text):
    """Text as it was typed, with suggestions from a source. A subclass may override `names`."""

    def __init__(self, source: Source | None = None, length: int = limits.LOOKUP_LENGTH) -> None:
        self._source, self.length = source, length

    async def transform(self, interaction: Interaction, value: str, /) -> str:
        return value

    async def autocomplete(
        self, interaction: Interaction, value: int | float | str
    ) -> list[Suggestion]:
        try:
            names = await self.names(interaction, str(value))
        except (Refusal, StorageTrouble):
            return []
        fitting = [name for name in names if units(name) <= CHOICE_LENGTH]
        return [self.choice(name) for name in fitting[:MOST_CHOICES]]

    async def names(self, interaction: Interaction, typed: str) -> Iterable[str]:
        return await self._source(caller_of(interaction), typed) if self._source else ()

    def choice(self, name: str) -> Suggestion:
        return app_commands.Choice(name=name, value=name)


class ForTheCharacter(Suggested):
    """Its suggestions depend on what the `character` option holds so far."""

    def __init__(self, source: CharacterSource, length: int = limits.LOOKUP_LENGTH) -> None:
        self._for_character, self.length = source, length

    async def names(self, interaction: Interaction, typed: str) -> Iterable[str]:
        character = interaction.namespace.character
        return await self._for_character(caller_of(interaction), typed, character)


class WithSavedRolls(Text):
    """Dice, with the caller's saved rolls expanded, unless `reads` accepts the text as typed."""

    def __init__(self, reads: Callable[[str], object] | None = None) -> None:
        self._reads, self.length = reads, MOST_CHARACTERS

    async def transform(self, interaction: Interaction, value: str, /) -> str:
        # A change begins with a sign, and "=12" would otherwise pass for a name.
        is_plain = not may_name_saved(value.lstrip("+-="))
        if is_plain or (self._reads and if_valid(self._reads, value)):
            return value
        return await with_saved_rolls(caller_of(interaction), value)


def characters(among: naming.Among, *, several: bool = False) -> Suggested:
    source = partial(naming.characters, among=among, several=several)
    return Suggested(source, limits.LIST_LENGTH if several else limits.LOOKUP_LENGTH)


class Times(WithSavedRolls, Suggested):
    async def names(self, interaction: Interaction, typed: str) -> Iterable[str]:
        number = typed.strip() or "1"
        if not number.isdecimal():
            return []
        plural = "" if number == "1" else "s"
        return [f"{number} {unit}{plural}" for unit in ("round", "minute", "turn", "hour", "day")]


class Rulesets(Suggested):
    """The shipped games and the table's own, each with its summary."""

    async def autocomplete(
        self, interaction: Interaction, value: int | float | str
    ) -> list[Suggestion]:
        games = await table_games(caller_of(interaction))
        names = suggest_names(str(value), games)
        labels = (": ".join(filter(None, (name, games[name].summary))) for name in names)
        return [
            Choice(name=clip(label, CHOICE_LENGTH), value=name)
            for name, label in zip(names, labels, strict=True)
        ]


class SaveKinds(Suggested):
    async def transform(self, interaction: Interaction, value: str, /) -> str:
        """A table's own game may have another name for one."""
        key = name_key(value)
        if key in SAVE_SPELLINGS:
            return value
        games = reversed([*(await table_games(caller_of(interaction))).values()])
        named = (pair for game in games for pair in game.save_names.items())
        return next((kind for kind, name in named if name_key(name) == key), value)

    async def names(self, interaction: Interaction, typed: str) -> Iterable[str]:
        return [kind for kind, label in SAVE_LABELS.items() if name_key(typed) in label]


def save_kind(text: str, option: str) -> SaveKind:
    near = nearest(name_key(text), SAVE_LABELS)
    with about(option, "".join(near[:1])):
        return parse_save_kind(text)


SAVES = "poison, paralysis, petrification, wands, breath or spells"
Ruleset = Transform[str, Rulesets()]
SaveName = Transform[str, SaveKinds()]
Anyone = Transform[str, characters("known")]
Readable = Transform[str, characters("readable")]
Controlled = Transform[str, characters("controlled")]
Own = Transform[str, characters("own")]
SeveralKnown = Transform[str, characters("known", several=True)]
SeveralReadable = Transform[str, characters("readable", several=True)]
SeveralControlled = Transform[str, characters("controlled", several=True)]
Time = Transform[str, Times(parse_duration)]
Dice = Transform[str, WithSavedRolls()]

Name = Range[str, None, limits.NAME_LENGTH]
Reason = Range[str, None, limits.REASON_LENGTH]
TypedDice = Range[str, None, MOST_CHARACTERS]

Dexterity = Range[int, limits.DEXTERITY.least, limits.DEXTERITY.most]
Body = Range[int, limits.BODY.least, limits.BODY.most]
MaxHp = Range[int, limits.MAX_HP.least, limits.MAX_HP.most]
Thac0 = Range[int, limits.THAC0.least, limits.THAC0.most]
Ac = Range[int, limits.AC.least, limits.AC.most]
Weight = Range[int, limits.WEIGHT.least, limits.WEIGHT.most]
Load = Range[int, limits.LOAD.least, limits.LOAD.most]
Bonus = Range[int, limits.BONUS.least, limits.BONUS.most]
CasterLevel = Range[int, limits.CASTER_LEVEL.least, limits.CASTER_LEVEL.most]
Count = Range[int, limits.COUNT.least, limits.COUNT.most]

# Every other command is offered on servers only.
also_in_dms = app_commands.allowed_contexts(guilds=True, dms=True)

WHO_OR_SEVERAL = "Who: a name, a list, a group or party. Your active character if left out"
_DESCRIPTIONS = {
    "character": "Who. Your active character if left out",
    "difficulty": "2 to 20 (higher is easier), a name such as Challenging, doors, bars or d20",
    "front": "Who marches in front, and meets the monsters' melee attacks: names, or none",
    "reason": "What it is for",
    "secret": "gm: only a GM sees the result. me: only you do",
    "ranged": "A shot or a throw. A missile weapon, dart or javelin is ranged by itself",
    "points": "How many: a number, or dice such as 1d4",
    "duration": "Game time, such as 3 rounds or 2d4 turns. Until it is ended if left out",
    "ruleset": "The game whose rules apply",
    "abilities": "Such as dex 14 con 15 int 9 wis 10 cha 8, or dice for them all",
    "dexterity": "For AC, missiles or movement, as the game has it",
    "body": "Rolls hit points, in a game that has Body",
    "max_hp": "Maximum hit points",
    "class_name": "Such as fighter, or fighter 5/thief 6",
    "level": "With a class, gives THAC0 and saves, in a game that has classes",
    "thac0": "The roll that hits AC 0. From class and level if not set, or else 20",
    "ac": "A final armour class. From armour, shield and Dexterity if not set",
    "weapon": "Damage dice, such as 1d8",
    "weight": "Body weight in pounds, for carrying",
}
Callback = TypeVar("Callback", bound=Callable[..., Any])


def described(**own: str) -> Callable[[Callback], Callback]:
    """Describe a command's options: its own, and the shared ones that it has."""

    def decorate(callback: Callback) -> Callback:
        names = inspect.signature(callback).parameters
        shared = {name: text for name, text in _DESCRIPTIONS.items() if name in names}
        return app_commands.describe(**shared | own)(callback)

    return decorate


def help_topic(topic: str) -> dict[str, str]:
    """A command's page of /help, which a refusal points to when it has no fix to suggest."""
    return {"help": topic}
