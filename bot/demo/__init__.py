"""The real bot with no Discord: a page to play in, or a printed game."""

import asyncio
import signal
import sys
import webbrowser
from collections.abc import Sequence
from contextlib import suppress
from io import TextIOWrapper
from pathlib import Path
from tempfile import TemporaryDirectory
from types import ModuleType

from bot.demo.page import served
from bot.demo.simulation import Room, staged
from bot.demo.transcript import OPENING, act, seat_members, whole_game


def play(
    features: Sequence[ModuleType], *, transcript: bool, port: int, open_browser: bool
) -> None:
    # A pipe on Windows would otherwise use a code page that has no arrows.
    if isinstance(sys.stdout, TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", line_buffering=True)
    # SIGTERM acts as Ctrl-C, which a script's background job would otherwise ignore.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    signal.signal(signal.SIGTERM, lambda *_: signal.raise_signal(signal.SIGINT))
    with TemporaryDirectory(prefix="bendbars-") as folder, suppress(KeyboardInterrupt):
        asyncio.run(_play(Path(folder, "demo.sqlite3"), features, transcript, port, open_browser))


async def _play(
    database: Path, features: Sequence[ModuleType], transcript: bool, port: int, open_browser: bool
) -> None:
    async with staged(database, features) as stage:
        room = seat_members(stage)
        async for move in whole_game(room) if transcript else act(room, OPENING):
            if transcript:
                print(move)
        if not transcript:
            await _serve(room, port, open_browser=open_browser)


async def _serve(room: Room, port: int, *, open_browser: bool) -> None:
    async with served(room, port) as address:
        print(f"Play at {address}")
        print("Type /strcheck 12, or / for the list. “Viewing as” switches to the GM.")
        print("Ctrl-C ends the demo, and nothing is kept.")
        if open_browser:
            await asyncio.to_thread(webbrowser.open, address)
        await asyncio.Event().wait()
