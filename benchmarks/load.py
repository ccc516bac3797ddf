"""Everyday commands under load, beside a bot that only replies and at ten times the data."""

import argparse
import asyncio
import gc
import itertools
import time
from collections import Counter
from collections.abc import Callable, Iterator
from functools import partial

from benchmarks.parties import alone, full_character, in_a_fight
from benchmarks.subjects import Rows, Subject, Work, bendbars, confirmed, print_medians, the_floor
from tests.loopback import Member, Reply

HISTORY = 50
SLICES = 10
PACED_SECONDS = 3
GAMES = {"alone": alone, "full": full_character, "fight": in_a_fight}

_turns: Counter[str] = Counter()


def _turn(gm: Member) -> int:
    _turns[gm.server.id] += 1
    return _turns[gm.server.id]


COMMANDS: dict[str, Callable[[Member], Reply]] = {
    "/strcheck": lambda gm: gm.slash("strcheck", difficulty="12"),
    "/roll": lambda gm: gm.slash("roll", dice=f"4d6k3+{_turn(gm) % 50}"),
    "/adjust": lambda gm: gm.slash("adjust", strength=f"={3 + _turn(gm) % 13}"),
}


def in_turn(subject: Subject, command: str) -> Iterator[Work]:
    """Its servers send the command one after another, without end."""
    return (partial(COMMANDS[command], group.gm) for group in itertools.cycle(subject.groups))


async def p99_ms(jobs: Iterator[Work], rate: int) -> float:
    """Sends at a fixed rate, whether or not the answers keep up."""
    gc.freeze()  # or this process's own pauses would count against the bot
    started, replies = time.perf_counter(), []
    for n in range(rate * PACED_SECONDS):
        await asyncio.sleep(max(0, started + n / rate - time.perf_counter()))
        replies.append(next(jobs)())
    latencies = sorted([(await confirmed(reply)).latency for reply in replies])
    return latencies[int(len(latencies) * 0.99)] * 1000


async def one_run(game: str, servers: int, commands: int, rate: int) -> Rows:
    rows, each = {}, commands // SLICES
    async with (
        bendbars(GAMES[game], servers * 10, HISTORY * 10) as large,
        bendbars(GAMES[game], servers, HISTORY) as usual,
        the_floor(servers) as floor,
    ):
        for name in COMMANDS:
            plan = [
                (s, in_turn(s, "/strcheck" if s is floor else name)) for s in (floor, usual, large)
            ]
            for subject, jobs in plan:
                await subject.flat_out(itertools.islice(jobs, len(subject.groups)))
            # Taking short turns spreads the machine's moods evenly over the three.
            turns = [
                [await subject.flat_out(itertools.islice(jobs, each)) for subject, jobs in plan]
                for _ in range(SLICES)
            ]
            floor_cpu, cpu, large_cpu = (sum(turn[n][0] for turn in turns) for n in range(3))
            sent = each * SLICES
            rows[name] = {
                "CPU ms": cpu / sent * 1000,
                "floor ms": floor_cpu / sent * 1000,
                "x floor": cpu / floor_cpu,
                "large/usual": large_cpu / cpu,
                "a second": sent / sum(turn[1][1] for turn in turns),
                "p99 ms": await p99_ms(in_turn(usual, name), rate),
            }
        rows["memory"] = {
            "MB": usual.megabytes,
            "floor MB": floor.megabytes,
            "x floor": usual.megabytes / floor.megabytes,
            "large MB": large.megabytes,
        }
    return rows


async def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--game", choices=GAMES, default="alone", help="what each server has")
    parser.add_argument("--runs", type=int, default=3)
    parser.add_argument("--servers", type=int, default=200)
    parser.add_argument("--commands", type=int, default=2000)
    parser.add_argument("--rate", type=int, default=150)
    size = parser.parse_args()
    runs = [
        await one_run(size.game, size.servers, size.commands, size.rate) for _ in range(size.runs)
    ]
    print(
        f"Medians of {size.runs} runs. Usual is {size.servers} servers with {HISTORY} changes "
        f"each; large is ten times both. p99 is at {size.rate} commands a second."
    )
    print_medians(runs)


if __name__ == "__main__":
    asyncio.run(main())
