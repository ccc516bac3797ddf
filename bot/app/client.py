"""The Discord client: what it loads, what it syncs and how it stops."""

import asyncio
import hashlib
import io
import json
import logging
import os
from collections import OrderedDict
from collections.abc import Awaitable, Callable, Collection, Hashable
from typing import Any

import discord
from cachetools import Cache, FIFOCache
from discord import app_commands
from discord.ext import commands

from bot.app.incoming import DiscordClock, TooLong, check_option_lengths, name_mentions
from bot.core.context import OneAtATime
from data.database import Database, recall, remember
from rules.dice import Dice, FairDice

log = logging.getLogger(__name__)

FINISHING_SECONDS = 7
_REMEMBERED = 4096
# Discord delivers an interaction again within seconds. The database stops a later repeat's change.
_IDS_REMEMBERED = 1024
_CLICKS = (discord.InteractionType.component, discord.InteractionType.modal_submit)
# discord.py dispatches these for every command, and nothing here listens for them.
_IGNORED_EVENTS = frozenset({"socket_event_type", "app_command_completion"})

Interaction = discord.Interaction["Bendbars"]
SlashCommand = app_commands.Command[Any, ..., Any]
# Adds the cogs. It is passed in, because `bot` must not import `cogs`.
Features = Callable[["Bendbars"], Awaitable[None]]


class Tree(app_commands.CommandTree["Bendbars"]):
    async def interaction_check(self, interaction: Interaction, /) -> bool:
        if not self.client.admit(interaction):
            return False
        try:
            check_option_lengths(interaction)
        except TooLong as refusal:
            raise app_commands.CheckFailure from refusal
        name_mentions(interaction)
        return True


class Bendbars(commands.AutoShardedBot):
    def __init__(
        self,
        database: Database,
        features: Features,
        dice: Dice | None = None,
        shard_count: int | None = None,
        shard_ids: list[int] | None = None,
    ) -> None:
        super().__init__(
            command_prefix=commands.when_mentioned,
            help_command=None,
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_contexts=app_commands.AppCommandContext(guild=True),
            allowed_installs=app_commands.AppInstallationType(guild=True),
            max_messages=None,
            tree_cls=Tree,
            shard_count=shard_count,
            shard_ids=shard_ids,  # type: ignore[arg-type]  # None is discord.py's own default
        )
        self.database = database
        self.features = features
        self.dice = dice or system_dice()
        self.slow_work = OneAtATime()
        # State that is not worth a write, and may be lost.
        self.recent: Cache[Hashable, Any] = FIFOCache(_REMEMBERED)
        self.clock = DiscordClock()
        # The buttons and menus that are offered, if the host has not loaded all the commands.
        self.only_actions: Collection[str] | None = None
        self._stopping = False
        self._seen: OrderedDict[int, None] = OrderedDict()
        self._running: set[asyncio.Task[Any]] = set()

    async def setup_hook(self) -> None:
        await self.features(self)
        if self.users_can_install:
            self._offer_to_users()
        await self._sync_if_changed()

    @property
    def users_can_install(self) -> bool:
        """The host switches that on in Discord's developer portal."""
        return bool(self.application and self.application.user_integration_config)

    def dispatch(self, event: str, /, *arguments: Any, **keywords: Any) -> None:
        """Skip events that no listener needs, as each costs a task. The tree handles commands."""
        if event not in _IGNORED_EVENTS and (
            event != "interaction" or arguments[0].type in _CLICKS
        ):
            super().dispatch(event, *arguments, **keywords)

    def admit(self, interaction: Interaction) -> bool:
        """Track the task that handles an interaction. False if Discord has sent it before."""
        if interaction.id in self._seen:
            return False
        self._seen[interaction.id] = None
        if len(self._seen) > _IDS_REMEMBERED:
            self._seen.popitem(last=False)
        interaction.extras["stopping"] = self._stopping
        self.finish_before_stopping()
        return True

    def is_idle(self) -> bool:
        return not self._running

    def finish_before_stopping(self) -> None:
        """Make shutdown wait for the current task."""
        if task := asyncio.current_task():
            self._running.add(task)
            task.add_done_callback(self._running.discard)

    async def finish(self) -> None:
        """Wait for running commands, then briefly for refusals of any that arrived meanwhile."""
        self._stopping = True
        for seconds in (FINISHING_SECONDS, 1):
            if self._running:
                await asyncio.wait(self._running, timeout=seconds)

    def _offer_to_users(self) -> None:
        """A command that works in a DM needs no table, so it works wherever its user goes."""
        for command in self.tree.get_commands():
            if command.allowed_contexts:
                command.allowed_installs = app_commands.AppInstallationType(guild=True, user=True)
                command.allowed_contexts = app_commands.AppCommandContext(
                    guild=True, dm_channel=True, private_channel=True
                )

    async def _sync_if_changed(self) -> None:
        if await recall(self.database, "commands") != await self._commands_fingerprint():
            synced = await self.tree.sync()
            await remember(self.database, "commands", await self._commands_fingerprint())
            log.info("Synced %d commands with Discord", len(synced))

    async def _commands_fingerprint(self) -> str:
        """Of ours and of Discord's, which another copy on the same token can overwrite."""
        assert self.application_id is not None
        ours = [command.to_dict(self.tree) for command in self.tree.get_commands()]
        theirs = sorted(
            await self.http.get_global_commands(self.application_id), key=lambda one: one["id"]
        )
        return hashlib.sha256(json.dumps([ours, theirs], sort_keys=True).encode()).hexdigest()


def slash_commands(bot: Bendbars) -> dict[str, SlashCommand]:
    """Those that are loaded, by their full names."""
    everything = bot.tree.walk_commands()
    return {one.qualified_name: one for one in everything if isinstance(one, app_commands.Command)}


class _Urandom(io.RawIOBase):
    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        buffer[:] = os.urandom(len(buffer))
        return len(buffer)


def system_dice() -> FairDice:
    """Dice that read the operating system's random bytes through a buffer.

    Each `os.urandom` call releases and retakes the GIL. With one call for each die, a thread that
    rolls hundreds would keep the event loop from ever getting it.
    """
    return FairDice(io.BufferedReader(_Urandom()).read)
