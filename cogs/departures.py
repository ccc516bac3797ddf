"""Follows which servers have the bot, and each hour deletes what has been kept long enough."""

import logging
from datetime import timedelta

import discord
from discord.ext import commands, tasks
from discord.utils import time_snowflake, utcnow

from bot.app.client import Bendbars
from bot.features import departures
from data.database import compact_if_due
from data.errors import StorageTrouble

log = logging.getLogger(__name__)


class Departures(commands.Cog):
    def __init__(self, bot: Bendbars) -> None:
        self._bot = bot
        # By shard, the servers named in its present session. discord.py's own list keeps a
        # server that removed the bot between two sessions.
        self._named: dict[int, set[int]] = {}
        self._ready: set[int] = set()

    async def cog_unload(self) -> None:
        self._review.cancel()

    @commands.Cog.listener()
    async def on_shard_connect(self, shard_id: int) -> None:
        self._ready.discard(shard_id)
        self._named[shard_id] = set()

    @commands.Cog.listener()
    async def on_shard_ready(self, shard_id: int) -> None:
        self._ready.add(shard_id)
        if self._review.is_running():
            await self._review()
        else:
            self._review.start()

    @commands.Cog.listener()
    async def on_guild_available(self, guild: discord.Guild) -> None:
        self._named.setdefault(guild.shard_id, set()).add(guild.id)

    @commands.Cog.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        await self.on_guild_available(guild)
        await departures.come_back(self._bot.database, {guild.id})

    @commands.Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await departures.leave(self._bot.database, {guild.id}, int(utcnow().timestamp()))

    @commands.Cog.listener()
    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        await departures.forget_channel(self._bot.database, channel.guild.id, channel.id)

    @commands.Cog.listener()
    async def on_raw_thread_delete(self, thread: discord.RawThreadDeleteEvent) -> None:
        await departures.forget_channel(self._bot.database, thread.guild_id, thread.thread_id)

    @tasks.loop(hours=1)
    async def _review(self) -> None:
        bot = self._bot
        await compact_if_due(bot.database, even_if_large=True)
        ours = bot.shard_ids or range(bot.shard_count or 1)
        # A shard that is off may be missing the news that a server has come back.
        if not self._ready.issuperset(ours) or any(s.is_closed() for s in bot.shards.values()):
            return
        named = set[int]().union(*self._named.values())
        present = {guild.id for guild in bot.guilds if guild.unavailable or guild.id in named}
        try:
            await departures.review(bot.database, present, int(utcnow().timestamp()))
            oldest = time_snowflake(utcnow() - timedelta(days=departures.KEPT_DAYS))
            await departures.expire_direct_rolls(bot.database, oldest)
        except StorageTrouble as error:
            log.warning("Departed servers will be reviewed again in an hour: %s", error)
        else:
            log.info("Serving %d servers", len(present))
