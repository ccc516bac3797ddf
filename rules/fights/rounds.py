"""How a fight begins, goes from round to round, and ends."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Literal

from rules.character import Character
from rules.dice import Dice
from rules.fights.acting import passing, with_gone_turns_closed
from rules.fights.joining import placed
from rules.fights.state import SIDES, Fight, Initiative, Lapse, Side, SideDice
from rules.fights.turns import current_turn, fight_at, fled, standing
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
    over = replace(without_fight(table), volleys=table.volleys)
    return over.with_characters(*runaways).without(*fallen)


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
