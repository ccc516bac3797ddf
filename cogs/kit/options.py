"""Options that several commands share."""

import inspect
from collections.abc import Callable
from typing import Any, TypeVar

from discord import app_commands
from discord.app_commands import Choice, Range, Transform

from cogs.kit import autocomplete
from rules import limits
from rules.catalogue import RULESETS
from rules.dice.limits import MOST_CHARACTERS
from rules.duration import parse_duration

Anyone = Transform[str, autocomplete.characters("known")]
Readable = Transform[str, autocomplete.characters("readable")]
Controlled = Transform[str, autocomplete.characters("controlled")]
Own = Transform[str, autocomplete.characters("own")]
SeveralKnown = Transform[str, autocomplete.characters("known", several=True)]
SeveralReadable = Transform[str, autocomplete.characters("readable", several=True)]
SeveralControlled = Transform[str, autocomplete.characters("controlled", several=True)]
Time = Transform[str, autocomplete.Times(parse_duration)]
Dice = Transform[str, autocomplete.WithSavedRolls()]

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

RULESET_CHOICES = [Choice(name=name, value=name) for name in RULESETS]

# Every other command is offered on servers only.
also_in_dms = app_commands.allowed_contexts(guilds=True, dms=True)

WHO_OR_SEVERAL = "Who: a name, a list, a group or party. Your active character if left out"
_DESCRIPTIONS = {
    "character": "Who. Your active character if left out",
    "difficulty": "2 to 20 (higher is easier), a name such as Challenging, doors, bars or d20",
    "reason": "What it is for",
    "secret": "gm: only a GM sees the result. me: only you do",
    "ranged": "A shot or a throw. A missile weapon is ranged by itself",
    "points": "How many: a number, or dice such as 1d4",
    "duration": "Game time, such as 3 rounds or 2d4 turns. Until it is ended if left out",
    "ruleset": "The game: 2d10 roll-under, osric (AD&D by the book) or percentile (a variant)",
    "dexterity": "For movement in the 2d10 game, and missiles in osric",
    "body": "Rolls hit points in the 2d10 game: a d10 for each point",
    "max_hp": "Maximum hit points",
    "class_name": "Such as fighter",
    "thac0": "The roll that hits AC 0. From class and level if not set, or else 20",
    "ac": "Armour class. Lower is better",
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
    """A command's page of /help, which a refusal points to when it has nothing to mend."""
    return {"help": topic}
