"""/help. Its pages are in help.md, and in each game's file.

An example that changes a sheet names nobody real, so that following it as written harms none.
A page, paragraph or item that starts with `(all)` is shown only if all the commands are loaded.
"""

import re
from collections.abc import Callable, Iterable
from functools import cache
from itertools import groupby
from pathlib import Path
from string import Template

from discord import app_commands
from discord.ext import commands

from bot.app.client import Interaction, slash_commands
from bot.core.cards import Card
from bot.core.context import table_games
from bot.features.departures import KEPT_DAYS
from bot.text import escape, with_simple_markup
from cogs.ui.interactions import caller_of
from cogs.ui.messages import send
from cogs.ui.options import Suggested, also_in_dms, described
from rules.characters.character import Character
from rules.characters.figures import figure
from rules.checks import BENCHMARKS, chance_on_2d10
from rules.dice import percent
from rules.errors import Fix
from rules.game_time import ROUND, clock_time
from rules.games.catalogue import GAMES, Games, monster_game
from rules.games.game import FeatDie, Game, feat_rule
from rules.scores import Score
from rules.text.names import listed, match_name, suggest_names

_FIRST_STEPS = [
    "1. `/character create name:Tor strength:10` makes your character. Use a name of your own.",
    "2. `/strcheck 12` tests their Strength.",
    "3. `/roll 2d6+3` rolls any dice.",
]
_PRIVACY = "`/help topic:privacy` says what is stored, and how to be forgotten."
_NEEDS_ALL = re.compile(r"^(- )?\(all\) ")
_FOOTNOTES = {
    "**Ruling": "Ruling: ours, where the game is silent.",
    "**Extra": "Extra: from the game's wider rules.",
    ":<": "Put a name in the place of each <word>.",
}


class Topics(Suggested):
    async def names(self, interaction: Interaction, typed: str) -> Iterable[str]:
        games = await table_games(caller_of(interaction))
        topics = _topics(interaction, games) if typed else _page_names(interaction, games)
        return suggest_names(typed.lstrip("/"), topics)


Topic = app_commands.Transform[str, Topics()]


class HelpCommands(commands.Cog):
    @app_commands.command()
    @also_in_dms
    @described(topic="A part of the rules, or any command's name")
    async def help(self, interaction: Interaction, topic: Topic | None = None) -> None:
        """How to start, and the rules by topic"""
        games = await table_games(caller_of(interaction))
        topics = _topics(interaction, games)
        found = topic and topics[match_name(topic.lstrip("/ "), topics, "topic", Fix("help"))]
        if not found:
            card = _first_page(interaction, games)
        elif written := _written(interaction).get(found):
            card = _written_page(*written)
        else:
            card = _game_page(games, found)
        await send(interaction, card, private=True)


def _first_page(interaction: Interaction, games: Games) -> Card:
    listing = ", ".join(name for name in _page_names(interaction, games) if name != "privacy")
    more = f"For more, give `/help` any command's name, or a topic: {listing}."
    return _page("Bendbars", [*_FIRST_STEPS, more, _PRIVACY])


def _page_names(interaction: Interaction, games: Games) -> list[str]:
    return sorted({*_written(interaction), *games})


def _topics(interaction: Interaction, games: Games) -> dict[str, str | None]:
    """The page for each word that /help takes. A group has that of its commands."""
    topics: dict[str, str | None] = {topic: topic for topic in _page_names(interaction, games)}
    for full_name, command in slash_commands(interaction.client).items():
        for name in (full_name.partition(" ")[0], full_name):
            topics.setdefault(name, command.extras.get("help"))
    return topics


def _written(interaction: Interaction) -> dict[str, tuple[str, str]]:
    return written_pages(has_all_commands=interaction.client.only_actions is None)


@cache
def written_pages(*, has_all_commands: bool) -> dict[str, tuple[str, str]]:
    """The title and text of each topic. In help.md each starts with `# topic: Title`."""
    found = {}
    text = Path(__file__).with_name("help.md").read_text("utf-8")
    for section in re.split(r"^# ", text, flags=re.M)[1:]:
        if has_all_commands or not _NEEDS_ALL.match(section):
            parts = (p for p in _paragraphs(section) if has_all_commands or not _NEEDS_ALL.match(p))
            heading, *paragraphs = (_NEEDS_ALL.sub(r"\1", part) for part in parts)
            topic, _, title = heading.partition(": ")
            found[topic] = title, "\n\n".join(paragraphs)
    return found


def _paragraphs(text: str) -> list[str]:
    """Each on one line, since Discord would keep the line breaks. A list's item counts as one."""
    return [" ".join(one.split()) for one in re.split(r"\n\n|\n(?=- )", text.strip())]


def _written_page(title: str, text: str) -> Card:
    template = Template(text)
    figures = {name: _FIGURES[name]() for name in template.get_identifiers()}
    return _page(title, _paragraphs(template.substitute(figures)))


def _game_page(games: Games, name: str) -> Card:
    game = games[name]
    words = [*map(with_simple_markup, game.help)] or [escape(game.summary)]
    if name not in GAMES and game.extends:
        words.append(f"What its file does not change is as in {game.extends}.")
    table = [_strength_table(games, game)] if game.attack else []
    return _page(f"The {name} game", list(filter(None, [*words[:1], *table, *words[1:]])))


# What help.md takes from the code and the games, so that it cannot drift.
_FIGURES: dict[str, Callable[[], object]] = {
    "benchmarks": lambda: "\n".join(
        f"- **{name} ({difficulty})**, {percent(chance_on_2d10(difficulty))} at best: {tasks}"
        for name, difficulty, tasks in BENCHMARKS
    ),
    "loads": lambda: "\n\n".join(
        f"**{name}:** {game.load.help if game.load else 'A load is only weighed.'}"
        for name, game in GAMES.items()
    ),
    "rounds": lambda: listed(f"{clock_time(g.round_seconds)} in {n}" for n, g in GAMES.items()),
    "mixed_round": lambda: ROUND,
    "conditions": lambda: ", ".join(monster_game().conditions),
    "monster_game": lambda: monster_game().name,
    "kept_days": lambda: KEPT_DAYS,
}


def _page(title: str, paragraphs: list[str]) -> Card:
    """A blank line separates paragraphs, but not the items of a list."""
    runs = groupby(paragraphs, lambda text: bool(re.match(r"- |\d\. ", text)))
    text = "\n\n".join(("\n" if is_list else "\n\n").join(run) for is_list, run in runs)
    return Card(title, [text], footer=" ".join(v for k, v in _FOOTNOTES.items() if k in text))


def _strength_table(games: Games, game: Game) -> str:
    """A line for each score at which the figures change."""
    scores = list(map(Score, range(game.strength.lowest, game.strength.highest + 1)))
    scores += [Score(18, n) for n in range(1, 101) if game.has_percentile]

    def row(score: Score) -> str:
        hero = Character(0, "", game.name, score, games=games)
        hit, damage = (figure(hero, stat).value for stat in ("to_hit", "damage"))
        feats = (feat_rule(game, feat, score) for feat in game.feats)
        return f"{hit:>+3}{damage:>+5}" + "".join(map(_feat_column, feats))

    lines = [f"{next(same)!s:<6}{figures}" for figures, same in groupby(sorted(scores), row)]
    heading = "  ".join(["From  Hit  Dmg", *map(str.capitalize, game.feats)])
    return "\n".join(["```", heading, *lines, "```"])


def _feat_column(rule: FeatDie | int) -> str:
    if isinstance(rule, int):
        return f"{rule:>6}"
    return f"{rule.needed:>5}{'%' if rule.sides == 100 else f'/{rule.sides}'}"
