"""/help, and the pages that belong to no one feature."""

from collections.abc import Iterable
from itertools import groupby

from discord import app_commands
from discord.ext import commands

from bot.app.client import Interaction
from cogs.ui.cards import PAGES, help_page, page
from cogs.ui.messages import send
from cogs.ui.options import Suggested, also_in_dms, described
from rules.characters.character import Character
from rules.characters.figures import figure
from rules.errors import Fix
from rules.games.catalogue import GAMES
from rules.games.game import FeatDie, Game, feat_rule
from rules.scores import Score
from rules.text.names import match_name, suggest_names

_FIRST_STEPS = [
    "1. `/character create name:Tor strength:10` makes your character. Use a name of your own.",
    "2. `/strcheck 12` tests their Strength.",
    "3. `/roll 2d6+3` rolls any dice.",
]
_PRIVACY = "`/help topic:privacy` says what is stored, and how to be forgotten."


class Topics(Suggested):
    async def names(self, interaction: Interaction, typed: str) -> Iterable[str]:
        return suggest_names(typed.lstrip("/"), _topics(interaction) if typed else sorted(PAGES))


Topic = app_commands.Transform[str, Topics()]


class HelpCommands(commands.Cog):
    @app_commands.command()
    @also_in_dms
    @described(topic="A part of the rules, or any command's name")
    async def help(self, interaction: Interaction, topic: Topic | None = None) -> None:
        """How to start, and the rules by topic"""
        topics = _topics(interaction)
        found = topic and topics[match_name(topic.lstrip("/ "), topics, "topic", Fix("help"))]
        listing = ", ".join(sorted(PAGES.keys() - {"privacy"}))
        more = f"For more, give `/help` any command's name, or a topic: {listing}."
        card = PAGES[found] if found else page("Bendbars", [*_FIRST_STEPS, more, _PRIVACY])
        await send(interaction, card, private=True)


def _topics(interaction: Interaction) -> dict[str, str | None]:
    """The page for each word that /help takes. A group has that of its commands."""
    topics: dict[str, str | None] = {topic: topic for topic in sorted(PAGES)}
    for command in interaction.client.tree.walk_commands():
        if isinstance(command, app_commands.Command):
            for name in (command.qualified_name.partition(" ")[0], command.qualified_name):
                topics.setdefault(name, command.extras.get("help"))
    return topics


def _strength_table(game: Game) -> str:
    """A line for each score at which the figures change."""
    scores = list(map(Score, range(game.strength.lowest, game.strength.highest + 1)))
    scores += [Score(18, n) for n in range(1, 101) if game.has_percentile]

    def row(score: Score) -> str:
        hero = Character(0, "", game.name, score)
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


for _game in GAMES.values():
    _table = [_strength_table(_game)] if _game.attack else []
    help_page(_game.name, f"The {_game.name} game", [*_game.help[:1], *_table, *_game.help[1:]])

help_page(
    "gm",
    "Running a game",
    [
        "A GM has Manage Server, or the role that `/setup` names. These are a GM's:",
        "- `/groupcheck doors` has each player roll with a click.",
        "- **/adjust** changes a character's Strength for good, and **/advance** moves the clock.",
        "- `/roll d20 secret:gm` hides a roll until you peek or reveal it. `/secrets` lists those "
        "that are still hidden.",
        "- **/undo** takes a change back, and **/export** saves the table.",
        "- `/drain 1d4 character:<who> duration:1 turn name:poison` saps Strength, and "
        "`/buff end name:poison character:<who>` ends that.",
        "Wherever several can be meant, give a list, a group such as Orcs, a range such as "
        "Orc 1-3, party or fallen.",
        "See also `/help topic:monsters` and `/help topic:fights`.",
    ],
)
