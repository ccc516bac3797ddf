import subprocess
import sys
from importlib import import_module
from pkgutil import walk_packages

import pytest

import cogs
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


def test_every_module_with_a_setup_is_a_feature():
    with_setup = [name for name in COGS if callable(getattr(import_module(name), "setup", None))]
    assert sorted(module.__name__ for module in load_features()) == sorted(with_setup)


@pytest.mark.parametrize("argument", ["--help", "--version", "backup"])
async def test_the_quick_commands_do_not_import_discord(argument, path, monkeypatch):
    async with Database.open(path):
        monkeypatch.setenv("BENDBARS_DATABASE", str(path))
    arguments = [argument, f"{path}.copy"] if argument == "backup" else [argument]
    assert "discord" not in modules_imported_by(f"from cogs.main import main; main({arguments})")
