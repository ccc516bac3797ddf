"""What an import did, in lines: first what may not have been meant, and then the changes."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, fields
from typing import Any

from bot.play.transfer.importing import Imported
from bot.text import bold, code, count_fitting, escape
from cogs.kit.edits import edits_in_words
from rules.changes import Edit
from rules.clock import rough_time
from rules.names import listed
from rules.refusal import quoted
from rules.weights import in_pounds

# A brief report's room, in characters: for a list on one line, and for a list of lines.
_LINE = 300
_SECTION = 600
_LABELS = {"ac": "AC", "hit_dice": "HD", "hp": "HP", "thac0": "THAC0"}
_WORDS: dict[str, Callable[[Any], str]] = {"weight": in_pounds, "ends_at": rough_time}


@dataclass(frozen=True, slots=True)
class ImportReport:
    shown: Imported
    brief: bool

    def lines(self) -> list[str]:
        return list(filter(None, [*self._warnings(), *self._changes(), *self._notes()]))

    def _warnings(self) -> list[str]:
        shown = self.shown
        weapons = (f"{one.name} ({quoted(damage)})" for one, damage in shown.unrollable)
        classes = (f"{one.name} ({quoted(name)})" for one, name in shown.unknown_classes)
        return [
            self._names(
                "Now public, and no longer an NPC",
                (character.name for character in shown.exposed),
                then="Anyone can read those sheets. If that was not meant, click Undo.",
            ),
            self._names(
                "Unknown class",
                classes,
                then=f"It gives no THAC0 or saves. {code('/character edit class:')} mends it.",
            ),
            *self._section("Left out", [escape(row.fault) for row in shown.left_out]),
            self._names(
                "Damage that cannot be rolled",
                weapons,
                then=f"{code('/character edit weapon:')} or {code('/gear add')} mends it.",
            ),
        ]

    def _changes(self) -> list[str]:
        shown = self.shown
        sheets = [
            f"{bold(edits[0].name)}: {self._listed(_sheet_changes(edits))}"
            for edits in shown.updated
        ]
        kinds = [
            f"{bold(edit.after.name)}: {self._listed(_item_changes(edit))}"
            for edit in shown.kinds_updated
        ]
        call = f"{code('/monster add')} takes such a name, with a count."
        return [
            self._names("Added", (character.name for character in shown.added)),
            *self._section("", sheets),
            self._names("New kinds", (kind.name for kind in shown.kinds_added), then=call),
            *self._section("Kinds updated", kinds),
            *edits_in_words(shown.settings),
            f"The file's fight is on. If its card is not below, use {code('/fight show')}."
            * shown.fight_replaced,
        ]

    def _notes(self) -> list[str]:
        shown = self.shown
        unsaid = {row.name for row in shown.contents.sheets if "npc" not in row.values}
        return [
            self._names(
                "Taken as NPCs", (one.name for one in shown.added if one.npc and one.name in unsaid)
            ),
            self._names(
                "No player yet",
                (one.name for one in shown.added if one.player is None and not one.npc),
                then=f"Anyone can read those sheets. {code('/character edit')} hands one to a "
                "player.",
            ),
            *self._section("Assumed", self._assumptions()),
            self._names("Columns not read", shown.contents.ignored),
            self._names("Totals, so not read", map(str, shown.contents.sums)),
            self._names(
                "Settings left as they were",
                shown.settings_kept,
                then="Changing them needs Manage Server.",
            ),
        ]

    def _assumptions(self) -> list[str]:
        """Each once, with all the rows that it is true of."""
        contents, names = self.shown.contents, defaultdict(list)
        left_out = {row.place for row in self.shown.left_out}
        for row in (*contents.sheets, *contents.kinds):
            for assumption in () if row.place in left_out else row.assumed:
                names[assumption].append(escape(row.name or row.place))
        return [f"{self._listed(who)}: {escape(assumption)}" for assumption, who in names.items()]

    def _names(self, label: str, names: Iterable[str], then: str = "") -> str:
        words = self._listed([escape(name) for name in names])
        return f"**{label}:** {words}\n{then}".rstrip() if words else ""

    def _listed(self, items: Sequence[str]) -> str:
        shown, more = self._fitting(items, _LINE)
        return listed([*shown, f"{more} more"] if more else shown, most=len(items))

    def _section(self, heading: str, lines: Sequence[str]) -> list[str]:
        shown, more = self._fitting(lines, _SECTION)
        top = f"**{heading}:**" if heading and lines else ""
        return [top, *shown, f"… and {more} more" if more else ""]

    def _fitting(self, items: Sequence[str], room: int) -> tuple[Sequence[str], int]:
        """At least the first, and how many are left."""
        if not (self.brief and items):
            return items, 0
        count = max(count_fitting(items, room, gap=2), 1)
        return items[:count], len(items) - count


def _sheet_changes(edits: Sequence[Edit]) -> list[str]:
    whole, in_items = [], []
    for edit in edits:
        if edit.declared.field.each and edit.is_told and None not in (edit.before, edit.after):
            name = getattr(edit.after, "name", edit.declared.field.label)
            in_items += [f"{escape(name)} {change}" for change in _item_changes(edit)]
        else:
            whole.append(edit)
    return [*edits_in_words(whole), *in_items] or [f"{edit.field} changed" for edit in edits]


def _item_changes(edit: Edit) -> list[str]:
    """An item, effect or kind that a file has altered, figure by figure."""
    changes = []
    for name in (field.name for field in fields(edit.after)):
        pair = getattr(edit.before, name), getattr(edit.after, name)
        if pair[0] != pair[1]:
            before, after = ("none" if one is None else _WORDS.get(name, str)(one) for one in pair)
            label = _LABELS.get(name, name.replace("_", " "))
            changes.append(f"{label} {escape(before)} → {escape(after)}")
    return changes
