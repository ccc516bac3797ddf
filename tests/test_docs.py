"""The manual says what the product does."""

import re
from itertools import groupby
from pathlib import Path

from discord import app_commands

from rules.inventory.items import POUND
from rules.scores import Score
from tests.heroes import hero, hit_and_damage

ROOT = Path(__file__).parents[1]


def page(name):
    return (ROOT / "docs" / name).read_text("utf-8")


async def test_every_command_is_listed_with_its_options(game):
    def usage(command):
        options = [
            f"<{option.display_name}>" if option.required else f"[{option.display_name}]"
            for option in command.parameters
        ]
        return " ".join([f"/{command.qualified_name}", *options])

    everything = game.stage.bot.tree.walk_commands()
    usages = {usage(command) for command in everything if isinstance(command, app_commands.Command)}
    manual = "\n".join(path.read_text("utf-8") for path in (ROOT / "docs").glob("*.md"))
    rows = re.findall(r"^\| `(/[a-z ]+(?: [<\[]\w+[>\]])*)` \|", manual, re.M)
    assert usages - set(rows) == set()
    assert {row for row in rows if row.endswith((">", "]"))} - usages == set()


def test_the_percentile_table_is_the_bots():
    def figures(score):
        sheet = hero(score, "percentile", weight=175)
        return (*hit_and_damage(sheet), sheet.encumbrance.most // POUND)

    ladder = sorted([*map(Score, range(3, 26)), *(Score(18, n) for n in range(1, 101))])
    row = "| {} | {:+} | {:+} | {} |".format
    rows = (row(next(scores), *same) for same, scores in groupby(ladder, figures))
    assert "\n".join(rows) in page("rules.md")


def test_the_architecture_names_real_files_and_functions():
    named = re.findall(
        r"(?:`(\w+)` in )?`((?:bot|cogs|data|rules|tests)/[\w/.]+)`", page("architecture.md")
    )
    assert len(named) > 40
    for name, path in named:
        assert (ROOT / path).exists(), path
        assert not name or re.search(rf"\b{name}\b", (ROOT / path).read_text("utf-8")), name


def test_every_link_leads_to_a_file():
    for path in [ROOT / "README.md", *(ROOT / "docs").glob("*.md")]:
        for target in re.findall(r"\]\((?!https:)([^)#]+)", path.read_text("utf-8")):
            assert (path.parent / target).is_file(), f"{path.name} links to {target}"
