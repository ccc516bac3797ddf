"""Damage and healing with /hp."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import Self

from bot.core.amounts import Sign, check_amount, has_dice, parse_shift, stray_words
from bot.core.context import Context, changing
from bot.core.naming import several
from bot.core.results import Result
from rules import limits
from rules.characters.character import PARTY, Character, SheetChange
from rules.dice import RollResult, roll_amount
from rules.errors import Fix, Refusal, about, if_valid, quoted
from rules.table.visibility import PublicCharacter, visible
from rules.text.names import listed_with_is, name_key

FULL = "full"
_FULL_AND_WORDS = re.compile(rf"[=+ ]*(?:{FULL}|max) (.+)", re.I)


class HitPoints(Result):
    """With no `amount` it is a full healing.

    Players do not see an NPC's HP, so `harmed` tells them only which NPCs took the damage.
    """

    altered: tuple[SheetChange, ...]
    sign: Sign
    amount: int | None
    roll: RollResult | None
    party_ids: frozenset[int]
    without_hp: tuple[Character, ...] = ()
    harmed: tuple[PublicCharacter, ...] = ()

    def for_players(self) -> Self | None:
        altered = visible(self.altered) or ()
        seen = (one.after for one in self.altered if one.npc and one.after.seen)
        harmed = tuple(map(PublicCharacter.of, seen)) if self.sign == "-" else ()
        if not (altered or harmed):
            return None
        roll = self.roll if altered else None
        return replace(self, altered=altered, roll=roll, harmed=harmed)


@changing
def change_hp(context: Context, change: str, character: str | None) -> HitPoints:
    # The change is read first, as a stray name in it may be the character who was meant.
    with about("change", if_valid(read_change, f"+{change.strip()}")):
        sign, text = read_change(change)
    with about("character"):
        targets = several(context, character)
    for target in targets:
        if sign != "+" or target.npc:
            context.require_control(target)
    is_group = len(targets) > 1 or name_key(character or "") == PARTY
    dead = _who_stays_dead(context, targets, is_group=is_group) if sign != "-" else []
    context.leave_out("Dead", dead)
    targets = tuple(target for target in targets if target not in dead)
    with about("change"):
        roll = None if text is None else roll_amount(text, context.dice)
        # Dice that come out under zero must not turn harm into healing, or healing into harm.
        amount = None if roll is None else roll.total if sign == "=" else max(roll.total, 0)
        limits.HP.check(amount)
    with_hp = [target for target in targets if target.hp is not None] or list(targets)
    altered = tuple(SheetChange(one, _shifted(one, sign, amount)) for one in with_hp)
    context.put(*(one.after for one in altered))
    return HitPoints(
        altered,
        sign=sign,
        amount=amount,
        roll=roll,
        party_ids=context.table.known_party_ids,
        without_hp=tuple(target for target in targets if target.hp is None),
        by=context.by(*with_hp),
    )


def _who_stays_dead(
    context: Context, targets: Sequence[Character], *, is_group: bool
) -> list[Character]:
    """Only a GM brings back the dead, and only by name. A secret death does not count."""
    dead = [target for target in targets if target.apparent.status == "dead"]
    if context.is_gm and not is_group:
        return []
    if len(dead) == len(targets):
        raise Refusal(
            f"{listed_with_is([one.name for one in dead])} dead. "
            "Only a GM can heal the dead, one at a time and by name."
        )
    return dead


def read_change(change: str) -> tuple[Sign, str | None]:
    """The sign and the amount to roll, which is None for a full healing."""
    if name_key(change).lstrip("=+ ") in (FULL, "max"):
        return "+", None
    if found := _FULL_AND_WORDS.fullmatch(change.strip()):
        raise stray_words(change, meant=FULL, words=found[1])
    sign, text = parse_shift(change)
    if sign == "=" and "/" in text:
        current = if_valid(read_change, f"={text.partition('/')[0].strip()}")
        raise Refusal(
            "Give only the current HP. The maximum is max_hp on /character edit.",
            current and Fix(change=current),
        )
    signs = re.search(r"[-+−–]", text[1:] if sign == "=" else text)
    if signs and not has_dice(text):
        raise Refusal(f"{quoted(sign + text)} could mean more than one thing. Give one number.")
    check_amount(text)
    if text.isdecimal():
        limits.HP.check(int(text))
    return sign, text


def _shifted(character: Character, sign: Sign, amount: int | None) -> Character:
    if amount is not None and sign != "=":
        return character.with_hp((character.hp or 0) + (amount if sign == "+" else -amount))
    # Setting HP outright leaves no damage secret.
    hp = limits.HP.most if amount is None else amount
    return replace(character, unrevealed=()).with_hp(hp)
