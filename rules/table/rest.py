"""A rest: time passes, spells come back, and whole days heal."""

from dataclasses import replace

from rules.characters.character import Character
from rules.characters.memorised import with_none_used
from rules.dice import Dice, roll_amount
from rules.game_time import DAY, parse_time
from rules.table.clock import advance
from rules.table.table import Table


def rest(table: Table, days: int, dice: Dice) -> Table:
    """With 0 days it is a night. Everyone's spells come back, and only the party heals."""
    seconds = days * DAY or parse_time(table.game.rest.night)
    later, party = advance(table, seconds).table, table.party_ids
    rested = []
    for one in later.characters.values():
        status = one.apparent.status
        if status == "dead" or (status and one.npc):
            continue
        if one.spells:
            one = replace(one, spells=with_none_used(one.spells))
        rested.append(_healed(one, days, dice) if one.id in party else one)
    return later.with_characters(*rested)


def _healed(character: Character, days: int, dice: Dice) -> Character:
    rules, hp, most = character.game.rest, character.hp, character.max_hp
    if hp is None or most is None or hp == most:
        return character
    if rules.heals_fully_after and days * DAY >= parse_time(rules.heals_fully_after):
        return character.with_hp(most)
    return character.with_hp(hp + sum(roll_amount(rules.hp_a_day, dice).total for _ in range(days)))
