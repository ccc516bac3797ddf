"""The CPU of clicks on a turn's card, and of a wound at a large table against one at a small."""

import argparse
import asyncio
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import islice

from benchmarks.load import HISTORY, SLICES, in_turn
from benchmarks.parties import in_a_dungeon, in_a_fight
from benchmarks.subjects import Group, Rows, Subject, Work, bendbars, print_medians, the_floor
from tests.loopback import Reply

SERVERS = 200
CROWDED_SERVERS = 40


async def side_by_side(*plans: tuple[Subject, Sequence[Work]]) -> list[float]:
    """Each one's CPU a job, in milliseconds, once all its tables are in memory."""
    seconds = [0.0] * len(plans)
    for subject, _ in plans:
        await subject.flat_out(islice(in_turn(subject, "/strcheck"), len(subject.groups)))
    for turn in range(SLICES):
        for n, (subject, jobs) in enumerate(plans):
            share = jobs[len(jobs) * turn // SLICES : len(jobs) * (turn + 1) // SLICES]
            seconds[n] += (await subject.flat_out(share))[0]
    return [1000 * spent / len(jobs) for spent, (_, jobs) in zip(seconds, plans, strict=True)]


async def against_the_floor(subject: Subject, jobs: Sequence[Work]) -> dict[str, float]:
    async with the_floor(SERVERS) as floor:
        replies = list(islice(in_turn(floor, "/strcheck"), 2000))
        cpu, floor_cpu = await side_by_side((subject, jobs), (floor, replies))
    return {"CPU ms": cpu, "floor ms": floor_cpu, "x floor": cpu / floor_cpu}


async def attack() -> dict[str, float]:
    """Each of four players strikes, and the last click also posts the next card."""
    async with bendbars(in_a_fight, SERVERS, HISTORY) as subject:
        clicks = [
            partial(group.players[n].pick, replace(group.card), "Goblin 1")
            for n in range(4)
            for group in subject.groups
        ]
        return await against_the_floor(subject, clicks)


async def monsters_attack() -> dict[str, float]:
    horde = partial(in_a_fight, players=8, foes=60, surprised="party")
    async with bendbars(horde, SERVERS, HISTORY) as subject:
        clicks = [partial(g.gm.click, replace(g.card), "Monsters attack") for g in subject.groups]
        return await against_the_floor(subject, clicks)


async def next_turn() -> dict[str, float]:
    """Three hours, in which a torch burns out and the GM is told of six wandering checks."""

    def turns(group: Group) -> Iterator[Reply]:
        cards = [replace(group.card)]
        while True:
            card = next(one for one in cards if "Next turn" in one.buttons)
            yield (reply := group.gm.click(card, "Next turn"))
            cards = reply.messages

    async with bendbars(in_a_dungeon, SERVERS, HISTORY) as subject:
        clicks = [partial(next, turns(group)) for group in subject.groups]
        return await against_the_floor(subject, clicks * 18)


async def wounds() -> dict[str, float]:
    def jobs(subject: Subject) -> list[Work]:
        changes = ["-1", "+1"] * 15
        return [partial(g.gm.slash, "hp", change=c) for c in changes for g in subject.groups]

    async with (
        bendbars(partial(in_a_fight, bystanders=40), CROWDED_SERVERS, HISTORY) as small,
        bendbars(partial(in_a_fight, bystanders=490), CROWDED_SERVERS, HISTORY) as large,
    ):
        of_50, of_500 = await side_by_side((small, jobs(small)), (large, jobs(large)))
    return {"at 500, ms": of_500, "at 50, ms": of_50, "ratio": of_500 / of_50}


async def one_run() -> Rows:
    return {
        "Attack…": await attack(),
        "Monsters attack": await monsters_attack(),
        "Next turn": await next_turn(),
        "/hp": await wounds(),
    }


async def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=3)
    print_medians([await one_run() for _ in range(parser.parse_args().runs)])


if __name__ == "__main__":
    asyncio.run(main())
