"""A player's request for an effect, which waits for a GM."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random
from typing import ClassVar

from bot.core.cards import Snapshot
from bot.core.context import Context
from bot.core.posts import store_post
from bot.core.results import Result
from rules.characters.character import Character
from rules.characters.effects import EffectKind
from rules.dice import Dice, FairDice
from rules.errors import Fix, Refusal
from rules.saves import SaveKind


@dataclass(frozen=True, slots=True)
class EffectOptions:
    """`amount` is points, a caster's level or an item's score. No dice in it are rolled yet.

    With a `caster`, it is that character's spell.
    """

    kind: EffectKind
    amount: str
    name: str
    duration: str | None = None
    change: str | None = None
    save: SaveKind | None = None
    caster: int | None = None


@dataclass(frozen=True, slots=True)
class Request:
    kind: ClassVar[str] = "request"
    asker: str
    command: str
    order: EffectOptions
    targets: tuple[int, ...]
    names: tuple[str, ...]
    decided: str | None = None
    answer: Snapshot | None = None


class Requested(Result):
    id: int
    request: Request
    round: int


def needs_approval(context: Context) -> bool:
    """Refuses a player at a table that allows them no buffs at all."""
    if context.table.player_buffs == "deny":
        context.require_gm("give a buff at this table")
    return not context.is_gm and context.table.player_buffs == "ask"


def trial_dice(context: Context) -> Dice:
    """A trial run refuses now what Approve would refuse. The real dice wait for the GM."""
    return FairDice(Random(context.caller.interaction).randbytes)


def without_allies(context: Context, targets: Sequence[Character]) -> Sequence[Character]:
    """For a buff to Strength. An allied NPC must not stop a player from buffing the party."""
    if not context.is_gm:
        allies = {member.id for member in context.table.party if member.npc}
        targets = [target for target in targets if target.id not in allies] or targets
    if any(target.npc for target in targets):
        context.require_gm("buff an NPC")
    return targets


def ask(context: Context, options: EffectOptions, targets: Sequence[Character]) -> Requested:
    if context.secret:
        raise Refusal("That needs a GM's approval, so it cannot be secret.", Fix(secret=""))
    request = Request(
        asker=context.caller.name,
        command=context.caller.command,
        order=options,
        targets=tuple(target.id for target in targets),
        names=tuple(target.name for target in targets),
    )
    return Requested(store_post(context, request).id, request, context.table.round)
