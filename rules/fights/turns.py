"""Whose turn it is: the first in the order that still awaits someone.

Since that is worked out from the table, whatever fells, heals, deletes or lends a combatant needs
no knowledge of fights. Everyone counts as players know them, so a blind blow moves no turn.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import wraps
from itertools import groupby
from typing import TypeVar

from rules.characters.character import Character
from rules.errors import Fix, Refusal, Remedy
from rules.table.fight import SIDES, SURPRISE_ROUND, Combatant, Fight, Side, TurnKey, TurnTaken
from rules.table.table import Table
from rules.text.names import name_key

TIE = "tie"
T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class Turn:
    """`places` includes those who have left or been deleted; `awaited` have yet to act."""

    key: TurnKey
    places: tuple[Combatant, ...]
    awaited: tuple[Character, ...]


def cached_on_table(work_out: Callable[[Table], T]) -> Callable[[Table], T]:
    """As `cached_property`, for what `rules.table.table` cannot import."""

    @wraps(work_out)
    def cached(table: Table) -> T:
        known: dict[str, T] = vars(table)
        if work_out.__name__ not in known:
            known[work_out.__name__] = work_out(table)
        return known[work_out.__name__]

    return cached


def fight_at(table: Table) -> Fight:
    if table.fight is None:
        raise Refusal("There is no fight at this table.", Fix(Remedy.START_FIGHT, foes="Goblin"))
    return table.fight


@cached_on_table
def in_fight(table: Table) -> frozenset[int]:
    places = table.combatants if table.fight else ()
    return frozenset(p.id for p in places if not p.gone and p.id in table.characters)


@cached_on_table
def fled(table: Table) -> frozenset[int]:
    """The NPCs who left the monsters' side on their feet, in this fight or an earlier one."""
    gone = {place.id for place in table.combatants if place.gone and place.side == "monsters"}
    left = (c for c in table.characters.values() if c.fled or c.id in gone)
    return frozenset(c.id for c in left if c.npc and not c.apparent.down) - in_fight(table)


def members(table: Table, side: Side) -> list[Character]:
    here = in_fight(table)
    return [table.characters[p.id] for p in table.combatants if p.side == side and p.id in here]


def standing(table: Table, side: Side) -> list[Character]:
    return [member for member in members(table, side) if not member.apparent.down]


def sides_of(table: Table) -> dict[int, Side]:
    return {place.id: place.side for place in table.combatants}


def other_side(side: Side) -> Side:
    return "monsters" if side == "party" else "party"


def marks_this_round(table: Table) -> list[TurnTaken]:
    """A mark from a round that was undone still counts, or undoing it would buy a reroll."""
    fight = fight_at(table)
    return [m for m in table.acted + table.passed if m.fight == fight.id and m.round >= fight.round]


@cached_on_table
def turns(table: Table) -> tuple[Turn, ...]:
    """This round's turns, in order."""
    fight = fight_at(table)
    unmarked = in_fight(table) - {mark.id for mark in marks_this_round(table)}
    stood = set(fight.stood)

    def awaited(places: Iterable[Combatant]) -> tuple[Character, ...]:
        waiting = (table.characters[place.id] for place in places if place.id in unmarked)
        # An NPC's Strength is a secret, so it is awaited whatever that is.
        able = (c for c in waiting if c.npc or not c.helpless)
        return tuple(c for c in able if c.id in stood or not c.apparent.down)

    return tuple(
        Turn(TurnKey(fight.id, fight.round, name), places, awaited(places))
        for name, places in _order(fight, table.combatants)
    )


@cached_on_table
def current_turn(table: Table) -> Turn:
    """Once nobody is awaited, the last turn that began stays until a GM begins a round."""
    order = turns(table)
    if waiting := next((turn for turn in order if turn.awaited), None):
        return waiting
    begun = [turn for turn in order if table.fight_card and turn.key == table.fight_card.turn]
    reached = {turn.key for turn in (*begun, *taken(table, order))}
    return next((turn for turn in reversed(order) if turn.key in reached), order[0])


def taken(table: Table, order: Iterable[Turn]) -> list[Turn]:
    """The turns in which someone has acted, or let the chance go."""
    took = {mark.id for mark in marks_this_round(table) if not mark.absent}
    return [turn for turn in order if any(place.id in took for place in turn.places)]


def still_strikes(table: Table, character: Character) -> bool:
    """Whether someone who is down fell in this tied turn, and has yet to act."""
    fight, id_ = table.fight, character.id
    if not (fight and character.down and id_ in fight.stood):
        return False
    here = any(place.id == id_ and not place.gone for place in table.combatants)
    return here and not any(mark.id == id_ for mark in marks_this_round(table))


def why_unable(table: Table, character: Character, *, attacking: bool = False) -> str:
    """What keeps someone from acting, or "". A wound that is still secret does not."""
    status = character.apparent.status
    if status and not (attacking and still_strikes(table, character)):
        return status
    return character.helpless


def check_able(table: Table, character: Character, *, attacking: bool = False) -> None:
    if why := why_unable(table, character, attacking=attacking):
        raise Refusal(f"{character.name} is {why}, and cannot act.", Fix(Remedy.SEE_PARTY))


def feigning(table: Table, attackers: Iterable[Character]) -> frozenset[int]:
    """The NPCs who were felled in secret. To players they attack, and miss."""
    hidden = (one for one in attackers if one.npc and one.down and not one.apparent.down)
    return frozenset(one.id for one in hidden if not still_strikes(table, one))


def _order(fight: Fight, places: tuple[Combatant, ...]) -> list[tuple[str, tuple[Combatant, ...]]]:
    by_side = {side: tuple(place for place in places if place.side == side) for side in SIDES}
    if fight.round == SURPRISE_ROUND:
        return [(side, by_side[side]) for side in SIDES if side not in fight.surprised]
    if fight.tied:
        return [(TIE, places)]
    if fight.dice:
        sides = SIDES if fight.dice.party > fight.dice.monsters else SIDES[::-1]
        return [(side, by_side[side]) for side in sides]
    groups = (tuple(group) for _, group in groupby(sorted(places, key=_rank), key=_rank))
    return [(f"{group[0].side} {group[0].group}", group) for group in groups]


def _rank(place: Combatant) -> tuple[int, str, Side]:
    return -(place.d20 or 0), name_key(place.group), place.side
