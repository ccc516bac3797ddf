"""A group check as it is stored, and as it stands for those who read it."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import ClassVar

from bot.core.outcome import Figure, Outcome
from data.posts import Post
from rules.character import Character
from rules.check import Check, Difficulty
from rules.fights.turns import why_unable
from rules.score import parse_score
from rules.table import Table


@dataclass(frozen=True, slots=True)
class Member:
    """It has `faces`, and the Strength and game of that moment, once it has rolled."""

    id: int
    name: str
    faces: tuple[int, ...] = ()
    strength: str = ""
    npc: bool = False
    ruleset: str | None = None


@dataclass(frozen=True, slots=True)
class CalledCheck:
    """It is `reported` once its result has been posted afresh for the GM who called it."""

    kind: ClassVar[str] = "groupcheck"
    difficulty: Difficulty
    reason: str
    hidden: bool
    members: tuple[Member, ...]
    nudged_at: int | None = None
    reported: bool = False


@dataclass(frozen=True, slots=True)
class Working:
    dice: str
    faces: tuple[int, ...]
    needed: int | None
    extraordinary: bool


@dataclass(frozen=True, slots=True)
class Entry:
    """`success` is None until it is rolled. `npc` marks a `working` that players may not see."""

    who: Figure
    success: bool | None = None
    working: Working | None = None
    npc: bool = False
    borrower_name: str | None = None


@dataclass(frozen=True)
class GroupCheck(Outcome):
    """Players get no `difficulty` if it is `hidden`.

    `pings` are the users to notify when it is posted. `report_to` is the GM who is owed its result.
    """

    id: int
    difficulty: Difficulty | None
    reason: str
    hidden: bool
    entries: tuple[Entry, ...]
    pings: tuple[int, ...] = ()
    report_to: int | None = None

    @property
    def waiting(self) -> int:
        return sum(entry.success is None for entry in self.entries)

    @property
    def has_secrets(self) -> bool:
        shows_hidden = self.hidden and self.difficulty is not None
        return shows_hidden or any(e.npc for e in self.entries)

    def for_players(self) -> "GroupCheck":
        return replace(
            self,
            difficulty=None if self.hidden else self.difficulty,
            entries=tuple(map(self._entry_for_players, self.entries)),
        )

    def figures(self) -> Iterable[Figure]:
        return [entry.who for entry in self.entries]

    def _entry_for_players(self, entry: Entry) -> Entry:
        if entry.npc:
            return Entry(entry.who, entry.success)
        if self.hidden and entry.working:
            return replace(entry, working=replace(entry.working, needed=None))
        return entry


def awaited(table: Table, called: CalledCheck) -> dict[int, Character]:
    """Those who have yet to roll and still can. A roll that was made stays, whatever follows."""
    unrolled = (table.characters.get(member.id) for member in called.members if not member.faces)
    return {
        one.id: one for one in unrolled if one and one.has_strength and not why_unable(table, one)
    }


def tally(table: Table, post: Post[CalledCheck]) -> GroupCheck:
    called, entries = post.body, []
    waiting = awaited(table, called)
    for member in called.members:
        who = Figure(member.id, member.name)
        if member.faces:
            strength = parse_score(member.strength)
            check = Check(strength, called.difficulty, member.faces, member.ruleset)
            working = Working(check.dice, check.faces, check.needed, check.extraordinary)
            entries.append(Entry(who, check.success, working, member.npc))
        elif member.id in waiting:
            entries.append(Entry(who, borrower_name=waiting[member.id].borrower_name))
    is_owed = table.pings and entries and not (waiting or called.reported)
    return GroupCheck(
        id=post.id,
        difficulty=called.difficulty,
        reason=called.reason,
        hidden=called.hidden,
        entries=tuple(entries),
        report_to=post.user if is_owed else None,
    )
