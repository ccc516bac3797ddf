"""Tables at every limit, in letters of four bytes."""

import json
from dataclasses import replace
from itertools import count

import pytest

from data.files.contents import SHEET_FIELDS
from data.files.formats import WRITERS, check_size
from rules import limits
from rules.characters.character import Character
from rules.characters.memorised import tidy_spells
from rules.errors import Refusal
from rules.fields import defaults_of
from rules.fights.saved import SavedCombatant, SavedFight, with_saved_fight
from rules.inventory.coins import COIN_COUNT, Purse
from rules.inventory.items import (
    DAMAGE_LENGTH,
    HEAVIEST,
    ITEM_COUNT,
    ITEMS_A_CHARACTER,
    ITEMS_A_TABLE,
    MOVE,
    Item,
)
from rules.modifiers import Modifier
from rules.monsters.monster_type import (
    ATTACKS_LENGTH,
    FIGURE_LENGTH,
    MONSTER_TYPES_A_TABLE,
    NOTE_LENGTH,
    MonsterType,
)
from rules.saves import Saves
from rules.scores import Score
from rules.table.table import Table
from tests.heroes import on_strength
from tests.transfer.samples import ANNA, imported

TOP = Score(18, 100)
LONGEST_TIME = 10**15


def longest(number, length=limits.NAME_LENGTH):
    return chr(0x20000 + number) * length


def full_list():
    """Many short names take the most room, as the notes that they are used are not counted."""
    room = limits.RACES_AND_SPELLS_A_TABLE // limits.CHARACTERS_A_TABLE
    names = (longest(n, 1) for n in range(room // len("a, ")))
    return tidy_spells(", ".join(f"{name} (1 used)" for name in names))


def full_sheet(n, ids):
    effects = [
        on_strength(next(ids), longest(e), "item", at_least=TOP, ends_at=LONGEST_TIME)
        for e in range(limits.EFFECTS_A_CHARACTER)
    ]
    for at in range(limits.MODIFIERS_A_TABLE // limits.CHARACTERS_A_TABLE):
        modifiers = (*effects[at].modifiers, Modifier("missile_to_hit", -30))
        effects[at] = replace(effects[at], modifiers=modifiers)
    gear = [
        Item(
            next(ids),
            longest(i),
            count=ITEM_COUNT.most,
            weight=HEAVIEST - 1,
            damage=longest(i, DAMAGE_LENGTH),
            to_hit=-30,
            kind="missile",
            max_move=MOVE.most,
        )
        for i in range(ITEMS_A_TABLE // limits.CHARACTERS_A_TABLE)
    ]
    texts = ("class_name", "player_name", "borrower_name", "hit_dice", "morale")
    return Character(
        *(n, longest(n), "osric", TOP, tuple(effects)),
        **{"player": ANNA + n, "borrower": ANNA, "chosen": n, "dexterity": 30, "body": 30},
        **{"hp": -9999, "max_hp": 9999, "thac0": -30, "ac": -30, "weight": 9999, "load": 9999},
        **{"level": 50, "move": MOVE.most, "saves": Saves.all(30), "gear": tuple(gear)},
        **dict.fromkeys(texts, longest(n)),
        coins=Purse(*[COIN_COUNT.most] * 5),
        coin_game="osric",
        wisdom=limits.WISDOM.most,
        spells=full_list(),
        race=longest(n, 2),
        weapon=longest(n, 500),
        note=longest(n, limits.REASON_LENGTH),
    )


def full_kind(n, ids):
    return MonsterType(
        next(ids),
        longest(n),
        **{"ac": -30, "hit_dice": "10+10", "hp": 9999, "thac0": -30},
        attacks=f"1d8 + {longest(n, ATTACKS_LENGTH - 6)}",
        saves="D12 W13 P14 B15 S16",
        morale=longest(n, FIGURE_LENGTH),
        note=longest(n, NOTE_LENGTH),
    )


def full_table():
    ids = count(limits.CHARACTERS_A_TABLE + 1)
    sheets = [full_sheet(n, ids) for n in range(1, limits.CHARACTERS_A_TABLE + 1)]
    monster_types = tuple(full_kind(n, ids) for n in range(MONSTER_TYPES_A_TABLE))
    combatants = [SavedCombatant(c.name, "monsters", c.name, d20=20, acted=True) for c in sheets]
    table = Table().with_characters(*sheets).with_values(monster_types=monster_types)
    return with_saved_fight(table, SavedFight(tuple(combatants), initiative="each"))


@pytest.mark.slow
@pytest.mark.parametrize("kind", WRITERS)
def test_a_full_table_can_be_uploaded_and_comes_back(kind):
    table = full_table()
    file = WRITERS[kind](table)
    check_size(f"main.{kind}", len(file))
    assert imported(file, table) == table


def test_a_table_has_no_room_for_another_letter_of_a_race_or_spell():
    sheets = [replace(full_sheet(n, count(1000)), effects=()) for n in range(1, 501)]
    table = Table().with_characters(*sheets)
    table.check()
    with pytest.raises(Refusal, match="12,000 characters"):
        table.with_characters(replace(sheets[0], race="elf")).check()


def test_the_full_sheet_has_every_field_whose_length_can_vary():
    sheet, defaults = full_sheet(1, count()), defaults_of(Character)
    unused = (
        one for one in SHEET_FIELDS.values() if getattr(sheet, one.name) == defaults.get(one.name)
    )
    assert [one.name for one in unused if one.type is not bool] == ["in_party"]


@pytest.mark.slow
async def test_a_file_cannot_bring_more_items_than_a_table_holds(gm):
    gear = [{"name": f"Gem {n}"} for n in range(ITEMS_A_CHARACTER)]
    bearers = range(ITEMS_A_TABLE // ITEMS_A_CHARACTER + 1)
    characters = [{"name": f"Mule {n}", "strength": "9", "gear": gear} for n in bearers]
    export = {"format": "bendbars", "version": 2, "characters": characters}
    reply = await gm("/import", file=("mules.json", json.dumps(export).encode()))
    assert f"{ITEMS_A_TABLE:,}" in reply.refusal
