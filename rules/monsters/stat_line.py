"""Reads a monster as a book prints it, or from a row of a bestiary.

The steps, in order, and the file for each:

1. `blocks` parts a paste into monsters. The caller does this, and the rest is for each one.
2. `markup` removes markdown, tables and wrapped lines.
3. `label_order` puts each label before its value. `labels` has their spellings.
4. `fields` cuts the text at the labels that `field_starts` picks, and `classes` takes out a class
   and level. What comes before the first label is the heading.
5. `heading` finds the number and the name in that, with `counts` and `monster_names`.
6. `figure_reader` reads each field, with `armour`, `hit_dice`, `hit_points`, `xp` and `classes`.
7. `damage` reads the attacks, after the other figures: `to_hit` takes out bonuses, `rewording`
   makes the rest plain for `rules.combat.routines`, and `pairing` joins names to dice.
   `printed_dice` finds those that are left over. All share the words in `attack_words`.
8. `monster_type` checks the result.

A row of a bestiary has its fields already, so it starts at step 6.
"""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Self

from rules import limits
from rules.errors import Fix, Refusal, Remedy, quoted
from rules.games.catalogue import default_game
from rules.games.game import Game
from rules.monsters.fields import PrintedFields, fields_of, several_monsters
from rules.monsters.figure_reader import FigureReader
from rules.monsters.heading import Heading, first_of_several, read_heading
from rules.monsters.labels import ARMOUR, HEALTH, Label, label_of
from rules.monsters.monster_names import require_only_a_name, tidy_name
from rules.monsters.monster_type import MonsterType, sheet_of
from rules.text.names import listed, name_key
from rules.text.plurals import singular
from rules.text.printed import tidied

STAT_LINE_LENGTH = 2000
# The most that Discord takes in a form's box.
PASTE_LENGTH = 4000
SAMPLE_ADVICE = " Put its own in place of the sample."


@dataclass(frozen=True, slots=True)
class StatLine:
    """`hp` has each monster's hit points, if they differ. `count_dice` are still to be rolled.

    `ignored` holds unused labels, and `not_rolled` the dice that no attack of its will roll.
    """

    monster_type: MonsterType
    count: int = 1
    hp: tuple[int, ...] = ()
    assumed: tuple[str, ...] = ()
    ignored: tuple[str, ...] = ()
    not_rolled: tuple[str, ...] = ()
    count_dice: str | None = None

    def counted(self, count: int | str) -> Self:
        """With that number, or with those dice to roll for it."""
        return (
            replace(self, count=count)
            if isinstance(count, int)
            else replace(self, count_dice=count)
        )


def read_stat_line(
    text: str, name: str | None = None, count: int | None = None, game: Game | None = None
) -> StatLine:
    """A given `name` or `count` replaces the printed one. The monster type gets id 0.

    `game` is the one that the table plays.
    """
    game = game or default_game()
    try:
        if len(text) > PASTE_LENGTH:
            raise Refusal(f"A stat line has at most {PASTE_LENGTH:,} characters.")
        fields = fields_of(text)
        heading = read_heading(
            fields.values["name"], fields.runs_on, is_named_first=fields.is_named_first
        )
        if not name and (first := first_of_several(heading.title)):
            alone = tidied(text).replace(heading.title, first, 1)
            number = read_heading(first).count
            raise several_monsters(alone, count=number if isinstance(number, int) else 1)
        fields.remarks[:0] = heading.remarks
        fields.description[:0] = heading.description
        doubts = [*_doubts(heading, has_name=bool(name), has_count=bool(count))]
        if not name:
            _require_figures(fields.values)
            require_only_a_name(heading.name)
            name = None if heading.count in (None, 1) else singular(heading.name)
        line = _read_fields(fields, game, name or heading.name, count or heading.count, bool(name))
        return replace(line, assumed=(*line.assumed, *doubts))
    except Refusal as refusal:
        raise _with_advice(refusal, text) from None


def _doubts(heading: Heading, *, has_name: bool, has_count: bool) -> Iterator[str]:
    """What the card says of a heading that could be read another way."""
    if heading.is_a_guess and not has_name:
        yield f"Of the words before its figures, {quoted(heading.name)} is taken as its name"
    if heading.count is None and not has_count:
        for words in (heading.name, *heading.remarks):
            if re.search(r"(?<![\w#+-])[x×]?[0-9]{1,3}(?![\w'’%-])", words):
                yield f"The number in {quoted(words)} is not taken as how many there are"


def _with_advice(refusal: Refusal, text: str) -> Refusal:
    """Suggests the user's own line with the fault corrected, never a sample monster."""
    options = refusal.fix.options if refusal.fix else {}
    cause, line = refusal.cause, tidied(text[:STAT_LINE_LENGTH]).rstrip(" ;,.")
    if "name" in options:
        return refusal
    if "lacking" in options:
        cause += SAMPLE_ADVICE
        line += f"{';' if re.search(r'[0-9]$|[:;,(]', line) else ':'} {options.pop('lacking')}"
    elif "stats" in options:
        line = options.pop("stats")
    else:
        return Refusal(cause, Fix(Remedy.READ_HELP, topic="monsters"))
    # In lower case, a word before a colon would be taken for the next option.
    line = re.sub(r" [a-z]\w*:", lambda word: word[0].title(), line)
    return Refusal(cause, Fix(stats=line, **options))


def _read_fields(
    fields: PrintedFields, game: Game, name: str, count: int | str | None, keep_name: bool
) -> StatLine:
    _require_figures(fields.values)
    if not name_key(name):
        raise Refusal("That stat line has no name. Give one.", Fix(name="Goblin"))
    reader = FigureReader(fields, game)
    ac = reader.ac()
    appearing = reader.number_appearing() if count is None else None
    expected = count or appearing or (1 if singular(name) == name else None)
    hit_dice, points = reader.hit_dice_and_points(expected if isinstance(expected, int) else None)
    if len(points) > 1 and not isinstance(count, int):
        count = len(points)
    if count is None and appearing:
        count = appearing
        limits.COUNT.check(count)
    elif "number" in fields.values:
        fields.unused.append(fields.printed_as["number"])
    if isinstance(count, int) and 1 < len(points) < count:
        reader.assumed.append(f"There are {count}, though hit points are printed for {len(points)}")
    name = name if keep_name or count in (None, 1) else singular(name)
    alike = len(set(points)) == 1
    hp = points[0] if alike or (points and not hit_dice) else None
    monster_type = _with_other_figures(MonsterType(0, tidy_name(name), ac, hit_dice, hp), reader)
    monster_type.check()
    return StatLine(
        monster_type,
        hp=() if alike else tuple(points),
        assumed=tuple(dict.fromkeys(reader.assumed)),
        ignored=tuple(dict.fromkeys([*fields.unused, *["description"] * bool(fields.description)])),
        not_rolled=tuple(dict.fromkeys(reader.not_rolled)),
    ).counted(count or 1)


def _with_other_figures(bare: MonsterType, reader: FigureReader) -> MonsterType:
    printed_thac0, morale, move = reader.printed_thac0(), reader.morale(), reader.move()
    (xp, xp_per_hp), saves = reader.xp(), reader.saves()
    attacks = reader.attacks()
    has_thac0 = printed_thac0 is not None or reader.has_a_whole_bonus
    class_thac0, saves, level = reader.by_class(bare.name, saves, has_thac0=has_thac0)
    usual = sheet_of(replace(bare, thac0=class_thac0, level=level), reader.played).thac0
    thac0 = reader.thac0_with_bonus(printed_thac0, usual)
    return replace(
        bare,
        attacks=attacks,
        thac0=class_thac0 if thac0 is None else thac0,
        saves=saves,
        morale=morale,
        level=level,
        large=reader.is_large(),
        xp=xp,
        xp_per_hp=xp_per_hp,
        move=move,
        note=reader.note(),
    )


def _require_figures(printed: dict[Label, str]) -> None:
    missing = {"an AC": "AC 9"} if printed.keys().isdisjoint(ARMOUR) else {}
    missing |= {"HD or hp": "HD 1"} if printed.keys().isdisjoint(HEALTH) else {}
    if missing:
        raise Refusal(
            f"A monster needs {listed(missing)}, and that has none.",
            Fix(lacking="; ".join(missing.values())),
        )


def is_bestiary(headers: Iterable[str]) -> bool:
    labels = set(map(label_of, headers))
    return "hd" in labels and not labels.isdisjoint(ARMOUR)


def read_row(cells: Mapping[str, str], game: Game | None = None) -> StatLine:
    """`cells` maps each header to its text. The monster type gets id 0."""
    fields = PrintedFields()
    for header, cell in cells.items():
        label = label_of(header)
        value = tidied(cell[:STAT_LINE_LENGTH]) if label else ""
        if label and value and (value.strip("-?") or label in ("attacks", "damage")):
            fields.add(label, tidied(header), value)
    if "name" not in fields.values:
        raise Refusal("A monster needs a name.")
    return _read_fields(
        fields, game or default_game(), fields.values["name"], count=1, keep_name=True
    )
