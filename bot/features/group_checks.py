"""One check that several characters roll."""

from collections.abc import Iterable, Mapping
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
from rules.characters.descriptions import effects_on
from rules.checks import Check, Difficulty, parse_difficulty, roll_check
from rules.errors import Fix, Refusal
from rules.fights.turns import check_able, why_unable
from rules.scores import parse_score
from rules.table.table import Table
from rules.table.visibility import PublicCharacter
from rules.text.names import clean_reason, listed


@dataclass(frozen=True, slots=True)
class Member:
    """Once it has rolled, it stores its `faces`, and its Strength, game and `effects` then."""

    id: int
    name: str
    faces: tuple[int, ...] = ()
    strength: str = ""
    npc: bool = False
    ruleset: str | None = None
    effects: str = ""


@dataclass(frozen=True, slots=True)
class CalledCheck:
    """It is `reported` once its result has been posted again to ping the GM who called it."""

    kind: ClassVar[str] = "groupcheck"
    difficulty: Difficulty
    reason: str
    hidden: bool
    members: tuple[Member, ...]
    nudged_at: int | None = None
    reported: bool = False


@dataclass(frozen=True, slots=True)
class Roll:
    """An NPC's is `gm_only`. Players are not shown what was `needed` in a hidden check."""

    dice: str
    faces: tuple[int, ...]
    needed: int | None
    extraordinary: bool
    gm_only: bool
    effects: str


@dataclass(frozen=True, slots=True)
class Entry:
    """A member as the card shows it. `success` is None until it has rolled."""

    who: PublicCharacter
    success: bool | None = None
    roll: Roll | None = None
    borrower_name: str | None = None


class GroupCheck(Result):
    """Players get no `difficulty` if it is `hidden`.

    It `pings` these users when it is posted. `report_to` is the GM to ping with its result.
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
        return shows_hidden or any(e.roll and e.roll.gm_only for e in self.entries)

    def for_players(self) -> "GroupCheck":
        if not self.hidden:
            return self
        entries = (replace(e, roll=e.roll and replace(e.roll, needed=None)) for e in self.entries)
        return replace(self, difficulty=None, entries=tuple(entries))


def awaited(table: Table, members: Iterable[Member]) -> dict[int, Character]:
    """Those who have yet to roll and still can. A roll that was made stays, whatever follows."""
    left = (table.characters.get(member.id) for member in members if not member.faces)
    return {one.id: one for one in left if one and one.has_strength and not why_unable(table, one)}


def tally(table: Table, post: Post[CalledCheck]) -> GroupCheck:
    called, entries = post.body, []
    waiting = awaited(table, called.members)
    for member in called.members:
        who = PublicCharacter(member.id, member.name)
        if member.faces:
            strength = parse_score(member.strength)
            check = Check(strength, called.difficulty, member.faces, member.ruleset)
            roll = Roll(
                check.dice,
                check.faces,
                check.needed,
                check.extraordinary,
                member.npc,
                member.effects,
            )
            entries.append(Entry(who, check.success, roll))
        elif member.id in waiting:
            entries.append(Entry(who, borrower_name=waiting[member.id].borrower_name))
    must_report = table.pings and entries and not (waiting or called.reported)
    return GroupCheck(
        id=post.id,
        difficulty=called.difficulty,
        reason=called.reason,
        hidden=called.hidden,
        entries=tuple(entries),
        report_to=post.user if must_report else None,
    )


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
    post = await post_for_button(context.caller, CalledCheck, check_id)
    here = context.table.characters
    mine = [m for m in post.body.members if m.id in here and context.plays(here[m.id])]
    if rollers := awaited(context.table, mine):
        return await _roll(context, post, rollers)
    if rolls := [f"{sum(one.faces)} for {one.name}" for one in mine if one.faces and not one.npc]:
        raise Refusal(f"You have already rolled: {listed(rolls)}.")
    for member in mine:
        context.require_able(here[member.id])
    raise Refusal("You have no character in this check, or it has been deleted.", Fix("party"))


@changing
async def roll_the_rest(context: Context, check_id: int) -> GroupCheck:
    post = await post_for_button(context.caller, CalledCheck, check_id)
    context.require_gm("roll for the rest")
    return await _roll(context, post, awaited(context.table, post.body.members))


@changing
async def nudge(context: Context, check_id: int, link: str) -> Nudged:
    """If only NPCs are left to roll, it pings the GM."""
    post, now = await post_for_button(context.caller, CalledCheck, check_id), context.caller.at
    called = post.body
    waiting = awaited(context.table, called.members)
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
async def reload(context: Context, check_id: int) -> GroupCheck:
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
        one = rollers[member.id]
        check = roll_check(one.strength, post.body.difficulty, context.dice, one.ruleset)
        strength, effects = str(check.strength), effects_on(one, "strength")
        return Member(member.id, member.name, check.faces, strength, one.npc, one.ruleset, effects)

    def roll_all() -> GroupCheck:
        members = (rolled(one) if one.id in rollers else one for one in post.body.members)
        called = replace(post.body, members=tuple(members))
        if rollers:
            update_post(context.batch, post.id, called)
        return tally(context.table, replace(post, body=called))

    return await context.work(roll_all, Workload(sheets=len(post.body.members)))
