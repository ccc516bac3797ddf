"""The names that autocomplete may offer. It takes the same seat as the commands do."""

from typing import Literal

from bot.core.caller import Caller
from bot.core.naming import groups
from bot.core.seat import take_seat
from rules.character import FALLEN, PARTY
from rules.fights.turns import fled
from rules.names import suggest_names

Among = Literal["known", "readable", "controlled", "own"]


async def characters(caller: Caller, typed: str, among: Among, *, several: bool) -> list[str]:
    """With `several`, groups too, and the last of a list is completed. The fallen come last."""
    seat = await take_seat(caller)
    is_gm = seat.is_gm
    fitting = [
        character if is_gm else character.apparent
        for character in seat.known
        if among == "known"
        or seat.owns(character)
        or (among != "own" and (is_gm or seat.plays(character)))
        or (among == "readable" and not character.npc)
    ]
    gone = fled(seat.table)
    fitting.sort(key=lambda character: (character.id in gone, character.npc != (among == "known")))
    standing = [character for character in fitting if not character.down]
    fallen = [character for character in fitting if character.down]
    names, last_names = ([character.name for character in some] for some in (standing, fallen))
    if not several:
        return suggest_names(typed, names) + suggest_names(typed, last_names)
    names = [stem for stem, group in groups(standing).items() if len(group) > 1] + names
    if seat.table.party and (is_gm or among == "readable"):
        names.insert(0, PARTY)
    if is_gm and any(character.npc for character in fallen):
        last_names.insert(0, FALLEN)
    done, comma, last = typed.rpartition(",")
    named = {name.strip() for name in done.split(",")}
    found = dict.fromkeys(suggest_names(last, names) + suggest_names(last, last_names))
    return [f"{done}{comma} {name}".strip() for name in found if name not in named]
