"""A user's named rolls."""

import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import ClassVar

from bot.core.context import Caller, anywhere, place_of
from bot.core.posts import post_for_button
from bot.core.results import Private
from data.database import Batch
from data.posts import Post, add_post
from data.user_data import remove_roll, save_roll, saved_rolls
from rules.dice import parse
from rules.dice.inline import Sentence
from rules.dice.missing_dice import parse_roll
from rules.dice.parsing import check_length, check_stored_amount
from rules.dice.saved import expand_saved, may_name_saved
from rules.errors import Fix, Refusal, Typo, if_valid, is_valid, quoted
from rules.limits import REASON_LENGTH, SAVED_ROLLS_A_USER
from rules.text.names import clean_name, match_name, name_key, one_line, suggest_names

_LAST_NAME = re.compile(r"(.*(?:[-+*/(;\[]|\dx)\s*)([^\W\d].*)")


@dataclass(frozen=True, slots=True)
class RemovedRoll:
    kind: ClassVar[str] = "removed roll"
    name: str
    dice: str


class RollSaved(Private):
    name: str
    dice: str
    replaced: str | None


class RollRemoved(Private):
    """`needed_by` names the saved rolls that cannot be rolled without it."""

    post: int
    name: str
    dice: str
    needed_by: tuple[str, ...]


class SavedRolls(Private):
    rolls: tuple[tuple[str, str], ...]


@anywhere
async def add(caller: Caller, name: str, dice: str) -> RollSaved:
    check_length(dice)
    name, dice = clean_name(name), one_line(dice)
    async with caller.database.lock(caller.user):
        saved = await saved_rolls(caller.database, caller.user)
        if "[[" in name or is_valid(parse, name) or is_valid(check_stored_amount, name):
            worded = if_valid(clean_name, f"my {name}")
            is_free = worded and "[[" not in name and not _whole_name(worded, saved)
            raise Refusal(
                f"{quoted(name)} would be read as dice. Start the name with a word.",
                Fix(name=worded) if is_free else Fix("saved list"),
            )
        others = dict(saved)
        replaced = others.pop(_whole_name(name, others), None)
        try:
            # With the new roll included, one that leads back to itself is refused.
            parse_roll(expand_saved(dice, others | {name: dice}), may_be_constant=True)
        except Refusal as refusal:
            if replaced and is_valid(lambda text: parse_roll(expand_saved(text, saved)), dice):
                refusal.fix = Fix(dice=expand_saved(dice, saved))
            raise
        await _save(caller, others, name, dice)
    return RollSaved(name, dice, replaced)


@anywhere
async def remove(caller: Caller, name: str) -> RollRemoved:
    async with caller.database.lock(caller.user):
        saved = await saved_rolls(caller.database, caller.user)
        name = match_name(name, saved, "saved roll", Fix("saved list"), whole=True)
        body = RemovedRoll(name, saved[name])
        remove_roll(batch := Batch(), caller.user, name)
        add_post(batch, Post(caller.interaction, await place_of(caller), caller.user, body))
        await caller.commit(batch)
    others = {other: dice for other, dice in saved.items() if other != name}
    needed_by = tuple(
        other
        for other, dice in others.items()
        if name_key(name) in name_key(dice) and may_name_saved(dice)
        if not is_valid(lambda text: parse(expand_saved(text, others)), dice)
    )
    return RollRemoved(caller.interaction, name, body.dice, needed_by)


@anywhere
async def put_back(caller: Caller, post_id: int) -> RollSaved:
    post = await post_for_button(caller, RemovedRoll, post_id)
    if post.user != caller.user:
        raise Refusal("That saved roll was someone else's.", Fix("saved list"))
    name, dice = post.body.name, post.body.dice
    async with caller.database.lock(caller.user):
        others = await saved_rolls(caller.database, caller.user)
        if others.pop(_whole_name(name, others), dice) != dice:
            raise Refusal(f"You have saved another {quoted(name)} since then.", Fix("saved list"))
        await _save(caller, others, name, dice)
    return RollSaved(name, dice, None)


@anywhere
async def list_all(caller: Caller) -> SavedRolls:
    return SavedRolls(tuple((await saved_rolls(caller.database, caller.user)).items()))


async def suggest_name(caller: Caller, typed: str) -> list[str]:
    return suggest_names(typed, await saved_rolls(caller.database, caller.user))


async def suggest_dice(caller: Caller, typed: str) -> list[str]:
    """Complete the whole text as a name, or else the last name in a sum."""
    if typed.strip() and not may_name_saved(typed):
        return []
    saved = await saved_rolls(caller.database, caller.user)
    if (names := suggest_names(typed, saved)) or not (last := _LAST_NAME.fullmatch(typed)):
        return names
    return [last[1] + name for name in _starting_with(last[2], saved)]


async def expand_dice(caller: Caller, text: str) -> tuple[str, str]:
    """Valid dice with the saved rolls written out, and what to call them if there were any."""
    if not may_name_saved(text):
        parse_roll(text)
        return text, ""
    saved = await saved_rolls(caller.database, caller.user)
    # Text with a digit may be mistyped dice, so it is never taken for the start of a name.
    only_words = not any(map(str.isdigit, text))
    if _whole_name(text, saved) or (only_words and _starting_with(text, saved)):
        text = match_name(text, saved, "saved roll", Fix("saved list"))
    dice = expand_saved(text, saved)
    if dice == text and saved and text.replace(" ", "").isalpha() and not is_valid(parse, text):
        raise Refusal(
            f"{quoted(text)} is neither dice nor one of your saved rolls.", Fix("saved list")
        )
    try:
        parse_roll(dice)
    except Typo as typo:
        typo.typed = text.strip()
        raise
    return dice, "" if dice == text else one_line(text)[:REASON_LENGTH]


async def expand_sentence(caller: Caller, sentence: Sentence) -> Sentence:
    if not any(map(may_name_saved, sentence.rolls)):
        return sentence
    saved = await saved_rolls(caller.database, caller.user)
    return sentence.with_rolls(lambda dice: expand_saved(dice, saved))


async def refuse_saved_names(caller: Caller, sentence: Sentence, author: int) -> None:
    """Names in someone else's message mean their saved rolls, which only they may roll."""
    doubtful = list(filter(may_name_saved, sentence.rolls))
    saved = await saved_rolls(caller.database, author) if doubtful else {}
    for dice in doubtful:
        with suppress(Refusal):
            if expand_saved(dice, saved) == dice and (is_valid(parse, dice) or dice[:1].isdigit()):
                continue
        raise Refusal(
            f"{quoted(dice)} is not plain dice. Only a message's author can roll the saved rolls "
            "that it names."
        )


async def _save(caller: Caller, others: Mapping[str, str], name: str, dice: str) -> None:
    if len(others) >= SAVED_ROLLS_A_USER:
        raise Refusal(
            f"You can save {SAVED_ROLLS_A_USER} rolls. Remove one first.", Fix("saved list")
        )
    save_roll(batch := Batch(), caller.user, name, dice)
    await caller.commit(batch)


def _whole_name(typed: str, saved: Mapping[str, str]) -> str:
    return {name_key(name): name for name in saved}.get(name_key(typed), "")


def _starting_with(typed: str, saved: Mapping[str, str]) -> list[str]:
    start = name_key(typed)
    return [name for name in saved if name_key(name).startswith(start)]
