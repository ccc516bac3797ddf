"""What a release could store, though its recorded campaign does not hold it."""

import shutil
import sqlite3
from contextlib import closing

from tests.released.cast import take_seats
from tests.released.interface import folder


async def test_a_fight_keeps_the_effects_that_ended_as_its_round_began(
    playing, first_run, database_path
):
    shutil.copy(folder("1.1") / "campaign.sqlite3", database_path)
    with closing(sqlite3.connect(database_path)) as database, database:
        database.execute(
            "UPDATE tables SET settings = json_set(settings, '$.fight.lapses', json(?)) "
            "WHERE table_id = 0",
            ['[{"character": "Wren", "effect": "rage"}]'],
        )
    async with playing(database_path, first_run[1]) as game:
        take_seats(game)
        await game.env.settle()
        assert "Wren's rage" in (await game.gm("/fight show")).public
