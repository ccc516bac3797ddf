"""Plain dice, alone or in a sentence, with no character."""

from contextlib import suppress
from dataclasses import dataclass, replace
from typing import ClassVar

from bot.core.context import Caller, anywhere
from bot.core.posts import post_for_button, store_post_now
from bot.core.secret_rolls import Repeatable
from bot.features.saved_rolls import expand_dice, expand_sentence, refuse_saved_names
from data.errors import StorageTrouble
from rules.dice import RollResult, parse, roll
from rules.dice.inline import Sentence, is_sentence, read_sentence, roll_sentence
from rules.dice.missing_dice import parse_roll
from rules.text.names import clean_reason, one_line

# A roll this short fits in its Again button, and need not be stored.
SHORT_BYTES = 88


@dataclass(frozen=True, slots=True)
class LongRoll:
    kind: ClassVar[str] = "again"
    dice: str
    label: str


class Rolled(Repeatable):
    """`rolls` holds the results of each roll in its `sentence`, or of the only one.

    `post` is where the dice and label are stored, if they are too long for a button. `link`
    leads to the message that they came from.
    """

    comments: tuple[str, ...]
    rolls: tuple[tuple[RollResult, ...], ...]
    sentence: Sentence | None = None
    post: int | None = None
    link: str = ""

    @property
    def is_short(self) -> bool:
        return len(f"{self.dice}{self.label}".encode(errors="replace")) <= SHORT_BYTES


@anywhere
async def roll_dice(caller: Caller, text: str, label: str | None, *, secret: bool) -> Rolled:
    label = clean_reason(label, "A label")
    if is_sentence(text):
        sentence = read_sentence(text)
        sentence.check_options()
        rolled = await _roll_typed_sentence(caller, sentence, label)
    else:
        rolled = await _roll_typed_dice(caller, text, label)
    return rolled if secret else await _stored_for_again(caller, rolled)


@anywhere
async def roll_message(caller: Caller, text: str, author: int, link: str) -> Rolled:
    """None of a message is stored, so one that is too long for a button has no Again."""
    sentence = read_sentence(text)
    if author == caller.user:
        return replace(await _roll_typed_sentence(caller, sentence, ""), link=link)
    await refuse_saved_names(caller, sentence, author)
    _check_dice(sentence)
    if sentence.lone_roll is not None:
        return replace(_rolled_dice(caller, sentence.lone_roll, ""), link=link)
    return replace(_rolled_sentence(caller, sentence, ""), link=link)


@anywhere
async def roll_again(caller: Caller, dice: str, label: str) -> Rolled:
    return _again(caller, dice, label)


@anywhere
async def roll_stored(caller: Caller, post_id: int) -> Rolled:
    stored = (await post_for_button(caller, LongRoll, post_id)).body
    return replace(_again(caller, stored.dice, stored.label), post=post_id)


async def _roll_typed_dice(caller: Caller, text: str, label: str) -> Rolled:
    dice, named = await expand_dice(caller, text)
    return _rolled_dice(caller, dice, label or named)


async def _roll_typed_sentence(caller: Caller, sentence: Sentence, label: str) -> Rolled:
    if sentence.lone_roll is not None:
        return await _roll_typed_dice(caller, sentence.lone_roll, label)
    sentence = await expand_sentence(caller, sentence)
    _check_dice(sentence)
    return _rolled_sentence(caller, sentence, label)


def _check_dice(sentence: Sentence) -> None:
    for dice in sentence.rolls:
        parse_roll(dice)


async def _stored_for_again(caller: Caller, rolled: Rolled) -> Rolled:
    if not rolled.is_short:
        # The roll matters more than its Again button.
        with suppress(StorageTrouble):
            post = await store_post_now(caller, LongRoll(rolled.dice, rolled.label))
            return replace(rolled, post=post.id)
    return rolled


def _again(caller: Caller, dice: str, label: str) -> Rolled:
    """Saved rolls are already written out, so it is the same roll for whoever clicks."""
    if is_sentence(dice):
        return replace(_rolled_sentence(caller, read_sentence(dice), label), by=caller.name)
    return replace(_rolled_dice(caller, dice, label), by=caller.name)


def _rolled_dice(caller: Caller, dice: str, label: str) -> Rolled:
    notation = parse(dice)
    comments = (one_line(notation.comment),) if notation.comment else ()
    return Rolled(dice, label, comments, (roll(notation, caller.dice),))


def _rolled_sentence(caller: Caller, sentence: Sentence, label: str) -> Rolled:
    rolls = roll_sentence(sentence, caller.dice)
    comments = tuple(parse(dice).comment for dice in sentence.rolls)
    return Rolled(sentence.text, label, comments, rolls, sentence)
