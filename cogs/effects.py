"""Buffs, drains, permanent changes to Strength and the game clock: commands and cards."""

from discord import app_commands
from discord.ext import commands

from bot.app.client import Interaction
from bot.core.cards import Button, Card, Colour
from bot.core.naming import short_names
from bot.core.posts import Replayed
from bot.features import adjustments, clock, effects
from bot.text import bold, clip, escape, linked
from cogs.ui import options, phrases
from cogs.ui.actions import action
from cogs.ui.answering import answer, update
from cogs.ui.cards import card_of, dotted, verdict_colour
from cogs.ui.interactions import clicked_link
from cogs.ui.options import WHO_OR_SEVERAL, described, help_topic
from cogs.ui.phrases import dice_line, effect_named, figures_moved, fitted, strength_moved
from rules.characters.character import SheetChange
from rules.game_time import RolledTime, parse_duration, time_in_words
from rules.scores import Climb
from rules.text.names import counted, listed

EffectName = app_commands.Transform[str, options.ForTheCharacter(effects.suggest)]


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
        await answer(interaction, effects.cast_spell(level, character))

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
        await answer(interaction, effects.end(name, character))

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
    shown = (await update(interaction, effects.decide(request_id, approve=approve))).public
    if shown and not isinstance(shown.result, Replayed):
        link = clicked_link(interaction)
        await answer(interaction, effects.tell_decision(request_id, approved=approve, link=link))


@card_of.register
def effect_given(shown: effects.EffectGiven) -> Card:
    first, *others = shown.recipients
    colour = Colour.BAD if first.effect.kind == "drain" else Colour.GOOD
    left = [phrases.time_left(one.effect, shown.clock, shown.round) for one in shown.recipients]
    skipped = escape(listed([character.name for character in shown.passed_over]))
    skipped = skipped and f"Not for {skipped}: it does not fit their game or sheet."
    if not others:
        altered = first.altered
        lines = [
            dice_line(first.roll),
            *_time_rolled(shown.time),
            fitted(_how(first), left[0]),
            figures_moved(altered),
            *(f"Ends the earlier {effect_named(effect)}." for effect in altered.ended),
            *altered.after.strength_notes,
            skipped,
        ]
        return Card(f"{altered.after.name}: {strength_moved(altered)}", lines, colour)
    is_spell = first.effect.kind == "spell"
    lines = [] if is_spell else [fitted(dice_line(first.roll), *_time_rolled(shown.time), left[0])]
    for one, its_time in zip(shown.recipients, left, strict=True):
        own = dotted(dice_line(one.roll), its_time) if is_spell else ""
        lines.append(_in_a_list(one.altered, own))
    who = short_names([one.altered.after for one in shown.recipients], shown.party)
    size = "" if is_spell else f" {first.effect.summary}"
    return Card(f"{who}: {first.effect.name}{size}", [*lines, skipped], colour)


@card_of.register
def ended(shown: effects.EffectsEnded) -> Card:
    first, *others = shown.altered
    if others:
        return Card("Effects ended", [effects_over(one) for one in shown.altered])
    lines = [_over(first), figures_moved(first), *first.after.strength_notes]
    if any(effect.changes_strength for effect in first.ended):
        return Card(f"{first.after.name}: {strength_moved(first)}", lines)
    return Card(f"{first.after.name}: {listed(e.name for e in first.ended)} ended", lines)


@card_of.register
def advanced(shown: clock.TimePassed) -> Card:
    over = [effects_over(one) for one in shown.altered]
    return Card(
        f"Time passes: {time_in_words(shown.time.seconds, shown.round)}",
        [*_time_rolled(shown.time), *over],
        footer=phrases.game_time(shown.clock, shown.round),
    )


@card_of.register
def adjusted(shown: adjustments.Adjusted) -> Card:
    altered = shown.altered
    before, after = altered.before, altered.after
    how = f"{shown.points:+}{_rungs(shown.climb)}" if shown.climb else f"set to {after.permanent}"
    lines = [
        escape(shown.reason),
        dice_line(shown.roll),
        f"Permanent {how}",
        f"With effects: {strength_moved(altered)}" if after.effects else "",
        figures_moved(altered),
        phrases.hit_points(after) if before.max_hp != after.max_hp else "",
        *after.strength_notes,
        *after.warnings,
    ]
    which = "permanent Strength" if after.effects else "Strength"
    return Card(f"{after.name}: {which} {phrases.moved(before.permanent, after.permanent)}", lines)


@card_of.register
def buff_requested(shown: effects.BuffRequested) -> Card:
    request, effect = shown.request, shown.request.order
    size = f"caster level {effect.amount}"
    if effect.kind != "spell":
        lasts = effect.duration and parse_duration(effect.duration, shown.round)
        size = f"+{effect.amount.lstrip('+')} {f'for {lasts}' if lasts else 'until ended'}"
    lines = [f"{bold(effect.name)} on {escape(listed(request.names))}: {escape(clip(size, 600))}"]
    if request.decided:
        decision, _, gm = request.decided.partition(" by ")
        colour = Colour.BAD if decision == "denied" else Colour.GOOD
        return Card(
            f"{decision.capitalize()}: {request.asker}'s request", lines, colour, f"By {gm}"
        )
    buttons = [
        Button("Approve", approve.id(shown.id), "success"),
        Button("Deny", deny.id(shown.id), "danger"),
    ]
    return Card(f"{request.asker} asks for a buff", lines, Colour.WAITING, "A GM decides", buttons)


@card_of.register
def decided(shown: effects.Decided) -> Card:
    request = shown.request
    where = linked("the request", shown.link)
    return Card(
        f"{'Approved' if shown.approved else 'Denied'}: {request.asker}'s request",
        [f"{bold(request.order.name)} on {escape(listed(request.names))}. See {where}."],
        verdict_colour(shown.approved),
        pings=shown.pings,
    )


def _time_rolled(time: RolledTime | None) -> list[str]:
    return [f"{dice_line(roll)} {unit}" for roll, unit in time.rolls] if time else []


def _how(given: effects.Recipient) -> str:
    climb = None if given.effect.strength.at_least else given.altered.after.climb_of(given.effect)
    return effect_named(given.effect) + (_rungs(climb) if climb else "")


def _rungs(climb: Climb) -> str:
    """Only the percentile ladder has steps worth showing."""
    on_the_ladder = any(score.percentile for score in (climb.start, *climb.rungs))
    rungs = f": {', '.join(map(str, climb.rungs))}" if on_the_ladder else ""
    lost = f" (stops at {climb.end}; {counted(climb.lost, 'point')} lost)" if climb.lost else ""
    return rungs + lost


def effects_over(altered: SheetChange) -> str:
    if any(effect.changes_strength for effect in altered.ended):
        return _in_a_list(altered, _over(altered))
    return f"{bold(altered.after.name)}: {_over(altered)}"


def _over(altered: SheetChange) -> str:
    return f"{', '.join(map(effect_named, altered.ended))} ended"


def _in_a_list(altered: SheetChange, detail: str) -> str:
    line = f"{bold(altered.after.name)}: {strength_moved(altered)}"
    return dotted(line, detail, *altered.after.strength_notes)
