"""The six saving throws, and reading their numbers."""

import re
from dataclasses import dataclass
from typing import Literal, Self, get_args

from rules.errors import Fix, Refusal, quoted
from rules.limits import Bounds
from rules.text.names import listed, name_key

SaveKind = Literal["poison", "paralysis", "petrification", "wands", "breath", "spells"]
SAVE_KINDS: tuple[SaveKind, ...] = get_args(SaveKind)
SAVE_NUMBER = Bounds("A saving throw", 1, 30)
SAVE_LABELS: dict[SaveKind, str] = {kind: kind for kind in SAVE_KINDS} | {
    "poison": "poison or death",
    "petrification": "petrification or polymorph",
}

_OTHER_SPELLINGS: dict[SaveKind, str] = {
    "poison": "death, death ray, death magic",
    "paralysis": "paralyzation, paralysation, paralyze, paralyse",
    "petrification": "polymorph, petrifaction, petrify, stone",
    "wands": "wand, rod, rods, staff, staves",
    "breath": "breath weapon, breath weapons, dragon breath",
    "spells": "spell, magic",
}
SAVE_SPELLINGS = {
    spelling: kind
    for kind, others in _OTHER_SPELLINGS.items()
    for spelling in (kind, SAVE_LABELS[kind], *others.split(", "))
}
_ENTRY = re.compile(r"([a-z][a-z ]*)[:=]? ?([0-9]{1,4})(?![0-9])[ ,;/]*")
_EXAMPLE = Fix(saves="poison 14, wands 16")


@dataclass(frozen=True, slots=True)
class Saves:
    """The target number of each saving throw, where it is known."""

    poison: int | None = None
    paralysis: int | None = None
    petrification: int | None = None
    wands: int | None = None
    breath: int | None = None
    spells: int | None = None

    @classmethod
    def all(cls, number: int) -> Self:
        return cls(**dict.fromkeys(SAVE_KINDS, number))

    @property
    def known(self) -> dict[str, int]:
        return {kind: n for kind in SAVE_KINDS if (n := self.against(kind)) is not None}

    def __bool__(self) -> bool:
        return bool(self.known)

    def __str__(self) -> str:
        return ", ".join(f"{kind} {number}" for kind, number in self.known.items())

    def against(self, kind: SaveKind) -> int | None:
        number: int | None = getattr(self, kind)
        return number

    def over(self, others: "Saves") -> "Saves":
        """These numbers, with the others where these have none."""
        return Saves(**others.known | self.known)

    def check(self) -> None:
        for number in self.known.values():
            SAVE_NUMBER.check(number)


def parse_save_kind(text: str) -> SaveKind:
    if kind := SAVE_SPELLINGS.get(name_key(text)):
        return kind
    raise Refusal(f"{quoted(text)} is not a saving throw: use {listed(SAVE_KINDS, 'or')}.")


def parse_saves(text: str) -> Saves:
    """Read `poison 14, wands 16`, or one number for all six."""
    rest = name_key(text)
    every = re.fullmatch(r"(?:all )?([0-9]{1,4})", rest)
    saves = Saves.all(int(every[1])) if every else Saves(**_numbers(rest))
    saves.check()
    return saves


def _numbers(text: str) -> dict[str, int]:
    numbers: dict[str, int] = {}
    at = 0
    while at < len(text) or not numbers:
        entry = _ENTRY.match(text, at)
        if not entry:
            raise Refusal(
                f"{quoted(text)} is not a list of saves. Give each danger and its number.", _EXAMPLE
            )
        kind, number, at = parse_save_kind(entry[1]), int(entry[2]), entry.end()
        if numbers.setdefault(kind, number) != number:
            raise Refusal(f"{quoted(text)} gives two numbers for {SAVE_LABELS[kind]}.", _EXAMPLE)
    return numbers
