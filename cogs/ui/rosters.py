"""Lines for several characters at once, on the card of a fight or the dungeon."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence

from bot.text import escape
from cogs.ui.lists import grouped, names, truncated
from rules.characters.effects import Effect
from rules.table.fight_state import EndedEffect
from rules.table.visibility import Known, PublicCharacter
from rules.text.names import capitalised, listed

# Characters for each part of such a card, so that the others always have some left.
SHORT_LIST = 250
LIST = 400
ROSTER = 750
EFFECTS = 800


def health(characters: Sequence[Known], room: int) -> str:
    """The players' characters with their HP, and then the NPCs who stand."""
    parts = []
    for one in characters:
        if not isinstance(one, PublicCharacter):
            hp = "" if one.hp is None else f" {one.hp}/{one.max_hp}"
            parts.append(f"{escape(one.name)}{hp}{one.status and f' ({one.status})'}")
    npcs = [one for one in characters if isinstance(one, PublicCharacter) and not one.down]
    return truncated([*parts, *grouped(npcs, room)], room)


def down_line(characters: Sequence[Known]) -> str:
    """The NPCs whom `health` leaves out."""
    down = [one for one in characters if isinstance(one, PublicCharacter) and one.down]
    return f"**Down:** {names(down, SHORT_LIST)}" if down else ""


def effect_lines(
    characters: Sequence[Known], time_left: Callable[[Effect], str], but: Sequence[Effect] = ()
) -> Iterator[str]:
    """A line for each, with all who bear it. Conditions come first, as the list may be cut."""
    bearers: dict[tuple[bool, str, str], list[Known]] = defaultdict(list)
    left_out = {effect.id for effect in but}
    for one in characters:
        if isinstance(one, PublicCharacter):
            borne = [(False, condition, "") for condition in one.conditions]
        else:
            borne = [
                (not e.conditions, listed(e.conditions) or e.name, time_left(e))
                for e in (one.effects if one.status != "dead" else ())
                if e.kind != "threat" and not (e.kind == "item" and e.ends_at is None)
                if e.id not in left_out
            ]
        for key in dict.fromkeys(borne):
            bearers[key].append(one)
    for (_, name, time), some in sorted(bearers.items(), key=lambda pair: pair[0][:2]):
        yield f"{escape(capitalised(name))}{time and f' ({time})'}: {names(some, SHORT_LIST)}"


def ended_line(effects: Sequence[EndedEffect]) -> str:
    bearers = defaultdict(list)
    for one in effects:
        bearers[one.effect].append(one.character)
    ended = [escape(f"{what} on {listed(who, most=3)}") for what, who in bearers.items()]
    return f"**Ended:** {truncated(ended, SHORT_LIST)}" if ended else ""


def front_line(front: Sequence[str]) -> str:
    return f"**In front:** {truncated([*map(escape, front)], SHORT_LIST)}" if front else ""
