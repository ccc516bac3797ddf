"""A turn as its card shows it. Everyone sees the same, so it holds nothing that is a GM's."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from operator import attrgetter
from zlib import crc32

from bot.core.outcome import Figure, Public
from bot.core.seat import Seat
from rules.character import Character
from rules.fights.acting import blows_of
from rules.fights.state import SIDES, Fight, Side, TurnKey
from rules.fights.turns import (
    TIE,
    Turn,
    current_turn,
    fight_at,
    in_fight,
    members,
    once_a_table,
    other_side,
    sides_of,
    taken,
    turns,
)
from rules.plurals import plural
from rules.refusal import Refusal
from rules.seen_blows import SeenBlow
from rules.table import Table

_SHOWN = attrgetter("fight", "combatants", "acted", "passed", "volleys", "pings")


@dataclass(frozen=True, slots=True)
class Health:
    """All that a fight's cards say of a player's character."""

    id: int
    name: str
    hp: int | None
    max_hp: int | None
    plight: str

    @property
    def down(self) -> bool:
        return bool(self.plight)


Known = Health | Figure


@dataclass(frozen=True, slots=True)
class Heading:
    """`whose` is a side, a tie, or else the `name` of those who have the turn.

    `fight` is there while it is still that round. The first turn that is played `opens` it.
    """

    round: int
    whose: str = ""
    name: str = ""
    fight: Fight | None = None
    opens: bool = False


@dataclass(frozen=True)
class Board(Public):
    """The current turn. `card` ties its controls to it, and `order` is by the d20, if any."""

    heading: Heading
    order: tuple[tuple[str, int], ...]
    awaited: tuple[Known, ...]
    party: tuple[Known, ...]
    foes: tuple[Known, ...]
    targets: tuple[Known, ...]
    blows: tuple[SeenBlow, ...]
    has_players: bool
    has_npcs: bool
    by_post: bool
    card: str = ""

    def figures(self) -> Iterable[Figure]:
        return [one for one in self.party + self.foes if isinstance(one, Figure)]


@dataclass(frozen=True)
class PastTurn(Public):
    """A card that has no controls left. One that is `superseded` was posted afresh."""

    heading: Heading
    blows: tuple[SeenBlow, ...]
    superseded: bool = False


def known(character: Character) -> Known:
    if character.npc:
        return Figure.of(character)
    sheet = character.apparent
    return Health(sheet.id, sheet.name, sheet.hp, sheet.max_hp, sheet.plight)


def looks_the_same(before: Table, after: Table) -> bool:
    """Whether a change leaves the card as it is. Most do, so this draws nothing."""
    if _SHOWN(before) != _SHOWN(after) or in_fight(before) != in_fight(after):
        return False
    sheets = ((before.characters[id_], after.characters[id_]) for id_ in in_fight(after))
    changed = ((old, new) for old, new in sheets if old is not new)
    return all((known(old), old.helpless) == (known(new), new.helpless) for old, new in changed)


def card_id(seat: Seat, turn: TurnKey) -> str:
    """A name could overrun a custom id, so its checksum stands for it."""
    return f"{seat.place.table_id}.{turn.fight}.{turn.round}.{crc32(turn.name.encode())}"


def turn_on(seat: Seat, card: str) -> Turn:
    """The turn that a click is for, if it is the current one."""
    table_id, fight, _, _ = map(int, card.split("."))
    seat.require_table(table_id)
    if seat.table.fight is None or seat.table.fight.id != fight:
        raise Refusal("That fight is over, so nothing was changed.")
    turn = current_turn(seat.table)
    if card_id(seat, turn.key) != card:
        raise Refusal("That card's turn is over, so nothing was changed.", "/fight show")
    return turn


def board(seat: Seat) -> Board:
    return replace(_board(seat.table), card=card_id(seat, current_turn(seat.table).key))


@once_a_table
def _board(table: Table) -> Board:
    turn, order, here, sides = current_turn(table), turns(table), in_fight(table), sides_of(table)
    roster = {side: tuple(map(known, members(table, side))) for side in SIDES}
    own = [table.characters[place.id] for place in turn.places if place.id in here]
    facing: set[Side] = {other_side(sides[one.id]) for one in turn.awaited if not one.npc}
    rolled = [each for each in order if any(place.id in here for place in each.places)]
    by_d20 = fight_at(table).initiative == "each" and turn.key.name not in SIDES
    return Board(
        heading=_heading(table, turn.key, order),
        order=tuple((_name(table, t), t.places[0].d20 or 0) for t in rolled) if by_d20 else (),
        awaited=tuple(map(known, turn.awaited)),
        party=roster["party"],
        foes=roster["monsters"],
        targets=tuple(c for side in SIDES if side in facing for c in roster[side] if not c.down),
        blows=tuple(blows_of(table, turn.key)),
        has_players=any(not one.npc for one in own),
        has_npcs=any(one.npc for one in own),
        by_post=table.pings,
    )


def past_turn(seat: Seat, card: str, *, superseded: bool = False) -> PastTurn:
    table = seat.table
    _, fight, round_, _ = map(int, card.split("."))
    order = turns(table) if table.fight else ()
    names = {TIE, *SIDES, *(one.key.name for one in order), *(v.turn.name for v in table.volleys)}
    keys = (TurnKey(fight, round_, name) for name in names)
    key = next((key for key in keys if card_id(seat, key) == card), TurnKey(fight, round_, ""))
    return PastTurn(_heading(table, key, order), tuple(blows_of(table, key)), superseded)


def _heading(table: Table, key: TurnKey, order: Sequence[Turn]) -> Heading:
    whose, _, group = key.name.partition(" ")
    if group:
        whose, group = "", next((_name(table, t) for t in order if t.key.name == key.name), group)
    keys = [turn.key for turn in order]
    if key not in keys:
        return Heading(key.round, whose, group)
    opens = not taken(table, order[: keys.index(key)])
    return Heading(key.round, whose, group, table.fight, opens)


def _name(table: Table, turn: Turn) -> str:
    first, *others = turn.places
    alone = None if others else table.characters.get(first.id)
    return alone.name if alone else plural(first.group) if others else first.group
