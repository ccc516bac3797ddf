"""Buffs that a player may give, ask for or be denied, as the table is set up."""

from dataclasses import dataclass, replace
from random import Random
from typing import ClassVar

from bot.core.moves import changing, reading
from bot.core.naming import several
from bot.core.outcome import Public
from bot.core.posts import Replayed, Snapshot, keep, keep_answer, post_here
from bot.core.seat import Seat
from bot.play.strength.effects import (
    Affected,
    UnrolledEffect,
    give,
    points_effect,
    spell_effect,
    worked_out,
)
from rules.dice import FairDice
from rules.refusal import Refusal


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
