import sys

import pytest

import data.database
from tests.loopback import BotProcess, BotTask, Discord
from tests.loopback.process import RUN_BENDBARS

# On a busy machine a burst can outlast the real limit, and be refused as it should be.
PATIENT = "import data.database; data.database.QUEUE_SECONDS = 60\n"


@pytest.fixture
def path(tmp_path):
    return tmp_path / "bendbars.sqlite3"


@pytest.fixture
async def discord():
    async with Discord() as discord:
        yield discord
    assert discord.violations == []


@pytest.fixture
async def bot(discord, path, monkeypatch):
    """Not yet started. A module that needs signals has `process` stand in for it."""
    monkeypatch.setattr(data.database, "QUEUE_SECONDS", 60)
    async with BotTask(discord, path) as bot:
        yield bot


@pytest.fixture
async def process(discord, path):
    if sys.platform == "win32":
        pytest.skip("these tests stop the bot with POSIX signals")
    async with BotProcess(discord, path, PATIENT + RUN_BENDBARS) as process:
        yield process


@pytest.fixture
def server(discord):
    return discord.server()


@pytest.fixture
def gm(server):
    return server.member("Gail", manage=True)


@pytest.fixture
async def ann(bot, server):
    """A player of Tor, who has 1,000 HP, with the bot running."""
    await bot.start()
    ann = server.member("Ann")
    await ann.slash("character create", name="Tor", strength="18/64", max_hp=1000)
    return ann
