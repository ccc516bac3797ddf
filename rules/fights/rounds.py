"""What changes a fight: its start, joining and leaving, actions, new rounds and its end."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import accumulate, takewhile
from typing import Literal

from rules.characters.character import Character
from rules.combat.attacks import Attack
from rules.combat.summaries import AttackSummary, summarise
from rules.dice import Dice
from rules.errors import Fix, Refusal, Remedy
from rules.fights.turns import (
    current_turn,
    fight_at,
    fled,
    in_fight,
    marks_this_round,
    standing,
    turns,
)
from rules.limits import CHARACTERS_A_TABLE
from rules.table.clock import Advanced, advance
from rules.table.fight import (
    SIDES,
    Combatant,
    EndedEffect,
    Fight,
    Initiative,
    LogEntry,
    Side,
    SideDice,
    TurnKey,
    TurnTaken,
)
from rules.table.table import Table
from rules.table.visibility import visible
from rules.text.names import name_key
from rules.text.plurals import stem_of

ATTACKS_KEPT = 1000


def record_attacks(
    before: Table,
    after: Table,
    blows: Sequence[Attack],
    *,
    secret: bool = False,
    typed: bool = False,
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
    acted, attack_log = _marked(after, after.acted, acting), after.attack_log
    if not secret:
        seen = (replace(b, to_hit="", damage="") if typed else b for b in map(summarise, blows))
        volley = LogEntry(next(after.new_ids()), turn.key, tuple(seen))
        attack_log = (*_newest(attack_log), volley)
    return with_gone_turns_closed(after.with_values(acted=acted, attack_log=attack_log))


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


def attacks_in(table: Table, turn: TurnKey) -> list[AttackSummary]:
    return [blow for volley in table.attack_log if volley.turn == turn for blow in volley.attacks]


def _newest(attack_log: tuple[LogEntry, ...]) -> tuple[LogEntry, ...]:
    """Typed blows are never held to the order, so a turn's log needs a bound of its own."""
    totals = accumulate(len(volley.attacks) for volley in reversed(attack_log))
    return attack_log[sum(total > ATTACKS_KEPT for total in totals) :]


def _marked(
    table: Table, marks: tuple[TurnTaken, ...], ids: Iterable[int], *, absent: bool = False
) -> tuple[TurnTaken, ...]:
    fight = fight_at(table)
    new = {id_: TurnTaken(id_, fight.id, fight.round, absent) for id_ in ids}
    by_id = {mark.id: mark for mark in marks} | new
    return tuple(by_id[id_] for id_ in sorted(by_id))


def group_of(character: Character) -> str:
    """Numbered NPCs act together; everyone else acts alone."""
    return (stem_of(character.name) if character.npc else None) or character.name


def placed(table: Table, newcomers: Mapping[Side, Sequence[Character]], dice: Dice) -> Table:
    """Give each a place in the order. A group that is there already keeps its d20."""
    rolls_each = fight_at(table).initiative == "each"
    places = {place.id: place for place in table.combatants}
    if len(places) > CHARACTERS_A_TABLE:
        places = {id_: place for id_, place in places.items() if id_ in table.characters}
    d20s = {(place.side, name_key(place.group)): place.d20 for place in places.values()}
    for side, characters in newcomers.items():
        for character in characters:
            group = group_of(character)
            key = side, name_key(group)
            if key not in d20s:
                d20s[key] = dice.faces(1, 20)[0] if rolls_each else None
            places[character.id] = Combatant(character.id, side, group, d20s[key])
    back = [replace(c, fled=False) for some in newcomers.values() for c in some if c.fled]
    table = table.with_characters(*back) if back else table
    return replace(table, combatants=tuple(places[id_] for id_ in sorted(places)))


def joined(table: Table, newcomers: Mapping[Side, Sequence[Character]], dice: Dice) -> Table:
    """Those whose turn has gone by act from the next round."""
    turn = current_turn(table)
    table = placed(with_gone_turns_closed(table), newcomers, dice)
    order = turns(table)
    keys = [each.key for each in order]
    # The turn is no longer in the order when all who had it have changed sides.
    reached = keys.index(turn.key) if turn.key in keys else 0
    gone_by = order[:reached] if turn.awaited else order
    return missing_the_round(table, [place.id for each in gone_by for place in each.places])


def removed(table: Table, leaving: Sequence[Character]) -> Table:
    ids = {character.id for character in leaving} & in_fight(table)
    places = (replace(p, gone=True) if p.id in ids else p for p in table.combatants)
    return with_gone_turns_closed(replace(table, combatants=tuple(places)))


Surprise = Literal["party", "monsters", "roll"]
SURPRISED_UP_TO = 2


def require_no_fight(table: Table) -> None:
    if table.fight:
        raise Refusal(
            "This table is in a fight already. Add to it, or end it.", Fix(Remedy.SEE_FIGHT)
        )


def started(
    table: Table,
    dice: Dice,
    *,
    party: Sequence[Character],
    foes: Sequence[Character],
    initiative: Initiative = "sides",
    surprise: Surprise | None = None,
) -> Table:
    """`surprise` names the side that is surprised. The other has a turn before round 1."""
    require_no_fight(table)
    if not (party and foes):
        raise Refusal("A fight needs someone on each side.", Fix(Remedy.SEE_PARTY))
    surprised, surprise_dice = _surprise(surprise, dice)
    fight = Fight(next(table.new_ids()), initiative, surprised, surprise_dice)
    table = replace(without_fight(table), serial=fight.id, fight=fight)
    table = placed(table, {"party": party, "monsters": foes}, dice)
    return with_gone_turns_closed(table) if len(surprised) == 1 else _new_round(table, dice)


def after_next(table: Table, dice: Dice) -> Advanced:
    """End the turn. After the last, a round goes by on the clock and another begins."""
    table = passing(table, current_turn(table).awaited)
    if current_turn(table).awaited:
        return Advanced(table)
    later, events = advance(table, table.round)
    in_public = visible(events) or ()
    ended = [EndedEffect(one.after.name, e.name) for one in in_public for e in one.ended]
    return Advanced(_new_round(later, dice, ended), events)


def took_part(table: Table) -> list[Character]:
    """Those who are in the fight, and those who were taken out of it."""
    return [table.characters[p.id] for p in table.combatants if p.id in table.characters]


def ended(table: Table) -> Table:
    """Fallen monsters are deleted, unless they carry anything. An NPC with a sheet is kept.

    The log stays until the next fight, for the last turn's card.
    """
    fight_at(table)
    everyone = took_part(table)
    fallen = [c.id for c in everyone if c.monster and c.apparent.down and not c.carries_anything]
    runaways = [replace(one, fled=True) for one in everyone if one.id in fled(table)]
    over = replace(without_fight(table), attack_log=table.attack_log)
    return over.with_characters(*runaways).without(*fallen)


def without_fight(table: Table) -> Table:
    return replace(table, fight=None, combatants=(), acted=(), passed=(), attack_log=())


def _surprise(surprise: Surprise | None, dice: Dice) -> tuple[tuple[Side, ...], SideDice | None]:
    if surprise != "roll":
        return (surprise,) if surprise else (), None
    faces = dice.faces(2, 6)
    caught = (side for side, face in zip(SIDES, faces, strict=True) if face <= SURPRISED_UP_TO)
    return tuple(caught), SideDice(*faces)


def _new_round(table: Table, dice: Dice, lapses: Sequence[EndedEffect] = ()) -> Table:
    old = fight_at(table)
    rolled = SideDice(*dice.faces(2, 6)) if old.initiative == "sides" else None
    fight = replace(old, round=old.round + 1, dice=rolled, stood=(), ended_effects=tuple(lapses))
    if fight.tied:
        stood = sorted(one.id for side in SIDES for one in standing(table, side))
        fight = replace(fight, stood=tuple(stood))
    # The round just ended keeps its log, as undoing Next brings its card back.
    attack_log = tuple(volley for volley in table.attack_log if volley.turn.round >= old.round)
    return with_gone_turns_closed(replace(table, fight=fight, attack_log=attack_log))
