"""The dungeon's card: what it shows. Nothing here may depend on a roll that only a GM sees."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from bot.core.cards import CardId, card_id
from bot.core.context import Context
from bot.core.results import Result
from bot.features.fight_card import known
from rules.characters.character import Character
from rules.characters.effects import Effect
from rules.errors import Fix, Refusal
from rules.fights.turns import cached_on_table
from rules.table.clock import turns_until_rest
from rules.table.crawl import names_in_front, slowest
from rules.table.fight_state import EndedEffect, TurnKey
from rules.table.lights import lights_of
from rules.table.table import Table
from rules.table.visibility import Known, visible

# Each skill, and those who have tried it.
Tries = tuple[tuple[str, tuple[str, ...]], ...]


@dataclass(frozen=True, slots=True)
class Pace:
    """It is `set_by` the slowest. With no pace in feet, `slowed` says what loads cost."""

    feet: int | None
    set_by: tuple[str, ...]
    slowed: tuple[tuple[str, str], ...]


class DungeonTurn(Result):
    """`card` is the id in its buttons. Each of the `lights` has its bearer's name."""

    turn: int
    underground: int
    party: tuple[Known, ...]
    front: tuple[str, ...]
    lights: tuple[tuple[str, Effect], ...]
    ended: tuple[EndedEffect, ...]
    pace: Pace
    turns_until_rest: int
    tries: Tries
    skills: tuple[str, ...]
    clock: int
    round: int
    card: str = ""


class PastDungeonTurn(Result):
    """A card that has no controls left."""

    turn: int
    tries: Tries
    is_a_fight: bool


def turn_key(table: Table) -> TurnKey | None:
    crawl = table.crawl
    return TurnKey(0, crawl.turn_at(table.clock), f"dungeon {crawl.began}") if crawl else None


def require_current(context: Context, card: str) -> None:
    """Refuses a click on any card but that of this turn."""
    table, table_id = context.table, CardId.read(card).table_id
    context.require_table(table_id)
    if (turn := turn_key(table)) is None:
        raise Refusal("The party has left the dungeon, so nothing was changed.", Fix("explore"))
    if table.fight:
        raise Refusal("A fight has taken over, so nothing was changed.", Fix("fight show"))
    if card_id(table_id, turn) != card:
        raise Refusal("That card's turn is over, so nothing was changed.", Fix("explore"))


@cached_on_table
def dungeon_turn_card(table: Table) -> DungeonTurn:
    assert table.crawl
    party, turn = table.known_party, table.crawl.turn_at(table.clock)
    return DungeonTurn(
        turn=turn,
        underground=table.clock - table.crawl.began,
        party=tuple(map(known, party)),
        front=names_in_front(party),
        lights=tuple((one.name, light) for one in party if one.effects for light in lights_of(one)),
        ended=table.ended_effects,
        pace=_pace([one for one in party if not one.npc]),
        turns_until_rest=turns_until_rest(table),
        tries=_tries(table, turn),
        skills=table.game.dungeon.skills,
        clock=table.clock,
        round=table.round,
    )


def past_turn(table: Table, card: str) -> PastDungeonTurn:
    turn = CardId.read(card).round
    is_a_fight = bool(table.fight) and turn == table.dungeon_turn
    return PastDungeonTurn(turn, _tries(table, turn), is_a_fight)


def looks_the_same(before: Table, after: Table) -> bool:
    if turn_key(before) != turn_key(after):
        return False
    return not after.crawl or _looks(before) == _looks(after)


def _looks(table: Table) -> object:
    """An edit marks its message, so a secret change must not bring one about."""
    card = visible(dungeon_turn_card(table))
    assert card
    party = [
        (one.name, (one.hp, one.max_hp, one.status, one.effects))
        if isinstance(one, Character)
        else (one.name, (one.down, one.conditions))
        for one in card.party
    ]
    return party, replace(card, party=())


def _pace(characters: Iterable[Character]) -> Pace:
    feet, setters = slowest(characters := [one.apparent for one in characters])
    loads = ((one.name, one.encumbrance) for one in characters if not one.down)
    return Pace(
        feet,
        set_by=() if len(setters) == len(characters) > 1 else tuple(one.name for one in setters),
        slowed=tuple((n, load.pace) for n, load in loads if load.slowed and load.movement is None),
    )


def _tries(table: Table, turn: int) -> Tries:
    names: dict[str, dict[str, None]] = {}
    for check in table.blind_checks:
        if check.turn == turn:
            names.setdefault(check.skill, {})[check.name] = None
    return tuple((skill, tuple(some)) for skill, some in names.items())
