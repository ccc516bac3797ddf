"""Making the check that someone else has just made, once for each character."""

from dataclasses import dataclass
from typing import ClassVar

from bot.core.moves import changing
from bot.core.naming import NoCharacter
from bot.core.seat import Seat
from bot.play.checks.checks import Checked, FirstTry
from data.posts import Post, add_post, load_post, update_post
from rules.character import Character
from rules.check import parse_difficulty, roll_check
from rules.fights.turns import why_unable
from rules.names import clean_reason
from rules.refusal import Refusal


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
async def try_too(seat: Seat, first: FirstTry, difficulty: str, reason: str) -> Checked:
    seat.require_table(first.table_id)
    post_id = first.interaction
    post = await load_post(seat.caller.database, Attempts, post_id)
    made = post.body.made if post else ()
    tried = {first.character_id, *(attempt.character_id for attempt in made)}
    mine = _played_by_caller(seat)
    untried = [character for character in mine if character.id not in tried]
    if not untried:
        raise Refusal(" ".join(_has_tried(character, made) for character in mine[:8]))
    roller = next((one for one in untried if not why_unable(seat.table, one)), untried[0])
    seat.require_able(roller)
    check = roll_check(roller.strength, parse_difficulty(difficulty), seat.dice, roller.ruleset)
    attempts = Attempts((*made, Attempt(roller.id, check.total, check.success)))
    if post:
        update_post(seat.batch, post_id, attempts)
    else:
        add_post(seat.batch, Post(post_id, seat.place, seat.caller.user, attempts))
    return Checked(roller, check, clean_reason(reason), first, by=seat.by(roller))


def _played_by_caller(seat: Seat) -> list[Character]:
    """The active character, then henchmen and loans."""
    active = seat.table.active.get(seat.caller.user)
    party = seat.table.party_ids
    others = [
        character
        for character in seat.table.characters.values()
        if character is not active
        and seat.plays(character)
        and (character.id in party or not seat.owns(character))
    ]
    mine = [active, *others] if active else others
    if not mine:
        raise NoCharacter
    return [character for character in mine if character.has_strength] or mine


def _has_tried(character: Character, made: tuple[Attempt, ...]) -> str:
    """It gives the roll, in case its card never arrived."""
    for attempt in made:
        if attempt.character_id == character.id:
            verdict = "succeeded" if attempt.success else "failed"
            return f"{character.name} has already tried, and {verdict} with {attempt.total}."
    return f"{character.name} has already tried."
