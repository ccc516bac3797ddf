"""What a fight does about each condition."""

import pytest

from tests.fights.scene import HIT, MISS, line_of


async def next_round(gm, fight):
    """The party goes first in it."""
    while await fight.awaited():
        if {"Tor", "Osk"}.isdisjoint(await fight.awaited()):
            break
        await gm.click(fight.card, "Next")
    await gm.click(fight.card, "Next", 6, 1)


async def test_a_sleeper_is_hit_with_no_roll_and_wakes_for_the_next_blow(game, gm, ann, fight):
    await gm("/effect asleep character:Ghoul")
    reply = await ann("/attack Ghoul damage:1d4/1d4", 2, MISS)
    assert "asleep, so no roll to hit" in reply.text
    assert "Ghoul is no longer asleep." in reply.lines
    assert await fight.hp("Ghoul") == [9]
    await ann.click(reply, "Undo")
    assert (await game.sheet("Ghoul")).incapacitated == "asleep"


async def test_a_missile_must_roll_and_a_miss_wakes_nobody(game, gm, ann, fight):
    await gm("/effect asleep character:Ghoul")
    await ann("/attack Ghoul ranged:True", MISS)
    assert (await game.sheet("Ghoul")).incapacitated == "asleep"


async def test_a_sleeper_woken_by_the_turns_last_blow_still_acts(gm, ann, bob, fight):
    await gm("/effect asleep character:Goblins, Ghoul")
    assert "No foe can fight. The GM can End the fight." in fight.card.lines
    await bob.click(fight.card, "Done")
    await ann.pick(fight.card, "Ghoul", 1)
    assert await fight.awaited() == ["Ghoul"]


@pytest.mark.parametrize(
    ("condition", "part"), [("stunned", "+ 4"), ("prone", "+ 4"), ("invisible", "- 4")]
)
async def test_what_attackers_get(gm, ann, fight, condition, part):
    await gm(f"/effect {condition} character:Ghoul")
    reply = await ann.pick(fight.card, "Ghoul", MISS)
    assert f"1d20 (2) + 1 Strength {part} {condition} target" in reply.text


@pytest.mark.parametrize("condition", ["asleep", "held", "paralysed", "stunned"])
async def test_nobody_waits_for_one_who_cannot_act(gm, bob, fight, condition):
    await gm(f"/effect {condition} character:Osk, Goblins")
    assert await fight.awaited() == ["Tor"]
    for line in ("/attack Ghoul", "/strcheck 12", "/cast bless"):
        assert f"Osk is {condition}, and cannot act" in (await bob(line)).refusal
    await gm.click(fight.card, "Next")
    assert await fight.awaited() == ["Ghoul"]
    # With no die for the target: Tor is the only one who can fight.
    assert "Ghoul misses Tor" in (await gm.click(fight.card, "Monsters attack", MISS, MISS)).text


@pytest.mark.parametrize("condition", ["turned", "charmed", "entangled"])
async def test_some_can_act_but_not_attack(gm, bob, fight, condition):
    await gm(f"/effect {condition} character:Osk, Goblins")
    for reply in (await bob("/cast sleep"), await bob.pick(fight.card, "Ghoul")):
        assert f"Osk is {condition}, and cannot attack" in reply.refusal
    assert not (await bob("/cast bless")).refusal
    await gm.click(fight.card, "Next")
    reply = await gm.click(fight.card, "Monsters attack", MISS, MISS)
    assert (
        f"{condition.capitalize()}, so left out: Goblin 1, Goblin 2 and Goblin 3." in reply.private
    )
    ended = await gm.click(fight.card, "End")
    assert (line_of(ended, "Foes left"), line_of(ended, "Unable to fight")) == (
        "Ghoul",
        "Goblin 1–3",
    )


@pytest.mark.usefixtures("crypt")
async def test_an_attack_ends_invisibility_even_with_no_target(game, gm, ann):
    await gm("/effect invisible character:Tor")
    assert "Tor is no longer invisible." in (await ann("/attack ac:0", MISS)).lines
    assert not (await game.sheet("Tor")).effects


async def test_haste_doubles_attacks_and_movement(gm, ann, fight):
    await gm("/effect hasted character:Tor")
    assert "Movement 240 ft" in (await ann("/sheet")).text
    await ann.pick(fight.card, "Ghoul", HIT, 1, HIT, 2)
    assert await fight.hp("Ghoul") == [7]
    await gm("/effect slow character:Tor")
    await ann("/attack Ghoul", MISS)


async def test_the_slow_attack_in_odd_rounds(gm, ann, fight):
    await gm("/effect slow character:Tor")
    assert "Movement 60 ft" in (await ann("/sheet")).text
    await ann.pick(fight.card, "Ghoul", MISS)
    await next_round(gm, fight)
    assert "cannot attack in this round" in (await ann.pick(fight.card, "Ghoul")).refusal
    await next_round(gm, fight)
    await ann.pick(fight.card, "Ghoul", MISS)


async def test_an_npcs_condition_is_seen_to_end_and_its_label_is_not(gm, fight):
    await gm("/effect prone character:Goblins duration:1 round")
    await gm("/effect patience character:Ghoul duration:1 round")
    await next_round(gm, fight)
    assert line_of(fight.card, "Ended") == "prone on Goblin 1, Goblin 2 and Goblin 3"


async def test_the_dying_bleed_to_death(game, gm, fight):
    assert "Osk is bleeding." in (await gm("/hp -16 character:Osk")).lines
    for hp in (-9, -10, -10):
        await next_round(gm, fight)
        assert await fight.hp("Osk") == [hp]
    assert "Bind" not in fight.card.buttons
    assert not (await game.sheet("Osk")).effects


@pytest.mark.parametrize(
    "line", ["/hp +1 character:Osk", "/fight end", "/fight remove Osk", "/undo"]
)
async def test_what_else_ends_bleeding(game, gm, fight, line):
    await gm("/hp -11 character:Osk")
    assert (await game.sheet("Osk")).effects
    await gm(line)
    assert not (await game.sheet("Osk")).effects


async def test_bind_is_an_action_and_a_new_wound_bleeds_again(game, gm, ann, bob, fight):
    await gm("/hp -9 character:Osk")
    assert "Osk is dying" in (await bob.click(fight.card, "Bind")).refusal
    await ann.click(card := fight.card, "Bind")
    assert "Tor binds Osk" in card.text
    assert "Tor" not in await fight.awaited()
    await next_round(gm, fight)
    assert await fight.hp("Osk") == [-1]
    await gm("/hp -1 character:Osk")
    assert line_of(fight.card, "Bleeding") == "Osk"


async def test_a_felling_blow_is_undone_after_binding_and_leaves_no_bleeding(game, gm, ann, fight):
    blow = await gm("/damage 9 target:Osk character:Goblin 1")
    await ann.click(fight.card, "Bind")
    binding = await fight.newest_undo()
    await gm.click(blow, "Undo")
    await gm.press(binding)
    osk = await game.sheet("Osk")
    assert (osk.hp, osk.effects) == (8, ())


async def test_undoing_a_cure_that_a_later_wound_needed_starts_the_bleeding(gm, bob, fight):
    await gm("/hp -18 character:Tor")
    cure = await bob("/cast cure light wounds target:Tor", 8)
    await gm("/damage 6 target:Tor character:Goblin 1")
    assert "Tor is bleeding." in (await bob.click(cure, "Undo")).lines


async def test_a_secret_blow_that_is_redone_after_its_reveal_starts_the_bleeding(gm, fight):
    secret = await gm("/damage 9 target:Osk secret:gm")
    undone = await gm("/undo")
    await gm.click(secret, "Reveal")
    await gm.click(undone, "Redo")
    assert line_of(fight.card, "Bleeding") == "Osk"


async def test_a_secret_wound_does_nothing_until_it_is_revealed(game, gm, fight):
    await gm("/effect asleep character:Ghoul")
    before = fight.card.everything
    secret = await gm("/damage 9 target:Osk, Ghoul secret:gm")
    assert fight.card.everything == before
    await gm.click(secret, "Reveal")
    assert (line_of(fight.card, "Bleeding"), line_of(fight.card, "Asleep")) == ("Osk", "")


@pytest.mark.usefixtures("crypt")
async def test_nobody_bleeds_outside_a_fight(game, gm):
    await gm("/hp -9 character:Osk")
    assert not (await game.sheet("Osk")).effects
