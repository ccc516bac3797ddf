"""Adding, dropping and giving items."""

from dataclasses import dataclass, replace
from typing import Self

from bot.core.advice import about
from bot.core.caller import Caller
from bot.core.moves import changing
from bot.core.naming import acting_for, find
from bot.core.seat import Seat, take_seat
from bot.play.gear.bearers import Borne, Called, put
from bot.play.gear.wanted import Wanted, item_for, notes_on
from rules.belongings import held_item, part_with_item, receive_item
from rules.gear import Item, item_key
from rules.refusal import Refusal


@dataclass(frozen=True)
class ItemAdded(Borne):
    """`stack` is all of its sort that is now held. It is `unweighed` if nothing told its weight."""

    item: Item
    stack: Item
    unweighed: bool
    notes: tuple[str, ...]


@dataclass(frozen=True)
class ItemDropped(Borne):
    item: Item
    left: int


@dataclass(frozen=True)
class ItemGiven(Borne):
    """`kept_as` is the item's name in the receiver's gear."""

    item: Item
    giver: Called
    receiver: Called
    kept_as: str

    def for_players(self) -> Self | None:
        shown = super().for_players()
        return shown and replace(
            shown,
            giver=self.giver.in_public,
            receiver=self.receiver.in_public,
            kept_as=self.item.name if self.altered[-1].npc else self.kept_as,
        )


@changing
def add(seat: Seat, wanted: Wanted, character: str | None) -> ItemAdded:
    bearer = acting_for(seat, character)
    item, unweighed = item_for(wanted, bearer)
    item.check()
    bearer, stack = receive_item(bearer, replace(item, id=next(seat.new_ids())))
    notes = notes_on(wanted, item)
    return ItemAdded(item, stack, unweighed, notes, altered=put(seat, bearer), by=seat.by(bearer))


@changing
def drop(seat: Seat, name: str, count: int | None, character: str | None) -> ItemDropped:
    bearer = acting_for(seat, character)
    held = held_item(bearer, name, whole=True)
    bearer, item = part_with_item(bearer, held, count)
    return ItemDropped(item, held.count - item.count, altered=put(seat, bearer), by=seat.by(bearer))


@changing
def give(seat: Seat, name: str, to: str, count: int | None, character: str | None) -> ItemGiven:
    giver = find(seat, character)
    seat.require_ownership(giver)
    with about("to"):
        receiver = find(seat, to)
    if receiver.id == giver.id:
        raise Refusal(f"{giver.name} is the giver. Name someone else to receive it.", "/party")
    giver, item = part_with_item(giver, held_item(giver, name), count)
    receiver, stack = receive_item(receiver, replace(item, id=next(seat.new_ids())))
    return ItemGiven(
        item=item,
        giver=Called.of(seat, [giver]),
        receiver=Called.of(seat, [receiver]),
        kept_as=stack.name,
        altered=put(seat, giver, receiver),
        by=seat.by(giver),
    )


async def suggest_held(caller: Caller, typed: str, character: str | None) -> list[str]:
    wanted, bearer = item_key(typed), acting_for(await take_seat(caller), character)
    return [item.name for item in bearer.gear if wanted in item_key(item.name)]
