"""Whatever an evening has stored, /forget finds its players in it."""

import re

import pytest

from tests.walks.delve import Delve
from tests.walks.evening import Evening
from tests.walks.moves import EVERYTHING, WHOLE_CHARACTERS


@pytest.mark.parametrize(
    ("theme", "seed", "steps"),
    [
        (EVERYTHING, 5, 50),
        (EVERYTHING, 6, 300),
        (WHOLE_CHARACTERS, 7, 300),
    ],
)
async def test_each_player_is_forgotten_in_turn_and_the_rest_play_on(game, theme, seed, steps):
    evening = Evening(game, seed, "osric", theme=theme)
    await evening.open()
    for _ in range(steps):
        await evening.next_step(await game.table()).play()
    await forget_each_and_play_on(game, evening, steps // 4)


@pytest.mark.parametrize(("seed", "steps"), [(1, 12), (2, 200)])
async def test_nor_does_the_dungeons_card_keep_anyone(game, seed, steps):
    evening = Delve(game, seed, "osric")
    await evening.open()
    table, played = await game.table(), 0
    while played < steps or table.fight or not (table.crawl and table.blind_checks):
        await evening.next_step(table).play()
        table, played = await game.table(), played + 1
    assert table.live_card.gm_user == game.gm.id
    await forget_each_and_play_on(game, evening, steps // 4)


async def forget_each_and_play_on(game, evening, steps):
    for player in (game.bob, game.gm, game.ann):
        # "GM" is also a word of the game.
        name = "[Bb]y GM" if player is game.gm else player.name
        trace = re.compile(rf".{{0,60}}(?:{player.id}|\b{name}\b).{{0,60}}")
        assert trace.search("\n".join(game.stored()))
        await player.click(await player("/forget"), "Forget me")
        assert trace.findall("\n".join(game.stored())) == []
    for _ in range(steps):
        await evening.next_step(await game.table()).play()
