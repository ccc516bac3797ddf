"""Rules of the layout that import-linter cannot see."""

import ast
import re
from functools import cache
from pathlib import Path

from bot.app.client import slash_commands
from cogs.ui import advice
from rules.errors import Remedy
from rules.games.catalogue import GAMES

ROOT = Path(__file__).parents[1]


def nodes(*packages):
    return (found for package in packages for found in constants_and_calls(package))


@cache
def constants_and_calls(package):
    return [
        (name, node)
        for path in (ROOT / package).rglob("*.py")
        if (name := path.relative_to(ROOT).as_posix())
        for node in ast.walk(ast.parse(path.read_text("utf-8")))
        if isinstance(node, ast.Constant | ast.Call)
    ]


def texts(*packages):
    found = (
        (path, node.value) for path, node in nodes(*packages) if isinstance(node, ast.Constant)
    )
    return [(path, text) for path, text in found if isinstance(text, str)]


def commands(game):
    return slash_commands(game.stage.bot)


def test_only_the_catalogue_names_a_game():
    # `2d10` is also dice, and `percentile` a part of a score.
    naming = re.compile(rf"osric|\b(?:{'|'.join(GAMES)}) (?:game|table|ruleset|character)")
    found = {path for path, text in texts("bot", "cogs", "data", "rules") if naming.search(text)}
    assert found == {"rules/games/catalogue.py"}


async def test_the_rules_hold_no_slash_command(game):
    slash = re.compile(rf"(?<![\w)|])/(?:{'|'.join(commands(game))})\b")
    assert [found for found in texts("rules") if slash.search(found[1])] == []
    assert any(slash.search(text) for _, text in texts("cogs"))


async def test_every_fix_names_a_real_command_and_its_options(game):
    known, checked = commands(game), 0
    assert advice._COMMANDS.keys() == set(Remedy)
    for path, node in nodes("bot", "cogs", "data", "rules"):
        if isinstance(node, ast.Call) and ast.unparse(node.func).startswith("Fix") and node.args:
            named = node.args[0]
            name = getattr(named, "value", None)
            name = name if isinstance(name, str) else advice._COMMANDS[Remedy[named.attr]]
            options = {option.display_name for option in known[name].parameters}
            assert {one.arg for one in node.keywords if one.arg} <= options, path
            checked += 1
    assert checked > 50
