"""Commands and buttons for Strength checks."""

from discord import app_commands
from discord.ext import commands

from bot.client import Bendbars, Interaction
from bot.core.secrecy import Secrecy
from bot.play.checks import checks, contests, group_checks
from cogs.kit import options
from cogs.kit.answering import answer
from cogs.kit.autocomplete import Choice, Suggested
from cogs.kit.options import described, help_topic
from rules.check import EASIEST, HARDEST, suggest_difficulties
from rules.names import name_key

_VALUES = dict(suggest_difficulties(""))


class Difficulties(Suggested):
    async def names(self, interaction: Interaction, typed: str) -> list[str]:
        """A typed number comes first, so that Enter on `2` never picks 12."""
        key = name_key(typed)
        if key.isdecimal():
            exact = [label for label, value in _VALUES.items() if value == key]
            return exact or [str(n) for n in range(HARDEST, EASIEST + 1) if str(n).startswith(key)]
        return [label for label, _ in suggest_difficulties(typed)]

    def choice(self, name: str) -> Choice:
        return app_commands.Choice(name=name, value=_VALUES.get(name, name))


Difficulty = app_commands.Transform[str, Difficulties()]


class CheckCommands(commands.Cog):
    @app_commands.command(extras=help_topic("check"))
    @described()
    async def strcheck(
        self,
        interaction: Interaction,
        difficulty: Difficulty,
        character: options.Controlled | None = None,
        reason: options.Reason | None = None,
        secret: Secrecy | None = None,
    ) -> None:
        """Roll 2d10 at or under both Strength and the difficulty, open a door or bend bars"""
        await answer(interaction, checks.strength_check(difficulty, character, reason), secret)

    @app_commands.command(extras=help_topic("check"))
    @described(
        who="Names or groups, with commas between them. The party if left out",
        hidden="Show dice and verdicts, but not the difficulty",
    )
    async def groupcheck(
        self,
        interaction: Interaction,
        difficulty: Difficulty,
        reason: options.Reason | None = None,
        who: options.SeveralControlled | None = None,
        hidden: bool = False,
    ) -> None:
        """GM: call one Strength check that each player rolls with a click"""
        await answer(interaction, group_checks.call(difficulty, reason, who, hidden))

    @app_commands.command(extras=help_topic("check"))
    @described(against="The other side")
    async def contest(
        self,
        interaction: Interaction,
        against: options.Anyone,
        character: options.Controlled | None = None,
        reason: options.Reason | None = None,
        secret: Secrecy | None = None,
    ) -> None:
        """Pit one Strength against another: arm-wrestling, a grapple, a held door"""
        await answer(interaction, contests.contest(against, character, reason), secret)


async def setup(bot: Bendbars) -> None:
    await bot.add_cog(CheckCommands())
