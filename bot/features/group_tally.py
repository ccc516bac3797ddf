"""A group check as it is stored, and as its card shows it."""

from dataclasses import dataclass, replace
from typing import ClassVar, Self

from bot.core.results import Result
from data.posts import Post
from rules.characters.character import Character
from rules.checks import (
    Check,
    Difficulty,
    rule_for,
)
from rules.fights.turns import why_unable
from rules.games.catalogue import DEFAULT_RULESET, GAMES
from rules.scores import parse_score
from rules.skills.targets import Outcome, SkillRoll, Target, target_of
from rules.table.table import Table
from rules.table.visibility import PublicCharacter


@dataclass(frozen=True, slots=True)
class Roll:
    """An NPC's is `gm_only`. Players are not shown what was `needed` in a hidden check.

    A reaction needs nothing, and has a `plus`.
    """

    dice: str
    faces: tuple[int, ...]
    needed: int | None
    extraordinary: bool = False
    gm_only: bool = False
    working: tuple[str, ...] = ()
    plus: int = 0

    @classmethod
    def of(cls, roll: SkillRoll, *, gm_only: bool = False) -> Self:
        target = roll.target
        needed, plus = (None, target.number) if target.bands else (target.number, 0)
        return cls(
            target.dice, roll.faces, needed, roll.extraordinary, gm_only, target.working, plus
        )

    @classmethod
    def of_strength(cls, check: Check, effects: str, *, gm_only: bool) -> Self:
        working = (f"Strength includes {effects}",) if effects else ()
        return cls(check.dice, check.faces, check.needed, check.extraordinary, gm_only, working)


@dataclass(frozen=True, slots=True)
class Member:
    """Once it has rolled, it stores its `faces`, `roll` and `outcome`, as its game may change.

    One that an earlier release stored has its `strength`, `ruleset` and `effects` instead.
    """

    id: int
    name: str
    faces: tuple[int, ...] = ()
    strength: str = ""
    npc: bool = False
    ruleset: str | None = None
    effects: str = ""
    roll: Roll | None = None
    outcome: Outcome | None = None


@dataclass(frozen=True, slots=True)
class CalledCheck:
    """With no `skill` it is of Strength, and has a `difficulty`. A `blind` one is also `hidden`.

    It is `reported` once its result has been posted again to ping the GM who called it.
    """

    kind: ClassVar[str] = "groupcheck"
    difficulty: Difficulty | None
    reason: str
    hidden: bool
    members: tuple[Member, ...]
    nudged_at: int | None = None
    reported: bool = False
    skill: str = ""
    blind: bool = False

    def target_of(self, character: Character) -> Target | None:
        number = self.difficulty if isinstance(self.difficulty, int) else None
        return target_of(character, self.skill, difficulty=number)


@dataclass(frozen=True, slots=True)
class Entry:
    """A member as the card shows it. In a blind check, players see only that it has `rolled`."""

    who: PublicCharacter
    rolled: bool = False
    outcome: Outcome | None = None
    roll: Roll | None = None
    borrower_name: str | None = None


class GroupCheck(Result):
    """If it is `hidden`, players get a copy that is not `whole`, and has no `difficulty`.

    It `pings` these users when it is posted. `report_to` is the GM to ping with its result.
    """

    id: int
    skill: str
    difficulty: Difficulty | None
    reason: str
    hidden: bool
    blind: bool
    entries: tuple[Entry, ...]
    whole: bool = True
    pings: tuple[int, ...] = ()
    report_to: int | None = None

    @property
    def waiting(self) -> int:
        return sum(not entry.rolled for entry in self.entries)

    @property
    def has_secrets(self) -> bool:
        return (self.hidden and self.whole) or any(e.roll and e.roll.gm_only for e in self.entries)

    def for_players(self) -> "GroupCheck":
        if not self.hidden:
            return self
        entries = tuple(map(self._as_players_see, self.entries))
        return replace(self, difficulty=None, entries=entries, whole=False)

    def _as_players_see(self, entry: Entry) -> Entry:
        if self.blind or entry.roll is None:
            return replace(entry, outcome=None, roll=None)
        working = () if self.skill else entry.roll.working
        return replace(entry, roll=replace(entry.roll, needed=None, working=working))


def awaited(table: Table, called: CalledCheck) -> dict[int, Character]:
    """Those who have yet to roll and still can. A roll that was made stays, whatever follows."""
    left = table.undeleted(member.id for member in called.members if not member.faces)
    able = (one for one in left if (called.target_of(one) if called.skill else one.has_strength))
    return {one.id: one for one in able if not why_unable(table, one)}


def tally(table: Table, post: Post[CalledCheck]) -> GroupCheck:
    called, entries = post.body, []
    waiting = awaited(table, called)
    for member in called.members:
        who = PublicCharacter(member.id, member.name)
        if member.faces:
            entries.append(Entry(who, True, *_outcome_and_roll(member, called.difficulty)))
        elif member.id in waiting:
            entries.append(Entry(who, borrower_name=waiting[member.id].borrower_name))
    must_report = table.pings and entries and not (waiting or called.reported)
    return GroupCheck(
        id=post.id,
        skill=called.skill,
        difficulty=called.difficulty,
        reason=called.reason,
        hidden=called.hidden,
        blind=called.blind,
        entries=tuple(entries),
        report_to=post.user if must_report else None,
    )


def _outcome_and_roll(
    member: Member, difficulty: Difficulty | None
) -> tuple[Outcome | None, Roll | None]:
    if member.roll or difficulty is None:
        return member.outcome, member.roll
    strength, game = parse_score(member.strength), GAMES[member.ruleset or DEFAULT_RULESET]
    check = Check(strength, difficulty, member.faces, rule_for(strength, difficulty, game))
    return check.success, Roll.of_strength(check, member.effects, gm_only=member.npc)
