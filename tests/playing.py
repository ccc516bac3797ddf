"""A game played with the real commands through SimCord.

Every interaction is held to the ground rules: it is answered, it uses exactly the dice scripted
for it, it pings only those whom the test names, its messages fit Discord's limits, no player is
shown an outcome that holds a secret, and a refusal is private and leaves the database as it was.
"""

import fnmatch
import sqlite3
from contextlib import AsyncExitStack, asynccontextmanager, closing, contextmanager, nullcontext
from itertools import takewhile
from random import Random
from unittest.mock import patch

import simcord
from discord import InteractionResponseType
from simcord import ResponseMessage

from bot.app.client import Bendbars
from bot.demo.simulation import simulate
from cogs.main import load_features
from cogs.ui import interactions
from data.database import Cache
from data.servers import load_server
from data.tables import load_table
from rules.dice import FairDice
from tests.ground_rules import check_request
from tests.players import ANYONE, Player
from tests.replies import Reply, Shown
from tests.scripted import ScriptedDice
from tests.tripwire import tripwire

DEFER = InteractionResponseType.deferred_channel_message.value
REQUESTS = {
    "reply": ("POST", "/interactions/*/callback"),
    "follow-up": ("POST", "/webhooks/*"),
    "edit": ("PATCH", "/webhooks/*"),
    "channel post": ("POST", "/channels/*/messages"),
    "channel edit": ("PATCH", "/channels/*/messages/*"),
}


class Game:
    """A server with a GM, who has Manage Server, and two players."""

    def __init__(self, stage, dice, onlooker, leaks):
        self.stage, self.dice, self.path = stage, dice, stage.path
        self.env, self.server, self.channel = stage.env, stage.server, stage.channel
        self._onlooker, self._leaks = onlooker, leaks
        self._failing = []
        self.gm = self.join("GM", stage.admins)
        self.ann, self.bob = self.join("Ann"), self.join("Bob")

    def join(self, name, *roles):
        return Player(self, self.stage.join(name, *roles), self.channel)

    def on_another_server(self, player):
        """The same user as the owner of a server of their own."""
        server = self.env.create_guild("Elsewhere", owner=player.member.user)
        channel = server.create_text_channel("keep")
        return Player(self, server.add_member(player.member.user), channel)

    def roll_freely(self, seed):
        self.stage.bot.dice = FairDice(Random(seed).randbytes)

    async def restart(self, commands=None):
        """With `commands`, the host has changed BENDBARS_COMMANDS."""
        if commands:
            self.stage.bot.features = load_features(commands)
        await self.stage.restart()

    def show_setup_to_everyone(self):
        """As a server's admin can, under Integrations."""
        (setup,) = (c for c in self.env.backend.commands[None].values() if c["name"] == "setup")
        self.server.set_command_permissions(int(setup["id"]), {self.server.default_role: True})

    def fail_next(self, request, status=404):
        """Discord refuses one of `REQUESTS` in the next interaction, which must make it.

        A reply's 404 means that the interaction is gone, so every further reply fails too.
        """
        times = None if (request, status) == ("reply", 404) else 1
        self.env.inject_error(*REQUESTS[request], status=status, times=times)
        self._failing.append(self.env.backend.faults[-1])

    async def table(self, channel=None):
        """The channel's table as the file has it, which must be how the bot remembers it."""
        database, channel = self.stage.bot.database, channel or self.channel
        remembered = await _table_of(database, channel)
        cache, database.cache = database.cache, Cache()
        try:
            stored = await _table_of(database, channel)
        finally:
            database.cache = cache
        assert stored == remembered
        return stored

    async def sheet(self, name):
        return (await self.table()).by_key[name.casefold()]

    def stored(self):
        return list(self._onlooker.iterdump())

    @contextmanager
    def rewinding(self):
        """Gives a function that puts the database back as it is now."""
        with closing(sqlite3.connect(":memory:")) as copy:
            self._onlooker.backup(copy)

            def rewind():
                copy.backup(self._onlooker)
                self.stage.bot.database.cache = Cache()

            yield rewind

    def show(self, *stored):
        return Shown(self, [ResponseMessage(self.env, message) for message in stored])

    def posted(self, channel=None, *, after=None, viewer=None, last=0):
        """The channel's public messages, oldest first: all, those `after` a reply or the `last`."""
        newest = max(message.id for message in after.messages) if after else 0
        stored = self.env.backend.messages.get((channel or self.channel).id, {}).values()
        return [
            self.show(message)
            for message in list(stored)[-last:]
            if message.id > newest and (not message.is_ephemeral or message.visible_to(viewer))
        ]

    async def watch(self, action, faces=(), pinging=(), picked=None):
        """A menu sticks until the message that it was `picked` from is edited."""
        self.dice.script(*faces)
        failing, self._failing = self._failing, []
        backend = self.env.backend
        version, sent, start = self._version(), len(backend.http_requests), backend.snowflake()
        result = await action
        requests = backend.http_requests[sent:]
        pinged = self._pinged(result, requests, start)
        wrote, edited = self._version() != version, self._edited(requests)
        reply = Reply(self, result, pinged=pinged, wrote=wrote, edited=edited)
        if picked and not failing:
            assert any(map(_edits_the_clicked_message, requests)), f"the menu is stuck: {reply}"
        if picked and not reply.wrote:
            # The menu's own message is redrawn too, and may be a private one.
            refusals = [m for m in reply.messages if m.ephemeral and Shown(self, [m]).refusal]
            reply.messages = refusals or reply.messages
        assert not self._leaks, f"a secret was left in: {self._leaks}"
        for fault in failing:
            paths = [request.path for request in requests if request.method == fault["method"]]
            assert fnmatch.filter(paths, fault["path"]), f"nothing failed in {reply}"
            backend.faults[:] = [other for other in backend.faults if other is not fault]
        if not failing:
            assert result.acknowledged
            assert reply.title != "Something went wrong"
        assert not self.dice.left, f"{self.dice.left} were not rolled for {reply}"
        for request in requests:
            check_request(request)
        if pinging is not ANYONE:
            assert reply.pinged == sorted(player.name for player in pinging), reply
        if reply.refusal:
            assert not reply.public
            assert not reply.wrote, reply
        return reply

    def _version(self):
        return self._onlooker.execute("PRAGMA data_version").fetchone()

    def _edited(self, requests):
        stored = self.env.backend.messages
        paths = {r.path for r in requests if r.method == "PATCH" and r.path.startswith("/channels")}
        keys = (map(int, path.split("/")[2::2]) for path in sorted(paths))
        found = (stored.get(channel, {}).get(id_) for channel, id_ in keys)
        return [ResponseMessage(self.env, message) for message in found if message]

    def _pinged(self, result, requests, start):
        """Only a new message pings, and not the one that completes a defer."""
        backend = self.env.backend
        deferred = any(r.path.endswith("/callback") and r.json["type"] == DEFER for r in requests)
        silent = result.response.id if deferred and result.response else None
        return {
            backend.users[user].name
            for channel in backend.messages.values()
            for id_ in takewhile(lambda id_: id_ > start, reversed(channel))
            if id_ != silent
            for user in channel[id_].ping_user_ids
        }


def _edits_the_clicked_message(request):
    if request.path.endswith("/callback"):
        return request.json["type"] == InteractionResponseType.message_update.value
    return request.method == "PATCH" and request.path.endswith("/@original")


async def _table_of(database, channel):
    server = await load_server(database, channel.guild.id)
    return (await load_table(database, server.place_of(channel.id))).table


class PromptEnv(simcord.Env):
    """SimCord often waits out one whole `idle` after an interaction, by default 50 ms.

    Its actors pass no interval, so there is no public way to shorten it.
    """

    async def _settle_internal(self, **options):
        options["idle"] = 0.001
        await super()._settle_internal(**options)


async def _nothing(bot):
    pass


@asynccontextmanager
async def playing(path, synced=None):
    dice = ScriptedDice()
    # A busy machine must not turn an answer into a defer. The hosting tests cover lateness.
    patient = patch.object(interactions, "LATE_SECONDS", 60)
    async with AsyncExitStack() as running:
        # Comparing commands that are known to be `synced` would take a quarter of each start.
        with patch.object(Bendbars, "_sync_if_changed", _nothing) if synced else nullcontext():
            simulation = simulate(path, load_features(), dice, synced, PromptEnv)
            stage = await running.enter_async_context(simulation)
        with closing(sqlite3.connect(path)) as onlooker, tripwire() as leaks, patient:
            game = Game(stage, dice, onlooker, leaks)
            await game.env.settle()
            yield game
