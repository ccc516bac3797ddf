"""Takes a monster's figures from the fields of its stat line."""

import re

from rules.combat.routines import ROLLED
from rules.errors import Refusal, quoted
from rules.monsters.attacks import read_armament
from rules.monsters.callings import ClassLevels, read_calling
from rules.monsters.fields import PrintedFields
from rules.monsters.figures import read_ac, read_hit_points
from rules.monsters.hit_dice import leading_hit_dice
from rules.monsters.kind import FIGURE_LENGTH, NOTE_LENGTH
from rules.monsters.labels import Label
from rules.monsters.saves import leading_saves
from rules.text.names import listed, name_key, one_line
from rules.text.printed import shortened

_HP_IN_BRACKETS = re.compile(
    r"[(, ]*(?:([0-9][0-9, ]*)hps?\b|hps?:? ?([0-9][0-9, ]*))(?:each)? ?\)?", re.I
)
_CLASS_AS_HIT_DICE = re.compile(r"(?:f|ftr|c|clr|t|thf|mu|m) ?[0-9]{1,2}\b", re.I)
_LONE_DAMAGE = re.compile(rf"(?:^|[ ,])({ROLLED}[-+/0-9d]*)(?![^ ,])")


class FigureReader:
    """Takes each figure from its field, and keeps what is left of the field as a remark."""

    def __init__(self, fields: PrintedFields) -> None:
        self._values = fields.values
        self._remarks = fields.remarks
        self._calling = fields.calling
        self.assumed: list[str] = []

    def ac(self) -> int:
        ac, rest = read_ac(self._values["ac"])
        self._keep(rest, f"AC {ac}")
        return ac

    def hit_dice_and_points(self) -> tuple[str | None, list[int]]:
        printed, listing = self._values.get("hd"), self._values.get("hp", "")
        if re.match(ROLLED, listing):
            rolled, rest = leading_hit_dice(re.sub(r"^[-+0-9d]+", r"\g<0> hp", listing))
            if printed is None:
                self._keep(rest, f"hp {rolled.dice}")
                return rolled.text, []
            self._remarks.append(f"hp {listing}")
            listing = ""
        text = None
        if printed is not None:
            hit_dice, rest = leading_hit_dice(printed)
            text = hit_dice.text
            if found := _HP_IN_BRACKETS.match(rest):
                listing, rest = listing or found[1] or found[2], rest[found.end() :]
            if re.match(r"(?:[-/]|to|or) ?[0-9]", rest):
                self.assumed.append(f"HD {quoted(printed)} is taken as {text}")
                rest = ""
            self._keep(rest, f"HD {text}")
        points, rest = read_hit_points(listing)
        if text is None and not points:
            raise Refusal(f"{quoted(listing)} is not hit points. Give a number.")
        self._keep(rest, "hp")
        return text, points

    def attacks(self) -> str | None:
        attacks, damage = self._values.get("attacks", ""), self._values.get("damage", "")
        if not (attacks or damage) and (damage := self._unlabelled(_LONE_DAMAGE)):
            self.assumed.append(f"{damage} has no label, and is taken as its damage")
        armament = read_armament(attacks, damage)
        self.assumed += armament.assumed
        self._remarks += armament.remarks
        return armament.text

    def thac0(self) -> int | None:
        printed = self._first_of("thac0")
        found = re.match(r"(-?[0-9]{1,3})(?![0-9])(?: ?\[[-+]?[0-9]+\])?", printed)
        self._keep(
            printed[found.end() :] if found else printed, f"THAC0 {found[1] if found else ''}"
        )
        return int(found[1]) if found else None

    def saves(self) -> str | None:
        printed = self._values.get("saves", "")
        saves, rest = leading_saves(printed) or (None, printed)
        self._keep(rest, "Saves")
        return saves

    def by_class(
        self, name: str, thac0: int | None, saves: str | None
    ) -> tuple[int | None, str | None, int | None]:
        """THAC0 and saves where a class gives those that are not printed, and its level.

        Beside Hit Dice a class is only what it saves as.
        """
        as_hit_dice = _CLASS_AS_HIT_DICE.match(self._values.get("hd", ""))
        self._calling = as_hit_dice[0] if as_hit_dice else self._calling
        if not self._calling:
            return thac0, saves, None
        calling = read_calling(self._calling, name)
        has_hit_dice = "hd" in self._values and not as_hit_dice
        if has_hit_dice and (saves or calling.guessed):
            self._remarks.append(self._calling)
            return thac0, saves, None
        if has_hit_dice:
            self._assume_by(calling, ["saves"])
            return thac0, str(calling), None
        self._assume_by(calling, ["THAC0"] * (thac0 is None) + ["saves"] * (saves is None))
        return calling.thac0 if thac0 is None else thac0, saves or str(calling), calling.level

    def _assume_by(self, calling: ClassLevels, figures: list[str]) -> None:
        classes = listed(f"level {level} {name}" for name, level in calling.levels)
        if figures:
            self.assumed.append(f"The {listed(figures)} of a {classes}, by {quoted(self._calling)}")
        else:
            self._remarks.append(self._calling)

    def morale(self) -> str | None:
        printed = self._first_of("morale")
        found = re.match(
            r"(?:[^\W\d][a-z -]*\( ?)?([0-9]{1,3})(?: ?%)?(?:-[0-9]+)?\)?", printed, re.I
        )
        if found is None:
            self._keep(printed, "ML")
            return None
        self._keep(printed[found.end() :], f"ML {found[1]}")
        return found[0] if len(found[0]) <= FIGURE_LENGTH else f"Rated ({found[1]})"

    def note(self) -> str | None:
        note = one_line("; ".join(dict.fromkeys(filter(name_key, self._remarks))))
        if len(note) > NOTE_LENGTH:
            self.assumed.append(f"The note is cut to {NOTE_LENGTH} characters")
        return shortened(note, NOTE_LENGTH) or None

    def _first_of(self, label: Label) -> str:
        """Of figures that go by Hit Dice, as in `2 HD: 19, 3-4 HD: 17`, the first."""
        return re.sub(r"(?i)^[0-9][-0-9+ ]*HD\b[:= ]*", "", self._values.get(label, ""))

    def _keep(self, rest: str, figure: str) -> None:
        """Words that qualify a figure keep it beside them."""
        if words := rest.strip(" ,*"):
            qualifies = not rest.lstrip().startswith(",") and not _LONE_DAMAGE.match(words)
            self._remarks.append(f"{figure.strip()} {words}" if qualifies else words)

    def _unlabelled(self, pattern: re.Pattern[str]) -> str:
        """A figure that a remark starts with, taken out of it."""
        for at, words in enumerate(self._remarks):
            if found := pattern.match(words):
                self._remarks[at] = words[found.end() :].strip(" ,")
                return found[1]
        return ""
