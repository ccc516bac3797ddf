"""What a handler returns, the news that any card must tell, and who is shown what."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from enum import Enum
from typing import NamedTuple, Self

from rules.characters.character import Character
from rules.characters.effects import Effect
from rules.sheet import load_news
from rules.table.history import SHEET, THE_TABLE, Edit
from rules.table.table import Table


@dataclass(frozen=True, slots=True)
class PublicCharacter:
    """All that a player may know of an NPC."""

    id: int
    name: str
    down: bool = False

    @classmethod
    def of(cls, character: Character) -> Self:
        return cls(character.id, character.name, character.apparent.down)


class HiddenHp(Enum):
    """Stands for HP that players may not know, in an edit that they see."""

    LOWER = 0
    HIGHER = 1


def as_players_know(character: Character | PublicCharacter) -> Character | PublicCharacter:
    if isinstance(character, PublicCharacter):
        return character
    return PublicCharacter.of(character) if character.npc else character.apparent


@dataclass(frozen=True, kw_only=True)
class Result(ABC):
    """All that happened, as a GM may see it. `by` names a caller who acted for someone else."""

    by: str | None = None

    @abstractmethod
    def for_players(self) -> "Result | None":
        """What players see of it: itself, a version with less in it, or nothing."""

    @property
    def private(self) -> bool:
        """Whether it is for its caller alone."""
        return False

    def characters_shown(self) -> Iterable[PublicCharacter]:
        """The NPCs whom its card names, saying who is down. A public card makes them seen."""
        return ()


@dataclass(frozen=True)
class Public(Result):
    """One that can hold no secret."""

    def for_players(self) -> Self:
        return self


@dataclass(frozen=True)
class Private(Result):
    """One for its caller alone, which holds only what its move has let that caller see."""

    def for_players(self) -> Self:
        return self

    @property
    def private(self) -> bool:
        return True


@dataclass(frozen=True)
class GmOnly(Result):
    """One of which players see nothing."""

    def for_players(self) -> None:
        return None


@dataclass(frozen=True, slots=True)
class SheetChange:
    before: Character
    after: Character

    @property
    def npc(self) -> bool:
        return self.before.npc or self.after.npc

    @property
    def apparent(self) -> "SheetChange":
        return SheetChange(self.before.apparent, self.after.apparent)

    @property
    def ended(self) -> list[Effect]:
        kept = set(self.after.effects)
        return [effect for effect in self.before.effects if effect not in kept]


@dataclass(frozen=True)
class SheetChanged(Result):
    """A change to one sheet. Players see it as that sheet seems to them, unless it is an NPC's."""

    altered: SheetChange

    def for_players(self) -> Self | None:
        return None if self.altered.npc else replace(self, altered=self.altered.apparent)


def players_only(altered: Iterable[SheetChange]) -> tuple[SheetChange, ...]:
    """The part of a change to several that players may read."""
    return tuple(one.apparent for one in altered if not one.npc)


_MOVING_THE_PARTY = (SHEET, "player", "chosen", "in_party")


@dataclass(frozen=True, slots=True)
class DownOrUp:
    """An NPC whom players know has fallen, or is up again. The channel is always told."""

    character: PublicCharacter


@dataclass(frozen=True, slots=True)
class LoadNews:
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
    benched: tuple[PublicCharacter, ...]


News = DownOrUp | LoadNews | LeftOut | PartyMoves


def news_of(before: Table, after: Table, edits: Sequence[Edit], table_id: int) -> Iterator[News]:
    for id_ in dict.fromkeys(edit.subject for edit in edits if edit.subject != THE_TABLE):
        old, new = before.characters.get(id_), after.characters.get(id_)
        if old and new and new.npc and new.seen and old.apparent.down != new.apparent.down:
            yield DownOrUp(PublicCharacter.of(new))
        if new and (words := load_news(old, new)):
            yield LoadNews(words, new.npc)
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
        benched=tuple(map(PublicCharacter.of, benched)),
    )


@dataclass(frozen=True, slots=True)
class Snapshot:
    """A card as it was drawn, so that it reads the same whatever changes later.

    One that answers a click notes its `user`, so that /forget can find their name in it.
    """

    title: str
    lines: tuple[str, ...]
    colour: int
    footer: str
    buttons: tuple[tuple[str, str], ...]
    gm_only: bool = False
    user: int = 0
    user_name: str = ""


class View(NamedTuple):
    """One card's worth. `undo` is the id of the change that its Undo button takes back."""

    result: Result
    news: Sequence[News] = ()
    undo: int | None = None


class Views(NamedTuple):
    """What the channel sees, and what the caller alone sees. At least one is there.

    `changed` is the table before and after, if the move changed it. `large` ones are slow to draw.
    """

    public: View | None
    private: View | None
    changed: tuple[Table, Table] | None = None
    large: bool = False


@dataclass(frozen=True)
class NewsOnly(Public):
    """Carries news to the channel when it sees nothing else of a move."""


@dataclass(frozen=True)
class Receipt(Private):
    """A private first answer to a command whose options the channel is not shown."""


def views_of(
    result: Result,
    news: Sequence[News] = (),
    undo: int | None = None,
    *,
    is_gm: bool,
    undo_in_private: bool = False,
) -> Views:
    shown = result.for_players()
    named = set(shown.characters_shown()) if shown and news and not result.private else ()
    news = [item for item in news if not (isinstance(item, DownOrUp) and item.character in named)]
    open_news = [
        item for item in news if not (isinstance(item, LoadNews | LeftOut) and item.gm_only)
    ]
    whole = View(result, news, undo)
    reduced = View(shown, open_news, None if undo_in_private else undo) if shown else None
    if reduced is None or result.private:
        urgent = [item for item in news if isinstance(item, DownOrUp) and (shown or is_gm)]
        return Views(View(NewsOnly(), urgent) if urgent else None, whole if is_gm else reduced)
    return Views(reduced, whole if is_gm and whole != reduced else None)
