"""The manual says what the product does."""

import re
from pathlib import Path

import pytest

from bot.app.client import slash_commands
from docs.make_reference.pages import reference_pages
from rules.inventory.items import POUND
from rules.scores import Score, parse_score
from tests.heroes import hero, hit_and_damage

ROOT = Path(__file__).parents[1]
DOCS = ROOT / "docs"
GENERATED = [DOCS / "reference.md", *sorted(DOCS.glob("reference/*.md"))]
HAND_WRITTEN = sorted({*DOCS.glob("*.md")} - {*GENERATED})
MOST_WORDS = 15_500


def page(path):
    return (DOCS / path).read_text("utf-8")


def table_under(heading, text):
    """The cells of each row, without the table's own headings."""
    section = text.partition(f"# {heading}\n")[2].partition("\n#")[0]
    return [row.split(" | ") for row in re.findall(r"^\| (.*) \|$", section, re.M)[1:]]


def anchors(path):
    """As GitHub makes them from headings."""
    text = re.sub(r"```.*?```", "", path.read_text("utf-8"), flags=re.S)
    headings = re.findall(r"^#+ (.*)", text, re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


async def test_the_reference_is_up_to_date():
    committed = {path.relative_to(DOCS).as_posix(): page(path) for path in GENERATED}
    generated = await reference_pages()
    stale = [name for name in committed | generated if committed.get(name) != generated.get(name)]
    assert not stale, "Run `make docs`."


def test_the_manual_is_short():
    assert sum(len(page(path).split()) for path in HAND_WRITTEN) <= MOST_WORDS


async def test_every_command_is_listed_with_its_options(game):
    reference = page("reference.md")
    commands = slash_commands(game.stage.bot)
    assert set(re.findall(r"^### /(.*)", reference, re.M)) == commands.keys()
    for name, command in commands.items():
        assert [row[:2] for row in table_under(f"/{name}", reference)] == [
            [f"`{option.display_name}`", "yes" if option.required else "no"]
            for option in command.parameters
        ]


async def test_every_example_names_a_real_command_and_its_options(game):
    commands = slash_commands(game.stage.bot)
    groups = {name.split()[0] for name in commands}
    text = "\n".join(map(page, [ROOT / "README.md", *HAND_WRITTEN]))
    examples = re.findall(r"(?:(?<![^\s(])`|^\w+: )/([a-z][^`\n]*)", text, re.M)
    assert len(examples) > 150
    for example in examples:
        name = next((name for name in commands if f"{example} ".startswith(f"{name} ")), None)
        assert name or example in groups, example
        options = {option.display_name for option in commands[name].parameters} if name else set()
        assert set(re.findall(r" ([a-z_0-9]+):", example)) <= options, example


def test_the_percentile_table_is_the_bots():
    rows = table_under("Strength", page("reference/percentile.md"))
    for score in [*map(Score, range(3, 26)), *(Score(18, n) for n in range(1, 101))]:
        row = [row for row in rows if parse_score(row[0]) <= score][-1]
        sheet = hero(score, "percentile", weight=175)
        assert [*map(int, row[1:4])] == [*hit_and_damage(sheet), sheet.encumbrance.most // POUND]


def test_the_architecture_names_real_files_and_functions():
    named = re.findall(
        r"(?:`(\w+)` in )?`((?:bot|cogs|data|docs|rules|tests)/[\w/.]+)`", page("architecture.md")
    )
    assert len(named) > 40
    for name, path in named:
        assert (ROOT / path).exists(), path
        assert not name or re.search(rf"\b{name}\b", (ROOT / path).read_text("utf-8")), name


@pytest.mark.parametrize(
    "path",
    [ROOT / "README.md", ROOT / "CHANGELOG.md", *HAND_WRITTEN, *GENERATED],
    ids=lambda path: path.name,
)
def test_every_link_leads_to_a_file_and_a_heading(path):
    for file, anchor in re.findall(r"\]\((?!https:)([^)#]*)#?([^)]*)\)", page(path)):
        target = path.parent / file if file else path
        assert target.is_file(), file
        assert not anchor or anchor in anchors(target), f"{file}#{anchor}"
