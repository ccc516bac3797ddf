"""What a table stores about its fight. Whose turn it is follows from these, and is not stored."""

from dataclasses import dataclass
from typing import Literal

from rules.combat.summaries import AttackSummary
from rules.limits import Bounds

Side = Literal["party", "monsters"]
Initiative = Literal["sides", "each"]
SIDES: tuple[Side, Side] = ("party", "monsters")
# The last surprise turn. Any before it count up to this.
SURPRISE_ROUND = 0
SURPRISED_UP_TO = 2
ROUNDS = Bounds("A fight's round", SURPRISE_ROUND + 1 - SURPRISED_UP_TO, 1_000_000)


@dataclass(frozen=True, slots=True)
class SideDice:
    """A d6 for each side."""

    party: int
    monsters: int


@dataclass(frozen=True, slots=True)
class EndedEffect:
    """An effect that players saw run out as a round, or a turn of the dungeon, began."""

    character: str
    effect: str


@dataclass(frozen=True, slots=True)
class Fight:
    """A fight, at its present round.

    `dice` is this round's initiative, where it goes by sides. `stood` holds those who were
    standing as a tied round began, since they act even if they fall.
    """

    id: int
    initiative: Initiative = "sides"
    surprised: tuple[Side, ...] = ()
    surprise_dice: SideDice | None = None
    round: int = SURPRISE_ROUND
    dice: SideDice | None = None
    stood: tuple[int, ...] = ()
    ended_effects: tuple[EndedEffect, ...] = ()

    @property
    def tied(self) -> bool:
        return self.dice is not None and self.dice.party == self.dice.monsters

    @property
    def is_surprise(self) -> bool:
        return self.round <= SURPRISE_ROUND

    def check(self) -> None:
        ROUNDS.check(self.round)


def round_name(number: int) -> str:
    if number < SURPRISE_ROUND:
        return f"Surprise, {SURPRISE_ROUND - number + 1} turns left"
    return "Surprise" if number == SURPRISE_ROUND else f"Round {number}"


@dataclass(frozen=True, slots=True)
class Combatant:
    """A character in the fight. Those of one `group` and side share a `d20`.

    One who is `gone` stays in the order, so that coming back gives no second turn.
    """

    id: int
    side: Side
    group: str
    d20: int | None = None
    gone: bool = False


@dataclass(frozen=True, slots=True)
class TurnTaken:
    """A character has had its turn in that round. One who was `absent` could not take it."""

    id: int
    fight: int
    round: int
    absent: bool = False


@dataclass(frozen=True, slots=True)
class TurnKey:
    """Which turn. Unlike a position in the order, `name` stays the same when others join.

    A turn of the dungeon has a `fight` of 0, and its number as the `round`.
    """

    fight: int
    round: int
    name: str


@dataclass(frozen=True, slots=True)
class LogEntry:
    """The attacks of one command or click, or another `deed` in plain words, as players saw it."""

    id: int
    turn: TurnKey
    attacks: tuple[AttackSummary, ...]
    deed: str = ""


@dataclass(frozen=True, slots=True)
class PostedTurn:
    """The newest card of a fight or the dungeon. It has no `turn` or `message` until it is posted.

    `gm_user` is pinged when the fight waits for a GM, and `gm_told` says that the round's end has
    done so.
    """

    channel: int
    gm_user: int | None = None
    turn: TurnKey | None = None
    message: int | None = None
    nudged_at: int | None = None
    gm_told: bool = False
