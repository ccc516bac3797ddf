"""Outcomes about what characters carry. An NPC's belongings are a GM's to see."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

from bot.core.naming import in_a_word
from bot.core.outcome import Altered, Outcome, players_only
from bot.core.seat import Seat
from rules.character import Character


@dataclass(frozen=True, kw_only=True)
class Borne(Outcome):
    """A change to what one or several carry."""

    altered: tuple[Altered, ...]

    def for_players(self) -> Self | None:
        players = players_only(self.altered)
        return replace(self, altered=players) if players else None


@dataclass(frozen=True, slots=True)
class Called:
    """What a title calls one side of a change. Players are not told of an unseen NPC."""

    name: str
    known: bool

    @classmethod
    def of(cls, seat: Seat, characters: Sequence[Character]) -> Self:
        name = in_a_word(characters, seat.table.known_party_ids)
        return cls(name, known=all(c.known_to_players for c in characters))

    @property
    def in_public(self) -> "Called":
        return self if self.known else Called("", known=False)


def put(seat: Seat, *changed: Character) -> tuple[Altered, ...]:
    seat.put(*changed)
    return tuple(Altered(seat.before.characters[after.id], after) for after in changed)
