"""A monster's paralysis and poison."""

import pytest

from rules.combat.attacks import make_attacks
from rules.monsters.monster_type import sheet_of
from rules.monsters.stat_line import read_stat_line
from tests.fights.scene import HIT, MISS, line_of
from tests.heroes import hero
from tests.scripted import ScriptedDice


@pytest.mark.parametrize(
    ("printed", "dangers"),
    [
        ("D 1-3/1-6; SA paralysis", ["paralysis", "paralysis"]),
        ("D 1-3/1-6; Special Attacks: Paralyzation", ["paralysis", "paralysis"]),
        ("D 1-3/1-6; Special: paralysing touch (elves are immune)", ["paralysis", "paralysis"]),
        ("Att 2 × claw (1d3 + paralysis)", ["paralysis", "paralysis"]),
        ("Att claw (1d3), bite (1d6 + poison); SA poison", ["", "poison"]),
        ("Att claw (1d3), venomous bite (1d6)", ["", "poison"]),
        ("#AT 1; D paralysis", ["paralysis"]),
        ("D 1-6; SD immune to sleep, poison and paralysis", [""]),
        ("D 1-6; poison immunity", [""]),
        ("D 1-6; SA breathes poison gas", [""]),
        ("D 1-6; SA paralysing gaze, poison", ["poison"]),
        ("D 1-6; non-poisonous", [""]),
        ("D 1-6; cannot be poisoned or paralyzed", [""]),
        ("D 1-6; poison and paralysis have no effect", [""]),
        ("D 1-6; carries a vial of poison antidote", [""]),
        ("D 1-6; SA stench and paralysis", ["paralysis"]),
        ("D 1-6; SA spells, poison", ["poison"]),
        ("D 1-6; SA poison bite or spit", ["poison"]),
        ("D 1-6; SA paralysis (no effect on elves)", ["paralysis"]),
        ("D 1-10/1-10/1-4; SA poison sting", ["", "", "poison"]),
        ("Att bite (1d6), claw (1d3); SA poisonous bite", ["poison", ""]),
        ("D 1-6; Spells: slow poison", [""]),
    ],
)
def test_which_hits_call_for_a_save(printed, dangers):
    monster = sheet_of(read_stat_line(f"Thing: AC 5; HD 2; {printed}").monster_type)
    target = hero(ac=10, hp=99, max_hp=99, class_name="fighter", level=1)
    dice = ScriptedDice(*[HIT, 1] * len(dangers))
    attacks = make_attacks([monster], [target], dice).attacks
    assert [" ".join(due.against for due in one.saves_due) for one in attacks] == dangers


@pytest.fixture
async def clawed(gm, fight):
    """The ghoul has hit Tor twice."""
    return await gm("/attack Tor character:Ghoul", HIT, 1, HIT, 1)


async def test_each_hit_needs_a_save_and_it_comes_before_acting(game, ann, bob, fight, clawed):
    assert "On a hit: paralysis" in clawed.private
    assert line_of(fight.card, "Save against paralysis") == "Tor ×2"
    assert "must first save" in (await ann.pick(fight.card, "Ghoul")).refusal
    assert "is for Tor" in (await bob.click(clawed, "Save")).refusal
    await game.restart()
    await ann.click(fight.card, "Save", 13, 20)
    assert "Save" not in fight.card.buttons
    assert "No saving throw is due" in (await ann.click(clawed, "Save")).refusal
    await ann.pick(fight.card, "Ghoul", MISS)


async def test_a_failure_paralyses_and_only_a_gm_takes_it_back(game, gm, ann, fight, clawed):
    failed = await ann.click(clawed, "Save", 12)
    assert "Tor is paralysed, until a GM ends it." in failed.lines
    assert await fight.awaited() == ["Osk"]
    assert (await ann.click(failed, "Undo")).refusal
    assert "Ann's Save on Tor" in (await gm.click(clawed, "Undo")).refusal
    await gm.click(failed, "Undo")
    assert len((await game.sheet("Tor")).threats) == 2


async def test_a_typed_save_settles_it_with_its_bonus(game, ann, clawed):
    await ann("/save paralysis bonus:2", 11, 11)
    assert not (await game.sheet("Tor")).effects


@pytest.mark.parametrize("line", ["/buff end paralysis", "/undo"])
async def test_a_gm_can_waive_it(game, gm, clawed, line):
    await gm(line)
    assert not (await game.sheet("Tor")).effects


@pytest.mark.usefixtures("crypt")
async def test_poison_is_left_to_the_gm_and_stops_nobody(game, gm, ann):
    await gm("/monster add Adder: AC 6; HD 1; D 1 + poison; hp 3")
    bite = await gm("/attack Tor character:Adder", HIT)
    await ann("/attack Adder", MISS)
    failed = await gm.click(bite, "Save", 1)
    assert "The GM decides what the poison does to Tor." in failed.lines
    tor = await game.sheet("Tor")
    assert (tor.hp, tor.effects) == (19, ())


@pytest.mark.parametrize("printed", ["poison (save at +2)", "weak poison, +2 on saving throw"])
async def test_a_printed_bonus_counts_for_that_throw_alone(gm, ann, crypt, printed):
    await gm(f"/monster add Adder: AC 6; HD 1; D 1/1; hp 3; SA {printed}")
    bite = await gm("/attack Tor character:Adder", HIT, HIT)
    assert "poison 13" in (await ann("/sheet")).text
    assert (await ann.click(bite, "Save", 11, 11)).text.count("1d20 (11) + 2 poison = 13") == 2


async def test_a_secret_hit_offers_no_save(game, gm, fight):
    await gm("/attack Tor character:Ghoul secret:gm", HIT, 1, MISS)
    assert not (await game.sheet("Tor")).effects
