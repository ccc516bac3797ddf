"""`bendbars run`: set up logging, log in, serve, and stop on a signal."""

import asyncio
import logging
import re
import signal
from contextlib import suppress

import aiohttp
import discord

from bot.app import collector
from bot.app.client import Bendbars, Features
from bot.app.settings import NEW_TOKEN, CannotRun, Settings
from data.database import Database, compact_if_due
from data.errors import StorageTrouble, UnusableDatabase

log = logging.getLogger(__name__)

PERMISSIONS = discord.Permissions(embed_links=True, attach_files=True)
# aiohttp would wait for five minutes, and a table's next card waits for its last.
REQUEST_SECONDS = 10
_STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM)
_REJECTED = f"Discord rejected the token. {NEW_TOKEN}"
_WRONG_SHARDS = "Discord refused that number of shards. Remove BENDBARS_SHARDS, or raise it."
_CLOSE_CODE_ADVICE = {4004: _REJECTED, 4010: _WRONG_SHARDS, 4011: _WRONG_SHARDS}
# An interaction's token lets anyone speak as the bot, and a failed request's error quotes it.
_INTERACTION_TOKEN = re.compile(r"(/(?:interactions|webhooks)/\d+/)[^/\s?'\"]+")
_HIDDEN = "[token]"


def run(settings: Settings, features: Features) -> None:
    _start_logging(settings.log_level, settings.token)
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    collector.tune()
    try:
        asyncio.run(_serve_until_signalled(settings, features))
    except (CannotRun, UnusableDatabase):
        raise
    except Exception:
        # Log it, because Python's own traceback could show the token.
        log.exception("Bendbars failed")
        raise SystemExit(1) from None


async def _serve_until_signalled(settings: Settings, features: Features) -> None:
    stop, loop = asyncio.Event(), asyncio.get_running_loop()

    def on_signal(*_: object) -> None:
        # Restore the default handlers, so that a second signal kills even a stuck bot.
        for number in _STOP_SIGNALS:
            signal.signal(number, signal.SIG_DFL)
        if not loop.is_closed():
            loop.call_soon_threadsafe(stop.set)

    for number in _STOP_SIGNALS:
        signal.signal(number, on_signal)
    await serve(settings, features, stop)


async def serve(settings: Settings, features: Features, stop: asyncio.Event) -> None:
    """Serve until `stop` is set. An error that the host can fix is raised as `CannotRun`."""
    try:
        await _serve(settings, features, stop)
    except StorageTrouble as error:
        raise CannotRun(
            f"Cannot write to {settings.database} ({error}). "
            "Free some space on its disk, or close the program that has it locked."
        ) from None
    except discord.LoginFailure:
        raise CannotRun(_REJECTED) from None
    except discord.ConnectionClosed as error:
        closed = f"Discord closed the connection with code {error.code}. Start Bendbars again."
        raise CannotRun(_CLOSE_CODE_ADVICE.get(error.code, closed)) from None
    except discord.HTTPException as error:
        raise CannotRun(
            f"Discord answered with HTTP {error.status}, code {error.code}. "
            "See discordstatus.com, and start Bendbars again in a few minutes."
        ) from None
    except (aiohttp.ClientError, TimeoutError, ConnectionError) as error:
        raise CannotRun(
            f"Cannot reach Discord ({str(error) or 'timed out'}). "
            "Check this machine's network and discordstatus.com, then start Bendbars again."
        ) from None


async def _serve(settings: Settings, features: Features, stop: asyncio.Event) -> None:
    shard_count, shard_ids = settings.shards
    async with (
        Database.open(settings.database) as database,
        Bendbars(database, features, shard_count=shard_count, shard_ids=shard_ids) as bot,
    ):
        await compact_if_due(database, even_if_large=True)
        online = asyncio.create_task(_go_online(bot, settings))
        online.add_done_callback(lambda _: stop.set())
        collecting = asyncio.create_task(collector.collect_between_commands(bot.is_idle))
        await stop.wait()
        collecting.cancel()
        if not online.done():
            log.info("Stopping once the running commands have finished")
        await bot.finish()
        # A shard that is reconnecting swallows a cancellation, and goes back to waiting.
        while online.cancel():
            await asyncio.wait([online], timeout=0.1)
        with suppress(asyncio.CancelledError):
            await online


async def _go_online(bot: Bendbars, settings: Settings) -> None:
    await bot.login(settings.token)
    # discord.py has no setting for this. Cancelling a request instead could strand its rate limits.
    session = bot.http._HTTPClient__session  # type: ignore[attr-defined]
    session._timeout = aiohttp.ClientTimeout(
        total=session.timeout.total, sock_connect=REQUEST_SECONDS, sock_read=REQUEST_SECONDS
    )
    assert bot.application_id is not None
    invite = discord.utils.oauth_url(bot.application_id, permissions=PERMISSIONS)
    log.info("Logged in as %s, with the database %s", bot.user, settings.database)
    log.info("Add the bot to a server: %s", invite)
    if bot.users_can_install:
        link = discord.utils.oauth_url(bot.application_id, scopes=["applications.commands"])
        log.info("Add its dice to your own account: %s&integration_type=1", link)
    await bot.connect()


class _RedactingFormatter(logging.Formatter):
    def __init__(self, token: str) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s")
        self._token = token

    def format(self, record: logging.LogRecord) -> str:
        text = super().format(record).replace(self._token, _HIDDEN)
        return _INTERACTION_TOKEN.sub(rf"\1{_HIDDEN}", text)


def _start_logging(level: int, token: str) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(_RedactingFormatter(token))
    # Only our loggers get DEBUG: discord.py would log whole interactions, and aiosqlite whole rows.
    logging.basicConfig(level=max(level, logging.INFO), handlers=[handler])
    for package in ("bot", "cogs", "data"):
        logging.getLogger(package).setLevel(level)
    logging.getLogger("discord.client").setLevel(max(level, logging.WARNING))
    logging.getLogger("discord.shard").addFilter(_without_traceback)


def _without_traceback(record: logging.LogRecord) -> bool:
    """Shorten a lost connection to one line, since discord.py is already retrying."""
    if record.exc_info:
        record.msg = f"{record.getMessage()} ({record.exc_info[1]!r})"
        record.args = record.exc_info = None
    return True
