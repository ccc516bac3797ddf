"""A server's data goes 30 days after the bot is removed, and at no other time."""

import sqlite3
from contextlib import closing

import pytest

from bot.features import departures
from data.database import Database
from data.tables import Place, load_table
from rules.table.table import Table
from tests.hosting.looking import ids_of, sql, store
from tests.loopback import until
from tests.loopback.payloads import channel

DAY = 24 * 60 * 60


def leaving(path):
    return {str(server_id) for (server_id,) in sql(path, "SELECT server_id FROM departures")}


def everything_in(path):
    with closing(sqlite3.connect(path)) as connection:
        return "\n".join(connection.iterdump())


async def reviewed(bot, times):
    await until(lambda: bot.log.count("Serving") == times)


async def played_on(server):
    """Stores something of every kind for a server. Returns its GM."""
    gm = server.member("Gail", manage=True)
    await gm.slash("setup", table="friday")
    await gm.slash("character create", name="Tor", strength="10")
    await gm.slash("groupcheck", difficulty="12")
    return gm


async def test_a_large_file_is_rid_of_a_forgotten_user_by_the_next_review(
    discord, bot, path, server
):
    await bot.start()
    await reviewed(bot, 1)
    zeb = server.member("Zebediah")
    await zeb.slash("character create", name="Tor", strength="10")
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        # Stands in for the copies that SQLite leaves behind when it moves rows.
        connection.executescript(f"""
            PRAGMA secure_delete = OFF;
            INSERT INTO meta VALUES ('years of play', zeroblob(21000000));
            INSERT INTO meta VALUES ('scrap', '{zeb.id * 90_000}');
            DELETE FROM meta WHERE key = 'scrap';
        """)
    forgotten = await zeb.click(await zeb.slash("forget"), "Forget me")
    await until(lambda: "You are forgotten" in forgotten.text)

    def is_in_the_files():
        return any(zeb.id.encode() in f.read_bytes() for f in path.parent.glob(f"{path.name}*"))

    assert is_in_the_files()
    # A new connection brings the hourly review forward.
    discord.gateway.can_resume = False
    discord.gateway.drop()
    await reviewed(bot, 2)
    assert not is_in_the_files()


async def test_only_a_removal_starts_the_clock_and_a_return_stops_it(discord, bot, path):
    servers = removed, returning, in_outage, removed_unseen = [discord.server() for _ in range(4)]
    await bot.start()
    gms = {server: await played_on(server) for server in servers}
    await reviewed(bot, 1)

    discord.gateway.dispatch("GUILD_DELETE", {"id": in_outage.id, "unavailable": True})
    discord.gateway.dispatch("GUILD_DELETE", {"id": returning.id})
    discord.gateway.dispatch("GUILD_DELETE", {"id": removed.id})
    await until(lambda: removed.id in leaving(path))
    assert leaving(path) == {removed.id, returning.id}
    discord.gateway.dispatch("GUILD_CREATE", returning.payload())
    await until(lambda: leaving(path) == {removed.id})

    # A month on, the bot loses its session. The next one lacks two servers, and one is still down.
    sql(path, "UPDATE departures SET left_at = left_at - ?", 30 * DAY)
    discord.servers, in_outage.available = [returning, in_outage], False
    discord.gateway.can_resume = False
    discord.gateway.drop()
    await reviewed(bot, 2)
    assert leaving(path) == {removed_unseen.id}
    assert removed.id not in everything_in(path)

    for server in (removed, in_outage, removed_unseen):
        discord.gateway.dispatch("GUILD_CREATE", server.payload())
    for server, gm in gms.items():
        assert ("Tor\nStrength 10" in (await gm.slash("sheet")).text) == (server is not removed)


async def test_removals_and_returns_while_the_bot_was_off_are_noticed(discord, bot, path):
    removed, returned = discord.server(), discord.server()
    await bot.start()
    await played_on(removed)
    gm = await played_on(returned)
    discord.gateway.dispatch("GUILD_DELETE", {"id": returned.id})
    await until(lambda: returned.id in leaving(path))
    await reviewed(bot, 1)
    await bot.stop()

    sql(path, "UPDATE departures SET left_at = left_at - ?", 90 * DAY)
    discord.servers = [returned]
    await bot.start()
    await reviewed(bot, 2)
    assert leaving(path) == {removed.id}
    assert "Tor\nStrength 10" in (await gm.slash("sheet")).text


async def test_a_deleted_channel_is_forgotten_and_its_table_kept(discord, bot, path, server):
    await bot.start()
    gm = await played_on(server)
    assert sql(path, "SELECT channel_id FROM channels") == [(int(server.channel_id),)]
    discord.gateway.dispatch(
        "CHANNEL_DELETE", {**channel(server.channel_id), "guild_id": server.id}
    )
    await until(lambda: not sql(path, "SELECT * FROM channels"))

    server.channel_id = "2"
    await gm.slash("setup", table="friday")
    assert "Tor\nStrength 10" in (await gm.slash("sheet")).text


@pytest.mark.parametrize(("later", "kept"), [(30 * DAY - 1, True), (30 * DAY, False)])
async def test_data_is_kept_for_thirty_days_from_the_first_review_that_misses_it(path, later, kept):
    async with Database.open(path) as database:
        await store(database, Place(7, 0), Table(clock=5))
        for now in (1000, 1000 + DAY, 1000 + later):
            await departures.review(database, present=set(), now=now)
        assert (await load_table(database, Place(7, 0))).table.clock == (5 if kept else 0)
    assert sql(path, "SELECT count(*) FROM tables") == [(int(kept),)]


async def test_a_roll_made_in_a_dm_is_kept_for_thirty_days(discord, bot, path, ann):
    rolls = []
    for discord.skew, roller in [
        (31 * DAY, ann),
        (31 * DAY, ann.in_a_dm()),
        (29 * DAY, ann.in_a_dm()),
    ]:
        rolls.append(await roller.slash("roll", dice="1d6", secret="me"))
    await reviewed(bot, 1)
    await bot.stop()
    await bot.start()
    await reviewed(bot, 2)
    on_the_server, _, recent = rolls
    assert {id_ for (id_,) in sql(path, "SELECT id FROM posts")} == ids_of([on_the_server, recent])


async def test_a_server_with_only_the_commands_stores_nothing_that_would_be_deleted(discord, bot):
    await bot.start()
    gm = discord.server().member("Gail", manage=True)
    assert "invite link" in (await gm.slash("character create", name="Tor", strength="10")).text
    assert "1d6 (" in (await gm.slash("roll", dice="1d6")).text
