"""Tables and files that the tests of import and export share."""

import io
import zipfile
from dataclasses import fields, is_dataclass, replace
from pathlib import Path

import pytest

from bot.features.merging import BadRows, merge
from data.files.formats import read_upload
from rules.characters.character import Character
from rules.characters.effects import Effect
from rules.errors import Refusal
from rules.fights.saved import SavedCombatant, SavedFight, with_saved_fight
from rules.inventory.coins import Purse
from rules.inventory.items import Item
from rules.modifiers import Modifier
from rules.monsters.monster_type import MonsterType
from rules.saves import Saves
from rules.scores import Score
from rules.table.fight_state import SideDice
from rules.table.table import Table
from tests.heroes import on_strength

FIXTURES = Path(__file__).parents[1] / "fixtures"
ANNA, BEN = 1234567890123456789, 987654321098765432
PICTURE = b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR"


def table_of(*characters, **settings):
    return Table(serial=100, **settings).with_characters(*characters)


# fmt: off
CAMPAIGN = table_of(
    Character(
        1, "Brannoc", "percentile", Score(18, 64), player=ANNA, chosen=30, hp=19, max_hp=26,
        class_name="fighter", thac0=17, ac=-2, weapon="1d8+1", weight=210, load=85,
        effects=(
            on_strength(20, "strength spell", "spell", 6, ends_at=7416),
            on_strength(21, "shadow's touch", "drain", -2, ends_at=7800),
            on_strength(22, "Gauntlets", "item", at_least=Score(18, 100)),
        ),
    ),
    Character(
        2, "Tor", "2d10", Score(10), player=BEN, chosen=2, dexterity=11, body=3, hp=23, max_hp=23,
        effects=(on_strength(23, "buff", "buff", 3),),
    ),
    Character(3, "Zoë d’Aubépine", "percentile", Score(18), player=ANNA, chosen=3, d100_owed=True),
    Character(4, "Ogre, the \"Elder\"", "percentile", Score(18, 100), npc=True, seen=True, hp=-3,
              max_hp=31, ac=5, weapon="1d10"),
    Character(5, "=Wren", "percentile", Score(18, 1)),
    ruleset="percentile", gm_role=555, player_buffs="allow", clock=7200,
)

AMBUSH = with_saved_fight(
    table_of(
        Character(
            1, "Brannoc", "osric", Score(18, 64), player=ANNA, player_name="Anna", chosen=1, hp=19,
            max_hp=26, class_name="fighter", level=4, ac=4, weapon="long sword",
            coins=Purse(gp=1200, sp=3),
            effects=(on_strength(20, "rage", "buff", 2, ends_at=7380),),
            gear=(
                Item(21, "long sword", weight=70_000, damage="1d8", to_hit=1, kind="melee"),
                Item(22, "chain mail", weight=300_000, kind="armour", max_move=90),
                Item(23, "arrow", count=20, weight=3333),
            ),
        ),
        Character(
            2, "Wren", "osric", Score(9), player=BEN, player_name="Ben", chosen=2, move=90,
            borrower=ANNA, borrower_name="Anna", in_party="yes", saves=Saves(poison=11, wands=14),
            note="Owes Brannoc 5 gp; won't say why",
        ),
        Character(
            3, "Goblin 1", "osric", npc=True, monster=True, seen=True, hp=1, max_hp=4, ac=6,
            thac0=20, hit_dice="1-1", weapon="1d6", morale="7", saves=Saves.all(16),
        ),
        Character(
            4, "Ghoul", "osric", npc=True, monster=True, seen=True, hp=9, max_hp=9, ac=6, thac0=18,
            hit_dice="2", weapon="2 claws (1d3)/1d6", note="Paralysis",
        ),
        ruleset="osric", clock=7200, naturals="decisive", pings=True,
        monster_types=(
            MonsterType(30, "Goblin", 6, hit_dice="1-1", hp=4, attacks="1d6", morale="7"),
            MonsterType(31, "Ghoul", 6, "2", attacks="2 claws (1d3)/1d6", note="Paralysis"),
        ),
    ),
    SavedFight(
        (
            SavedCombatant("Brannoc", "party", "Brannoc", acted=True),
            SavedCombatant("Ghoul", "monsters", "Ghoul"),
            SavedCombatant("Goblin 1", "monsters", "Goblin"),
            SavedCombatant("Wren", "party", "Wren"),
        ),
        round=2, dice=SideDice(5, 2),
    ),
)
# fmt: on

EVERY_KIND_OF_EFFECT = (
    on_strength(40, "rage", "buff", 2, ends_at=7380),
    on_strength(41, "shadow", "drain", -1),
    on_strength(42, "girdle", "item", at_least=Score(19)),
    on_strength(43, "strength spell", "spell", 3, ends_at=9000),
    Effect(44, "shield", "spell", (Modifier("ac", at_least=Score(4)), Modifier("saves", 1))),
    Effect(45, "hold person", "spell", (), ("held",), 7500),
    Effect(46, "light", "spell", (), ends_at=10_800),
    Effect(47, "curse", "effect", (Modifier("strength", -2), Modifier("wands", -1)), ("blind",)),
    Effect(48, "torch", "effect", (), ends_at=10_800),
    Effect(49, "poison", "threat", ()),
    Effect(50, "poison", "threat", ()),
    Effect(51, "bleeding", "dying", (), ("bleeding",)),
)

# Each is something that a spreadsheet would run, convert, split or trim.
AWKWARD_NAMES = [
    *(
        "=1+1",
        "+1+1",
        "-1+1",
        "@SUM(A1)",
        "＝2+2",
        '=HYPERLINK("x")',
        "a;=1+1",
        "a; =2+2",
        "a,=1+1",
    ),
    *("007", "1e5", "18/01", "1/2", "50%", "$5", "(5)", "12:30", "TRUE", "May 5", "Jan-18", "#N/A"),
    *(
        "'Tis",
        "'=1",
        "''",
        '"',
        'a"b',
        "a;",
        "a|b",
        "name",
        "sep=;",
        "Ñandú",
        "力持ち",
        "🐉",
        "1d8",
    ),
]
AWKWARD = table_of(
    *(
        Character(n, name, "2d10", Score(10), class_name=name, weapon="-1+1d8", player=ANNA + n)
        for n, name in enumerate(AWKWARD_NAMES, 1)
    )
)


def without_ids(value):
    """Ids mean something at one table only."""
    if isinstance(value, tuple):
        return tuple(map(without_ids, value))
    if not is_dataclass(value):
        return value
    names = (field.name for field in fields(value))
    return replace(value, **{n: 0 if n == "id" else without_ids(getattr(value, n)) for n in names})


def workbook():
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        archive.writestr("xl/sharedStrings.xml", "\nname,strength\nTor,10\n")
    return file.getvalue()


def merged(file, into=None, name=None):
    """Unless it is given a name, a file that opens with a curly bracket is named as JSON."""
    content = file.encode() if isinstance(file, str) else file
    name = name or ("table.json" if content.startswith(b"{") else "party.csv")
    return merge(into or Table(), read_upload(name, content))


def imported(file, into=None, name=None):
    table = merged(file, into, name).table
    table.check_since(into or Table())
    return table


def faults(file, into=None):
    with pytest.raises(BadRows) as caught:
        imported(file, into)
    return caught.value.faults


def refusal(file, name=None):
    with pytest.raises(Refusal) as caught:
        imported(file, name=name)
    return caught.value.cause
