"""Plain dice, alone or in a sentence, with no character."""

from contextlib import suppress
from dataclasses import dataclass, replace
from typing import ClassVar

from bot.core.context import Caller
from bot.core.handlers import anywhere
from bot.core.posts import keep_alone, post_here
from bot.core.secret_rolls import Repeatable
from bot.features.saved_rolls import dice_meant, prose_meant, refuse_saved_names
from data.errors import StorageTrouble
from rules.dice import RollResult, parse, roll
from rules.dice.inline import Prose, is_prose, read_prose, roll_prose
from rules.dice.missing_dice import parse_roll
from rules.text.names import clean_reason, one_line

# A roll this short rides in its own button, and costs no write.
SHORT_BYTES = 88


@dataclass(frozen=True, slots=True)
class LongRoll:
    kind: ClassVar[str] = "again"
    dice: str
    label: str


@dataclass(frozen=True)
class Rolled(Repeatable):
    """`rolls` holds the results of each roll in its `prose`, or of the only one.

    `post` is where the dice and label are stored, if they are too long for a button. `link`
    leads to the message that they came from.
    """

    comments: tuple[str, ...]
    rolls: tuple[tuple[RollResult, ...], ...]
    prose: Prose | None = None
    post: int | None = None
    link: str = ""

    @property
    def is_short(self) -> bool:
        return len(f"{self.dice}{self.label}".encode(errors="replace")) <= SHORT_BYTES


@anywhere
async def roll_dice(caller: Caller, text: str, label: str | None, *, secret: bool) -> Rolled:
    label = clean_reason(label, "A label")
    if is_prose(text):
        prose = read_prose(text)
        prose.check_options()
        rolled = await _roll_prose(caller, prose, label)
    else:
        rolled = await _roll_text(caller, text, label)
    return rolled if secret else await _kept_for_again(caller, rolled)


@anywhere
async def roll_message(caller: Caller, text: str, author: int, link: str) -> Rolled:
    """None of a message is stored, so one that is too long for a button has no Again."""
    prose = read_prose(text)
    if author == caller.user:
        return replace(await _roll_prose(caller, prose, ""), link=link)
    await refuse_saved_names(caller, prose, author)
    _check_dice(prose)
    if prose.lone_roll is not None:
        return replace(_plain(caller, prose.lone_roll, ""), link=link)
    return replace(_in_prose(caller, prose, ""), link=link)


@anywhere
async def roll_again(caller: Caller, dice: str, label: str) -> Rolled:
    return _again(caller, dice, label)


@anywhere
async def roll_stored(caller: Caller, post_id: int) -> Rolled:
    stored = (await post_here(caller, LongRoll, post_id)).body
    return replace(_again(caller, stored.dice, stored.label), post=post_id)


async def _roll_text(caller: Caller, text: str, label: str) -> Rolled:
    dice, named = await dice_meant(caller, text)
    return _plain(caller, dice, label or named)


async def _roll_prose(caller: Caller, prose: Prose, label: str) -> Rolled:
    if prose.lone_roll is not None:
        return await _roll_text(caller, prose.lone_roll, label)
    prose = await prose_meant(caller, prose)
    _check_dice(prose)
    return _in_prose(caller, prose, label)


def _check_dice(prose: Prose) -> None:
    for dice in prose.rolls:
        parse_roll(dice)


async def _kept_for_again(caller: Caller, rolled: Rolled) -> Rolled:
    if not rolled.is_short:
        # The roll matters more than its Again button.
        with suppress(StorageTrouble):
            post = await keep_alone(caller, LongRoll(rolled.dice, rolled.label))
            return replace(rolled, post=post.id)
    return rolled


def _again(caller: Caller, dice: str, label: str) -> Rolled:
    """Its saved rolls are written out already, so it is the same roll for whoever clicks."""
    if is_prose(dice):
        return replace(_in_prose(caller, read_prose(dice), label), by=caller.name)
    return replace(_plain(caller, dice, label), by=caller.name)


def _plain(caller: Caller, dice: str, label: str) -> Rolled:
    notation = parse(dice)
    comments = (one_line(notation.comment),) if notation.comment else ()
    return Rolled(dice, label, comments, (roll(notation, caller.dice),))


def _in_prose(caller: Caller, prose: Prose, label: str) -> Rolled:
    rolls = roll_prose(prose, caller.dice)
    comments = tuple(parse(dice).comment for dice in prose.rolls)
    return Rolled(prose.text, label, comments, rolls, prose)
