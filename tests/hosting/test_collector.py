import asyncio
import gc
import weakref

from bot.app import collector
from tests.loopback import until


class Cycle:
    def __init__(self):
        self.itself = self


async def test_a_full_collection_waits_until_no_command_is_running(monkeypatch):
    monkeypatch.setattr(collector, "_LOOK_SECONDS", 0.001)
    monkeypatch.setattr(collector, "_FULL_DUE", 0)
    cycle, looks, idle = Cycle(), [], False
    gc.collect()
    old = weakref.ref(cycle)
    del cycle

    def is_idle():
        looks.append(idle)
        return idle

    collecting = asyncio.create_task(collector.collect_between_commands(is_idle))
    await until(lambda: len(looks) > 3)
    assert old() is not None
    idle = True
    await until(lambda: old() is None)
    collecting.cancel()
