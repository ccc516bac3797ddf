"""Monsters' melee attacks go to those in front."""

import pytest

from tests.fights.scene import HIT, MISS, MONSTERS_FIRST, line_of

WREN = 2


@pytest.fixture
async def ambush(outside, gm):
    await gm("/monster add Goblin count:2", 4, 4)
    await gm("/fight start Goblins front:Tor", *MONSTERS_FIRST)
    return outside


async def test_they_all_go_for_the_front_until_it_falls(ambush, gm):
    assert line_of(ambush.fight_card, "In front") == "Tor"
    await gm("/hp =3 character:Tor")
    attacks = (await gm.click(ambush.fight_card, "Monsters attack", MISS, HIT, 4, MISS)).public
    assert "Goblin misses Tor\nGoblin 2 hits Tor for 4" in attacks
    assert "Goblin 3 misses Wren" in attacks


async def test_one_who_cannot_fight_holds_no_line(ambush, gm):
    await gm("/effect held character:Tor")
    attacks = await gm.click(ambush.fight_card, "Monsters attack", MISS, MISS, MISS)
    assert attacks.public.count("misses Wren") == 3


async def test_a_typed_attack_on_the_party_keeps_to_it_unless_it_is_a_shot(ambush, gm):
    assert "Tor" in (await gm("/attack character:Goblin target:party", MISS)).title
    named = ("short bow 1d6", "1-6 (crossbow)", "1d6 (arrow)", "1d4 (sling)")
    for shot in ("ranged:True", *(f"damage:{damage}" for damage in named)):
        assert (
            "Wren" in (await gm(f"/attack character:Goblin target:party {shot}", WREN, MISS)).title
        )


async def test_naming_some_of_the_party_overrules_it(outside, game, gm):
    await game.join("Cy")("/character create Osk strength:10")
    await gm("/explore front:Tor")
    assert "Wren" in (await gm("/attack character:Ogre target:Tor, Wren", WREN, MISS)).title


async def test_the_order_is_remembered_until_it_is_changed(outside, gm):
    await gm("/explore front:Tor, Wren")
    assert line_of(await gm("/explore front:Wren"), "In front") == "Wren"
    assert "Not in the party" in (await gm("/explore front:Ogre")).refusal
    assert line_of(await gm("/fight start Ogre", *MONSTERS_FIRST), "In front") == "Wren"
    assert line_of(await gm("/explore front:none"), "In front") == ""
