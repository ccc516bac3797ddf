"""What is exported comes back the same, from this release and from earlier ones."""

import csv
import io
import json
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from data.files.formats import WRITERS
from rules.characters.changes import parse_changes
from rules.characters.character import Character
from rules.characters.effects import Effect
from rules.fights.saved import saved_fight
from rules.games.catalogue import GAMES
from rules.scores import Score, parse_score
from rules.table.table import Table
from rules.text.names import clean_name, name_key
from tests.transfer.samples import (
    AMBUSH,
    ANNA,
    AWKWARD,
    CAMPAIGN,
    EVERY_KIND_OF_EFFECT,
    FIXTURES,
    imported,
    table_of,
    without_ids,
)

both_formats = pytest.mark.parametrize("kind", WRITERS)


def sheets(table, **blanked):
    """The characters, less the ids that mean something at one table only."""
    return [
        replace(without_ids(character), chosen=0, **blanked)
        for character in table.characters.values()
    ]


@both_formats
@pytest.mark.parametrize(
    "table", [CAMPAIGN, AMBUSH, AWKWARD], ids=["campaign", "ambush", "awkward"]
)
def test_export_then_import_changes_nothing(kind, table):
    assert imported(WRITERS[kind](table), table) == table


@both_formats
@pytest.mark.parametrize("score", ["18", "18/01", "18/50", "18/51", "18/99", "18/00"])
@pytest.mark.parametrize("known", [[], [Character(1, "Osk", "percentile", Score(18, 33))]])
def test_exceptional_strength_survives(kind, score, known):
    file = WRITERS[kind](table_of(Character(1, "Osk", "percentile", parse_score(score))))
    assert str(imported(file, table_of(*known)).by_key["osk"].permanent) == score


@settings(max_examples=60, deadline=None)
@given(
    st.text("'\";,=+-@ 1aÉ|/", min_size=1, max_size=8)
    | st.text(st.characters(categories=["L", "M", "N", "P", "S"]), min_size=1, max_size=6)
)
def test_any_name_comes_back(text):
    name = clean_name(text if name_key(text) else "blank")
    table = table_of(Character(1, name, "2d10", Score(9), class_name=name))
    for write in WRITERS.values():
        assert imported(write(table), table) == table


@pytest.mark.parametrize("delimiter", ",;\t")
def test_no_cell_runs_as_a_formula_whatever_the_separator(delimiter):
    text = WRITERS["csv"](AWKWARD).decode("utf-8-sig")
    cells = [cell for row in csv.reader(io.StringIO(text), delimiter=delimiter) for cell in row]
    assert any("=1+1" in cell for cell in cells)
    assert [cell for cell in cells if cell.lstrip().startswith(tuple("=+-@＝"))] == []


def test_the_csv_has_the_published_columns_and_a_player_that_is_not_a_number():
    header, brannoc, *_ = csv.reader(io.StringIO(WRITERS["csv"](CAMPAIGN).decode("utf-8-sig")))
    assert " ".join(header[:15]) == (
        "name player npc ruleset strength percentile dexterity body hp max_hp class thac0 ac "
        "weapon weight"
    )
    assert brannoc[:6] == ["Brannoc", f"<@{ANNA}>", "no", "percentile", "18", "64"]


@pytest.mark.parametrize("effect", EVERY_KIND_OF_EFFECT, ids=lambda one: one.name)
def test_json_moves_each_kind_of_effect(effect):
    table = table_of(Character(1, "Osk", "osric", Score(9), (effect,)), clock=7200)
    assert sheets(imported(WRITERS["json"](table))) == sheets(table)


def test_json_moves_an_effect_whose_strength_was_typed_last():
    heroism = Effect(
        2, "heroism", "effect", *parse_changes("+1 to hit, +2 Strength", GAMES["osric"])
    )
    table = table_of(Character(1, "Osk", "osric", Score(9), (heroism,)))
    assert imported(WRITERS["json"](table), table) == table


def test_the_json_has_a_version_and_no_gm_role():
    file = WRITERS["json"](CAMPAIGN)
    assert json.loads(file)["version"] == 3
    assert str(CAMPAIGN.gm_role).encode() not in file
    assert imported(file, Table(gm_role=7)).gm_role == 7


def test_json_may_write_whole_numbers_with_a_point():
    file = json.dumps(json.loads(WRITERS["json"](CAMPAIGN), parse_int=float))
    assert '"clock": 7200.0' in file
    assert WRITERS["json"](imported(file)) == WRITERS["json"](CAMPAIGN)


def ambush_exports(kind):
    """As it is written today, and as version 2 first wrote it."""
    files = [WRITERS[kind](AMBUSH), (FIXTURES / f"export-v2.{kind}").read_bytes()]
    return pytest.mark.parametrize("file", files, ids=["today", "stored"])


@ambush_exports("json")
def test_json_moves_gear_loans_kinds_and_the_fight(file):
    table = imported(file, Table(serial=500))
    assert (table.ruleset, table.naturals, table.pings) == ("osric", "decisive", True)
    assert sheets(table) == sheets(AMBUSH)
    assert without_ids(table.monster_types) == without_ids(AMBUSH.monster_types)
    assert saved_fight(table) == saved_fight(AMBUSH) is not None


@ambush_exports("csv")
def test_a_csv_moves_monsters_levels_saves_and_coins(file):
    blanked = dict.fromkeys(["player_name", "borrower", "borrower_name"])
    table = imported(file)
    assert sheets(table) == sheets(AMBUSH, effects=(), gear=(), seen=False, **blanked)


@both_formats
@pytest.mark.parametrize("weapon", ["1d8 slashing 2d6 fire", "1d20 secret", "2-5", "01/08/26"])
def test_stored_dice_come_back_whether_or_not_they_can_be_rolled(kind, weapon):
    table = table_of(Character(1, "Osk", "2d10", Score(9), weapon=weapon))
    assert imported(WRITERS[kind](table)).by_key["osk"].weapon == weapon


def test_the_json_of_release_1_0_opens():
    table = imported((FIXTURES / "export-1.0.json").read_bytes())
    assert sheets(table) == sheets(CAMPAIGN)
    assert (table.clock, table.ruleset, table.player_buffs) == (7200, "percentile", "allow")
    assert [character.name for character in table.party] == ["Brannoc", "Tor"]


def test_the_csv_of_release_1_0_opens():
    table = imported((FIXTURES / "export-1.0.csv").read_bytes())
    assert sheets(table) == sheets(CAMPAIGN, effects=(), load=None, seen=False, d100_owed=False)


@pytest.mark.parametrize(
    ("saved", "table"),
    [
        ("defaults", CAMPAIGN),
        ("semicolons", CAMPAIGN),
        ("utf-16", CAMPAIGN),
        ("awkward-names", AWKWARD),
    ],
)
def test_an_export_saved_again_by_libreoffice_changes_nothing(saved, table):
    assert imported((FIXTURES / f"libreoffice-{saved}.csv").read_bytes(), table) == table
