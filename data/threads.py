"""Work on a large table, kept off the event loop so that other servers are answered meanwhile."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

T = TypeVar("T")

# Stored JSON that takes a few milliseconds to decode.
MUCH_TEXT = 60_000
# So many sheets take several milliseconds to make, roll for, store or draw.
MANY_SHEETS = 40
# One thread, so that several large jobs take turns and do not crowd out the event loop.
_THREAD = ThreadPoolExecutor(1, "aside")


async def in_thread(work: Callable[[], T], *, when: bool = True) -> T:
    """Small work is cheaper done at once than sent to the thread."""
    if not when:
        return work()
    return await asyncio.get_running_loop().run_in_executor(_THREAD, work)
