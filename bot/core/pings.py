"""Whom a card that awaits characters may ping, and how often."""

from collections.abc import Iterable

from rules.characters.character import Character
from rules.errors import Refusal
from rules.text.names import counted

NUDGE_SECONDS = 600


def players_of(characters: Iterable[Character]) -> tuple[int, ...]:
    """A borrower is awaited in the owner's place."""
    users = (character.borrower or character.player for character in characters)
    return tuple(dict.fromkeys(filter(None, users)))


def require_nudge_cooldown(nudged_at: int | None, now: int) -> None:
    if nudged_at is not None and (left := nudged_at + NUDGE_SECONDS - now) > 0:
        minutes = counted(-(-left // 60), "minute")
        raise Refusal(f"They have just been nudged. Nudge works again in {minutes}.")
