"""Reads a monster as a module prints it, by its labels and in any order."""

import re
from dataclasses import dataclass

from rules.errors import Refusal
from rules.monsters.fields import PrintedFields, fields_of, several_kinds
from rules.monsters.figures import ascending, first_of_several, read_name, tidy_name
from rules.monsters.kind import MonsterType
from rules.monsters.labels import Label
from rules.monsters.reader import FigureReader
from rules.text.names import listed, name_key
from rules.text.plurals import singular
from rules.text.printed import tidied

STAT_LINE_LENGTH = 2000
EXAMPLE = "/monster add stats:6 Goblins: AC 6; HD 1-1; #AT 1; D 1-6"
HELP = "/help topic:monsters"
_PRINTED_AC = re.compile(r"\b(?:aac|(?:ascending )?(?:ac|armou?r class))[ :=]*[0-9]+", re.I)


@dataclass(frozen=True, slots=True)
class StatLine:
    """`hp` is for each in turn where they differ. `passed_over` holds labels that were not read."""

    kind: MonsterType
    count: int = 1
    hp: tuple[int, ...] = ()
    assumed: tuple[str, ...] = ()
    passed_over: tuple[str, ...] = ()


def read_stat_line(text: str, name: str | None = None, count: int | None = None) -> StatLine:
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
        return read_fields(fields, name=name or printed, count=count or number, named=bool(name))
    except Refusal as refusal:
        raise _with_advice(refusal, text) from None


def _with_advice(refusal: Refusal, text: str) -> Refusal:
    """The advice is the same line mended, and never some other monster."""
    example, counted, count = refusal.example.partition(" count:")
    option, _, value = example.partition(":")
    cause, line = refusal.cause, tidied(text[:STAT_LINE_LENGTH]).rstrip(" ;,.")
    if option == "name":
        return refusal
    if option == "ac":
        line = _PRINTED_AC.sub(f"AC {value}", line, count=1)
    elif option == "lacking":
        cause += " Put its own in place of the sample."
        line += f"{';' if re.search(r'[0-9]$|[:;,(]', line) else ':'} {value}"
    elif option == "stats":
        line = value
    else:
        return Refusal(cause, HELP)
    # In lower case, a word before a colon would be taken for the next option.
    line = re.sub(r" [a-z]\w*:", lambda word: word[0].title(), line)
    return Refusal(cause, f"stats:{line}{counted}{count}")


def read_fields(
    fields: PrintedFields, *, name: str, count: int | None = None, named: bool = True
) -> StatLine:
    _require_figures(fields.values)
    if not name_key(name):
        raise Refusal("That stat line has no name. Give one.", "name:Goblin")
    reader = FigureReader(fields)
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
        raise Refusal(refusal.cause, "name:Goblin") from None


def _require_figures(values: dict[Label, str]) -> None:
    if "ac" not in values and (rising := re.match(r"[0-9]{1,3}", values.get("aac", ""))):
        raise ascending(int(rising[0]))
    missing = {} if "ac" in values else {"an AC": "AC 9"}
    missing |= {"HD or hp": "HD 1"} if values.keys().isdisjoint(("hd", "hp")) else {}
    if missing:
        raise Refusal(
            f"A monster needs {listed(missing)}, and that has none.",
            f"lacking:{'; '.join(missing.values())}",
        )
