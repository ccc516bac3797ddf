"""Commands that change Strength, for a time or for good."""

from discord import app_commands
from discord.ext import commands

from bot.client import Bendbars, Interaction
from bot.core.posts import Replayed
from bot.play.strength import adjustments, buffs, effects, endings, game_time
from cogs.kit import options
from cogs.kit.actions import action
from cogs.kit.answering import answer, update
from cogs.kit.autocomplete import Suggested
from cogs.kit.callers import caller_of
from cogs.kit.options import WHO_OR_SEVERAL, described, help_topic


class EffectNames(Suggested):
    async def names(self, interaction: Interaction, typed: str) -> list[str]:
        return await endings.suggest(caller_of(interaction), typed, interaction.namespace.character)


EffectName = app_commands.Transform[str, EffectNames()]


class StrengthCommands(commands.Cog):
    buff = app_commands.Group(name="buff", description="Raise Strength for a time")

    @buff.command(extras=help_topic("effects"))
    @described(character=WHO_OR_SEVERAL, name="What to call it. buff if left out")
    async def strength(
        self,
        interaction: Interaction,
        points: options.Dice,
        character: options.SeveralReadable | None = None,
        duration: options.Time | None = None,
        name: options.Name | None = None,
    ) -> None:
        """Add points of Strength for a time"""
        await answer(interaction, buffs.buff(points, character, duration, name))

    @buff.command(extras=help_topic("effects"))
    @described(level="The caster's level, which sets how long it lasts", character=WHO_OR_SEVERAL)
    async def spell(
        self,
        interaction: Interaction,
        level: options.CasterLevel,
        character: options.SeveralReadable | None = None,
    ) -> None:
        """Cast the strength spell of the AD&D games"""
        await answer(interaction, buffs.cast_spell(level, character))

    @buff.command(extras=help_topic("effects"))
    @described(score="Such as 18/00 or 19", name="The item", character=WHO_OR_SEVERAL)
    async def item(
        self,
        interaction: Interaction,
        score: options.Name,
        name: options.Name,
        character: options.SeveralReadable | None = None,
        duration: options.Time | None = None,
    ) -> None:
        """GM: give an item that makes Strength at least a score"""
        await answer(interaction, effects.give_item(score, name, character, duration))

    @buff.command(extras=help_topic("effects"))
    @described(name="An effect's name, or all, which spares items", character=WHO_OR_SEVERAL)
    async def end(
        self,
        interaction: Interaction,
        name: EffectName,
        character: options.SeveralReadable | None = None,
    ) -> None:
        """GM: end a buff, drain, spell or item"""
        await answer(interaction, endings.end(name, character))

    @app_commands.command(extras=help_topic("effects"))
    @described(character=WHO_OR_SEVERAL, name="What to call it. drain if left out")
    async def drain(
        self,
        interaction: Interaction,
        points: options.Dice,
        character: options.SeveralReadable | None = None,
        duration: options.Time | None = None,
        name: options.Name | None = None,
    ) -> None:
        """GM: take points of Strength away for a time"""
        await answer(interaction, effects.drain(points, character, duration, name))

    @app_commands.command(extras=help_topic("effects"))
    @described(strength="+1 or -2 moves it; =17 or 18/50 sets it")
    async def adjust(
        self,
        interaction: Interaction,
        strength: options.Dice,
        character: options.Controlled | None = None,
        reason: options.Reason | None = None,
    ) -> None:
        """GM: change a Strength permanently"""
        await answer(interaction, adjustments.adjust(strength, character, reason))

    @app_commands.command(extras=help_topic("effects"))
    @described(time="Such as 3 rounds, 1 turn, 1h30m or 1d6 days")
    async def advance(self, interaction: Interaction, time: options.Time) -> None:
        """GM: move the game clock, ending the effects that run out"""
        await answer(interaction, game_time.advance(time))


@action("approve")
async def approve(interaction: Interaction, request_id: int) -> None:
    await _decide(interaction, request_id, approve=True)


@action("deny")
async def deny(interaction: Interaction, request_id: int) -> None:
    await _decide(interaction, request_id, approve=False)


async def _decide(interaction: Interaction, request_id: int, *, approve: bool) -> None:
    shown = (await update(interaction, buffs.decide(request_id, approve=approve))).public
    if shown and not isinstance(shown.outcome, Replayed):
        link = interaction.message.jump_url if interaction.message else ""
        await answer(interaction, buffs.tell_decision(request_id, approved=approve, link=link))


async def setup(bot: Bendbars) -> None:
    await bot.add_cog(StrengthCommands())
