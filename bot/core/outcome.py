"""What a move returns."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from dataclasses import dataclass, replace
from enum import Enum
from typing import Self

from rules.character import Character
from rules.effects import Effect


@dataclass(frozen=True, slots=True)
class Figure:
    """All that a player may know of an NPC."""

    id: int
    name: str
    down: bool = False

    @classmethod
    def of(cls, character: Character) -> Self:
        return cls(character.id, character.name, character.apparent.down)


class Hidden(Enum):
    """Stands for HP that players may not know, in an edit that they see."""

    LOWER = 0
    HIGHER = 1


def as_players_know(character: Character | Figure) -> Character | Figure:
    if isinstance(character, Figure):
        return character
    return Figure.of(character) if character.npc else character.apparent


@dataclass(frozen=True, kw_only=True)
class Outcome(ABC):
    """All that happened, as a GM may see it. `by` names a caller who acted for someone else."""

    by: str | None = None

    @abstractmethod
    def for_players(self) -> "Outcome | None":
        """What players see of it: itself, a version with less in it, or nothing."""

    @property
    def private(self) -> bool:
        """Whether it is for its caller alone."""
        return False

    def figures(self) -> Iterable[Figure]:
        """The NPCs whom its card names, saying who is down. A public card makes them seen."""
        return ()


@dataclass(frozen=True)
class Public(Outcome):
    """One that can hold no secret."""

    def for_players(self) -> Self:
        return self


@dataclass(frozen=True)
class Private(Outcome):
    """One for its caller alone, which holds only what its move has let that caller see."""

    def for_players(self) -> Self:
        return self

    @property
    def private(self) -> bool:
        return True


@dataclass(frozen=True)
class BehindTheScreen(Outcome):
    """One of which players see nothing."""

    def for_players(self) -> None:
        return None


@dataclass(frozen=True, slots=True)
class Altered:
    before: Character
    after: Character

    @property
    def npc(self) -> bool:
        return self.before.npc or self.after.npc

    @property
    def apparent(self) -> "Altered":
        return Altered(self.before.apparent, self.after.apparent)

    @property
    def ended(self) -> list[Effect]:
        kept = set(self.after.effects)
        return [effect for effect in self.before.effects if effect not in kept]


@dataclass(frozen=True)
class OfOneSheet(Outcome):
    """A change to one sheet. Players see it as that sheet seems to them, unless it is an NPC's."""

    altered: Altered

    def for_players(self) -> Self | None:
        return None if self.altered.npc else replace(self, altered=self.altered.apparent)


def players_only(altered: Iterable[Altered]) -> tuple[Altered, ...]:
    """The part of a change to several that players may read."""
    return tuple(one.apparent for one in altered if not one.npc)
