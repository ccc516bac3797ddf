"""What every card must tell, whichever command brought it about."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from bot.core.outcome import Figure
from rules.changes import SHEET, THE_TABLE, Edit
from rules.sheet import load_news
from rules.table import Table

_MOVING_THE_PARTY = (SHEET, "player", "chosen", "in_party")


@dataclass(frozen=True, slots=True)
class Standing:
    """An NPC whom players know has fallen, or is up again. The channel is always told."""

    figure: Figure


@dataclass(frozen=True, slots=True)
class Pace:
    """Someone is slowed by their load, or is no longer."""

    words: str
    gm_only: bool


@dataclass(frozen=True, slots=True)
class LeftOut:
    """Those whom a group's name might have meant, and `why` it did not."""

    why: str
    names: tuple[str, ...]
    gm_only: bool


@dataclass(frozen=True, slots=True)
class PartyMoves:
    """Those who are `benched` have left the party only because another became active."""

    table_id: int
    joined: tuple[str, ...]
    activated: tuple[str, ...]
    left: tuple[str, ...]
    benched: tuple[Figure, ...]


News = Standing | Pace | LeftOut | PartyMoves


def news_of(before: Table, after: Table, edits: Sequence[Edit], table_id: int) -> Iterator[News]:
    for id_ in dict.fromkeys(edit.subject for edit in edits if edit.subject != THE_TABLE):
        old, new = before.characters.get(id_), after.characters.get(id_)
        if old and new and new.npc and new.seen and old.apparent.down != new.apparent.down:
            yield Standing(Figure.of(new))
        if new and (words := load_news(old, new)):
            yield Pace(words, new.npc)
    if any(edit.field in _MOVING_THE_PARTY for edit in edits):
        moves = _party_moves(before, after, table_id)
        if moves.joined or moves.activated or moves.left or moves.benched:
            yield moves


def _party_moves(before: Table, after: Table, table_id: int) -> PartyMoves:
    was, now = ({c.id: c for c in table.party if c.known_to_players} for table in (before, after))
    was_active = {character.id for character in before.active.values()}
    joined = [character for id_, character in now.items() if id_ not in was]
    activated = [c for c in after.active.values() if c.id not in was_active and c not in joined]
    out = [after.characters.get(id_, was[id_]) for id_ in was if id_ not in now]
    benched = [c for c in out if c.id in after.characters and c.in_party == "auto" and c.player]
    return PartyMoves(
        table_id,
        joined=tuple(character.name for character in joined),
        activated=tuple(character.name for character in activated),
        left=tuple(character.name for character in out if character not in benched),
        benched=tuple(map(Figure.of, benched)),
    )
