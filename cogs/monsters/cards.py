"""How a stat line was read, and the kinds that a table remembers."""

from collections.abc import Iterator
from functools import partial

from bot.core.naming import in_a_word
from bot.play.monsters import KindForgotten, KindsListed, Mustered
from bot.text import bold, code, escape
from cogs.kit.cards import Card, card_of, dotted, page_buttons
from cogs.monsters.commands import turn_page
from rules.monsters.kind import KINDS_A_TABLE, Kind
from rules.monsters.morale import morale_test
from rules.monsters.stat_line import EXAMPLE
from rules.names import counted, listed
from rules.printed import shortened

_HP_LISTED = 30
_MEMORY = {
    "new": "",
    "known": "",
    "replaced": "This replaces the kind of that name which the table remembered.",
    "full": f"Their kind is not remembered: the table has {KINDS_A_TABLE} already.",
}


@card_of.register
def mustered(shown: Mustered) -> Card:
    line, kind = shown.line, shown.line.kind
    first, last = shown.monsters[0], shown.monsters[-1]
    dice, need, _ = morale_test(kind.morale, kind.size)
    saves = first.saves_in_use
    numbers = set(saves.known.values())
    lines = [
        "" if first is last else f"{escape(first.name)} to {escape(last.name)}",
        dotted(f"AC {kind.ac}", _hit_dice(kind), f"THAC0 {first.thac0}"),
        _hit_points(shown),
        f"Damage: {escape(kind.attacks)}" if kind.attacks else "No attacks",
        f"Saves: {numbers.pop() if len(numbers) == 1 else saves}",
        f"Morale: {need} or less on {dice}",
        *(f"**Assumed:** {escape(words)}." for words in _assumed(shown)),
        f"**Only a note:** {escape(kind.note)}" if kind.note else "",
        f"**Passed over:** {escape(', '.join(line.passed_over))}" if line.passed_over else "",
        _MEMORY[shown.memory],
    ]
    return Card(f"{in_a_word(shown.monsters)} added", lines)


def _hit_dice(kind: Kind) -> str:
    return f"HD {escape(kind.hit_dice)}" if kind.hit_dice else ""


def _hit_points(shown: Mustered) -> str:
    points = [str(monster.hp) for monster in shown.monsters]
    alike = len(points) > 1 and len(set(points)) == 1
    each = f"{points[0]} each" if alike else listed(points, most=_HP_LISTED)
    which = "" if shown.rolled == len(points) else f"the last {shown.rolled} "
    return f"HP {each}" + (
        f" ({which}rolled on {shown.line.kind.size.dice})" if shown.rolled else ""
    )


def _assumed(shown: Mustered) -> Iterator[str]:
    line, kind = shown.line, shown.line.kind
    yield from line.assumed
    if len(line.hp) > line.count:
        yield f"The first {line.count} of the {len(line.hp)} hit points printed"
    if derived := ["THAC0"] * (kind.thac0 is None) + ["saves"] * (kind.saves is None):
        source = "Hit Dice" if kind.hit_dice else "hit points"
        yield f"The {listed(derived)} of a level {kind.size.level} fighter, by its {source}"


@card_of.register
def kinds_listed(shown: KindsListed) -> Card:
    if not shown.total:
        return Card("No kinds of monster yet", [f"Paste a stat line: {code(EXAMPLE)}"])
    return Card(
        f"{counted(shown.total, 'kind')} of monster",
        [_summary(kind) for kind in shown.kinds],
        buttons=page_buttons(partial(turn_page.id, shown.table_id), shown.page, more=shown.more),
    )


def _summary(kind: Kind) -> str:
    return dotted(
        bold(kind.name),
        f"AC {kind.ac}",
        _hit_dice(kind),
        f"hp {kind.hp}" if kind.hp else "",
        escape(shortened(kind.attacks or "", 50)),
    )


@card_of.register
def kind_forgotten(shown: KindForgotten) -> Card:
    return Card(f"{shown.kind.name} forgotten", ["Monsters that were made from it stay."])
