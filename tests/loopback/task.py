"""The real bot as a task of this process, aimed at the stand-in. It starts far sooner."""

import asyncio
import logging
from contextlib import ExitStack
from functools import partial
from io import StringIO
from pathlib import Path
from typing import Self
from unittest.mock import AsyncMock, patch

import yarl
from discord.gateway import DiscordWebSocket
from discord.http import Route

from bot.app.client import Bendbars
from bot.app.running import serve
from bot.app.settings import Settings, Shards
from cogs.main import load_features
from rules.dice import Dice
from tests.loopback.service import TOKEN, Discord
from tests.loopback.waiting import PATIENCE, until

# What discord.py calls the tasks in which it serves an interaction.
_SERVING = (
    "CommandTree-invoker",
    "discord.py: on_interaction",
    "discord.py: on_table_changed",
    "discord-ui-",
)


class BotTask:
    """`log` is all that its runs have logged, and `client` the one now running."""

    def __init__(self, discord: Discord, database: Path, dice: Dice | None = None) -> None:
        self.discord = discord
        self.database = database
        self._dice = dice
        self._log = StringIO()
        self._patches = ExitStack()
        self._serving: asyncio.Task[None] | None = None

    async def __aenter__(self) -> Self:
        root, handler = logging.getLogger(), logging.StreamHandler(self._log)
        self._patches.callback(root.setLevel, root.level)
        self._patches.callback(root.removeHandler, handler)
        root.setLevel(logging.INFO)
        handler.addFilter(
            lambda record: record.name != "discord.client" or record.levelno > logging.INFO
        )
        root.addHandler(handler)
        return self

    async def __aexit__(self, *_: object) -> None:
        with self._patches:
            if self._serving:
                await self.stop()

    @property
    def log(self) -> str:
        return self._log.getvalue()

    def launch(self, token: str = TOKEN) -> None:
        # discord.py has no setting for either address, and dials Discord unless both are replaced.
        for change in (
            patch.object(Route, "BASE", f"{self.discord.url}/api/v10"),
            patch.object(DiscordWebSocket, "DEFAULT_GATEWAY", yarl.URL(self.discord.gateway_url)),
            patch("bot.app.running.Bendbars", partial(self._client, dice=self._dice)),
        ):
            self._patches.enter_context(change)
        self._stop = asyncio.Event()
        settings = Settings(token, self.database, logging.INFO, Shards())
        self._serving = asyncio.create_task(serve(settings, load_features(), self._stop))

    async def start(self) -> None:
        """Launch it, and wait until it is on the gateway."""
        gateway, sessions = self.discord.gateway, self.discord.gateway.sessions
        self.launch()
        await until(lambda: gateway.sessions > sessions or self._serving.done())
        if self._serving.done():
            await self.ended()

    async def settled(self) -> None:
        """Wait for the follow-ups and edits of every interaction that has been answered."""
        await until(lambda: not any(t.get_name().startswith(_SERVING) for t in asyncio.all_tasks()))

    async def stop(self) -> None:
        self._stop.set()
        await self.ended()

    async def ended(self) -> None:
        """Raises whatever ended it."""
        serving, self._serving = self._serving, None
        await asyncio.wait_for(serving, PATIENCE)

    def _client(self, *arguments, **options) -> Bendbars:
        self.client = Bendbars(*arguments, **options)
        # Two pauses that discord.py makes for Discord's sake: for more servers, and between logins.
        self.client._connection.guild_ready_timeout = 0.2
        self.client.before_identify_hook = AsyncMock()
        return self.client
