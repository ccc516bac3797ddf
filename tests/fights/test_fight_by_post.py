"""A fight over days, in which nobody has to ask whose turn it is."""

from tests.fights.scene import FOES, HIT, MISS, MONSTERS_FIRST, PARTY_FIRST, THREE_MISSES

# Longer than a token lasts, and than Nudge rests.
PAUSE = 1000


async def test_a_fight_with_a_restart_between_moves_and_one_player_away(scene, game, gm, ann, bob):
    async def later():
        await game.env.advance_time(PAUSE)
        await game.restart()
        return scene.card

    await gm("/setup pings:True")
    await scene.start(*PARTY_FIRST, pinging=[ann, bob])
    await ann.pick(await later(), "Goblin 1", HIT, 6)
    await ann.click(await later(), "Nudge", pinging=[bob])
    await later()
    await bob("/character lend Tor to:@Ann")
    await gm.click(await later(), "Nudge", pinging=[ann])
    await ann.pick(await later(), "Ogre", HIT, 4, pinging=[gm])
    await gm.click(await later(), "Monsters attack", 2, HIT, 3, 2, MISS)
    await gm.click(await later(), "Next", *MONSTERS_FIRST)
    await gm.click(await later(), "Monsters attack", 1, MISS, 1, MISS, pinging=[ann])
    await ann.click(await later(), "Done")
    await later()
    await ann("/attack character:Tor target:Ogre", HIT, 1, pinging=[gm])
    await ann("/hp -1")
    assert await scene.hp("Wren", "Tor", *FOES) == [8, 27, -2, 4, 14]
    assert (await scene.awaited(), scene.card.title) == ([], "Round 2: the party's turn")


async def test_nudge_rests_for_ten_minutes_a_turn(scene, game, gm, ann, bob):
    card = await scene.start(*PARTY_FIRST)
    nudged = await gm.click(card, "Nudge", pinging=[ann, bob])
    assert str(card.message.id) in nudged.message.embeds[0].description
    await game.env.advance_time(590)
    assert "1 minute" in (await ann.click(await ann("/fight show"), "Nudge")).refusal
    await game.env.advance_time(11)
    await ann.click(scene.card, "Done")
    await ann.click(scene.card, "Nudge", pinging=[bob])
    await gm.click(scene.card, "Next")
    await gm.click(scene.card, "Next", *MONSTERS_FIRST)
    await gm.click(scene.card, "Monsters attack", *THREE_MISSES)
    await gm.click(scene.card, "Nudge", pinging=[ann, bob])


async def test_showing_the_card_or_naming_someone_pings_nobody(scene, gm, ann, bob):
    await gm("/setup pings:True")
    await gm(f"/monster add stats:AC 6; HD 1; hp 3 name:<@{ann.id}> @everyone")
    await gm(f"/fight start foes:<@{ann.id}> @everyone", *MONSTERS_FIRST)
    assert f"<@{ann.id}>" not in (await bob("/fight show")).message.content
    await bob.click(scene.card, "Nudge", pinging=[gm])
