"""Deleting characters, once the caller has confirmed it."""

from dataclasses import dataclass, replace
from typing import ClassVar

from bot.core.moves import changing
from bot.core.naming import in_a_word, several
from bot.core.outcome import Outcome, Public
from bot.core.posts import Replayed, Snapshot, keep, keep_answer, post_here
from bot.core.seat import Seat
from rules.character import Character
from rules.refusal import Refusal

DELETE = "/character delete"


@dataclass(frozen=True, slots=True)
class Deletion:
    kind: ClassVar[str] = "deletion"
    ids: tuple[int, ...]
    answer: Snapshot | None = None


@dataclass(frozen=True)
class _Doomed(Outcome):
    who: str
    characters: tuple[Character, ...]

    def for_players(self) -> Outcome | None:
        if any(character.npc for character in self.characters):
            return None
        return replace(self, characters=tuple(c.apparent for c in self.characters))


@dataclass(frozen=True)
class DeletionAsked(_Doomed):
    post_id: int


@dataclass(frozen=True)
class Deleted(_Doomed):
    pass


@dataclass(frozen=True)
class Spared(Public):
    pass


@changing
def ask_to_delete(seat: Seat, character: str) -> DeletionAsked:
    doomed = several(seat, character, "deleting")
    for one in doomed:
        seat.require_ownership(one)
    post = keep(seat, Deletion(tuple(one.id for one in doomed)))
    return DeletionAsked(in_a_word(doomed), doomed, post.id, by=seat.by(*doomed))


@changing
async def decide(seat: Seat, post_id: int, *, delete: bool) -> Deleted | Spared | Replayed:
    post = await post_here(seat.caller, Deletion, post_id)
    if post.body.answer:
        return Replayed(post.body.answer)
    doomed = [seat.table.characters[id_] for id_ in post.body.ids if id_ in seat.table.characters]
    keep_answer(seat, post.id, lambda card: replace(post.body, answer=card))
    if delete and not doomed:
        raise Refusal("That character has been deleted.", "/party")
    if delete:
        return deleted(seat, doomed)
    if post.user != seat.caller.user:
        for character in doomed:
            seat.require_ownership(character)
    return Spared(by=seat.caller.name)


@changing
def delete_one(seat: Seat, table_id: int, character_id: int) -> Deleted:
    return deleted(seat, [seat.on_button(table_id, character_id)])


def deleted(seat: Seat, doomed: list[Character]) -> Deleted:
    for character in doomed:
        seat.require_ownership(character)
    who = in_a_word(doomed)
    seat.table = seat.table.without(*(character.id for character in doomed))
    return Deleted(who, tuple(doomed), by=seat.by(*doomed))
