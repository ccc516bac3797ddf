"""Reads a monster as a module prints it, or from a row of a bestiary."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from rules.combat.routines import ROLLED
from rules.errors import Fix, Refusal, Remedy, quoted
from rules.games.catalogue import DEFAULT_GAME, monster_game
from rules.games.game import Game
from rules.monsters.classes import ClassLevels, leading_saves, read_calling
from rules.monsters.damage import read_armament
from rules.monsters.hit_dice import leading_hit_dice
from rules.monsters.labels import Label, PrintedFields, fields_of, label_of, remark, several_kinds
from rules.monsters.monster_type import FIGURE_LENGTH, NOTE_LENGTH, MonsterType
from rules.monsters.values import (
    ascending,
    first_of_several,
    read_ac,
    read_hit_points,
    read_name,
    tidy_name,
)
from rules.text.names import listed, name_key, one_line
from rules.text.plurals import singular
from rules.text.printed import shortened, tidied

_HP_IN_BRACKETS = re.compile(
    r"[(, ]*(?:([0-9][0-9, ]*)hps?\b|hps?:? ?([0-9][0-9, ]*))(?:each)? ?\)?", re.I
)
_CLASS_AS_HIT_DICE = re.compile(r"(?:f|ftr|c|clr|t|thf|mu|m) ?[0-9]{1,2}\b", re.I)
_LONE_DAMAGE = re.compile(rf"(?:^|[ ,])({ROLLED}[-+/0-9d]*)(?![^ ,])")


class FigureReader:
    """Takes each figure from its field, and keeps what is left of the field as a remark."""

    def __init__(self, fields: PrintedFields, game: Game) -> None:
        self._game = monster_game(game)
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
        armament = read_armament(attacks, damage, self._game.equipment_list)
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
        thac0 = calling.thac0(self._game) if thac0 is None else thac0
        return thac0, saves or str(calling), calling.level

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


STAT_LINE_LENGTH = 2000

_PRINTED_AC = re.compile(r"\b(?:aac|(?:ascending )?(?:ac|armou?r class))[ :=]*[0-9]+", re.I)


@dataclass(frozen=True, slots=True)
class StatLine:
    """`hp` is for each in turn where they differ. `passed_over` holds labels that were not read."""

    kind: MonsterType
    count: int = 1
    hp: tuple[int, ...] = ()
    assumed: tuple[str, ...] = ()
    passed_over: tuple[str, ...] = ()


def read_stat_line(
    text: str, name: str | None = None, count: int | None = None, game: Game = DEFAULT_GAME
) -> StatLine:
    """The kind has the id 0. A given `name` or `count` takes the place of the printed one."""
    try:
        if len(text) > STAT_LINE_LENGTH:
            raise Refusal(f"A stat line has at most {STAT_LINE_LENGTH:,} characters.")
        fields = fields_of(text)
        if not name and (first := first_of_several(fields.values["name"])):
            line = tidied(text).replace(fields.values["name"], first, 1)
            raise several_kinds(line, count=read_name(first)[1] or 1)
        printed, number, asides = read_name(fields.values["name"])
        fields.remarks[:0] = asides
        several = max(number or 1, count or 1) > 1
        printed = singular(printed) if several else printed
        return read_fields(
            fields, game, name=name or printed, count=count or number, named=bool(name)
        )
    except Refusal as refusal:
        raise _with_advice(refusal, text) from None


def _with_advice(refusal: Refusal, text: str) -> Refusal:
    """The advice is the same line mended, and never some other monster."""
    options = refusal.fix.options if refusal.fix else {}
    cause, line = refusal.cause, tidied(text[:STAT_LINE_LENGTH]).rstrip(" ;,.")
    if "name" in options:
        return refusal
    if "ac" in options:
        line = _PRINTED_AC.sub(f"AC {options.pop('ac')}", line, count=1)
    elif "lacking" in options:
        cause += " Put its own in place of the sample."
        line += f"{';' if re.search(r'[0-9]$|[:;,(]', line) else ':'} {options.pop('lacking')}"
    elif "stats" in options:
        line = options.pop("stats")
    else:
        return Refusal(cause, Fix(Remedy.READ_HELP, topic="monsters"))
    # In lower case, a word before a colon would be taken for the next option.
    line = re.sub(r" [a-z]\w*:", lambda word: word[0].title(), line)
    return Refusal(cause, Fix(stats=line, **options))


def read_fields(
    fields: PrintedFields, game: Game, *, name: str, count: int | None = None, named: bool = True
) -> StatLine:
    _require_figures(fields.values)
    if not name_key(name):
        raise Refusal("That stat line has no name. Give one.", Fix(name="Goblin"))
    reader = FigureReader(fields, game)
    ac = reader.ac()
    hit_dice, points = reader.hit_dice_and_points()
    attacks = reader.attacks()
    if count is None and len(points) > 1:
        count, name = len(points), name if named else singular(name)
    thac0, saves, level = reader.by_class(name, reader.thac0(), reader.saves())
    alike = len(set(points)) == 1
    kind = MonsterType(
        id=0,
        name=_name(name),
        ac=ac,
        hit_dice=hit_dice,
        hp=points[0] if alike or (points and not hit_dice) else None,
        attacks=attacks,
        thac0=thac0,
        saves=saves,
        morale=reader.morale(),
        note=reader.note(),
        level=level,
    )
    kind.check()
    return StatLine(
        kind=kind,
        count=count or 1,
        hp=() if alike else tuple(points),
        assumed=tuple(reader.assumed),
        passed_over=tuple(dict.fromkeys(fields.unused)),
    )


def _name(text: str) -> str:
    try:
        return tidy_name(text)
    except Refusal as refusal:
        raise Refusal(refusal.cause, Fix(name="Goblin")) from None


def _require_figures(values: dict[Label, str]) -> None:
    if "ac" not in values and (rising := re.match(r"[0-9]{1,3}", values.get("aac", ""))):
        raise ascending(int(rising[0]))
    missing = {} if "ac" in values else {"an AC": "AC 9"}
    missing |= {"HD or hp": "HD 1"} if values.keys().isdisjoint(("hd", "hp")) else {}
    if missing:
        raise Refusal(
            f"A monster needs {listed(missing)}, and that has none.",
            Fix(lacking="; ".join(missing.values())),
        )


def is_bestiary(headers: Iterable[str]) -> bool:
    labels = set(map(label_of, headers))
    return "hd" in labels and not labels.isdisjoint(("ac", "aac"))


def read_row(cells: Mapping[str, str]) -> StatLine:
    """From each header to its cell. The kind has the id 0."""
    fields = PrintedFields()
    for header, cell in cells.items():
        label = label_of(header)
        value = tidied(cell[:STAT_LINE_LENGTH]) if label else ""
        if label == "special":
            fields.remarks += remark(tidied(header), value)
        elif label and value and (value.strip("-?") or label in ("attacks", "damage")):
            fields.values.setdefault(label, value)
    if "name" not in fields.values:
        raise Refusal("A monster needs a name.")
    return read_fields(fields, DEFAULT_GAME, name=fields.values["name"])
