"""A player may take the name of an NPC whom they do not know. The NPC gives way."""

from collections.abc import Hashable, Iterator
from dataclasses import replace
from itertools import count

from bot.core.seat import Seat
from rules.character import Character
from rules.limits import NAME_LENGTH
from rules.names import name_key
from rules.plurals import singular, stem_of
from rules.slips import Slip
from rules.table import Table

_MARK = " (NPC)"


class WhichOne(Slip):
    """Once a GM has read it, its `question` is remembered and not asked again."""

    question: Hashable = None


def displaced_npcs(seat: Seat, table: Table) -> list[Character]:
    """The unseen NPCs whose names a player's move has taken, each under a new name."""
    if seat.is_gm or len(table.by_key) == len(table.characters):
        return []
    everyone = table.characters.values()
    taken = {one.key for one in everyone if one.known_to_players}
    return [
        replace(one, name=next(n for n in _other_names(one) if name_key(n) not in table.by_key))
        for one in everyone
        if one.key in taken and not one.known_to_players
    ]


def former_name(character: Character) -> str:
    return character.name.removesuffix(_MARK)


def displaced_by(table: Table, character: Character) -> Character | None:
    """The NPC who gave its name up to this player's character."""
    npc = None if character.npc else table.by_key.get(name_key(next(_other_names(character))))
    return npc if npc and npc.npc else None


def ask_which_once(seat: Seat, found: Character, typed: str) -> None:
    """A GM who types the name that their NPC had may not know that it is a player's now."""
    if seat.is_gm and (npc := displaced_by(seat.table, found)):
        _ask_once(seat, found, typed, npc.name)


def ask_about_group_once(seat: Seat, found: Character, typed: str) -> None:
    """Nor that a player's character has the name of a group of NPCs."""
    if found.npc or not seat.is_gm or name_key(typed) != found.key:
        return
    stems = found.key, singular(found.key)
    npcs = (one for one in seat.table.characters.values() if one.key.startswith(stems))
    if group := [one.name for one in npcs if one.npc and stem_of(one.key) in stems]:
        numbers = [int(name.rpartition(" ")[2]) for name in group]
        _ask_once(seat, found, typed, f"{stem_of(group[0])} {min(numbers)}-{max(numbers)}")


def _ask_once(seat: Seat, found: Character, typed: str, other: str) -> None:
    question = "which one", seat.place, seat.caller.user, found.id
    if not seat.caller.recent.get(question):
        asked = WhichOne(
            f"Do you mean {other}, or the player's character who is named {found.name}? For the "
            "player's, send the same command again.",
            typed=typed,
            meant=other,
        )
        asked.question = question
        raise asked


def _other_names(character: Character) -> Iterator[str]:
    for number in count(1):
        mark = _MARK if number == 1 else f" (NPC {number})"
        yield character.name[: NAME_LENGTH - len(mark)].rstrip() + mark
