"""Coming into a fight, and leaving it."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from rules.character import Character
from rules.dice import Dice
from rules.fights.acting import missing_the_round, with_gone_turns_closed
from rules.fights.state import Combatant, Side
from rules.fights.turns import current_turn, fight_at, in_fight, turns
from rules.limits import CHARACTERS_A_TABLE
from rules.names import name_key
from rules.plurals import stem_of
from rules.table import Table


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
