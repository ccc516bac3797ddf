"""What a table stores about its dungeon. The turn follows from the clock, and is not stored."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import ClassVar, Self

from rules import limits
from rules.dice import bounds_of
from rules.errors import Refusal, quoted
from rules.game_time import TURN
from rules.limits import Bounds
from rules.text.names import clean_name
from rules.text.plurals import plural

WANDERERS = Bounds("The entries in a list of wandering monsters", 0, 50)
# Anyone can type any number of checks, so only the newest are kept.
BLIND_CHECKS = Bounds("The blind checks that are kept", 0, 100)
NUMBER_LENGTH = 20
WORKING_PARTS = 8
PART_LENGTH = 60
_CHECK_LENGTH = 3 * limits.NAME_LENGTH + limits.REASON_LENGTH + WORKING_PARTS * PART_LENGTH


@dataclass(frozen=True, slots=True)
class Crawl:
    """The party's time underground. `began` and `rested` are readings of the game clock."""

    began: int
    rested: int
    fought_since_rest: bool = False

    def turn_at(self, clock: int) -> int:
        return (clock - self.began) // TURN + 1

    def start_of(self, turn: int) -> int:
        return self.began + (turn - 1) * TURN

    def shifted(self, seconds: int) -> Self:
        return replace(self, began=self.began + seconds, rested=self.rested + seconds)


def crawl_in_words(before: Crawl | None, after: Crawl | None) -> str:
    if not (before and after):
        return "into the dungeon" if after else "out of the dungeon"
    if before.began != after.began:
        return "the turns are counted from another time"
    if before.rested != after.rested:
        return "the party has rested" if after.rested > before.rested else "no rest was taken"
    return "a rest is due after the fight" if after.fought_since_rest else "no fight has been ended"


@dataclass(frozen=True, slots=True)
class Wanderer:
    """A monster type's name, and how many come: a `number` or dice."""

    gm_only: ClassVar[bool] = True
    name: str
    number: str = "1"

    def __str__(self) -> str:
        return self.name if self.number == "1" else f"{self.number} {plural(self.name)}"


def check_number_appearing(number: str) -> None:
    least, most = bounds_of(number) if len(number) <= NUMBER_LENGTH else (0, 0)
    if not limits.COUNT.least <= least <= most <= limits.COUNT.most:
        raise Refusal(f"{quoted(number)} must come to from 1 to {limits.COUNT.most} monsters.")


@lru_cache(maxsize=64)
def check_wanderers(wanderers: tuple[Wanderer, ...]) -> None:
    WANDERERS.check(len(wanderers))
    for one in wanderers:
        clean_name(one.name)
        check_number_appearing(one.number)


@dataclass(frozen=True, slots=True)
class Encounter:
    """Monsters who wandered by. It has no `name` if the GM had given no list to pick from."""

    gm_only: ClassVar[bool] = True
    turn: int
    feet: int
    reaction: str | None = None
    name: str | None = None
    count: int = 1

    def check(self) -> None:
        limits.COUNT.check(self.count)


@dataclass(frozen=True, slots=True)
class BlindCheck:
    """A roll that only a GM may read. `id` is its command's or click's, which files leave out."""

    gm_only: ClassVar[bool] = True
    id: int = field(compare=False)
    turn: int
    name: str
    skill: str
    dice: str
    faces: tuple[int, ...]
    needed: int
    working: tuple[str, ...] = ()
    reason: str | None = None
    seen: bool = False


def check_blind_checks(checks: Sequence[BlindCheck]) -> None:
    BLIND_CHECKS.check(len(checks))
    for one in checks:
        text = "".join([one.name, one.skill, one.dice, one.reason or "", *one.working])
        if max(len(one.faces), len(one.working)) > WORKING_PARTS or len(text) > _CHECK_LENGTH:
            raise Refusal("A blind check has more dice and working than any roll does.")
