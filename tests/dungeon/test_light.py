"""Torches and lanterns."""

import pytest

DARK = "The party is in the dark."


async def test_a_torch_burns_for_six_turns_and_warns_in_its_last(delve, ann):
    await ann.click(delve.card, "Light")
    lines = []
    for _ in range(7):
        lines += [line for line in delve.card.lines if "Tor's" in line or line == DARK]
        await delve.next_turn()
    assert lines == [
        *(f"Tor's torch: {left} turns left" for left in (6, 5, 4, 3, 2)),
        "Tor's torch is in its last turn.",
        DARK,
    ]
    assert await delve.gear("Tor") == ["chain mail", "torch"]


async def test_a_second_tap_wastes_no_torch_but_the_next_can_be_lit_in_time(delve, gm, ann):
    await ann.click(delve.card, "Light")
    assert "Still burning" in (await ann.click(delve.card, "Light")).refusal
    await gm("/advance 5 turns")
    assert "Tor's torch: 6 turns left" in (await ann.click(delve.card, "Light")).lines
    await gm("/advance 6 turns")
    assert "Tor has no torch" in (await ann.click(delve.card, "Light")).refusal


async def test_a_lantern_burns_a_pint_of_oil_and_undo_gives_it_back(delve, bob):
    assert "Wren's lantern: 24 turns left" in (await bob.click(delve.card, "Light")).lines
    assert await delve.gear("Wren") == ["lantern", "oil (pint)"]
    await bob("/undo")
    assert await delve.gear("Wren") == ["lantern", "oil (pint) ×2"]
    assert DARK in delve.card.lines


@pytest.mark.parametrize(
    ("gear", "burns"),
    [
        ("hooded lantern, flask of oil", True),
        ("oil", False),
        ("lantern", False),
        ("lantern, holy oil, everburning torch, torch +1", False),
    ],
)
async def test_only_plain_fuel_is_burnt(delve, game, gear, burns):
    cy = game.join("Cy")
    await cy("/character create Osk strength:10")
    await cy(f"/gear add {gear}")
    assert bool((await cy.click(delve.card, "Light")).refusal) is not burns


async def test_someone_with_a_choice_is_asked_in_private(delve, bob):
    await bob("/gear add torch")
    asked, twice = [await bob.click(delve.card, "Light") for _ in range(2)]
    assert (asked.options, asked.wrote) == (["Wren's torch", "Wren's lantern"], False)
    await bob.pick(asked, "Wren's torch")
    assert "Wren's torch: 6 turns left" in delve.card.lines
    assert (await bob.pick(twice, "Wren's lantern")).refusal


async def test_a_gm_lights_for_a_torchbearer(delve, gm, ann):
    await gm("/character create Linkboy strength:9 npc:True")
    await gm("/character edit Linkboy in_party:yes")
    await gm("/gear add torch character:Linkboy")
    await gm("/strcheck 12 character:Linkboy", 1, 1)
    await gm.pick(await gm.click(delve.card, "Light"), "Linkboy's torch")
    assert "Linkboy's torch: 6 turns left" in delve.card.lines
    await delve.turns(6)
    assert delve.card.lines[1:3] == ["Ended: torch on Linkboy", DARK]


async def test_a_spell_gives_light_and_leaving_puts_out_only_flames(delve, game, gm, ann):
    cy = game.join("Cy")
    await cy("/character create Osk strength:10 class:cleric max_hp:6")
    await cy("/cast light")
    assert "Osk's light: 7 turns left" in delve.card.lines
    await ann.click(delve.card, "Light")
    assert "Tor: torch ended" in (await gm.click(delve.card, "Leave")).lines
    assert [len((await game.sheet(name)).effects) for name in ("Tor", "Osk")] == [0, 1]


async def test_nobody_lights_who_cannot_act_or_is_not_there(delve, game, gm, ann):
    await gm("/effect asleep character:Tor")
    assert "Tor is asleep" in (await ann.click(delve.card, "Light")).refusal
    assert "no character" in (await game.join("Cy").click(delve.card, "Light")).refusal
