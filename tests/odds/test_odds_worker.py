"""The real odds process: its answers, its limits and its end."""

import asyncio
import subprocess
import sys

import pytest

from bot.odds.worker import MOST_WAITING, MOST_WAITING_ON_A_SERVER, OddsWorker
from rules.errors import Refusal

TOO_HARD = "1000d10000kh500"


@pytest.fixture
def started(monkeypatch):
    """Every process that is started during the test."""
    processes = []

    class Recorded(subprocess.Popen):
        def __init__(self, *arguments, **options):
            super().__init__(*arguments, **options)
            processes.append(self)

    monkeypatch.setattr(subprocess, "Popen", Recorded)
    return processes


@pytest.fixture
async def make_worker():
    workers = []

    def make(**limits):
        workers.append(OddsWorker(**limits))
        return workers[-1]

    yield make
    for worker in workers:
        await worker.close()


async def test_a_worker_that_overruns_is_ended_and_replaced(make_worker, started):
    worker = make_worker(seconds=2, megabytes=4000)
    with pytest.raises(Refusal, match=r"more than 2 seconds.*fewer dice or fewer sides") as caught:
        await worker.ask(TOO_HARD)
    assert started[0].returncode is not None
    odds = await worker.ask(caught.value.example)
    assert odds.parts[0].notation == caught.value.example
    assert len(started) == 2


async def test_a_worker_that_takes_too_much_memory_is_ended(make_worker, started):
    worker = make_worker(seconds=60, megabytes=150)
    with pytest.raises(Refusal, match="too much memory"):
        await worker.ask("1d2000*1d2000*1d2000")
    assert started[0].returncode == 1, "it ended itself, and was not killed for taking too long"


async def test_one_process_serves_until_it_is_idle_and_the_next_question_starts_another(
    make_worker, started
):
    worker = make_worker(seconds=60, idle_seconds=0.5)
    first, refused, last = await asyncio.gather(
        worker.ask("2d10<=12; 4d6k3"),
        worker.ask("1d100!>1"),
        worker.ask("d20 adv"),
        return_exceptions=True,
    )
    assert [part.notation for part in first.parts] == ["2d10 ≤ 12", "4d6k3"]
    assert first.parts[0].lines[0] == "Success 64%"
    assert first.chart.startswith(b"\x89PNG")
    assert "Explode on fewer faces" in refused.cause
    assert "mean 13.825" in last.alt_text
    (process,) = started
    await asyncio.to_thread(process.wait, 30)
    assert await worker.ask("d20 adv") == last


async def test_nothing_waits_for_a_busy_worker_and_closing_answers_those_in_line(
    make_worker, started
):
    worker = make_worker(seconds=60)
    with pytest.raises(Refusal, match="cannot read"):
        await worker.ask("2q8")
    assert started == []
    line = []
    for servers in ([0] * MOST_WAITING_ON_A_SERVER, range(MOST_WAITING_ON_A_SERVER, MOST_WAITING)):
        line += [asyncio.create_task(worker.ask(TOO_HARD, server)) for server in servers]
        await asyncio.sleep(0.05)
        with pytest.raises(Refusal, match="Try again in a minute"):
            await worker.ask("1d6", server=0 if len(line) < MOST_WAITING else 99)
    assert not any(task.done() for task in line)
    await worker.close()
    for answer in await asyncio.gather(*line, return_exceptions=True):
        assert "shutting down" in answer.cause
    assert all(process.returncode is not None for process in started)


async def test_servers_take_turns(make_worker):
    worker, answered = make_worker(seconds=60), []

    async def ask(server, text):
        answered.append((await worker.ask(text, server)).parts[0].notation)

    await asyncio.gather(ask(1, "1d4"), ask(1, "1d6"), ask(1, "1d8"), ask(2, "2d6"))
    assert answered == ["1d4", "2d6", "1d6", "1d8"]


ASK_WITH_THE_COG_LOADED = """
import asyncio, sys
import cogs.dice
from bot.odds.worker import OddsWorker

async def main():
    worker = OddsWorker(seconds=60)
    odds = await worker.ask("2d10<=12")
    await worker.close()
    heavy = {"icepool", "matplotlib", "numpy", "psutil"}
    print(odds.parts[0].lines[0], sorted(heavy & set(sys.modules)))

asyncio.run(main())
"""


def test_the_main_process_never_imports_the_heavy_libraries():
    command = [sys.executable, "-c", ASK_WITH_THE_COG_LOADED]
    assert subprocess.check_output(command, text=True).strip() == "Success 64% []"
