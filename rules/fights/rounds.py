"""What changes a fight: its start, joining and leaving, actions, new rounds and its end."""

from collections.abc import Iterable, Mapping, Sequence, Set
from dataclasses import replace
from itertools import accumulate, takewhile
from typing import Literal

from rules.characters.character import Character
from rules.combat.attacks import Attack
from rules.combat.summaries import AttackSummary, Escape, summarise
from rules.dice import Dice
from rules.errors import Fix, Refusal, Remedy
from rules.fights import turns
from rules.fights.conditions import after_a_round
from rules.games.game import Game
from rules.limits import CHARACTERS_A_TABLE
from rules.table.clock import Advanced, advance, seen_to_end
from rules.table.fight_state import (
    SIDES,
    SURPRISE_ROUND,
    SURPRISED_UP_TO,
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
from rules.text.names import name_key
from rules.text.plurals import stem_of

ATTACKS_KEPT = 1000
Surprise = Literal["party", "monsters", "roll"]


def record_attacks(
    before: Table,
    after: Table,
    attacks: Sequence[Attack],
    escape: Escape,
    *,
    secret: bool = False,
    typed: bool = False,
) -> Table:
    """Log the attacks. An attack on the attacker's own turn uses their action.

    One that was `typed` has its dice on a card of its own, so the log holds only its result.
    """
    attackers = {attack.attacker.id for attack in attacks if attack.attacker}
    targets = {attack.target.id for attack in attacks if attack.target}
    if not (attackers | targets) & turns.in_fight(before):
        return after
    summaries = () if secret else (summarise(attack, escape) for attack in attacks)
    logged = tuple(replace(one, to_hit="", damage="") if typed else one for one in summaries)
    return _recorded(before, after, attackers, logged, "")


def record_deed(before: Table, after: Table, doer: Character | None, deed: str) -> Table:
    """Log a spell or the like, if it has words. On the doer's own turn it uses their action."""
    if before.fight is None or (doer and doer.id not in turns.in_fight(before)):
        return after
    return _recorded(before, after, {doer.id} if doer else set(), (), deed)


def _recorded(
    before: Table, after: Table, doers: Set[int], attacks: tuple[AttackSummary, ...], deed: str
) -> Table:
    turn, log = turns.current_turn(before), after.attack_log
    acted = _plus_taken(after, after.acted, [one.id for one in turn.awaited if one.id in doers])
    if attacks or deed:
        log = (*_trimmed(log), LogEntry(next(after.new_ids()), turn.key, attacks, deed))
    return _close_past_turns(after.with_values(acted=acted, attack_log=log))


def pass_turn(table: Table, characters: Iterable[Character]) -> Table:
    """They have had their turn, without attacking."""
    ids = [character.id for character in characters]
    return _close_past_turns(replace(table, passed=_plus_taken(table, table.passed, ids)))


def attacks_in(table: Table, turn: TurnKey) -> tuple[AttackSummary, ...]:
    return tuple(one for entry in table.attack_log if entry.turn == turn for one in entry.attacks)


def deeds_in(table: Table, turn: TurnKey) -> tuple[str, ...]:
    return tuple(entry.deed for entry in table.attack_log if entry.turn == turn and entry.deed)


def _close_past_turns(table: Table) -> Table:
    """Those who were down or away as their turn went by wait for the next round.

    Otherwise healing one of them would bring that turn back, in the middle of someone else's.
    """
    return _close_turns(table, takewhile(lambda turn: not turn.awaited, turns.turn_order(table)))


def _close_turns(table: Table, past: Iterable[turns.Turn]) -> Table:
    done = {taken.id for taken in turns.taken_this_round(table)}
    absent = [one.id for turn in past for one in turn.combatants if one.id not in done]
    if not absent:
        return table
    return replace(table, passed=_plus_taken(table, table.passed, absent, absent=True))


def _trimmed(log: tuple[LogEntry, ...]) -> tuple[LogEntry, ...]:
    """Anyone can type attacks out of turn, so even one turn's log needs a limit."""
    totals = accumulate(len(entry.attacks) or 1 for entry in reversed(log))
    return log[sum(total > ATTACKS_KEPT for total in totals) :]


def _plus_taken(
    table: Table, old: tuple[TurnTaken, ...], ids: Iterable[int], *, absent: bool = False
) -> tuple[TurnTaken, ...]:
    fight = turns.fight_at(table)
    new = {id_: TurnTaken(id_, fight.id, fight.round, absent) for id_ in ids}
    by_id = {taken.id: taken for taken in old} | new
    return tuple(by_id[id_] for id_ in sorted(by_id))


def group_of(character: Character) -> str:
    """Numbered NPCs act together; everyone else acts alone."""
    return (stem_of(character.name) if character.npc else None) or character.name


def _add(table: Table, newcomers: Mapping[Side, Sequence[Character]], dice: Dice) -> Table:
    """Put them in the turn order. A group that is there already keeps its d20."""
    rolls_each = turns.fight_at(table).initiative == "each"
    by_id = {one.id: one for one in table.combatants}
    if len(by_id) > CHARACTERS_A_TABLE:
        by_id = {id_: one for id_, one in by_id.items() if id_ in table.characters}
    d20s = {(one.side, name_key(one.group)): one.d20 for one in by_id.values()}
    for side, characters in newcomers.items():
        for character in characters:
            group = group_of(character)
            key = side, name_key(group)
            if key not in d20s:
                d20s[key] = dice.faces(1, 20)[0] if rolls_each else None
            by_id[character.id] = Combatant(character.id, side, group, d20s[key])
    back = [replace(c, fled=False) for some in newcomers.values() for c in some if c.fled]
    table = table.with_characters(*back) if back else table
    return replace(table, combatants=tuple(by_id[id_] for id_ in sorted(by_id)))


def join(table: Table, newcomers: Mapping[Side, Sequence[Character]], dice: Dice) -> Table:
    """Those whose turn has gone by act from the next round."""
    turn = turns.current_turn(table)
    table = _add(_close_past_turns(table), newcomers, dice)
    order = turns.turn_order(table)
    keys = [each.key for each in order]
    # The turn is no longer in the order when all who had it have changed sides.
    reached = keys.index(turn.key) if turn.key in keys else 0
    return _close_turns(table, order[:reached] if turn.awaited else order)


def remove(table: Table, leaving: Sequence[Character]) -> Table:
    ids = {character.id for character in leaving} & turns.in_fight(table)
    combatants = (replace(c, gone=True) if c.id in ids else c for c in table.combatants)
    return _close_past_turns(replace(table, combatants=tuple(combatants)))


def require_no_fight(table: Table) -> None:
    if table.fight:
        raise Refusal(
            "This table is in a fight already. Add to it, or end it.", Fix(Remedy.SEE_FIGHT)
        )


def start(
    table: Table,
    dice: Dice,
    *,
    party: Sequence[Character],
    foes: Sequence[Character],
    initiative: Initiative = "sides",
    surprise: Surprise | None = None,
) -> Table:
    """`surprise` names the side that is surprised. The other acts before round 1."""
    require_no_fight(table)
    if not (party and foes):
        raise Refusal("A fight needs someone on each side.", Fix(Remedy.SEE_PARTY))
    fight = _surprised(Fight(next(table.new_ids()), initiative), surprise, table.game, dice)
    table = replace(without_fight(table), serial=fight.id, fight=fight)
    table = _add(table, {"party": party, "monsters": foes}, dice)
    return _close_past_turns(table) if len(fight.surprised) == 1 else _new_round(table, dice)


def after_next(table: Table, dice: Dice) -> Advanced:
    """End the turn. After the last, a round goes by on the clock and another begins."""
    table = pass_turn(table, turns.current_turn(table).awaited)
    if turns.current_turn(table).awaited:
        return Advanced(table)
    if turns.fight_at(table).round < SURPRISE_ROUND:
        return Advanced(_new_round(table, dice))
    later, events, _ = advance(after_a_round(table), table.round, dice)
    return Advanced(_new_round(later, dice, seen_to_end(events, turns.in_fight(table))), events)


def took_part(table: Table) -> list[Character]:
    """Those who are in the fight, and those who were taken out of it."""
    return table.undeleted(one.id for one in table.combatants)


def end(table: Table) -> Table:
    """Fallen monsters are deleted, unless they carry anything. An NPC with a sheet is kept.

    The log stays until the next fight, for the last turn's card.
    """
    turns.fight_at(table)
    everyone = took_part(table)
    fallen = [c.id for c in everyone if c.monster and c.apparent.down and not c.carries_anything]
    runaways = [replace(one, fled=True) for one in everyone if one.id in turns.fled(table)]
    over = replace(without_fight(table), attack_log=table.attack_log)
    return over.with_characters(*runaways).without(*fallen)


def without_fight(table: Table) -> Table:
    return replace(table, fight=None, combatants=(), acted=(), passed=(), attack_log=())


def _surprised(fight: Fight, surprise: Surprise | None, game: Game, dice: Dice) -> Fight:
    """A low d6 costs a side a turn, or else as many as it shows. Only the difference is played."""
    if surprise != "roll":
        return replace(fight, surprised=(surprise,) if surprise else ())
    faces = dice.faces(2, 6)
    lost = [
        (face if game.surprise_in_segments else 1) * (face <= SURPRISED_UP_TO) for face in faces
    ]
    caught = tuple(side for side, n in zip(SIDES, lost, strict=True) if n and n == max(lost))
    first = SURPRISE_ROUND + 1 - max(max(lost) - min(lost), 1)
    return replace(fight, surprised=caught, surprise_dice=SideDice(*faces), round=first)


def _new_round(table: Table, dice: Dice, expired: tuple[EndedEffect, ...] = ()) -> Table:
    old = turns.fight_at(table)
    is_rolled = old.initiative == "sides" and old.round >= SURPRISE_ROUND
    rolled = SideDice(*dice.faces(2, 6)) if is_rolled else None
    fight = replace(old, round=old.round + 1, dice=rolled, stood=(), ended_effects=expired)
    if fight.tied:
        stood = sorted(one.id for side in SIDES for one in turns.standing(table, side))
        fight = replace(fight, stood=tuple(stood))
    # The round just ended keeps its log, as undoing Next brings its card back.
    attack_log = tuple(entry for entry in table.attack_log if entry.turn.round >= old.round)
    return _close_past_turns(replace(table, fight=fight, attack_log=attack_log))
