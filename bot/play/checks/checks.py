"""One character's Strength check."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import NamedTuple

from bot.core.moves import reading
from bot.core.naming import acting_for
from bot.core.outcome import Figure, Outcome, Public
from bot.core.seat import Seat
from rules.character import Character
from rules.check import Check, parse_difficulty, roll_check
from rules.names import clean_reason


class FirstTry(NamedTuple):
    """The check that others may try too. It rides in their button, so making it stores nothing."""

    table_id: int
    interaction: int
    character_id: int


@dataclass(frozen=True)
class Checked(Outcome):
    character: Character
    check: Check
    reason: str
    first: FirstTry

    def for_players(self) -> Outcome:
        character = self.character
        if character.npc:
            return Verdict(Figure.of(character), self.check.success, self.reason, by=self.by)
        return replace(self, character=character.apparent) if character.unrevealed else self


@dataclass(frozen=True)
class Verdict(Public):
    """An NPC's check as players see it."""

    figure: Figure
    success: bool
    reason: str

    def figures(self) -> Iterable[Figure]:
        return [self.figure]


@reading
def strength_check(
    seat: Seat, difficulty: str, character: str | None, reason: str | None
) -> Checked:
    against, reason = parse_difficulty(difficulty), clean_reason(reason)
    roller = acting_for(seat, character)
    seat.require_able(roller)
    check = roll_check(roller.strength, against, seat.dice, roller.ruleset)
    first = FirstTry(seat.place.table_id, seat.caller.interaction, roller.id)
    return Checked(roller, check, reason, first, by=seat.by(roller))
