import asyncio
import gc
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from hypothesis import settings

pytest.register_assert_rewrite(
    "tests.playing", "tests.players", "tests.ground_rules", "tests.walks"
)

settings.register_profile("seeded", derandomize=True, database=None, deadline=None)
settings.load_profile("seeded")

# A commit there waits for no disk. The hosting tests use a real one.
MEMORY = "/dev/shm" if Path("/dev/shm").is_dir() else None


# `make test-slow` runs these: walks, earlier releases, real sockets and child processes, and the
# tests that read a game's file over and over.
SLOW = {"walks", "released", "hosting", "test_workbooks.py", "test_odds_worker.py"}
SLOW |= {"test_house_rules.py", "test_mistakes.py", "test_game_files.py"}


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(config, items):
    for item in items:
        if SLOW & set(item.path.relative_to(config.rootpath).parts):
            item.add_marker(pytest.mark.slow)


def pytest_collection_finish():
    """What is imported stays, so the collector need not look through it again."""
    gc.freeze()
    gc.set_threshold(200_000)


@pytest.fixture(scope="session")
def playing():
    """Imported on first use, so that tests of the rules alone do not load discord.py."""
    from tests.playing import playing

    return playing


@pytest.fixture(scope="session")
def first_run(playing, tmp_path_factory):
    """The database and the commands that a first start leaves, so that no test repeats it."""
    path = tmp_path_factory.mktemp("first-run") / "bendbars.sqlite3"

    async def start():
        async with playing(path) as game:
            return game.env.backend.commands

    synced = asyncio.run(start())
    return path.read_bytes(), synced


@pytest.fixture
def database_path():
    with TemporaryDirectory(dir=MEMORY) as folder:
        yield Path(folder, "bendbars.sqlite3")


@pytest.fixture
async def game(playing, first_run, database_path):
    empty, synced = first_run
    database_path.write_bytes(empty)
    async with playing(database_path, synced) as game:
        yield game


@pytest.fixture
def gm(game):
    return game.gm


@pytest.fixture
def ann(game):
    return game.ann


@pytest.fixture
def bob(game):
    return game.bob
