"""A player may take the name of an NPC whom they do not know. The NPC gives way."""

from collections.abc import Hashable, Iterator
from dataclasses import replace
from itertools import count

from bot.core.seat import Seat
from rules.character import Character
from rules.limits import NAME_LENGTH
from rules.names import name_key
from rules.slips import Slip
from rules.table import Table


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


def ask_which_once(seat: Seat, found: Character, typed: str) -> None:
    """A GM who types the name that their NPC had may not know that it is a player's now."""
    if found.npc or not seat.is_gm:
        return
    npc = seat.table.by_key.get(name_key(next(_other_names(found))))
    question = "which one", seat.place, seat.caller.user, found.id
    if npc and npc.npc and not seat.caller.recent.get(question):
        asked = WhichOne(
            f"Which {found.name} do you mean? A player's character has that name now, and the NPC "
            f"is {npc.name}. For the player's, send the same command again.",
            typed=typed,
            meant=npc.name,
        )
        asked.question = question
        raise asked


def _other_names(character: Character) -> Iterator[str]:
    for number in count(1):
        mark = " (NPC)" if number == 1 else f" (NPC {number})"
        yield character.name[: NAME_LENGTH - len(mark)].rstrip() + mark
