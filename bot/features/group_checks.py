"""One check that several characters roll."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import ClassVar

from bot.core.cards import players_of, require_nudge_cooldown
from bot.core.context import Context, changing, reading
from bot.core.naming import several
from bot.core.posts import post_for_button, store_post
from bot.core.results import Receipt, Result
from data.posts import Post, update_post
from data.threads import Workload
from rules.characters.character import PARTY, Character
from rules.checks import Check, Difficulty, parse_difficulty, roll_check
from rules.errors import Fix, Refusal
from rules.fights.turns import check_able, why_unable
from rules.scores import parse_score
from rules.table.table import Table
from rules.table.visibility import PublicCharacter
from rules.text.names import clean_reason, listed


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

    who: PublicCharacter
    success: bool | None = None
    working: Working | None = None
    npc: bool = False
    borrower_name: str | None = None


@dataclass(frozen=True)
class GroupCheck(Result):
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
        who = PublicCharacter(member.id, member.name)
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


@dataclass(frozen=True)
class Nudged(Result):
    names: tuple[str, ...]
    reason: str
    link: str
    pings: tuple[int, ...]


@changing
def call(
    context: Context, difficulty: str, reason: str | None, who: str | None, hidden: bool
) -> GroupCheck:
    context.require_gm("call a group check")
    against, reason = parse_difficulty(difficulty), clean_reason(reason)
    named = several(context, who or PARTY, "checking")
    for one in named:
        check_able(context.table, one)
    able = [character for character in named if character.has_strength]
    strengthless = [character for character in named if not character.has_strength]
    if not able:
        raise Refusal(
            f"There is no Strength to check for {listed(one.name for one in strengthless)}. "
            "A GM can give one.",
            Fix("adjust", strength="=12", character=strengthless[0].name),
        )
    context.leave_out("No Strength", strengthless, secret=True)
    members = tuple(Member(character.id, character.name) for character in able)
    post = store_post(context, CalledCheck(against, reason, hidden, members))
    pings = players_of(able) if context.table.pings else ()
    return replace(tally(context.table, post), pings=pings)


@changing
async def roll_mine(context: Context, check_id: int) -> GroupCheck:
    post, here = (
        await post_for_button(context.caller, CalledCheck, check_id),
        context.table.characters,
    )
    if mine := {
        id_: one for id_, one in awaited(context.table, post.body).items() if context.plays(one)
    }:
        return await _roll(context, post, mine)
    rolls = [
        f"{sum(member.faces)} for {member.name}"
        for member in post.body.members
        if member.faces and not member.npc and member.id in here and context.plays(here[member.id])
    ]
    if rolls:
        raise Refusal(f"You have already rolled: {listed(rolls)}.")
    for member in post.body.members:
        if member.id in here and context.plays(here[member.id]):
            context.require_able(here[member.id])
    raise Refusal("You have no character in this check, or it has been deleted.", Fix("party"))


@changing
async def roll_the_rest(context: Context, check_id: int) -> GroupCheck:
    post = await post_for_button(context.caller, CalledCheck, check_id)
    context.require_gm("roll for the rest")
    return await _roll(context, post, awaited(context.table, post.body))


@changing
async def nudge(context: Context, check_id: int, link: str) -> Nudged:
    """Where only NPCs are left to roll, it is the GM who is awaited."""
    post, now = await post_for_button(context.caller, CalledCheck, check_id), context.caller.at
    called = post.body
    waiting = awaited(context.table, called)
    if not waiting:
        raise Refusal("Nobody is left to roll.")
    require_nudge_cooldown(called.nudged_at, now)
    update_post(context.batch, check_id, replace(called, nudged_at=now))
    return Nudged(
        names=tuple(member.name for member in called.members if member.id in waiting),
        reason=called.reason,
        link=link,
        pings=players_of(waiting.values()) or tuple(filter(None, [post.user])),
        by=context.caller.name,
    )


@reading
async def look(context: Context, check_id: int) -> GroupCheck:
    post = await post_for_button(context.caller, CalledCheck, check_id)
    return await context.work(
        lambda: tally(context.table, post), Workload(sheets=len(post.body.members))
    )


@changing
async def mark_reported(context: Context, check_id: int) -> Receipt:
    called = (await post_for_button(context.caller, CalledCheck, check_id)).body
    update_post(context.batch, check_id, replace(called, reported=True))
    context.action = False
    return Receipt()


async def _roll(
    context: Context, post: Post[CalledCheck], rollers: Mapping[int, Character]
) -> GroupCheck:
    def rolled(member: Member) -> Member:
        character = rollers[member.id]
        check = roll_check(
            character.strength, post.body.difficulty, context.dice, character.ruleset
        )
        return replace(
            member,
            faces=check.faces,
            strength=str(check.strength),
            npc=character.npc,
            ruleset=character.ruleset,
        )

    def roll_all() -> GroupCheck:
        members = (rolled(one) if one.id in rollers else one for one in post.body.members)
        called = replace(post.body, members=tuple(members))
        if rollers:
            update_post(context.batch, post.id, called)
        return tally(context.table, replace(post, body=called))

    return await context.work(roll_all, Workload(sheets=len(post.body.members)))
