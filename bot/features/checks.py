"""One character's Strength check, Try too, and contests."""

from dataclasses import dataclass, replace
from typing import ClassVar, NamedTuple

from bot.core.context import Context, changing, reading
from bot.core.naming import NoCharacter, acting_for, find
from bot.core.results import Result
from data.posts import Post, add_post, load_post, update_post
from rules.characters.character import Character
from rules.checks import Chances, Check, Effort, parse_difficulty, roll_check, roll_contest
from rules.errors import Fix, Refusal
from rules.fights.turns import why_unable
from rules.table.visibility import PublicCharacter
from rules.text.names import clean_reason


class FirstTry(NamedTuple):
    """The check that others may try too. It fits in the button's id, so nothing is stored."""

    table_id: int
    interaction: int
    character_id: int


class Checked(Result):
    character: Character
    check: Check
    reason: str
    first: FirstTry

    def for_players(self) -> Result:
        if not self.character.npc:
            return self
        who = PublicCharacter.of(self.character)
        return Verdict(who, self.check.success, self.reason, by=self.by)


class Verdict(Result):
    """An NPC's check as players see it."""

    character: PublicCharacter
    success: bool
    reason: str


@reading
def strength_check(
    context: Context, difficulty: str, character: str | None, reason: str | None
) -> Checked:
    against, reason = parse_difficulty(difficulty), clean_reason(reason)
    roller = acting_for(context, character)
    context.require_able(roller)
    check = roll_check(roller.strength, against, context.dice, roller.ruleset)
    first = FirstTry(context.place.table_id, context.caller.interaction, roller.id)
    return Checked(roller, check, reason, first, by=context.by(roller))


@dataclass(frozen=True, slots=True)
class Attempt:
    character_id: int
    total: int
    success: bool


@dataclass(frozen=True, slots=True)
class Attempts:
    kind: ClassVar[str] = "attempts"
    made: tuple[Attempt, ...]


@changing
async def try_too(context: Context, first: FirstTry, difficulty: str, reason: str) -> Checked:
    context.require_table(first.table_id)
    post_id = first.interaction
    post = await load_post(context.caller.database, Attempts, post_id)
    made = post.body.made if post else ()
    tried = {first.character_id, *(attempt.character_id for attempt in made)}
    mine = _played_by_caller(context)
    untried = [character for character in mine if character.id not in tried]
    if not untried:
        raise Refusal(" ".join(_has_tried(character, made) for character in mine[:8]))
    roller = next((one for one in untried if not why_unable(context.table, one)), untried[0])
    context.require_able(roller)
    check = roll_check(roller.strength, parse_difficulty(difficulty), context.dice, roller.ruleset)
    attempts = Attempts((*made, Attempt(roller.id, check.total, check.success)))
    if post:
        update_post(context.batch, post_id, attempts)
    else:
        add_post(context.batch, Post(post_id, context.place, context.caller.user, attempts))
    return Checked(roller, check, clean_reason(reason), first, by=context.by(roller))


def _played_by_caller(context: Context) -> list[Character]:
    """The active character, then henchmen and loans."""
    active = context.table.active.get(context.caller.user)
    party = context.table.party_ids
    others = [
        character
        for character in context.table.characters.values()
        if character is not active
        and context.plays(character)
        and (character.id in party or not context.owns(character))
    ]
    mine = [active, *others] if active else others
    if not mine:
        raise NoCharacter
    return [character for character in mine if character.has_strength] or mine


def _has_tried(character: Character, made: tuple[Attempt, ...]) -> str:
    """Repeats the roll, in case its card never arrived."""
    for attempt in made:
        if attempt.character_id == character.id:
            verdict = "succeeded" if attempt.success else "failed"
            return f"{character.name} has already tried, and {verdict} with {attempt.total}."
    return f"{character.name} has already tried."


@dataclass(frozen=True, slots=True)
class Contestant:
    """Players are not shown an NPC's `effort`."""

    who: Character | PublicCharacter
    effort: Effort | None = None


class Contested(Result):
    """The caller's side comes first. `winner` is an index into `sides`, or None for a draw.

    Someone who is `unable` to act loses, whatever the dice show.
    """

    sides: tuple[Contestant, ...]
    winner: int | None
    reason: str
    chances: Chances | None
    by_score: bool
    unable: tuple[PublicCharacter, ...]

    def for_players(self) -> "Contested":
        npcs = {one.who.id for one in self.sides if isinstance(one.who, Character) and one.who.npc}
        if not npcs:
            return self
        unable = tuple(one for one in self.unable if one.down or one.id not in npcs)
        return replace(self, chances=None, by_score=False, unable=unable)


@reading
def contest(context: Context, against: str, character: str | None, reason: str | None) -> Contested:
    reason = clean_reason(reason)
    first, second = acting_for(context, character), find(context, against)
    if first.id == second.id:
        raise Refusal(f"A contest takes two, and {first.name} is on both sides.", Fix("party"))
    context.require_able(first)
    if not second.npc or second.apparent.down:
        context.require_able(second)
    rolled = roll_contest(first.strength, second.strength, context.dice)
    unable = [one for one in (first, second) if why_unable(context.table, one)]
    walkover = None if unable[1:] else int(first in unable)
    return Contested(
        sides=(Contestant(first, rolled.first), Contestant(second, rolled.second)),
        winner=walkover if unable else rolled.winner,
        reason=reason,
        chances=None if unable else rolled.chances,
        by_score=rolled.by_score and not unable,
        unable=tuple(map(PublicCharacter.of, unable)),
        by=context.by(first),
    )
