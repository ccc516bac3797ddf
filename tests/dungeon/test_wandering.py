"""Wandering monsters, and that players can tell nothing of them."""

import json
import re
from collections import Counter
from random import Random

import pytest

from rules.dice import FairDice
from rules.errors import Refusal
from rules.game_time import TURN
from rules.games.dungeon import read_frequency
from rules.monsters.monster_type import MonsterType
from rules.table import crawl
from rules.table.clock import advance
from rules.table.table import Table
from rules.table.wandering import read_wanderers
from tests.dungeon.delve import EVERY_TURN, NOTHING, THEIR_FIGHT, THREE_GOBLINS, gather
from tests.fights.scene import PARTY_FIRST, id_of, line_of
from tests.scripted import ScriptedDice

NAMES = (
    "Goblin",
    "Wolf",
    "Ogre",
    "7 Headed hydra",
    "Orc chief",
    "Fire beetle",
    "Giant",
    "Giant wolf",
)
BESTIARY = Table(
    ruleset="osric",
    monster_types=tuple(MonsterType(n, name, 6, "1") for n, name in enumerate(NAMES, 1)),
)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("1 in 6 every 3 turns", "1 in 6 every 3 turns"),
        ("2-in-12, every other turn.", "2 in 12 every 2 turns"),
        ("One in Six per hour", "1 in 6 every 6 turns"),
        ("1/6 each turn", "1 in 6 every turn"),
        ("15% chance every third turn", "15 in 100 every 3 turns"),
        ("1-2 in 6 every 30 minutes", "2 in 6 every 3 turns"),
        ("None", "None"),
    ],
)
def test_how_often(typed, meant):
    assert str(read_frequency(typed)) == meant


@pytest.mark.parametrize(
    "typed",
    [
        *("1 in 6 every 15 minutes", "2-3 in 6 every turn"),
        *("", "often", "1 in 6", "every 3 turns", "1 in 6 every 3", "1 in 6 every 3 rounds"),
        *("0 in 6 every turn", "7 in 6 every turn", "1 in 1 every turn", "1 in 6 every 0 turns"),
        *(
            "1 in 6 every 2 days",
            "1 in 6 every 3 turns, or 2 in 6 if noisy",
            "1 in 6 every 1d4 turns",
        ),
    ],
)
def test_what_is_not_one_chance_and_one_time_is_refused(typed):
    with pytest.raises(Refusal):
        read_frequency(typed)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("2d4 Goblins, 1d6 wolves,ogre,", "2d4 Goblins, 1d6 Wolves, Ogre"),
        ("2-8 goblins; Wolves (1–4); an ogre", "2d4 Goblins, 1d4 Wolves, Ogre"),
        ("three goblins, Wolf x2, 1D4 + 1 Ogres", "3 Goblins, 2 Wolves, 1d4+1 Ogres"),
        ("1-4 Beetles, fire, Orc chiefs: 1d2", "1d4 Fire beetles, 1d2 Orc chiefs"),
        ("Wolf, 1 Giant", "Wolf, Giant"),
        ("1d4 x 10 goblin, Ogre, Ogre", "1d4*10 Goblins, Ogre, Ogre"),
        ("7 headed hydra", "7 Headed hydra"),
        ("none", ""),
    ],
)
def test_lists_as_modules_print_them(typed, meant):
    assert ", ".join(map(str, read_wanderers(typed, BESTIARY))) == meant


@pytest.mark.parametrize(
    "typed",
    [
        *("2d4 Orc", "2d4 Wolves, giant", "1-3 Goblins, 4-5 Wolves, 6 Ogre", "1 Ogre, 2 Wolf"),
        *(",", "2d4", "Dragon", "Goblin and Ogre", "2d4 Goblins (with bows)", "2d4 Goblins x2"),
        *("0 Goblins", "1d4-1 Goblins", "8-2 Goblins", "501 Goblins", "1-3: Goblin", "Ogre," * 51),
    ],
)
def test_a_list_with_anything_unread_is_refused(typed):
    with pytest.raises(Refusal):
        read_wanderers(typed, BESTIARY)


def test_however_the_time_is_cut_up_each_check_is_made_once():
    for seed in range(30):
        random, table, checks = Random(seed), crawl.enter(BESTIARY.at_time(seed * 77)), 0
        for _ in range(20):
            dice = ScriptedDice(*[NOTHING] * 10)
            table, _, made = advance(table, random.choice([60, 599, TURN, 4 * TURN]), dice)
            checks += len(made.faces) if made else 0
        assert checks == (table.dungeon_turn - 1) // 3 > 0


def test_monsters_come_as_often_as_set_and_each_entry_alike():
    listed = BESTIARY.with_values(wanderers=read_wanderers("Goblin, Goblin, Ogre", BESTIARY))
    table, dice = crawl.enter(listed), FairDice(Random(1).randbytes)
    met = (advance(table, 3 * TURN, dice).table.encounter for _ in range(1800))
    names = Counter(one.name for one in met if one)
    assert (names["Goblin"], names["Ogre"]) == (
        pytest.approx(200, abs=40),
        pytest.approx(100, abs=30),
    )


async def test_a_bad_setting_is_refused_when_it_is_typed(outside, gm):
    unknown = await gm("/explore monsters:2d4 Goblinz, Ogre")
    assert unknown.advice == "/explore monsters:2d4 Goblin, Ogre"
    assert "1 in 6 every 3 turns" in (await gm("/explore wandering:sometimes")).advice
    assert outside.cards == []


async def test_an_encounter_shows_its_working_and_starts_one_fight(outside, gm, ann):
    await gm(f"/explore {EVERY_TURN}")
    met = await outside.next_turn(*THREE_GOBLINS)
    assert met.private.splitlines() == [
        "3 Goblins in turn 2",
        "70 ft away · hostile",
        "Check: 1d6 (1), needed 1 or less",
        "Pick: 1d2 (1) = 1",
        "Number: 2d4 (1, 2) = 3",
        "Distance: 2d6 (3, 4) × 10 = 70",
        "Reaction: 1d100 (10) = 10, hostile",
    ]
    await outside.game.restart()
    start = id_of(met, "Start the fight")
    await gm.click(met, "Start the fight", 4, 4, 4, 6, 1)
    assert "Start the fight" not in met.buttons
    assert "The monsters are surprised" in outside.fight_card.text
    assert (line_of(outside.fight_card, "Foes"), outside.cards) == ("Goblin 2–4", [])
    assert "has been fought" in (await gm.press(start)).refusal
    await gm.undo()
    assert "goblin 2" not in (await outside.game.table()).by_key
    assert not (await gm.press(start, *THEIR_FIGHT)).refusal


async def test_a_gms_own_channel_takes_no_card_from_the_players(outside, game, gm):
    await gm("/explore")
    backstage = gm.at(game.server.create_text_channel("backstage"))
    assert not (await backstage(f"/explore {EVERY_TURN}")).public
    met = await backstage("/advance 1 turn", *THREE_GOBLINS)
    assert not (await backstage.click(met, "Start the fight", *THEIR_FIGHT)).public
    assert line_of(outside.fight_card, "Foes") == "Goblin 2–4"


@pytest.mark.parametrize("line", ["/explore wandering:none", "/fight start Ogre surprise:party"])
async def test_an_encounter_that_was_dealt_with_otherwise_waits_no_longer(outside, game, gm, line):
    await gm(f"/explore {EVERY_TURN}")
    met = await outside.next_turn(*THREE_GOBLINS)
    await gm(line)
    assert "has gone by" in (await gm.click(met, "Start the fight")).refusal


async def test_a_type_can_be_pasted_without_adding_a_monster(outside, game, gm):
    assert (await gm("/monster add 6 Rats: AC 7; HD 1; hp 2, 3 count:0")).title == "Rat remembered"
    assert (await gm("/monster add Rat count:0 name:Mouse")).refusal
    assert len((await game.table()).characters) == 4
    assert line_of(await gm("/explore monsters:1d6 Rats"), "Monsters") == "1d6 Rats"


async def test_an_encounter_waits_until_the_next_check_unless_it_is_undone(outside, gm):
    await gm("/explore wandering:1 in 6 every 2 turns monsters:2d4 Goblins, Ogre")
    await outside.next_turn()
    undone = await outside.next_turn(*THREE_GOBLINS)
    await gm.undo()
    ogre = await outside.next_turn(1, 2, 1, 1, 99)
    assert (await gm.click(undone, "Start the fight")).refusal
    await outside.next_turn()
    assert "Ogre in turn 3\n20 ft away · friendly" in (await gm.click(outside.card, "Peek")).private
    await outside.next_turn(NOTHING)
    assert (await gm.click(ogre, "Start the fight")).refusal


async def test_with_no_list_or_a_forgotten_monster_the_gm_is_told(outside, gm):
    await gm("/explore wandering:1 in 6 every turn")
    met = await outside.next_turn(1, 3, 4, 50)
    assert "A wandering monster in turn 2" in met.private
    assert "Start the fight" not in met.buttons
    await gm("/explore monsters:Ogre")
    await gm("/monster forget Ogre")
    met = await outside.next_turn(1, 3, 4, 50)
    assert "forgotten Ogre" in (await gm.click(met, "Start the fight")).refusal
    assert "forgotten Ogre" in (await gm("/explore")).private


@pytest.mark.parametrize(("line", "turn"), [("/advance 36500 days", 5_256_001), ("/rest", 49)])
async def test_a_long_time_runs_to_its_end_and_reports_its_first_encounter(outside, gm, line, turn):
    await gm("/explore monsters:2d4 Goblins, Ogre")
    passed = await gm(line, NOTHING, NOTHING, *THREE_GOBLINS)
    assert "3 Goblins in turn 10" in passed.private
    assert "3 checks: 1d6 (6, 6, 1)" in passed.private
    assert outside.card.title == f"Turn {turn:,}"


async def test_no_check_is_made_in_a_fight_or_outside(outside, gm):
    await gm(f"/explore {EVERY_TURN}")
    await gm("/fight start Ogre", *PARTY_FIRST)
    await gm("/advance 3 turns")
    await gm("/fight end")
    assert outside.card.title == "Turn 5"
    await gm.click(outside.card, "Leave")
    await gm("/advance 3 turns")


async def test_the_list_is_not_shown_with_the_command(outside, gm):
    begun = await gm(f"/explore {EVERY_TURN}")
    assert begun.result.response.ephemeral
    assert not re.search("Goblin|Ogre|1 in 6", begun.public)


async def all_that_players_get(game, roll):
    """Each request to Discord that is not for the GM's eyes alone, with its ids masked."""
    delve, gm, ann = await gather(game), game.gm, game.ann
    requests = game.env.backend.http_requests
    await gm(f"/explore {EVERY_TURN}")
    start, told = len(requests), []
    for move in (
        lambda: delve.next_turn(*roll),
        lambda: gm.click(delve.card, "Rest", *roll),
        lambda: gm("/advance 1 turn", *roll),
        lambda: gm("/rest", *roll, *[NOTHING] * 47 * (len(roll) == 1)),
        lambda: gm("/undo"),
        lambda: ann.click(delve.card, "Light"),
        lambda: gm("/fight start Ogre", *PARTY_FIRST),
    ):
        told.append((await move()).private)
    sent = [(r.method, r.path.split("/")[1], r.json) for r in requests[start:]]
    public = [one for one in sent if not (one[2].get("data") or one[2]).get("flags", 0) & 64]
    asked = [(await ann(line)).everything for line in ("/history", "/party", "/sheet Goblin 2")]
    return re.sub(r"\d{10,}", "id", json.dumps([public, asked], indent=1)), told


async def test_players_get_the_same_whether_or_not_a_monster_was_rolled(
    playing, first_run, tmp_path
):
    worlds = []
    for roll in ((NOTHING,), THREE_GOBLINS):
        (path := tmp_path / f"{roll[0]}.sqlite3").write_bytes(first_run[0])
        async with playing(path, first_run[1]) as game:
            worlds.append(await all_that_players_get(game, roll))
    (quiet, nothing_told), (eventful, told) = worlds
    assert all("3 Goblins" in text for text in told[:4])
    assert all("No wandering monster" in text for text in nothing_told[:4])
    assert "Turn 52" in quiet
    assert quiet == eventful
