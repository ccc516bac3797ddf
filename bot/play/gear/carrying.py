"""A character's whole load, and the part of it that is neither gear nor coins."""

from dataclasses import dataclass, replace

from bot.core.moves import changing, reading
from bot.core.naming import acting_for, find
from bot.core.outcome import Outcome
from bot.core.seat import Seat
from bot.play.gear.bearers import Borne, put
from rules.character import Character
from rules.refusal import Refusal


@dataclass(frozen=True)
class Inventory(Outcome):
    character: Character

    def for_players(self) -> "Inventory | None":
        return None if self.character.npc else replace(self, character=self.character.apparent)


@dataclass(frozen=True)
class Loaded(Borne):
    """The pounds of everything else were set."""


@reading
def inventory(seat: Seat, character: str | None) -> Inventory:
    return Inventory(find(seat, character))


@changing
def carry(seat: Seat, pounds: int, character: str | None) -> Loaded:
    bearer = replace(acting_for(seat, character), load=pounds)
    if not bearer.game.has_carrying:
        raise Refusal(
            f"The {bearer.ruleset} game has no rule for carrying. Gear is weighed all the same.",
            f"/gear add item:sack pounds:{pounds} character:{bearer.name}",
        )
    if bearer.game.needs_body_weight and bearer.weight is None:
        raise Refusal(
            f"What {bearer.name} can carry depends on body weight, which is not set.",
            f"/character edit character:{bearer.name} weight:175",
        )
    return Loaded(altered=put(seat, bearer), by=seat.by(bearer))
