"""A rest: time passes, spells come back, and whole days heal."""

from dataclasses import replace

from rules.characters.character import Character
from rules.characters.memorised import with_none_used
from rules.dice import Dice, roll_amount
from rules.game_time import DAY, TURN, parse_time
from rules.table.clock import Advanced, advance
from rules.table.crawl_state import Crawl
from rules.table.table import Table


def rest_a_turn(table: Table, dice: Dice) -> Advanced:
    return _resting_for(table, TURN, dice)


def rest(table: Table, days: int, dice: Dice) -> Advanced:
    """With 0 days it is a night. Everyone's spells come back, and only the party heals."""
    passed = _resting_for(table, days * DAY or parse_time(table.game.rest.night), dice)
    later, party = passed.table, table.party_ids
    rested = []
    for one in later.characters.values():
        status = one.apparent.status
        if status == "dead" or (status and one.npc):
            continue
        if one.spells:
            one = replace(one, spells=with_none_used(one.spells))
        rested.append(_healed(one, days, dice) if one.id in party else one)
    return passed._replace(table=later.with_characters(*rested))


def _resting_for(table: Table, seconds: int, dice: Dice) -> Advanced:
    crawl = table.crawl and Crawl(table.crawl.began, rested=table.clock + seconds)
    fresh = (one.following("rest") for one in table.characters.values() if one.effects)
    return advance(replace(table.with_characters(*fresh), crawl=crawl), seconds, dice)


def _healed(character: Character, days: int, dice: Dice) -> Character:
    rules, hp, most = character.game.rest, character.hp, character.max_hp
    if hp is None or most is None or hp == most:
        return character
    if rules.heals_fully_after and days * DAY >= parse_time(rules.heals_fully_after):
        return character.with_hp(most)
    return character.with_hp(hp + sum(roll_amount(rules.hp_a_day, dice).total for _ in range(days)))
