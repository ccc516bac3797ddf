"""One user, as they appear in what a table has stored, and that same data without them."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Any

from bot.text import escape
from rules.changes import SHEET, Edit
from rules.character import Character
from rules.sheet_fields import USER_IDS

NOBODY = 0
SOMEONE = "someone"
# The keys of a post that hold the name of whoever made it.
_MAKERS = ("roller", "asker")
# The keys whose text is only ever shown. Any other text may be dice, or the name of a rule.
_PROSE = {*_MAKERS, "title", "lines", "footer", "reason", "label", "decided", "by"}
_FEWEST_LETTERS = 3
_CREDIT = r"(?:(?<=\b[Bb]y )(?<!struck by )|(?<=Lent to ))"


class Person:
    """A user goes by several names over time, so these are learnt from beside their id."""

    def __init__(self, user: int, names: Iterable[str], characters: Iterable[str] = ()) -> None:
        """`characters` are the names that the table's characters have or had."""
        self.user = user
        self.names = set(filter(None, names))
        taken = "\n".join(characters)
        longest_first = sorted(self.names, key=len, reverse=True)
        words = [_as_a_pattern(name, taken) for name in longest_first]
        self._in_prose = re.compile("|".join([rf"<@!?{user}>", *words]))
        self._id = re.compile(rf"(?<!\d){user}(?!\d)")

    def out_of_prose(self, text: str) -> str:
        return self._id.sub(str(NOBODY), self._in_prose.sub(SOMEONE, text))

    def out_of_sheet(self, sheet: Character) -> Character:
        """A loan cannot outlast either side of it."""
        if self.user in (sheet.player, sheet.borrower):
            sheet = replace(sheet, borrower=None, borrower_name=None)
        return replace(sheet, player=None, player_name=None) if sheet.player == self.user else sheet

    def out_of_edits(self, edits: Sequence[Edit]) -> tuple[Edit, ...]:
        """So that no undo or redo can bring them back. An edit that is left empty goes."""
        ids = _ids_beside_names(edits)

        def without(edit: Edit, side: str) -> Any:
            value = getattr(edit, side)
            if edit.field == SHEET:
                return value and self.out_of_sheet(value)
            if edit.field in USER_IDS:
                return None if value == self.user else value
            if edit.field.removesuffix("_name") not in USER_IDS:
                return value
            whose = getattr(ids.get((edit.subject, edit.field)), side, self.user)
            return None if whose == self.user and value in self.names else value

        left = (replace(e, before=without(e, "before"), after=without(e, "after")) for e in edits)
        return tuple(edit for edit in left if edit.before != edit.after)

    def out_of_post(self, value: Any, key: str = "") -> Any:
        """Another user's post, as plain JSON."""
        if isinstance(value, dict):
            return {name: self.out_of_post(inner, name) for name, inner in value.items()}
        if isinstance(value, list):
            return [self.out_of_post(inner, key) for inner in value]
        if not isinstance(value, str):
            return NOBODY if value == self.user else value
        if (key == "by" or key.endswith("_name")) and value in self.names:
            return SOMEONE
        return self.out_of_prose(value) if key in _PROSE else self._id.sub(str(NOBODY), value)


def _as_a_pattern(name: str, characters: str) -> str:
    """One such as "12", or one that a character shares, is theirs only where it says who acted."""
    word = rf"(?<!\w)(?:{re.escape(escape(name))}|{re.escape(name)})(?!\w)"
    is_plain = sum(map(str.isalpha, name)) >= _FEWEST_LETTERS and not re.search(word, characters)
    return word if is_plain else _CREDIT + word


def names_on_sheet(user: int, sheet: Character) -> Iterator[str]:
    return (getattr(sheet, f"{role}_name") for role in USER_IDS if getattr(sheet, role) == user)


def names_in_edits(user: int, edits: Sequence[Edit]) -> Iterator[str]:
    ids = _ids_beside_names(edits)
    for edit in edits:
        for side in ("before", "after"):
            value = getattr(edit, side)
            if edit.field == SHEET and value:
                yield from names_on_sheet(user, value)
            elif getattr(ids.get((edit.subject, edit.field)), side, None) == user:
                yield value


def names_in_post(user: int, value: Any, *, their_own: bool) -> Iterator[str]:
    if isinstance(value, dict):
        yield from (value.get(key, "") for key in _MAKERS if their_own)
        yield from (value.get(f"{key}_name", "") for key in value if value[key] == user)
        value = list(value.values())
    for inner in value if isinstance(value, list) else ():
        yield from names_in_post(user, inner, their_own=False)


def _ids_beside_names(edits: Sequence[Edit]) -> dict[tuple[int, str], Edit]:
    return {(edit.subject, f"{edit.field}_name"): edit for edit in edits if edit.field in USER_IDS}
