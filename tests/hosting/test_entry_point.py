import subprocess
import sys
from pkgutil import walk_packages

import pytest
from discord.ext.commands import Cog

import cogs
from bot.demo.simulation import simulate
from cogs.main import load_features
from data.database import Database

COGS = {module.name for module in walk_packages(cogs.__path__, "cogs.")}


def modules_imported_by(program: str) -> set[str]:
    """In a new interpreter, since other tests import whatever they need into this one."""
    report = "import atexit, sys; atexit.register(lambda: print(*sys.modules)); "
    result = subprocess.run([sys.executable, "-c", report + program], capture_output=True)
    assert result.returncode == 0, result.stderr
    return set(result.stdout.decode().splitlines()[-1].split())


def test_every_module_in_cogs_is_imported():
    imported = modules_imported_by("from cogs.main import load_features; load_features()")
    assert COGS - imported == set()


def test_a_games_file_is_read_only_when_it_is_needed():
    modules_imported_by(
        "from cogs.main import load_features; load_features()\n"
        "from rules.games.catalogue import GAMES\n"
        "assert 'bx' in GAMES and not GAMES.already_read, GAMES.already_read.keys()\n"
        "from rules.characters.character import Character\n"
        "from rules.scores import Score\n"
        "Character(1, 'Tor', 'osric', Score(9)).check()\n"
        "assert list(GAMES.already_read) == ['osric'], GAMES.already_read.keys()"
    )


async def test_every_cog_is_loaded(path):
    async with simulate(path, load_features()) as simulation:
        loaded = {type(cog) for cog in simulation.bot.cogs.values()}
    assert loaded == {cog for cog in Cog.__subclasses__() if cog.__module__ in COGS}


@pytest.mark.parametrize("argument", ["--help", "--version", "backup"])
async def test_the_quick_commands_do_not_import_discord(argument, path, monkeypatch):
    async with Database.open(path):
        monkeypatch.setenv("BENDBARS_DATABASE", str(path))
    arguments = [argument, f"{path}.copy"] if argument == "backup" else [argument]
    assert "discord" not in modules_imported_by(f"from cogs.main import main; main({arguments})")
