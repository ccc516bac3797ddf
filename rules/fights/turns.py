"""Whose turn it is: the first in the order in which someone has yet to act.

That is worked out from the table, so code that wounds, heals, deletes or lends a combatant need
not know about fights. Secret damage is ignored here, so that it cannot show in the turn order.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import wraps
from itertools import groupby
from typing import TypeVar

from rules.characters.character import Character
from rules.errors import Fix, Refusal, Remedy
from rules.table import fight_state
from rules.table.table import Table
from rules.text.names import name_key

TIE = "tie"
T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class Turn:
    """`combatants` includes those who have left or been deleted; `awaited` have yet to act."""

    key: fight_state.TurnKey
    combatants: tuple[fight_state.Combatant, ...]
    awaited: tuple[Character, ...]


def cached_on_table(compute: Callable[[Table], T]) -> Callable[[Table], T]:
    """As `cached_property`, for what `rules.table.table` cannot import."""

    @wraps(compute)
    def cached(table: Table) -> T:
        known: dict[str, T] = vars(table)
        if compute.__name__ not in known:
            known[compute.__name__] = compute(table)
        return known[compute.__name__]

    return cached


def fight_at(table: Table) -> fight_state.Fight:
    if table.fight is None:
        raise Refusal("There is no fight at this table.", Fix(Remedy.START_FIGHT, foes="Goblin"))
    return table.fight


def in_fight(table: Table) -> frozenset[int]:
    """Caching gives a table a `__dict__`, which the many with no fight are spared."""
    return _fighting(table) if table.fight else frozenset()


@cached_on_table
def _fighting(table: Table) -> frozenset[int]:
    return frozenset(c.id for c in table.combatants if not c.gone and c.id in table.characters)


@cached_on_table
def fled(table: Table) -> frozenset[int]:
    """The NPCs who left the monsters' side while standing, in this fight or an earlier one."""
    gone = {one.id for one in table.combatants if one.gone and one.side == "monsters"}
    left = (c for c in table.characters.values() if c.fled or c.id in gone)
    return frozenset(c.id for c in left if c.npc and not c.apparent.down) - in_fight(table)


def members(table: Table, side: fight_state.Side) -> list[Character]:
    here = in_fight(table)
    return [table.characters[c.id] for c in table.combatants if c.side == side and c.id in here]


def standing(table: Table, side: fight_state.Side) -> list[Character]:
    return [member for member in members(table, side) if not member.apparent.down]


def sides_of(table: Table) -> dict[int, fight_state.Side]:
    return {one.id: one.side for one in table.combatants}


def other_side(side: fight_state.Side) -> fight_state.Side:
    return "monsters" if side == "party" else "party"


def taken_this_round(table: Table) -> list[fight_state.TurnTaken]:
    """A turn taken in a round that was undone still counts, or undoing would buy a reroll."""
    fight = fight_at(table)
    return [t for t in table.acted + table.passed if t.fight == fight.id and t.round >= fight.round]


@cached_on_table
def turn_order(table: Table) -> tuple[Turn, ...]:
    """This round's turns, in order."""
    fight = fight_at(table)
    yet_to_act = in_fight(table) - {taken.id for taken in taken_this_round(table)}
    stood = set(fight.stood)

    def awaited(combatants: Iterable[fight_state.Combatant]) -> tuple[Character, ...]:
        waiting = (table.characters[one.id] for one in combatants if one.id in yet_to_act)
        able = (c for c in waiting if not c.plainly_helpless)
        return tuple(c for c in able if c.id in stood or not c.apparent.down)

    return tuple(
        Turn(fight_state.TurnKey(fight.id, fight.round, name), combatants, awaited(combatants))
        for name, combatants in _order(fight, table.combatants).items()
    )


@cached_on_table
def current_turn(table: Table) -> Turn:
    """Once nobody is awaited, the last turn that began stays until a GM begins a round."""
    order = turn_order(table)
    if waiting := next((turn for turn in order if turn.awaited), None):
        return waiting
    begun = [turn for turn in order if table.live_card and turn.key == table.live_card.turn]
    reached = {turn.key for turn in (*begun, *played_turns(table, order))}
    return next((turn for turn in reversed(order) if turn.key in reached), order[0])


def played_turns(table: Table, order: Iterable[Turn]) -> list[Turn]:
    """The turns in which someone has acted, or passed."""
    took = {taken.id for taken in taken_this_round(table) if not taken.absent}
    return [turn for turn in order if any(one.id in took for one in turn.combatants)]


def acts_while_down(table: Table, character: Character) -> bool:
    """Whether someone who is down fell in this tied turn, and has yet to act."""
    fight, id_ = table.fight, character.id
    if not (fight and character.down and id_ in fight.stood):
        return False
    here = any(one.id == id_ and not one.gone for one in table.combatants)
    return here and not any(taken.id == id_ for taken in taken_this_round(table))


def why_unable(table: Table, character: Character, *, attacking: bool = False) -> str:
    """What keeps someone from acting, or "". A wound that is still secret does not."""
    status = character.apparent.status
    if status and not (attacking and acts_while_down(table, character)):
        return status
    return character.helpless or (why_no_attack(table, character) if attacking else "")


def why_no_attack(table: Table, character: Character) -> str:
    """The condition that keeps someone who can act from attacking now, or ""."""
    if not character.effects:
        return ""
    rate, round_ = character.attack_rate, table.fight.round if table.fight else 0
    # At half the rate, that is in odd rounds. A surprise turn counts as one.
    if character.pacified or rate >= 1 or round_ < 1 or (round_ - 1) * rate % 1 < rate:
        return character.pacified
    return next(name for name, one in character.conditions.items() if one.attacks < 1)


def check_able(table: Table, character: Character, *, attacking: bool = False) -> None:
    if why := why_unable(table, character, attacking=attacking):
        what = "act"
        if why == why_no_attack(table, character):
            what = "attack" if character.pacified else "attack in this round"
        raise Refusal(f"{character.name} is {why}, and cannot {what}.", Fix(Remedy.SEE_PARTY))


def check_no_save_due(character: Character) -> None:
    """A save that could take someone's action comes before it, if they have a number for it."""
    for danger, special in character.game.special_attacks.items() if character.effects else ():
        is_due = character.threats_of(danger)
        if is_due and special.brings and character.saves_in_use.against(danger) is not None:
            raise Refusal(
                f"{character.name} must first save against {danger}. A GM can waive it.",
                Fix(Remedy.ROLL_A_SAVE, against=danger, character=character.name),
            )


def secretly_down(table: Table, attackers: Iterable[Character]) -> frozenset[int]:
    """The NPCs who are down from secret damage. Players see them attack and miss."""
    hidden = (one for one in attackers if one.npc and one.down and not one.apparent.down)
    return frozenset(one.id for one in hidden if not acts_while_down(table, one))


def _order(
    fight: fight_state.Fight, everyone: tuple[fight_state.Combatant, ...]
) -> dict[str, tuple[fight_state.Combatant, ...]]:
    """Each turn's name and combatants."""
    by_side = {
        side: tuple(one for one in everyone if one.side == side) for side in fight_state.SIDES
    }
    if fight.is_surprise:
        return {side: by_side[side] for side in fight_state.SIDES if side not in fight.surprised}
    if fight.tied:
        return {TIE: everyone}
    if fight.dice:
        sides = (
            fight_state.SIDES if fight.dice.party > fight.dice.monsters else fight_state.SIDES[::-1]
        )
        return {side: by_side[side] for side in sides}
    groups = (tuple(group) for _, group in groupby(sorted(everyone, key=_rank), key=_rank))
    return {f"{group[0].side} {group[0].group}": group for group in groups}


def _rank(one: fight_state.Combatant) -> tuple[int, str, fight_state.Side]:
    return -(one.d20 or 0), name_key(one.group), one.side
