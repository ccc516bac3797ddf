"""The pages of the reference, and what goes on each."""

from pathlib import Path

from docs.make_reference.commands import command_sections
from docs.make_reference.games import game_page
from docs.make_reference.keys import keys_page
from docs.make_reference.limits import limit_tables
from docs.make_reference.markdown import bullets, paragraphs, section, table
from rules.checks import BENCHMARKS, chance_on_2d10
from rules.dice import percent
from rules.games.catalogue import GAMES

DOCS = Path(__file__).parents[1]
_NOTICE = "<!-- Written by `make docs`. Do not edit it by hand. -->"


async def reference_pages() -> dict[str, str]:
    """The text of each page, by its path under `docs`."""
    pages = {
        "reference.md": await _first_page(),
        "reference/keys.md": keys_page(),
        **{f"reference/{name}.md": game_page(GAMES[name]) for name in GAMES},
    }
    return {path: f"{_NOTICE}\n\n{text}\n" for path, text in pages.items()}


async def _first_page() -> str:
    contents = [
        "[Commands](#commands), [difficulties](#difficulties) and [limits](#limits)",
        *(f"[The `{name}` game](reference/{name}.md): {GAMES[name].summary}" for name in GAMES),
        "[The keys of a game's file](reference/keys.md)",
    ]
    difficulties = table(
        ["Name", "Difficulty", "Best chance on 2d10", "For example"],
        ([name, n, percent(chance_on_2d10(n)), tasks] for name, n, tasks in BENCHMARKS),
    )
    return paragraphs(
        "# Reference",
        bullets(contents),
        section("Commands", *await command_sections()),
        section("Difficulties", difficulties),
        section("Limits", *limit_tables()),
    )
