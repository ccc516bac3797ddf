"""A real bot process, aimed at the stand-in."""

import asyncio
import os
import sys
from contextlib import suppress
from pathlib import Path
from signal import Signals
from typing import Self

from tests.loopback.service import TOKEN, Discord
from tests.loopback.waiting import PATIENCE, until

# discord.py has no setting for either address, and dials the real gateway unless both are replaced.
POINT_AT_LOOPBACK = """
import discord, yarl
discord.http.Route.BASE = "{url}/api/v10"
discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL("{gateway_url}")
"""
RUN_BENDBARS = """
from cogs.main import main
main(["run"])
"""


class BotProcess:
    """`log` is all that its runs have printed. A setting of None is left out."""

    def __init__(self, discord: Discord, database: Path, program: str = RUN_BENDBARS) -> None:
        self.discord = discord
        self.database = database
        self.program = program
        self.log = ""
        self._process: asyncio.subprocess.Process | None = None

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        if self._process:
            await self.stop(Signals.SIGKILL)

    @property
    def pid(self) -> int:
        return self._process.pid

    async def launch(self, **settings: str | None) -> None:
        inherited = {k: v for k, v in os.environ.items() if not k.startswith("BENDBARS_")}
        usual = {"DISCORD_TOKEN": TOKEN, "BENDBARS_DATABASE": str(self.database)}
        aim = POINT_AT_LOOPBACK.format(url=self.discord.url, gateway_url=self.discord.gateway_url)
        self._process = await asyncio.create_subprocess_exec(
            *(sys.executable, "-c", aim + self.program),
            env={k: v for k, v in (inherited | usual | settings).items() if v is not None},
            cwd=self.database.parent,
            stdout=asyncio.subprocess.PIPE,
            stderr=asyncio.subprocess.STDOUT,
        )
        self._reading = asyncio.create_task(self._read(self._process.stdout))

    async def start(self, **settings: str | None) -> None:
        """Launch it, and wait until it is on the gateway."""
        gateway, sessions = self.discord.gateway, self.discord.gateway.sessions
        await self.launch(**settings)
        await until(lambda: gateway.sessions > sessions or self._reading.done())
        if self._reading.done():
            raise RuntimeError(f"the bot did not come online:\n{self.log}")

    def signal(self, number: Signals) -> None:
        if self._process.returncode is None:
            with suppress(ProcessLookupError):
                os.kill(self.pid, number)

    async def stop(self, how: Signals = Signals.SIGTERM) -> int:
        self.signal(how)
        return await self.exit_code()

    async def exit_code(self) -> int:
        async with asyncio.timeout(PATIENCE):
            await asyncio.shield(self._reading)
            return await self._process.wait()

    async def _read(self, output: asyncio.StreamReader) -> None:
        async for line in output:
            self.log += line.decode()
