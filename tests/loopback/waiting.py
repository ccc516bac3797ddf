"""Waiting for another process, with a timeout long enough for a busy machine."""

import asyncio
from collections.abc import Callable

PATIENCE = 60


async def until(condition: Callable[[], object]) -> None:
    async with asyncio.timeout(PATIENCE):
        while not condition():  # noqa: ASYNC110 (another process sets no event)
            await asyncio.sleep(0.01)
