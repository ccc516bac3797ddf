"""The real bot with no Discord: a page to play in, or a printed game."""

import asyncio
import signal
import sys
import webbrowser
from contextlib import suppress
from io import TextIOWrapper
from pathlib import Path
from tempfile import TemporaryDirectory

from bot.app.client import Features
from bot.demo.page import serve_page
from bot.demo.simulation import Channel, simulate
from bot.demo.transcript import SCRIPT, TOUR, open_channel, play_script, play_steps


def play(features: Features, *, transcript: bool, port: int, open_browser: bool) -> None:
    # A pipe on Windows would otherwise use a code page that has no arrows.
    if isinstance(sys.stdout, TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", line_buffering=True)
    # Treat SIGTERM as Ctrl-C. A shell script's background job starts with SIGINT ignored.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    signal.signal(signal.SIGTERM, lambda *_: signal.raise_signal(signal.SIGINT))
    with TemporaryDirectory(prefix="bendbars-") as folder, suppress(KeyboardInterrupt):
        asyncio.run(_play(Path(folder, "demo.sqlite3"), features, transcript, port, open_browser))


async def _play(
    database: Path, features: Features, transcript: bool, port: int, open_browser: bool
) -> None:
    async with simulate(database, features) as simulation:
        channel = open_channel(simulation)
        if transcript:
            async for text in play_script(channel):
                print(text)
        else:
            async for _ in play_steps(channel, SCRIPT["opening"]):
                pass
            await _serve(channel, port, open_browser=open_browser)


async def _serve(channel: Channel, port: int, *, open_browser: bool) -> None:
    async with serve_page(channel, port, TOUR) as address:
        print(f"Play at {address}")
        print("Type /strcheck 12, or / for the list. The page says what to tap in the dungeon.")
        print("Ctrl-C ends the demo, and nothing is kept.")
        if open_browser:
            await asyncio.to_thread(webbrowser.open, address)
        await asyncio.Event().wait()
