"""The real bot on a simulated Discord server."""

from collections.abc import AsyncIterator, Mapping
from contextlib import AsyncExitStack, asynccontextmanager
from pathlib import Path
from typing import Any

import discord
import simcord
from simcord import InteractionResult, MemberActor, RoleHandle

from bot.client import Bendbars
from bot.demo.typed import read_command
from data.database import Database
from rules.dice import Dice


class Stage:
    """`things` holds the members and roles, by the `@name` that a command line gives them."""

    def __init__(self, env: simcord.Env, bot: Bendbars, path: Path, opened: AsyncExitStack) -> None:
        self.env = env
        self.bot = bot
        self.path = path
        self._opened = opened
        self.things: dict[str, Any] = {}
        self.server = env.create_guild("Bendbars demo")
        self.channel = self.server.create_text_channel("dungeon")
        self.admins = self.server.create_role(
            "Admin", permissions=discord.Permissions(manage_guild=True)
        )

    def join(self, name: str, *roles: RoleHandle) -> MemberActor:
        member = self.server.add_member(self.env.create_user(name), roles=roles)
        self.things[f"@{name}"] = member
        return member

    async def type(self, member: MemberActor, line: str) -> InteractionResult:
        name, options = read_command(self.bot, line, self.things)
        return await member.slash(self.channel, name, **options)

    async def restart(self) -> None:
        """A new bot that has only the file to go by."""
        await _unload(self.bot)
        await self._opened.aclose()
        database = await self._opened.enter_async_context(Database.open(self.path))
        self.bot = Bendbars(database, self.bot.dice, shard_count=1)
        await self.env.restart_bot(self.bot)


@asynccontextmanager
async def staged(
    path: Path,
    dice: Dice | None = None,
    synced: Mapping[Any, Any] | None = None,
    simulator: type[simcord.Env] = simcord.Env,
) -> AsyncIterator[Stage]:
    """`synced` is the `env.backend.commands` of an earlier run on this database."""
    async with AsyncExitStack() as opened:
        bot = Bendbars(await opened.enter_async_context(Database.open(path)), dice, shard_count=1)
        env = simulator(bot, settle_timeout=30)
        env.backend.bot_user.name = "Bendbars"
        env.backend.commands |= {scope: dict(held) for scope, held in (synced or {}).items()}
        await env.start()
        stage = Stage(env, bot, path, opened)
        try:
            yield stage
        finally:
            await _unload(stage.bot)
            await env.shutdown()


async def _unload(bot: Bendbars) -> None:
    """SimCord never closes a bot, and the odds worker ends with its cog."""
    for name in list(bot.cogs):
        await bot.remove_cog(name)
