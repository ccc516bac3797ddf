"""What a release could store, though its recorded campaign does not hold it."""

import json
import shutil
import sqlite3
from contextlib import asynccontextmanager, closing

import pytest

from tests.released.cast import take_seats
from tests.released.interface import folder


@pytest.fixture
def opened_after(playing, first_run, database_path):
    """The campaign, with a statement run on it before it is upgraded."""

    @asynccontextmanager
    async def opened(sql, value):
        shutil.copy(folder("1.1") / "campaign.sqlite3", database_path)
        with closing(sqlite3.connect(database_path)) as database, database:
            database.execute(sql, [json.dumps(value)])
        async with playing(database_path, first_run[1]) as game:
            take_seats(game)
            await game.env.settle()
            yield game

    return opened


async def test_a_fight_keeps_the_effects_that_ended_as_its_round_began(opened_after):
    sql = "UPDATE tables SET settings = json_set(settings, '$.fight.lapses', json(?)) WHERE "
    lapses = [{"character": "Wren", "effect": "rage"}]
    async with opened_after(sql + "table_id = 0", lapses) as game:
        assert "Ended: rage on Wren" in (await game.gm("/fight show")).public


@pytest.mark.parametrize(("stored", "score"), [([18, 100], "18/00"), ([18, 5], "18/05")])
async def test_an_item_keeps_its_percentile(opened_after, stored, score):
    sql = "UPDATE characters SET sheet = json_set(sheet, '$.effects', json(?)) WHERE "
    girdle = [{"id": 900, "name": "girdle", "kind": "item", "at_least": stored}]
    async with opened_after(sql + "json_extract(sheet, '$.name') = 'Wren'", girdle) as game:
        assert str((await game.sheet("Wren")).strength) == score
