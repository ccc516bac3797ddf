"""/effect, as a GM and as a player."""

import pytest

pytestmark = pytest.mark.usefixtures("crypt")


async def test_modifiers_are_named_in_rolls_and_end_on_time(game, gm, ann):
    before = await game.sheet("Tor")
    given = await gm(
        "/effect heroism character:Tor duration:1d4 rounds change:+2 to hit, +1 saves, +2 AC", 2
    )
    assert "Tor: AC 4 → 2" in given.lines
    attack = await ann("/attack ac:5", 10, 4)
    assert "1d20 (10) + 1 Strength + 2 heroism = 13" in attack.text
    assert "1d20 (10) + 1 heroism = 11" in (await ann("/save poison", 10)).text
    assert "heroism (2 rounds)" in (await ann("/party")).text
    await gm("/advance 2 rounds")
    assert await game.sheet("Tor") == before


async def test_a_check_names_what_changed_strength(gm, ann):
    await gm("/effect curse character:Tor change:-3 Strength")
    await gm("/buff strength 1 character:Tor")
    named = "Strength includes curse -3, buff +1"
    assert named in (await ann("/strcheck 12", 1, 1)).lines
    assert named in (await ann("/contest Osk", 1, 1, 1, 1)).lines
    assert named in (await ann.click(await gm("/groupcheck 12"), "Roll", 1, 1)).lines


async def test_the_same_effect_renews_and_one_undo_brings_the_old_one_back(game, gm):
    await gm("/effect Luck character:party duration:2 rounds change:+1 AC")
    old = await game.sheet("Tor")
    again = await gm("/effect luck character:party duration:5 rounds change:+1 AC")
    tor = await game.sheet("Tor")
    assert (tor.armour_class, [one.ends_at for one in tor.effects]) == (3, [300])
    await gm.click(again, "Undo")
    assert await game.sheet("Tor") == old


async def test_each_target_saves_to_escape_it(game, gm):
    reply = await gm("/effect Paralyzed character:party save:paralysis", 12, 9)
    assert reply.title == "Tor: paralysed"
    assert "Osk: saved" in reply.lines
    assert [(await game.sheet(name)).helpless for name in ("Tor", "Osk")] == ["paralysed", ""]


async def test_those_it_does_not_fit_are_named(gm):
    reply = await gm("/effect weak character:Tor, Ghoul change:-2 str, -1 dex")
    assert "Left out: Ghoul has no Strength" in reply.private
    assert "No Dexterity is set for Tor, so that part does nothing." in reply.lines


@pytest.mark.parametrize(("name", "hint"), [("aslep", "named asleep"), ("bless", "use /cast")])
async def test_a_label_says_that_it_changes_nothing(gm, name, hint):
    assert hint in (await gm(f"/effect {name} character:Tor")).text


async def test_every_figure_can_be_changed(gm):
    words = "to hit, missiles, THAC0, damage, AC, saves, wands, move, morale, str, dex, body, wis"
    for word in words.split(", "):
        assert "Undo" in (await gm(f"/effect test character:Tor change:-1 {word}")).buttons


async def test_words_that_cannot_be_read_are_refused(gm):
    assert "“luck”" in (await gm("/effect charm character:party change:+1 AC, +2 luck")).refusal


async def test_players_see_only_a_met_npcs_conditions(gm, ann):
    line = "/effect hex of Ys character:Ghoul duration:17 rounds change:-7 saves, prone"
    assert not (await gm(line)).public
    await gm("/fight start foes:Ghoul", 6, 1)
    reply = await gm(line)
    assert reply.result.response.ephemeral
    assert reply.public == "Ghoul: prone\nBy GM"
    assert not (await gm("/effect patience character:Ghoul change:+3 AC")).public
    await ann("/party")
    await ann("/history")
    seen = "\n".join(shown.everything for shown in ann.sees())
    assert "Prone: Ghoul" in seen
    assert not [word for word in ("Ys", "17 r", "-7", "patience", "+3 AC") if word in seen]


async def test_an_npcs_label_stays_its_own_beside_a_players_character(gm, fight):
    line = "/effect hex character:Tor, Ghoul change:blind, -3 AC duration:1d8 rounds save:spells"
    reply = await gm(line, 7, 20, 1)
    assert reply.title == "Tor: no hex"
    assert "Ghoul: blind" in reply.public
    assert not [word for word in ("1d8", "-3") if word in reply.public]


async def test_a_players_effect_follows_player_buffs(game, gm, ann):
    asked = await ann("/effect invisible duration:1d4 turns")
    assert not (await game.sheet("Tor")).effects
    await gm.click(asked, "Approve", 3)
    assert [one.ends_at for one in (await game.sheet("Tor")).effects] == [1800]
    await gm("/setup player_buffs:deny")
    assert (await ann("/effect torch")).refusal


async def test_where_buffs_are_allowed_hindering_still_waits_for_a_gm(game, gm, ann):
    await gm("/setup player_buffs:allow")
    await gm("/effect curse character:Tor change:-2 to hit")
    await gm("/fight start foes:Ghoul", 6, 1)
    assert "Undo" in (await ann("/effect torch duration:6 turns")).buttons
    for line in ("asleep character:Osk", "curse duration:1 round", "hasted character:Ghoul"):
        asked = await ann(f"/effect {line}")
        assert asked.buttons == ["Approve", "Deny"]
    assert "Ghoul: hasted" in (await gm.click(asked, "Approve")).public
    assert (await game.sheet("Ghoul")).attack_rate == 2
