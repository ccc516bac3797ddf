"""Giving effects."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from bot.core.advice import about
from bot.core.amounts import check_points, rolled_points
from bot.core.moves import changing
from bot.core.naming import several
from bot.core.outcome import Altered, Outcome
from bot.core.seat import Seat
from bot.play.strength.game_time import read_time
from rules import limits
from rules.character import Character
from rules.dice import Dice, Result
from rules.duration import RolledTime, parse_duration
from rules.effects import SPELL_NAME, Effect, EffectKind
from rules.names import clean_name
from rules.refusal import Refusal
from rules.score import parse_score


@dataclass(frozen=True, slots=True)
class UnrolledEffect:
    """`amount` is its points, its caster's level or an item's score.

    It lasts for `duration`, which may hold dice. Requests from release 1.0 have `seconds` instead.
    """

    kind: EffectKind
    amount: str
    name: str
    seconds: int | None = None
    duration: str | None = None


@dataclass(frozen=True, slots=True)
class Recipient:
    altered: Altered
    effect: Effect
    roll: Result | None


@dataclass(frozen=True)
class Affected(Outcome):
    """`passed_over` holds those who have no Strength, or whose game has no such effect."""

    recipients: tuple[Recipient, ...]
    passed_over: tuple[Character, ...]
    time: RolledTime | None
    clock: int
    round: int
    party: frozenset[int]

    def for_players(self) -> "Affected | None":
        recipients = tuple(
            replace(one, altered=one.altered.apparent)
            for one in self.recipients
            if not one.altered.npc
        )
        passed_over = tuple(c.apparent for c in self.passed_over if not c.npc)
        return replace(self, recipients=recipients, passed_over=passed_over) if recipients else None


def points_effect(
    seat: Seat, kind: EffectKind, points: str, duration: str | None, name: str | None
) -> UnrolledEffect:
    with about("points"):
        check_points(points)
    return _unrolled(seat, kind, points, name or kind, duration)


def spell_effect(level: int) -> UnrolledEffect:
    limits.CASTER_LEVEL.check(level)
    return UnrolledEffect("spell", str(level), SPELL_NAME)


@changing
def drain(
    seat: Seat, points: str, character: str | None, duration: str | None, name: str | None
) -> Affected:
    seat.require_gm("drain Strength")
    unrolled = points_effect(seat, "drain", points, duration, name)
    return give(seat, unrolled, several(seat, character))


@changing
def give_item(
    seat: Seat, score: str, name: str, character: str | None, duration: str | None
) -> Affected:
    seat.require_gm("give an item")
    with about("score"):
        at_least = parse_score(score)
    unrolled = _unrolled(seat, "item", str(at_least), name, duration)
    with about("score"):
        return give(seat, unrolled, several(seat, character))


def give(seat: Seat, unrolled: UnrolledEffect, targets: Sequence[Character]) -> Affected:
    affected = worked_out(seat, unrolled, targets, seat.dice)
    characters = [one.altered.after for one in affected.recipients]
    seat.put(*characters)
    return replace(affected, by=seat.by(*characters))


def worked_out(
    seat: Seat, unrolled: UnrolledEffect, targets: Sequence[Character], dice: Dice
) -> Affected:
    """What giving it would do. Several share one roll of points; a spell is cast on each."""
    table = seat.table
    with about("points"):
        shared = (
            rolled_points(unrolled.amount, dice) if unrolled.kind in ("buff", "drain") else None
        )
    time = None if unrolled.seconds is None else RolledTime(unrolled.seconds)
    if unrolled.duration is not None:
        time = parse_duration(unrolled.duration, table.round).roll(dice)
    recipients, refusals = [], []
    for id_, target in zip(seat.new_ids(), targets, strict=False):
        try:
            effect, roll = _effect(unrolled, target, shared, time, dice)
        except Refusal as refusal:
            refusals.append((target, refusal))
            continue
        ends_at = None if effect.ends_at is None else table.clock + effect.ends_at
        effect = replace(effect, id=id_, ends_at=ends_at)
        after = target.with_effect(effect)
        with about("name"):
            after.check()
        recipients.append(Recipient(Altered(target, after), effect, roll))
    if not recipients:
        target, first = refusals[0]
        unaimed = first.example.startswith("/") and "character:" not in first.example
        raise Refusal(first.cause, first.example + (f" character:{target.name}" if unaimed else ""))
    return Affected(
        recipients=tuple(recipients),
        passed_over=tuple(target for target, _ in refusals),
        time=time,
        clock=table.clock,
        round=table.round,
        party=table.known_party_ids,
    )


def _unrolled(
    seat: Seat, kind: EffectKind, amount: str, name: str, duration: str | None
) -> UnrolledEffect:
    lasts = None if duration is None else read_time(seat, "duration", duration).text
    with about("name", kind):
        return UnrolledEffect(kind, amount, clean_name(name, "An effect's name"), duration=lasts)


def _effect(
    unrolled: UnrolledEffect,
    target: Character,
    roll: Result | None,
    time: RolledTime | None,
    dice: Dice,
) -> tuple[Effect, Result | None]:
    """With no id, and its end counted from now. Refuses a target whom it does not fit."""
    target.game.check_score(target.base)
    seconds, at_least = time.seconds if time else None, None
    if unrolled.kind == "spell":
        roll, seconds = target.game.cast_spell(int(unrolled.amount), dice, target.class_name)
    elif unrolled.kind == "item":
        at_least = parse_score(unrolled.amount)
        target.game.check_score(at_least)
    points = 0 if roll is None else -roll.total if unrolled.kind == "drain" else roll.total
    return Effect(0, unrolled.name, unrolled.kind, points, at_least, seconds), roll
