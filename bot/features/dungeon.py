"""What a GM does to run a crawl: start it, move it on, meet what wanders by, and leave."""

from bot.core.context import Caller, Context, changing
from bot.core.naming import party
from bot.core.results import GmOnly, NewsOnly, Result
from bot.features.dungeon_card import require_current
from bot.features.fights import begin_fight, set_front
from bot.features.gm_notes import encounter_id, tell_the_gm
from bot.features.monsters import create_monsters
from rules.characters.character import SheetChange
from rules.errors import Fix, Refusal, about
from rules.fights.rounds import require_no_fight
from rules.game_time import TURN
from rules.games.catalogue import GAMES
from rules.games.dungeon import NONE, Frequency, tidy_frequency
from rules.table import crawl
from rules.table.clock import advance
from rules.table.crawl_state import Wanderer
from rules.table.rest import rest_a_turn
from rules.table.wandering import frequency_at, read_wanderers
from rules.text.names import name_key, suggest_names

_HELP = Fix("help", topic="dungeon")


class Exploring(GmOnly):
    """The settings. Those of the `wanderers` that are `forgotten` are no monster type now."""

    frequency: Frequency | None
    wanderers: tuple[Wanderer, ...]
    forgotten: tuple[str, ...]
    is_in_a_fight: bool


class LeftTheDungeon(Result):
    turn: int
    underground: int
    altered: tuple[SheetChange, ...] = ()


@changing
def explore(
    context: Context, wandering: str | None, monsters: str | None, front: str | None
) -> Exploring:
    context.require_gm("lead the party into a dungeon", _HELP)
    party(context)
    if wandering is not None:
        with about("wandering", "1 in 6 every 3 turns"):
            context.table = context.table.with_values(wandering=tidy_frequency(wandering))
        if frequency_at(context.table) is None:
            # No later check would send them on their way.
            context.table = context.table.with_values(encounter=None)
    if monsters is not None:
        with about("monsters"):
            wanderers = read_wanderers(monsters, context.table)
        context.table = context.table.with_values(wanderers=wanderers)
    set_front(context, front)
    table = context.table = crawl.enter(context.table)
    context.action = table != context.before
    keys = table.monster_types_by_key
    forgotten = tuple(one.name for one in table.wanderers if name_key(one.name) not in keys)
    return Exploring(frequency_at(table), table.wanderers, forgotten, bool(table.fight))


async def suggest_frequencies(caller: Caller, typed: str) -> list[str]:
    usual = (game.dungeon.wandering for game in GAMES.values())
    return suggest_names(typed, sorted({*usual, NONE}))


@changing
def next_turn(context: Context, card: str) -> NewsOnly:
    require_current(context, card)
    context.require_gm("move on to the next turn", _HELP)
    context.table, events, wandering = advance(context.table, TURN, context.dice)
    tell_the_gm(context, wandering, events)
    return NewsOnly()


@changing
def rest(context: Context, card: str) -> NewsOnly:
    require_current(context, card)
    context.require_gm("call a rest", _HELP)
    context.table, events, wandering = rest_a_turn(context.table, context.dice)
    tell_the_gm(context, wandering, events)
    return NewsOnly()


@changing
def leave(context: Context, card: str) -> LeftTheDungeon:
    require_current(context, card)
    context.require_gm("lead the party out", _HELP)
    before = context.table
    assert before.crawl
    context.table = crawl.leave(before)
    tell_the_gm(context)
    turn, underground = before.crawl.turn_at(before.clock), before.clock - before.crawl.began
    return LeftTheDungeon(turn, underground, context.table.sheet_changes(before.characters))


@changing
def start_the_fight(context: Context, table_id: int, met: int, channel: int) -> NewsOnly:
    context.require_table(table_id)
    context.require_gm("start a fight")
    table, encounter = context.table, context.table.encounter
    if not (encounter and encounter.name and encounter_id(encounter) == met):
        raise Refusal("That encounter has been fought, has gone by or was undone.")
    require_no_fight(table)
    if not (monster_type := table.monster_types_by_key.get(name_key(encounter.name))):
        raise Refusal(
            f"This table has forgotten {encounter.name}. Paste its stat line, and press again.",
            Fix("help", topic="monsters"),
        )
    foes = create_monsters(monster_type, table, context.dice, count=encounter.count)
    context.put(*foes)
    begin_fight(context, foes, initiative="sides", surprise="roll", channel=channel)
    return NewsOnly()
