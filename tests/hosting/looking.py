"""What the hosting tests read from the bot's replies and files."""

import re
import sqlite3
from contextlib import closing

from data.database import Batch
from data.tables import load_table, save_table


async def hp_of(player):
    return int(re.search(r"HP (-?\d+)/", (await player.slash("sheet")).text)[1])


def sql(path, statement, *values):
    with closing(sqlite3.connect(path, timeout=60)) as connection, connection:
        return connection.execute(statement, values).fetchall()


async def store(database, place, table):
    save_table(batch := Batch(), place, await load_table(database, place), table)
    await database.commit(batch)


def wounds_recorded(path):
    """The ids of the interactions whose /hp is in the history."""
    return {id_ for (id_,) in sql(path, "SELECT id FROM changes WHERE command = '/hp'")}


def ids_of(replies):
    return {int(reply.interaction["id"]) for reply in replies}


def assert_nothing_was_changed(reply):
    assert reply.ephemeral
    assert "nothing was changed" in reply.text
