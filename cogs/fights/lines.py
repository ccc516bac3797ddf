"""Combatants and blows in a few lines, however many there are."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from bot.core.outcome import Figure
from bot.play.fights.board import Known
from bot.text import bold, count_fitting, escape, units
from cogs.kit.cards import dotted
from rules.names import counted
from rules.plurals import stem_of
from rules.seen_blows import SeenBlow, headline

# Past so many, a turn's blows are summed by target.
BLOWS_LISTED = 16
_WITHHELD = {
    "no AC": "no AC, so the GM calls the hit",
    "no HP": "no HP set",
    "player's character": "not applied",
}


def fitted(parts: Sequence[str], room: int, between: str = " · ") -> str:
    """As many as fit in that many characters, and a count of the rest."""
    fitting = count_fitting(parts, room, gap=len(between))
    rest = [f"and {len(parts) - fitting} more"] if fitting < len(parts) else []
    return between.join([*parts[:fitting], *rest])


def by_group(combatants: Iterable[Known]) -> dict[str, list[Known]]:
    groups = defaultdict(list)
    for one in combatants:
        groups[(stem_of(one.name) if isinstance(one, Figure) else None) or one.name].append(one)
    return groups


def names(combatants: Iterable[Known], room: int) -> str:
    """`Tor · Goblin 1–4, 6 · Ogre`"""
    return fitted([*_groups(combatants, room)], room)


def health(combatants: Sequence[Known], room: int) -> str:
    """The players' characters with their HP, and then the NPCs who stand."""
    parts = []
    for one in combatants:
        if not isinstance(one, Figure):
            hp = "" if one.hp is None else f" {one.hp}/{one.max_hp}"
            parts.append(f"{escape(one.name)}{hp}{one.plight and f' ({one.plight})'}")
    npcs = [one for one in combatants if isinstance(one, Figure) and not one.down]
    return fitted([*parts, *_groups(npcs, room)], room)


def log(blows: Sequence[SeenBlow], room: int) -> str:
    """Blow by blow. A long turn sums those that show no dice, and if need be all of them."""
    with_dice = [blow for blow in blows if blow.to_hit or blow.damage]
    without = [blow for blow in blows if not (blow.to_hit or blow.damage)]
    for single, summed in ((blows, []), (with_dice, without)):
        if len(single) <= BLOWS_LISTED:
            text = "\n".join([*map(_line, single), *_sums(summed)])
            if units(text) <= room:
                return text
    return fitted([*_sums(blows)], room, "\n")


def _line(blow: SeenBlow) -> str:
    undecided = blow.aimed and blow.hit is None and blow.dealt is not None
    told = bold if blow.applied else escape
    result = dotted(
        told(headline(blow) + (f": {blow.dealt} if it hits" if undecided else "")),
        "**down**" if blow.felled else "",
        f"natural {blow.natural}" if blow.natural else "",
        {True: "saved", False: "failed to save", None: ""}[blow.saved],
        _WITHHELD[blow.withheld] if blow.withheld else "",
    )
    # On a phone the dice would wrap in the middle of a sum.
    return "\n".join(filter(None, [result, dotted(blow.to_hit, blow.damage)]))


def _sums(blows: Iterable[SeenBlow]) -> Iterator[str]:
    by_target = defaultdict(list)
    for blow in blows:
        by_target[blow.target].append(blow)
    for target, taken in by_target.items():
        landed = [blow.dealt or 0 for blow in taken if blow.hit or (blow.dealt and not blow.aimed)]
        tally = f"{len(landed)} of {counted(len(taken), 'blow')} landed, for {sum(landed)}"
        yield dotted(
            f"{bold(target)}: {tally}" if target else f"{counted(len(taken), 'blow')} at no target",
            "**down**" if any(blow.felled for blow in taken) else "",
            *dict.fromkeys(_WITHHELD[blow.withheld] for blow in taken if blow.withheld),
        )


def _groups(combatants: Iterable[Known], room: int) -> Iterator[str]:
    for stem, group in by_group(combatants).items():
        yield from (escape(one.name) for one in group if one.name == stem)
        if numbers := [one.name.rpartition(" ")[2] for one in group if one.name != stem]:
            yield f"{escape(stem)} {fitted([*_runs(numbers)], room // 2, ', ')}"


def _runs(numbers: Sequence[str]) -> Iterator[str]:
    in_order = enumerate(sorted(numbers, key=int))
    for _, run in groupby(in_order, lambda pair: int(pair[1]) - pair[0]):
        found = [number for _, number in run]
        yield from [f"{found[0]}–{found[-1]}"] if len(found) > 2 else found
