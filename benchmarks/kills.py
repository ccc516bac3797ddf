"""Kill a busy bot again and again, and check that nothing confirmed is lost or doubled.

Five tables play at once. Half of the kills come at a random moment. The others come as one table's
answer reaches Discord, which loses it or shows it, and so at a random moment for the other four.
The seed decides the play and the waits, but not the bot's dice or how the two processes interleave.
"""

import argparse
import asyncio
import re
import time
from collections import Counter, defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from random import Random
from signal import Signals
from tempfile import TemporaryDirectory

from aiohttp import web

from benchmarks.ledgers import PLAYS, Play, Step
from benchmarks.subjects import confirmed
from tests.hosting.looking import ids_of, sql
from tests.loopback import BotProcess, Discord, Reply, until

# What became of the steps. One that a kill left unanswered was stored, or absent.
CONFIRMED, STORED, ABSENT = "confirmed", "cut, stored", "cut, absent"
REDELIVERED, CARD_MENDED = "redelivered", "card mended"
COLUMNS = (CONFIRMED, STORED, ABSENT, REDELIVERED, CARD_MENDED)
MOMENTS = ("answer lost", "random", "answer shown", "random")
LONGEST_WAIT = 0.3

Tally = dict[str, Counter[str]]


class Broken(Exception):
    """The bot has not kept its promise."""


@dataclass
class Table:
    """Drives one play, a step at a time. `unbooked` is the reply to `step`, until it is booked.

    `recorded` holds the ids of the changes since the last audit.
    """

    play: Play
    tally: Tally = field(default_factory=lambda: defaultdict(Counter))
    step: Step | None = None
    unbooked: Reply | None = None
    recorded: set[int] = field(default_factory=set)

    @property
    def name(self) -> str:
        return type(self.play).__name__

    async def take_a_step(self) -> None:
        await self._until(self.play.next_step, f"no card goes on from {self.play.ledger}")
        self.step = self.play.next_step()
        self.unbooked = self.step.send()
        await self._book()

    async def keep_playing(self) -> None:
        while True:
            await self.take_a_step()

    async def recover(self) -> None:
        """Check the table after a restart, and do what Discord and the players would do next."""
        if self.unbooked and self.unbooked.done.is_set():
            await self._book()
        if cut := self.unbooked:
            await self._settle(cut)
        else:
            self.audit()
            await self._mend_card()

    def audit(self) -> None:
        if (stored := self.play.stored()) != self.play.ledger:
            raise Broken(
                f"{self.name}, after {self.step.kind}: the ledger has {self.play.ledger}, "
                f"but the database has {stored}"
            )
        if lost := [id_ for id_ in self.recorded if not self._in_history(id_)]:
            raise Broken(f"{self.name}: the history lacks {lost}")
        self.recorded.clear()

    async def _book(self) -> None:
        reply = await confirmed(self.unbooked)
        self.play.ledger = self.step.as_confirmed(self.play.ledger, reply)
        self.recorded |= ids_of([reply])
        self.tally[self.step.kind][CONFIRMED] += 1
        self.unbooked = None

    async def _settle(self, cut: Reply) -> None:
        """The history says whether an unanswered step happened, and every figure must agree."""
        play, counts, self.unbooked = self.play, self.tally[self.step.kind], None
        happened = self._in_history(int(cut.interaction["id"]))
        if happened:
            if (stored := play.stored()) not in self.step.outcomes(play.ledger):
                raise Broken(f"{self.name}: {self.step.kind} took {play.ledger} to {stored}")
            play.ledger = stored
        self.audit()
        counts[STORED if happened else ABSENT] += 1
        by_discord = play.random.random() < 0.5
        counts[REDELIVERED] += by_discord
        redeliver = partial(play.server.discord.deliver, Reply(cut.interaction, cut.clicked))
        if not happened:
            self.unbooked = redeliver() if by_discord else self.step.send()
            await self._book()
            return
        if by_discord:
            await self._expect_no_change(redeliver())
        await self._mend_card()

    async def _mend_card(self) -> None:
        """Whoever sees no result presses again, which must only bring the card up to date."""
        if not self.play.next_step():
            self.tally[self.step.kind][CARD_MENDED] += 1
            await self._expect_no_change(self.step.send())

    async def _expect_no_change(self, repeat: Reply) -> None:
        await repeat
        self.audit()
        # A click's refusal comes last, after the card has been redrawn.
        await self._until(
            lambda: re.search("Not done|Already done|already says that", repeat.text),
            f"{self.step.kind} was not refused the second time, but answered {repeat.text!r}",
        )
        self.audit()

    async def _until(self, condition: Callable[[], object], otherwise: str) -> None:
        try:
            await until(condition)
        except TimeoutError:
            raise Broken(f"{self.name}: {otherwise}") from None

    def _in_history(self, id_: int) -> bool:
        return bool(sql(self.play.database, "SELECT 1 FROM changes WHERE id = ?", id_))


async def _kill(bot: BotProcess, moment: str, aim: Table, wait: float) -> None:
    async def as_it_answers(reply: Reply, _: web.Request) -> web.Response | None:
        if reply is not aim.unbooked:
            return None
        bot.signal(Signals.SIGKILL)
        return web.Response(status=500) if moment == "answer lost" else None

    await asyncio.sleep(wait)
    if moment == "random":
        bot.signal(Signals.SIGKILL)
    else:
        bot.discord.interfere = as_it_answers
    if (code := await bot.exit_code()) != -Signals.SIGKILL:
        raise Broken(f"the bot ended by itself, with {code}:\n{bot.log}")


async def play_through_kills(
    bot: BotProcess, kills: int, seed: int
) -> tuple[dict[str, Tally], int]:
    """Each play's tally, and how many kills left a step unanswered. The bot is not yet started."""
    random, discord = Random(seed), bot.discord
    tables = [
        Table(play(discord.server(), bot.database, Random(random.random()))) for play in PLAYS
    ]
    await bot.start()
    await asyncio.gather(*(table.play.begin() for table in tables))
    await asyncio.gather(*(table.take_a_step() for table in tables))
    mid_work = 0
    for number in range(kills):
        lap, aim = divmod(number, len(tables))
        async with asyncio.TaskGroup() as group:
            playing = [group.create_task(table.keep_playing()) for table in tables]
            wait = random.uniform(0, LONGEST_WAIT)
            await _kill(bot, MOMENTS[lap % len(MOMENTS)], tables[aim], wait)
            for task in playing:
                task.cancel()
        # Nothing reads the file until the bot has, so that it is the bot which recovers it.
        await bot.start()
        discord.interfere = None
        if (verdict := sql(bot.database, "PRAGMA integrity_check")) != [("ok",)]:
            raise Broken(f"the file is damaged: {verdict}")
        mid_work += any(one.unbooked and not one.unbooked.done.is_set() for one in tables)
        await asyncio.gather(*(table.recover() for table in tables))
        await asyncio.gather(*(table.take_a_step() for table in tables))
    for table in tables:
        table.audit()
    if await bot.stop() or discord.violations or "Traceback" in bot.log:
        raise Broken(f"{discord.violations}\n{bot.log}")
    return {table.name: table.tally for table in tables}, mid_work


def never_cut(tallies: dict[str, Tally]) -> list[str]:
    """The plays in which no kill fell between a commit and its answer."""
    return [name for name, tally in tallies.items() if not sum(tally.values(), Counter())[STORED]]


async def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=200)
    parser.add_argument("--seed", type=int, default=1)
    options, began = parser.parse_args(), time.perf_counter()
    with TemporaryDirectory() as folder:
        async with Discord() as discord, BotProcess(discord, Path(folder, "kills.sqlite3")) as bot:
            tallies, mid_work = await play_through_kills(bot, options.kills, options.seed)
    rows = {f"{play}: {kind}": tally[kind] for play, tally in tallies.items() for kind in tally}
    rows["All"] = sum(rows.values(), Counter())
    print(f"{'':28}", *[f"{column:>12}" for column in COLUMNS])
    for name, counts in rows.items():
        print(f"{name:28}", *[f"{counts[column]:12}" for column in COLUMNS])
    print(
        f"\n{options.kills} kills, {mid_work} of them mid-work, in "
        f"{time.perf_counter() - began:.0f} s. Nothing was lost, doubled or half done."
    )
    if missed := never_cut(tallies):
        raise SystemExit(f"But no kill fell between a commit and its answer in {missed}.")


if __name__ == "__main__":
    asyncio.run(main())
