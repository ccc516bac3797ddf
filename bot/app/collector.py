"""Python's garbage collector, whose pauses stop every thread."""

import asyncio
import gc
from collections.abc import Callable

# New objects between young collections, and young collections between middle ones. Python's own
# figures make cheap commands 10% slower.
_YOUNG, _MIDDLE = 5000, 3
# Middle collections after which a full one is due, and after which it waits for no pause in play.
_FULL_DUE, _FULL_OVERDUE = 30, 300
_LOOK_SECONDS = 2


def tune() -> None:
    """What has been imported stays, so no collection need look through it."""
    gc.collect()
    gc.freeze()
    gc.set_threshold(_YOUNG, _MIDDLE, _FULL_OVERDUE)


async def collect_between_commands(is_idle: Callable[[], bool]) -> None:
    """In the middle of a large command, a full collection can take 120 ms."""
    while True:
        await asyncio.sleep(_LOOK_SECONDS)
        if gc.get_count()[2] >= _FULL_DUE and is_idle():
            gc.collect()
