"""Giving effects, a player's request for one, and ending them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from random import Random
from typing import ClassVar

from bot.core.advice import about
from bot.core.amounts import check_points, rolled_points
from bot.core.context import Caller, Seat, take_seat
from bot.core.handlers import changing, reading
from bot.core.naming import several
from bot.core.posts import Replayed, keep, keep_answer, post_here
from bot.core.results import Altered, Outcome, Public, Snapshot, players_only
from bot.features.clock import read_time
from rules import limits
from rules.characters.character import Character
from rules.characters.effects import EVERY_EFFECT, SPELL_NAME, Effect, EffectKind
from rules.dice import Dice, FairDice, Result
from rules.errors import Refusal
from rules.game_time import RolledTime, parse_duration
from rules.scores import parse_score
from rules.text.names import clean_name, listed, match_name, name_key, suggest_names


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


@dataclass(frozen=True, slots=True)
class Request:
    kind: ClassVar[str] = "request"
    asker: str
    command: str
    order: UnrolledEffect
    targets: tuple[int, ...]
    names: tuple[str, ...]
    decided: str | None = None
    answer: Snapshot | None = None


@dataclass(frozen=True)
class Asked(Public):
    id: int
    request: Request
    round: int


@dataclass(frozen=True)
class Decided(Public):
    """The request's own card may have scrolled away, and an edit notifies nobody."""

    request: Request
    approved: bool
    link: str
    pings: tuple[int, ...]


@changing
def buff(
    seat: Seat, points: str, character: str | None, duration: str | None, name: str | None
) -> Affected | Asked:
    return _give_or_ask(seat, points_effect(seat, "buff", points, duration, name), character)


@changing
def cast_spell(seat: Seat, level: int, character: str | None) -> Affected | Asked:
    return _give_or_ask(seat, spell_effect(level), character)


@changing
async def decide(seat: Seat, request_id: int, *, approve: bool) -> Affected | Asked | Replayed:
    caller = seat.caller
    request = (await post_here(caller, Request, request_id)).body
    seat.require_gm("decide a request")
    if request.answer:
        return Replayed(request.answer)
    if request.decided:
        raise Refusal(f"That request was {request.decided}.")
    decided = replace(request, decided=f"{'approved' if approve else 'denied'} by {caller.name}")
    keep_answer(seat, request_id, lambda card: replace(decided, answer=card))
    if not approve:
        return Asked(request_id, decided, seat.table.round)
    here = seat.table.characters
    targets = [here[id_] for id_ in request.targets if id_ in here and not here[id_].npc]
    if not targets:
        raise Refusal("The character that this was for has been deleted.", "/party")
    caller.command, seat.reason = request.command, f"asked by {request.asker}"
    affected = give(seat, request.order, targets)
    return replace(affected, by=f"{request.asker}, approved by {caller.name}")


@reading
async def tell_decision(seat: Seat, request_id: int, *, approved: bool, link: str) -> Decided:
    post = await post_here(seat.caller, Request, request_id)
    return Decided(post.body, approved, link, (post.user,) if seat.table.pings else ())


def _give_or_ask(seat: Seat, unrolled: UnrolledEffect, character: str | None) -> Affected | Asked:
    caller, policy = seat.caller, seat.table.player_buffs
    if policy == "deny":
        seat.require_gm("give a buff at this table")
    targets = list(several(seat, character))
    if not seat.is_gm:
        # An allied NPC must not stop a player from buffing the party.
        allies = {member.id for member in seat.table.party if member.npc}
        targets = [target for target in targets if target.id not in allies] or targets
    if any(target.npc for target in targets):
        seat.require_gm("buff an NPC")
    if seat.is_gm or policy == "allow":
        return give(seat, unrolled, targets)
    # A trial run refuses now what Approve would refuse. The real dice wait for the GM.
    trial = worked_out(seat, unrolled, targets, FairDice(Random(caller.interaction).randbytes))
    targets = [one.altered.before for one in trial.recipients]
    request = Request(
        asker=caller.name,
        command=caller.command,
        order=unrolled,
        targets=tuple(target.id for target in targets),
        names=tuple(target.name for target in targets),
    )
    return Asked(keep(seat, request).id, request, seat.table.round)


@dataclass(frozen=True)
class Ended(Outcome):
    altered: tuple[Altered, ...]

    def for_players(self) -> "Ended | None":
        altered = players_only(self.altered)
        return replace(self, altered=altered) if altered else None


@changing
def end(seat: Seat, name: str, character: str | None) -> Ended:
    seat.require_gm("end an effect")
    is_all = name_key(name) == EVERY_EFFECT
    if character is None and not is_all:
        targets: Sequence[Character] = [_bearer(seat, name)]
    else:
        targets = several(seat, character)
    who = listed([target.name for target in targets])
    names = {effect.name for target in targets for effect in target.effects}
    if not names:
        raise Refusal(f"There is no effect on {who}.", "/party")
    look = f"/sheet character:{targets[0].name}" if len(targets) == 1 else "/party"
    if not is_all:
        name = match_name(name, sorted(names), f"effect on {who}", look, whole=True)
    altered = tuple(
        Altered(target, target.without(ending))
        for target in targets
        if (ending := target.effects_named(name))
    )
    if not altered:
        raise Refusal(
            f"There are only items on {who}, and “{EVERY_EFFECT}” spares items. End one by name.",
            look,
        )
    characters = [one.after for one in altered]
    seat.put(*characters)
    return Ended(altered, by=seat.by(*characters))


async def suggest(caller: Caller, typed: str, character: str | None) -> list[str]:
    seat = await take_seat(caller)
    seat.require_gm("end an effect")
    bearers = several(seat, character) if character else seat.known
    names = dict.fromkeys(effect.name for bearer in bearers for effect in bearer.effects)
    return suggest_names(typed, [EVERY_EFFECT, *names])


def _bearer(seat: Seat, name: str) -> Character:
    """With nobody named: the caller's own character if they have it, else the only one who does."""
    names = sorted({effect.name for character in seat.known for effect in character.effects})
    name = match_name(name, names, "effect at this table", "/party", whole=True)
    bearers = [character for character in seat.known if character.effects_named(name)]
    if (own := seat.table.active.get(seat.caller.user)) in bearers:
        return own
    if len(bearers) > 1:
        who = listed([character.name for character in bearers])
        raise Refusal(
            f"{who} have that effect. Say who, with the character option.",
            f"character:{bearers[0].name}",
        )
    return bearers[0]
