"""Count each command's trips to aiosqlite's threads, in the real process."""

import asyncio
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.loopback import BotProcess, Discord, Reply, until
from tests.loopback.process import RUN_BENDBARS

# aiosqlite logs this word once for each trip.
TRIP = "executing"
LOG_TRIPS = "import logging; logging.getLogger('aiosqlite').setLevel(logging.DEBUG)"


async def print_trips() -> None:
    with TemporaryDirectory() as folder:
        database = Path(folder, "trips.sqlite3")
        async with (
            Discord() as discord,
            BotProcess(discord, database, LOG_TRIPS + RUN_BENDBARS) as bot,
        ):
            server = discord.server()
            gm, ann = server.member("gm", manage=True), server.member("ann")
            await bot.start()
            await until(lambda: "Serving" in bot.log)
            print("\nTrips to the database's threads")

            async def count(name: str, reply: Reply) -> Reply:
                before = bot.log.count(TRIP)
                await reply
                await asyncio.sleep(0.2)  # some work follows the reply
                if "Not done" in reply.text:
                    raise RuntimeError(f"{name} was refused: {reply.text}")
                print(f"{bot.log.count(TRIP) - before:4}  {name}")
                return reply

            await count("a server's first command since the start", gm.slash("setup"))
            for member, command, options in [
                (ann, "character create", {"name": "Tor", "strength": "18/64", "max_hp": 20}),
                (ann, "strcheck", {"difficulty": "12"}),
                (ann, "attack", {"ac": 5, "damage": "1d8"}),
                (ann, "sheet", {}),
                (ann, "party", {}),
                (ann, "roll", {"dice": "4d6k3"}),
                (ann, "saved add", {"name": "fireball", "dice": "8d6"}),
                (ann, "roll", {"dice": "fireball"}),
                (ann, "roll", {"dice": "1d20", "secret": "gm"}),
                (ann, "hp", {"change": "-1"}),
                (gm, "adjust", {"strength": "+1"}),
                (gm, "buff strength", {"points": "2", "duration": "1 round"}),
                (gm, "advance", {"time": "1 round"}),
                (gm, "undo", {}),
                (ann, "history", {}),
                (gm, "groupcheck", {"difficulty": "12"}),
            ]:
                typed = " ".join([f"/{command}", *[f"{k}:{v}" for k, v in options.items()]])
                last = await count(typed, member.slash(command, **options))
            await count("its Roll button", ann.click(last, "Roll"))


if __name__ == "__main__":
    asyncio.run(print_trips())
