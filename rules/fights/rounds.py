"""How a fight begins, goes from round to round, and ends."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Literal

from rules.character import Character
from rules.dice import Dice
from rules.fights.acting import passing, with_gone_turns_closed
from rules.fights.joining import placed
from rules.fights.state import SIDES, Fight, Initiative, Lapse, Side, SideDice
from rules.fights.turns import current_turn, fight_at, in_fight, standing
from rules.refusal import Refusal
from rules.table import Table

Surprise = Literal["party", "monsters", "roll"]
SURPRISED_UP_TO = 2


def require_peace(table: Table) -> None:
    if table.fight:
        raise Refusal("This table is in a fight already. Add to it, or end it.", "/fight show")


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
    require_peace(table)
    if not (party and foes):
        raise Refusal("A fight needs someone on each side.", "/party")
    surprised, surprise_dice = _surprise(surprise, dice)
    fight = Fight(next(table.new_ids()), initiative, surprised, surprise_dice)
    table = replace(without_fight(table), serial=fight.id, fight=fight)
    table = placed(table, {"party": party, "monsters": foes}, dice)
    return with_gone_turns_closed(table) if len(surprised) == 1 else _new_round(table, dice)


def after_next(table: Table, dice: Dice) -> Table:
    """End the turn. After the last, a round goes by on the clock and another begins."""
    table = passing(table, current_turn(table).awaited)
    if current_turn(table).awaited:
        return table
    later = table.at_time(table.clock + table.round)
    lapses = [
        Lapse(character.name, effect.name)
        for character in table.characters.values()
        for effect in character.effects
        if effect.is_over(later.clock) and not character.npc
    ]
    return _new_round(later, dice, lapses)


def fallen_monsters(table: Table) -> list[Character]:
    """Those whom the end of the fight deletes. An NPC with a sheet of its own is kept."""
    here = [table.characters[id_] for id_ in sorted(in_fight(table))]
    return [one for one in here if one.monster and one.npc and one.down and one.apparent.down]


def ended(table: Table) -> Table:
    """The log stays until the next fight, for the last turn's card."""
    fight_at(table)
    fallen = (monster.id for monster in fallen_monsters(table))
    return replace(without_fight(table), volleys=table.volleys).without(*fallen)


def without_fight(table: Table) -> Table:
    return replace(table, fight=None, combatants=(), acted=(), passed=(), volleys=())


def _surprise(surprise: Surprise | None, dice: Dice) -> tuple[tuple[Side, ...], SideDice | None]:
    if surprise != "roll":
        return (surprise,) if surprise else (), None
    faces = dice.faces(2, 6)
    caught = (side for side, face in zip(SIDES, faces, strict=True) if face <= SURPRISED_UP_TO)
    return tuple(caught), SideDice(*faces)


def _new_round(table: Table, dice: Dice, lapses: Sequence[Lapse] = ()) -> Table:
    old = fight_at(table)
    rolled = SideDice(*dice.faces(2, 6)) if old.initiative == "sides" else None
    fight = replace(old, round=old.round + 1, dice=rolled, stood=(), lapses=tuple(lapses))
    if fight.tied:
        stood = sorted(one.id for side in SIDES for one in standing(table, side))
        fight = replace(fight, stood=tuple(stood))
    # The round just ended keeps its log, as undoing Next brings its card back.
    volleys = tuple(volley for volley in table.volleys if volley.turn.round >= old.round)
    return with_gone_turns_closed(replace(table, fight=fight, volleys=volleys))
