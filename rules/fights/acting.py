"""Taking a turn: by a blow, in some other way, or not at all."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import accumulate, takewhile

from rules.blows import Blow
from rules.character import Character
from rules.fights.state import Mark, TurnKey, Volley
from rules.fights.turns import current_turn, fight_at, in_fight, marks_this_round, turns
from rules.seen_blows import SeenBlow, as_seen
from rules.table import Table

BLOWS_KEPT = 1000


def record_blows(
    before: Table, after: Table, blows: Sequence[Blow], *, secret: bool = False, typed: bool = False
) -> Table:
    """Count blows as their dealers' actions, where it was their turn, and log them.

    One that was `typed` has its dice on a card of its own, so the log holds only its result.
    """
    dealers = {blow.attacker.id for blow in blows if blow.attacker}
    struck = {blow.target.id for blow in blows if blow.target}
    if not (dealers | struck) & in_fight(before):
        return after
    turn = current_turn(before)
    acting = [character.id for character in turn.awaited if character.id in dealers]
    acted, volleys = _marked(after, after.acted, acting), after.volleys
    if not secret:
        seen = (replace(b, to_hit="", damage="") if typed else b for b in map(as_seen, blows))
        volley = Volley(next(after.new_ids()), turn.key, tuple(seen))
        volleys = (*_newest(volleys), volley)
    return with_gone_turns_closed(after.with_values(acted=acted, volleys=volleys))


def passing(table: Table, characters: Iterable[Character]) -> Table:
    """They have had their turn, without a blow."""
    ids = [character.id for character in characters]
    return with_gone_turns_closed(replace(table, passed=_marked(table, table.passed, ids)))


def missing_the_round(table: Table, ids: Iterable[int]) -> Table:
    marked = {mark.id for mark in marks_this_round(table)}
    absent = [id_ for id_ in ids if id_ not in marked]
    if not absent:
        return table
    return replace(table, passed=_marked(table, table.passed, absent, absent=True))


def with_gone_turns_closed(table: Table) -> Table:
    """Those who were down or away as their turn went by wait for the next round.

    Otherwise healing one of them would call that turn back, in the middle of someone else's.
    """
    gone_by = takewhile(lambda turn: not turn.awaited, turns(table))
    return missing_the_round(table, [place.id for turn in gone_by for place in turn.places])


def blows_of(table: Table, turn: TurnKey) -> list[SeenBlow]:
    return [blow for volley in table.volleys if volley.turn == turn for blow in volley.blows]


def _newest(volleys: tuple[Volley, ...]) -> tuple[Volley, ...]:
    """Typed blows are never held to the order, so a turn's log needs a bound of its own."""
    totals = accumulate(len(volley.blows) for volley in reversed(volleys))
    return volleys[sum(total > BLOWS_KEPT for total in totals) :]


def _marked(
    table: Table, marks: tuple[Mark, ...], ids: Iterable[int], *, absent: bool = False
) -> tuple[Mark, ...]:
    fight = fight_at(table)
    new = {id_: Mark(id_, fight.id, fight.round, absent) for id_ in ids}
    by_id = {mark.id: mark for mark in marks} | new
    return tuple(by_id[id_] for id_ in sorted(by_id))
