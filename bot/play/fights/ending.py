"""The end of a fight, and clearing away the monsters whom it leaves."""

from dataclasses import dataclass, replace
from typing import ClassVar, Self

from bot.core.moves import changing
from bot.core.outcome import Figure, Outcome
from bot.core.posts import keep, post_here
from bot.core.seat import Seat
from bot.play.characters.deletion import Deleted, deleted
from bot.play.fights.board import Known, known, turn_on
from rules.character import Character
from rules.fights import rounds
from rules.fights.turns import fight_at, fled, in_fight, members, sides_of
from rules.names import listed
from rules.refusal import Refusal


@dataclass(frozen=True, slots=True)
class Survivors:
    """The monsters of the other side whose sheets outlasted a fight."""

    kind: ClassVar[str] = "survivors"
    ids: tuple[int, ...]


@dataclass(frozen=True)
class Summary(Outcome):
    """`loot` holds the fallen NPCs who carry anything. `rest` is the post of its `Survivors`."""

    rounds: int
    party: tuple[Known, ...]
    foes: tuple[Known, ...]
    down: tuple[Figure, ...]
    deleted: tuple[Figure, ...]
    fled: tuple[Figure, ...]
    loot: tuple[Character, ...]
    rest: int | None

    def for_players(self) -> Self:
        return replace(self, loot=())


@changing
def end(seat: Seat, card: str | None = None) -> Summary:
    if card:
        turn_on(seat, card)
    seat.require_gm("end a fight")
    table = seat.table
    seat.table = rounds.ended(table)
    npcs, sides = [one for one in rounds.took_part(table) if one.npc], sides_of(table)
    kept = [one for one in npcs if one.id in seat.table.characters]
    rest = tuple(one.id for one in kept if one.monster and sides[one.id] == "monsters")
    return Summary(
        rounds=fight_at(table).round,
        party=tuple(map(known, members(table, "party"))),
        foes=tuple(map(known, members(table, "monsters"))),
        down=tuple(Figure.of(one) for one in kept if one.apparent.down),
        deleted=tuple(Figure.of(one) for one in npcs if one.id not in seat.table.characters),
        fled=tuple(Figure.of(one) for one in kept if one.id in fled(table)),
        loot=tuple(one for one in kept if one.down and one.carries_anything),
        rest=keep(seat, Survivors(rest)).id if rest else None,
    )


@changing
async def clear_the_rest(seat: Seat, post_id: int) -> Deleted:
    """It spares any who have since joined a fight or the party, and all who carry anything."""
    ids = (await post_here(seat.caller, Survivors, post_id)).body.ids
    seat.require_gm("clear monsters away")
    here, busy = seat.table.characters, in_fight(seat.table) | seat.table.party_ids
    rest = [here[id_] for id_ in ids if id_ in here and here[id_].monster and id_ not in busy]
    laden = [one for one in rest if one.carries_anything]
    if not rest:
        raise Refusal("No monster of that fight is left to clear.", "/party")
    if len(laden) == len(rest):
        raise Refusal(
            f"Those who carry anything are kept: {listed(one.name for one in laden)}. "
            "Take their things, or delete them by name.",
            f"/gear list character:{laden[0].name}",
        )
    seat.leave_out("Carrying something", laden, secret=True)
    return deleted(seat, [one for one in rest if not one.carries_anything])
