"""Recorded edits, in words."""

from collections.abc import Iterable
from typing import Any

from bot.core.outcome import Hidden
from bot.text import clip, escape
from rules.changes import CLOCK, FIGHT, SHEET, Edit
from rules.clock import clock_time
from rules.effects import Effect
from rules.fights.state import round_name


def edits_in_words(edits: Iterable[Edit]) -> list[str]:
    """Those of one subject. A player's name says it better than their id, or being made active."""
    told = [edit for edit in edits if edit.is_told]
    fields = {edit.field for edit in told}
    said_already = {"player"} if "player_name" in fields else set()
    said_already |= {"chosen"} if "player" in fields else set()
    return [edit_in_words(edit) for edit in told if edit.field not in said_already]


def edit_in_words(edit: Edit, appearing: str = "created") -> str:
    before, after = edit.before, edit.after
    if isinstance(after, Hidden):
        return "took damage" if after is Hidden.LOWER else "got HP back"
    if edit.field == SHEET:
        sheet = after or before
        strength = f", Strength {sheet.strength}" if sheet.has_strength else ""
        return f"{appearing if after else 'deleted'}{strength}"
    if edit.field == FIGHT:
        if not after:
            return "the fight ends"
        return f"the fight {'moves to' if before else 'is on'}: {round_name(after.round).lower()}"
    if edit.field == "chosen":
        return "made active" if after > before else "put aside"
    field = edit.declared.field
    if field.each and None in (before, after):
        gone = "ended" if edit.is_effect else "removed"
        return f"{_value(edit, after or before)} {'added' if after else gone}"
    label = "" if field.each else f"{field.label} "
    return f"{label}{_value(edit, before)} → {_value(edit, after)}"


def effect_named(effect: Effect) -> str:
    return f"{escape(effect.name)} {f'({effect.size})' if effect.at_least else effect.size}"


def _value(edit: Edit, value: Any) -> str:
    if value is None:
        return "none"
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, Effect):
        return effect_named(value)
    if edit.field == CLOCK:
        return clock_time(value) if value else "0"
    words = edit.declared.field.words(value) or "none"
    return words if edit.field in ("player", "gm_role") else escape(clip(words, 80))
