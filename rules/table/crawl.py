"""A crawl: its start and end, its blind checks, and the party's order and pace."""

from collections.abc import Callable, Iterable
from dataclasses import replace

from rules.characters.character import Character
from rules.dice import Dice
from rules.table.clock import Advanced, advance
from rules.table.crawl_state import BLIND_CHECKS, BlindCheck, Crawl
from rules.table.lights import flames_of
from rules.table.table import Table

# Undo can bring an earlier turn back, and that must not give anyone another try.
TURNS_REMEMBERED = 6


def with_crawl(table: Table, crawl: Crawl | None) -> Table:
    """With nothing left over from another."""
    return replace(table, crawl=crawl, encounter=None, blind_checks=(), ended_effects=())


def enter(table: Table) -> Table:
    return table if table.crawl else with_crawl(table, Crawl(table.clock, table.clock))


def leave(table: Table) -> Table:
    """The party puts out its flames, and is no longer weary."""
    everyone = (*table.party, *table.player_characters)
    out = (one.without((*flames_of(one),)).following("rest") for one in everyone if one.effects)
    return replace(table.with_characters(*out), crawl=None, encounter=None, ended_effects=())


def after_a_fight(table: Table, dice: Dice) -> Advanced:
    """The rest of the turn is part of the fight, so no monsters wander in it."""
    if not (crawl := table.crawl):
        return Advanced(table)
    seconds = crawl.start_of(crawl.turn_at(table.clock) + 1) - table.clock
    tired = replace(table, crawl=replace(crawl, fought_since_rest=True))
    return advance(tired, seconds, dice, monsters_wander=False)


def with_marching_order(table: Table, front: Iterable[Character]) -> Table:
    ids = {one.id for one in front}
    moving = (one for one in table.characters.values() if one.in_front != (one.id in ids))
    return table.with_characters(*(replace(one, in_front=one.id in ids) for one in moving))


def names_in_front(characters: Iterable[Character]) -> tuple[str, ...]:
    return tuple(one.name for one in characters if one.in_front and not one.apparent.down)


def checks_this_turn(table: Table) -> list[BlindCheck]:
    turn = table.dungeon_turn
    return [check for check in table.blind_checks if check.turn == turn]


def with_blind_checks(table: Table, new: Iterable[BlindCheck]) -> Table:
    oldest = (table.dungeon_turn or 0) - TURNS_REMEMBERED
    kept = (check for check in table.blind_checks if check.turn >= oldest)
    return replace(table, blind_checks=(*kept, *new)[-BLIND_CHECKS.most :])


def with_checks_seen(table: Table, which: Callable[[BlindCheck], bool]) -> Table:
    checks = tuple(replace(one, seen=True) if which(one) else one for one in table.blind_checks)
    return table if checks == table.blind_checks else replace(table, blind_checks=checks)


def slowest(characters: Iterable[Character]) -> tuple[int | None, list[Character]]:
    """Their pace, and who sets it. Those who cannot walk are carried."""
    walking = (one for one in characters if not (one.apparent.down or one.incapacitated))
    paces = [(feet, one) for one in walking if (feet := one.pace) is not None]
    least = min((feet for feet, _ in paces), default=None)
    return least, [one for feet, one in paces if feet == least]
