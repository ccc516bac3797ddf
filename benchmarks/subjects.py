"""Real bot processes to measure, each with many copies of one server. Linux only (reads /proc)."""

import asyncio
import itertools
import re
import sqlite3
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable, Sequence
from contextlib import asynccontextmanager, closing
from dataclasses import dataclass, replace
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from tests.loopback import BotProcess, Discord, Member, Message, Reply, Server, until

FLOOR = """
import os, discord
client = discord.AutoShardedClient(intents=discord.Intents(guilds=True))
tree = discord.app_commands.CommandTree(client)
@tree.command(description="Reply at once")
async def strcheck(interaction: discord.Interaction, difficulty: str):
    embed = discord.Embed(title="Success", description="2d10 (4, 5) = **9**")
    await interaction.response.send_message(embed=embed)
client.setup_hook = tree.sync
client.run(os.environ["DISCORD_TOKEN"])
"""
_COPIED = """
    at, user_id, user_name, by_gm, command, reason, gm_only, undoable, standing, subjects, edits
"""
# Each server gets the first one's last change many times, interleaved as years of play leave them.
_REPEAT_HISTORY = f"""
    WITH RECURSIVE copies (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM copies WHERE n < ?)
    INSERT INTO changes (id, server_id, table_id, position, {_COPIED})
    SELECT row_number() OVER (ORDER BY n, tables.server_id), tables.server_id, 0, position + n,
        {_COPIED}
    FROM copies, tables, (SELECT * FROM changes ORDER BY id DESC LIMIT 1)
"""
AT_ONCE = 32

Work = Callable[[], Reply]
Rows = dict[str, dict[str, float]]


@dataclass
class Group:
    """The people of one server, and the card of their fight. The GM is the first player."""

    players: list[Member]
    card: Message | None = None

    @property
    def gm(self) -> Member:
        return self.players[0]

    def copied_to(self, server: Server) -> "Group":
        return Group([replace(player, server=server) for player in self.players], self.card)


@dataclass
class Subject:
    bot: BotProcess
    groups: list[Group]

    @property
    def cpu_seconds(self) -> float:
        threads = Path(f"/proc/{self.bot.pid}/task").glob("*/schedstat")
        return sum(int(thread.read_text().split()[0]) for thread in threads) / 1e9

    @property
    def megabytes(self) -> float:
        status = Path(f"/proc/{self.bot.pid}/status").read_text()
        return int(re.findall(r"VmRSS:\s+(\d+)", status)[0]) / 1024

    async def flat_out(self, jobs: Iterable[Work]) -> tuple[float, float]:
        """The CPU seconds and the clock seconds that the jobs take."""

        async def keep_sending() -> None:
            for job in queue:
                await confirmed(job())

        cpu, clock, queue = self.cpu_seconds, time.perf_counter(), iter(jobs)
        await asyncio.gather(*[keep_sending() for _ in range(min(AT_ONCE, len(self.groups)))])
        clock = time.perf_counter() - clock
        await self.rested()
        return self.cpu_seconds - cpu, clock

    async def rested(self) -> None:
        """Some work follows a reply, such as the next turn's card."""
        before = -1.0
        while (now := self.cpu_seconds) - before > 0.002:
            before = now
            await asyncio.sleep(0.03)


async def confirmed(sent: Reply) -> Reply:
    reply = await sent
    if reply.text.startswith(("Not done", "Something went wrong")):
        raise RuntimeError(f"{reply.interaction['data']} was refused: {reply.text}")
    return reply


@asynccontextmanager
async def _unstarted() -> AsyncIterator[BotProcess]:
    with TemporaryDirectory() as folder:
        async with Discord() as discord, BotProcess(discord, Path(folder, "load.sqlite3")) as bot:
            yield bot
            if discord.violations or "Traceback" in bot.log:
                raise RuntimeError(f"{discord.violations}\n{bot.log}")


@asynccontextmanager
async def the_floor(servers: int) -> AsyncIterator[Subject]:
    """A discord.py bot that does nothing but reply. None can spend less on a command."""
    async with _unstarted() as bot:
        groups = [Group([bot.discord.server().member("gm")]) for _ in range(servers)]
        bot.program = FLOOR
        await bot.start()
        yield Subject(bot, groups)


@asynccontextmanager
async def bendbars(
    play: Callable[[Server], Awaitable[Group]], servers: int, history: int, prelude: str = ""
) -> AsyncIterator[Subject]:
    """Freshly started, on copies of a server where `play` has been. `prelude` runs in it first."""
    async with _unstarted() as bot:
        first = bot.discord.server()
        await bot.start()
        group = await play(first)
        await bot.stop()
        others = [Server(bot.discord) for _ in range(servers - 1)]
        bot.discord.servers += others
        _copy(bot.database, others, history)
        bot.program, bot.log = prelude + bot.program, ""
        await bot.start()
        await until(lambda: "Serving" in bot.log)
        yield Subject(bot, [group, *map(group.copied_to, others)])


def _copy(database: Path, others: Sequence[Server], history: int) -> None:
    with closing(sqlite3.connect(database)) as connection, connection:
        for name in ("tables", "characters", "table_items"):
            rows = connection.execute(f"SELECT * FROM {name}").fetchall()
            for other, row in itertools.product(others, rows):
                marks = ", ".join("?" * len(row))
                connection.execute(f"INSERT INTO {name} VALUES ({marks})", (other.id, *row[1:]))
        connection.execute(_REPEAT_HISTORY, (history,))


def print_medians(runs: Sequence[Rows]) -> None:
    heading, width = None, max(map(len, runs[0]))
    for name, row in runs[0].items():
        if heading != list(row):
            heading = list(row)
            print(f"\n{'':{width}}", *[f"{column:>12}" for column in heading])
        figures = (median(run[name][column] for run in runs) for column in heading)
        print(f"{name:{width}}", *[f"{figure:12.2f}" for figure in figures])
