"""Who is in the party, and who plays whom while a player is away."""

from dataclasses import dataclass, replace

from bot.core.moves import changing
from bot.core.naming import find
from bot.core.outcome import Public
from bot.core.seat import Seat
from bot.play.characters.details import Player
from rules.character import Character
from rules.refusal import Refusal


@dataclass(frozen=True)
class Lent(Public):
    """With no `borrower`, the loan has ended."""

    table_id: int
    character_id: int
    name: str
    borrower: Player | None
    in_party: bool


@dataclass(frozen=True)
class Kept(Public):
    names: tuple[str, ...]


@changing
def lend(seat: Seat, character: str, to: Player | None) -> Lent:
    return _lent(seat, find(seat, character), to)


@changing
def take_back(seat: Seat, table_id: int, character_id: int) -> Lent:
    return _lent(seat, seat.on_button(table_id, character_id), None)


@changing
def keep_in_party(seat: Seat, table_id: int, ids: list[int]) -> Kept:
    benched = [seat.on_button(table_id, id_) for id_ in ids]
    mine = [character for character in benched if seat.owns(character) or seat.is_gm]
    if not mine or any(character.npc for character in mine):
        raise Refusal("Only their player or a GM can keep a character in the party.", "/party")
    if all(character.in_party == "yes" for character in mine):
        raise Refusal("That is done already.", "/party")
    seat.put(*(replace(character, in_party="yes") for character in mine))
    return Kept(tuple(character.name for character in mine), by=seat.by(*mine))


def _lent(seat: Seat, character: Character, to: Player | None) -> Lent:
    seat.require_ownership(character)
    if character.player is None:
        raise Refusal(
            f"{character.name} has no player to lend them. A GM can hand them over with the player "
            "option of /character edit.",
            "/help topic:characters",
        )
    if to and to.id == character.player:
        to = None
    if to is None and character.borrower is None:
        raise Refusal(
            f"{character.name} is not lent to anyone. To lend them, name another player in the "
            "option “to”.",
            "/help topic:post",
        )
    borrower, name = (to.id, to.fit_name) if to else (None, None)
    seat.put(replace(character, borrower=borrower, borrower_name=name))
    in_party = character.id in seat.table.party_ids
    return Lent(
        seat.place.table_id, character.id, character.name, to, in_party, by=seat.by(character)
    )
