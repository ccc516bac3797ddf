"""Reading sheets and lists of characters."""

from dataclasses import dataclass, replace

from bot.core.context import Seat
from bot.core.handlers import reading
from bot.core.naming import NoCharacter, find
from bot.core.results import Figure, Outcome, Private, as_players_know
from rules.characters.character import Character
from rules.fights.turns import fled


@dataclass(frozen=True)
class Sheet(Outcome):
    table_id: int
    character: Character
    clock: int
    round: int

    def for_players(self) -> "Sheet | None":
        return None if self.character.npc else replace(self, character=self.character.apparent)


@dataclass(frozen=True)
class Party(Outcome):
    """The party comes first, then the players' other characters, then NPCs.

    Only a GM is shown those who `fled`.
    """

    table_name: str
    members: tuple[Character | Figure, ...]
    in_party: frozenset[int]
    fled: frozenset[int]
    page: int

    def for_players(self) -> "Party | None":
        here = (m for m in self.members if m.id not in self.fled)
        known = [m for m in here if isinstance(m, Figure) or m.known_to_players]
        return replace(self, members=tuple(map(as_players_know, known))) if known else None


@dataclass(frozen=True)
class Roster(Private):
    characters: tuple[Character, ...]
    in_party: frozenset[int]
    active: int | None
    page: int


@reading
def sheet(seat: Seat, character: str | None) -> Sheet:
    return Sheet(seat.place.table_id, find(seat, character), seat.table.clock, seat.table.round)


@reading
def party(seat: Seat, page: int = 0) -> Party:
    in_party = seat.table.party_ids
    gone = fled(seat.table) - in_party
    if not any(seat.is_gm or one.id not in gone for one in seat.known):
        raise NoCharacter("Nobody has a character at this table yet.")
    members = sorted(seat.known, key=lambda member: (member.id not in in_party, member.npc))
    return Party(seat.table.name, tuple(members), in_party, gone, page)


@reading
def roster(seat: Seat, page: int = 0) -> Roster:
    """The characters that the caller can act for."""
    characters = seat.known if seat.is_gm else [c.apparent for c in seat.known if seat.plays(c)]
    if not characters:
        raise NoCharacter
    characters.sort(key=lambda character: (not seat.owns(character), character.npc))
    active = seat.table.active.get(seat.caller.user)
    in_party = seat.table.party_ids
    return Roster(tuple(characters), in_party, active.id if active else None, page)
