"""A week of play by post. The bot restarts after every move, and each says who is next."""

import pytest

HALF_A_DAY = 12 * 3600


@pytest.fixture
def later(game):
    async def after_a_restart(move):
        reply = await move
        await game.env.advance_time(HALF_A_DAY)
        await game.restart()
        return reply

    return after_a_restart


async def test_a_group_check_and_a_fight_with_one_player_away(game, gm, ann, bob, later):
    cy = game.join("Cy")
    await gm("/setup ruleset:osric pings:True")
    for player, name in ((ann, "Hild"), (bob, "Osk"), (cy, "Wren")):
        await player(f"/character create {name} strength:12 max_hp:9 ac:5 weapon:1d8")
    await later(cy("/character lend Wren to:@Ann"))

    check = await later(gm("/groupcheck doors", pinging=[ann, bob]))
    await later(ann.click(check, "Roll", 1, 6))
    await later(gm.click(check, "Nudge", pinging=[bob]))
    await later(bob.click(check, "Roll", 2, pinging=[gm]))
    assert "2 succeeded · 1 failed" in game.posted()[-1].title

    await later(gm("/monster add Orc: AC 6; HD 1; hp 8; D 1-6"))
    await later(gm("/fight start Orc", 6, 1, pinging=[ann, bob]))
    party_turn = game.posted()[-1]
    await later(ann.pick(party_turn, "Orc", 19, 3))
    await later(ann.pick(party_turn, "Orc", 2))
    await later(ann.click(party_turn, "Nudge", pinging=[bob]))
    await later(bob.click(party_turn, "Done", pinging=[gm]))
    monsters_turn = game.posted()[-1]
    await later(gm.click(monsters_turn, "Monsters attack", 2, 20, 4))
    await later(gm.click(monsters_turn, "Next", 6, 1, pinging=[ann, bob]))

    assert game.posted()[-1].title.startswith("Round 2")
    everyone = (await game.table()).characters.values()
    assert {c.name: c.hp for c in everyone} == {"Hild": 9, "Osk": 5, "Wren": 9, "Orc": 5}
