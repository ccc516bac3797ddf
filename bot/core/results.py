"""What a handler returns, the news that any card must tell, and who is shown what."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Annotated, ClassVar, NamedTuple, dataclass_transform

from bot.core.cards import Card
from rules.characters.character import Character, SheetChange
from rules.characters.descriptions import load_news
from rules.table.history import SHEET, THE_TABLE, Edit
from rules.table.table import Table
from rules.table.visibility import OPEN, PublicCharacter, visible


@dataclass_transform(frozen_default=True)
class _Frozen:
    """Its subclasses share these methods. A set for each would cost half a megabyte."""

    def __init_subclass__(cls, *, kw_only: bool = False) -> None:
        dataclass(frozen=True, kw_only=kw_only, eq=False, repr=False)(cls)

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and vars(other) == vars(self)

    def __repr__(self) -> str:
        return f"{type(self).__name__}({vars(self)})"


class Result(_Frozen, kw_only=True):
    """What happened, as a GM may see it. `by` names a caller who acted for someone else.

    Every subclass is a frozen dataclass, so that `visible` can look through it.
    """

    by: Annotated[str | None, OPEN] = None

    def for_players(self) -> "Result | None":
        """Override this to hide more than `visible` does, which is still applied afterwards."""
        return self

    @property
    def private(self) -> bool:
        """Whether it is for its caller alone."""
        return False


class Private(Result):
    @property
    def private(self) -> bool:
        return True


class GmOnly(Result):
    gm_only: ClassVar[bool] = True


class SheetChanged(Result):
    altered: SheetChange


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
class ConditionNews:
    """A condition has begun or ended by itself, as when a blow wakes a sleeper."""

    condition: str
    began: bool
    names: tuple[str, ...]
    gm_only: bool


@dataclass(frozen=True, slots=True)
class LeftOut:
    """Members of a named group who were skipped, and `why`."""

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


News = DownOrUp | LoadNews | ConditionNews | LeftOut | PartyMoves


def condition_news(table: Table, changed: Sequence[Character]) -> list[ConditionNews]:
    """Nothing is said of the dead, or of an NPC who is down."""
    names = defaultdict(list)
    for new in changed:
        had, has = table.characters[new.id].conditions, new.conditions
        is_gone = new.apparent.status == "dead" or (new.npc and new.apparent.down)
        for condition in () if is_gone else sorted(had.keys() ^ has.keys()):
            names[condition, condition in has, not new.known_to_players].append(new.name)
    return [
        ConditionNews(condition, began, tuple(some), gm_only)
        for (condition, began, gm_only), some in names.items()
    ]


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
    was, now = ({c.id: c for c in table.known_party} for table in (before, after))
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


class View(NamedTuple):
    """One card's worth. `undo` is the id of the change that its Undo button takes back."""

    result: Result
    news: Sequence[News] = ()
    undo: int | None = None
    card: Card | None = None


class Views(NamedTuple):
    """What the channel sees, and what the caller alone sees.

    `named` are the NPCs on the channel's card, who now count as seen. If `withheld`, the channel
    gets news at most. `changed` is the table before and after, if the handler changed it. The
    private card `afterwards` is sent last, so that the channel's looks the same with or without it.
    """

    public: View | None
    private: View | None
    named: Sequence[PublicCharacter] = ()
    withheld: bool = False
    changed: tuple[Table, Table] | None = None
    afterwards: View | None = None

    def with_undo(self, change_id: int, *, gm_only: bool) -> "Views":
        """An Undo button that is `gm_only` may need a private card just to carry it."""
        public, private = self.public, self.private
        if gm_only:
            private = private or public
        elif public and not self.withheld:
            public = public._replace(undo=change_id)
        return self._replace(public=public, private=private and private._replace(undo=change_id))


class NewsOnly(Result):
    """Carries news to the channel when it is not shown the result."""


class Receipt(Private):
    """Discord shows a command's options with its first answer, so this private one hides them."""


def views_of(result: Result, news: Sequence[News] = (), *, is_gm: bool) -> Views:
    """Both views are None for a player who may see nothing of the result."""
    named: list[PublicCharacter] = []
    shown = None if is_gm and result.private else visible(result.for_players(), named)
    if shown is None or result.private:
        urgent = [item for item in news if isinstance(item, DownOrUp) and (shown or is_gm)]
        own = View(result, news) if is_gm else _players_view(shown, news) if shown else None
        return Views(View(NewsOnly(), urgent) if urgent else None, own, withheld=True)
    # A card that names an NPC already says whether they are down.
    said = set(named)
    news = [item for item in news if not (isinstance(item, DownOrUp) and item.character in said)]
    whole, public = View(result, news), _players_view(shown, news)
    return Views(public, whole if is_gm and whole != public else None, named)


def _players_view(shown: Result, news: Sequence[News]) -> View:
    return View(shown, [item for item in news if visible(item)])
