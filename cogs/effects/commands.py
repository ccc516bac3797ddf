"""Commands for effects, spells, Strength and the game clock."""

from discord import app_commands
from discord.ext import commands

from bot.app.client import Interaction
from bot.core.posts import Replayed
from bot.core.secret_rolls import Secrecy
from bot.features import adjustments, clock, decisions, effects, ending_effects, spells
from cogs.ui import options
from cogs.ui.actions import action
from cogs.ui.answering import answer, update
from cogs.ui.interactions import clicked_link
from cogs.ui.options import WHO_OR_SEVERAL, described, help_topic
from rules.limits import DAYS, NAME_LENGTH

EffectName = app_commands.Transform[str, options.ForTheCharacter(ending_effects.suggest)]
Condition = app_commands.Transform[str, options.Suggested(effects.suggest_conditions, NAME_LENGTH)]
SpellName = app_commands.Transform[str, options.ForTheCharacter(spells.suggest, NAME_LENGTH)]
Days = app_commands.Range[int, DAYS.least, DAYS.most]


class EffectCommands(commands.Cog):
    buff = app_commands.Group(name="buff", description="Raise Strength for a time")

    @app_commands.command(extras=help_topic("conditions"))
    @described(
        name="A condition such as asleep, or any name for a label",
        character=WHO_OR_SEVERAL,
        change="Such as +2 to hit, +1 saves, -2 AC. A plus always helps",
        save=f"Each target saves to escape it, against {options.SAVES}",
    )
    async def effect(
        self,
        interaction: Interaction,
        name: Condition,
        character: options.SeveralKnown | None = None,
        duration: options.Time | None = None,
        change: options.Reason | None = None,
        save: options.SaveName | None = None,
    ) -> None:
        """Put a condition, modifiers or a timer on anyone"""
        against = None if save is None else options.save_kind(save, "save")
        await answer(interaction, effects.effect(name, character, duration, change, against))

    @app_commands.command(extras=help_topic("spells"))
    @described(
        spell="Such as sleep. One that the bot has no rule for is announced",
        target="A name, a list, a group or party. The caster or the party, if it helps",
        character="Who casts it. Your active character if left out",
    )
    async def cast(
        self,
        interaction: Interaction,
        spell: SpellName,
        target: options.SeveralKnown | None = None,
        character: options.Controlled | None = None,
        secret: Secrecy | None = None,
    ) -> None:
        """Cast a spell"""
        await answer(interaction, spells.cast(spell, target, character), secret)

    @app_commands.command(extras=help_topic("spells"))
    @described(days="Whole days, each of which heals. A night if left out")
    async def rest(self, interaction: Interaction, days: Days | None = None) -> None:
        """GM: rest for a night or for days, which brings spells back"""
        await answer(interaction, clock.rest(days))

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
        await answer(interaction, effects.buff(points, character, duration, name))

    @buff.command(extras=help_topic("effects"))
    @described(level="The caster's level, which sets how long it lasts", character=WHO_OR_SEVERAL)
    async def spell(
        self,
        interaction: Interaction,
        level: options.CasterLevel,
        character: options.SeveralReadable | None = None,
    ) -> None:
        """Cast the strength spell of the AD&D games"""
        await answer(interaction, effects.strength_spell(level, character))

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
        """GM: end any effect or condition"""
        await answer(interaction, ending_effects.end(name, character))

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
        await answer(interaction, clock.advance(time))


@action("approve")
async def approve(interaction: Interaction, request_id: int) -> None:
    await _decide(interaction, request_id, approve=True)


@action("deny")
async def deny(interaction: Interaction, request_id: int) -> None:
    await _decide(interaction, request_id, approve=False)


async def _decide(interaction: Interaction, request_id: int, *, approve: bool) -> None:
    shown = (await update(interaction, decisions.decide(request_id, approve=approve))).public
    if shown and not isinstance(shown.result, Replayed):
        link = clicked_link(interaction)
        await answer(interaction, decisions.tell_decision(request_id, approved=approve, link=link))
