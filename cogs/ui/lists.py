"""Many names in little room: `Tor · Goblin 1–4, 6 · Ogre`."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from bot.text import count_fitting, escape
from rules.table.visibility import Known, PublicCharacter
from rules.text.plurals import stem_of


def truncated(parts: Sequence[str], room: int, between: str = " · ") -> str:
    """As many as fit in that many characters, and a count of the rest."""
    fitting = count_fitting(parts, room, gap=len(between))
    rest = [f"and {len(parts) - fitting} more"] if fitting < len(parts) else []
    return between.join([*parts[:fitting], *rest])


def by_group(characters: Iterable[Known]) -> dict[str, list[Known]]:
    groups = defaultdict(list)
    for one in characters:
        stem = stem_of(one.name) if isinstance(one, PublicCharacter) or one.npc else None
        groups[stem or one.name].append(one)
    return groups


def names(characters: Iterable[Known], room: int) -> str:
    return truncated([*grouped(characters, room)], room)


def grouped(characters: Iterable[Known], room: int) -> Iterator[str]:
    for stem, group in by_group(characters).items():
        yield from (escape(one.name) for one in group if one.name == stem)
        if numbers := [one.name.rpartition(" ")[2] for one in group if one.name != stem]:
            yield f"{escape(stem)} {truncated([*_runs(numbers)], room // 2, ', ')}"


def _runs(numbers: Sequence[str]) -> Iterator[str]:
    in_order = enumerate(sorted(numbers, key=int))
    for _, run in groupby(in_order, lambda pair: int(pair[1]) - pair[0]):
        found = [number for _, number in run]
        yield from [f"{found[0]}–{found[-1]}"] if len(found) > 2 else found
