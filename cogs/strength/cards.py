"""Changes to Strength: effects, requests for them, adjustments and the passing of time."""

from bot.core.naming import in_a_word
from bot.core.outcome import Altered
from bot.play.strength.adjustments import Adjusted
from bot.play.strength.buffs import Asked, Decided
from bot.play.strength.effects import Affected, Recipient
from bot.play.strength.endings import Ended
from bot.play.strength.game_time import Advanced
from bot.text import bold, clip, escape
from cogs.kit import phrases
from cogs.kit.cards import Button, Card, Colour, card_of, dotted, verdict_colour
from cogs.kit.edits import effect_named
from cogs.kit.phrases import dice_line, figures_moved, fitted, strength_moved
from cogs.strength.commands import approve, deny
from rules.clock import time_in_words
from rules.duration import RolledTime, parse_duration
from rules.names import counted, listed
from rules.ruleset import Climb


@card_of.register
def affected(shown: Affected) -> Card:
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
            *altered.after.conditions,
            skipped,
        ]
        return Card(f"{altered.after.name}: {strength_moved(altered)}", lines, colour)
    is_spell = first.effect.kind == "spell"
    lines = [] if is_spell else [fitted(dice_line(first.roll), *_time_rolled(shown.time), left[0])]
    for one, its_time in zip(shown.recipients, left, strict=True):
        own = dotted(dice_line(one.roll), its_time) if is_spell else ""
        lines.append(_in_a_list(one.altered, own))
    who = in_a_word([one.altered.after for one in shown.recipients], shown.party)
    size = "" if is_spell else f" {first.effect.size}"
    return Card(f"{who}: {first.effect.name}{size}", [*lines, skipped], colour)


@card_of.register
def ended(shown: Ended) -> Card:
    first, *others = shown.altered
    if others:
        return Card("Effects ended", [effects_over(one) for one in shown.altered])
    lines = [_over(first), figures_moved(first), *first.after.conditions]
    return Card(f"{first.after.name}: {strength_moved(first)}", lines)


@card_of.register
def advanced(shown: Advanced) -> Card:
    over = [effects_over(one) for one in shown.altered]
    return Card(
        f"Time passes: {time_in_words(shown.time.seconds, shown.round)}",
        [*_time_rolled(shown.time), *over],
        footer=phrases.game_time(shown.clock, shown.round),
    )


@card_of.register
def adjusted(shown: Adjusted) -> Card:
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
        *after.conditions,
        *after.warnings,
    ]
    which = "permanent Strength" if after.effects else "Strength"
    return Card(f"{after.name}: {which} {phrases.moved(before.permanent, after.permanent)}", lines)


@card_of.register
def asked(shown: Asked) -> Card:
    request, effect = shown.request, shown.request.order
    size = f"caster level {effect.amount}"
    if effect.kind != "spell":
        lasts = effect.seconds and time_in_words(effect.seconds, shown.round)
        lasts = lasts or (effect.duration and str(parse_duration(effect.duration, shown.round)))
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
def decided(shown: Decided) -> Card:
    request = shown.request
    where = f"[the request]({shown.link})" if shown.link else "the request"
    return Card(
        f"{'Approved' if shown.approved else 'Denied'}: {request.asker}'s request",
        [f"{bold(request.order.name)} on {escape(listed(request.names))}. See {where}."],
        verdict_colour(shown.approved),
        pings=shown.pings,
    )


def _time_rolled(time: RolledTime | None) -> list[str]:
    return [f"{dice_line(roll)} {unit}" for roll, unit in time.rolls] if time else []


def _how(given: Recipient) -> str:
    climb = None if given.effect.at_least else given.altered.after.climb_of(given.effect)
    return effect_named(given.effect) + (_rungs(climb) if climb else "")


def _rungs(climb: Climb) -> str:
    """Only the percentile ladder has steps worth showing."""
    on_the_ladder = any(score.percentile for score in (climb.start, *climb.rungs))
    rungs = f": {', '.join(map(str, climb.rungs))}" if on_the_ladder else ""
    lost = f" (stops at {climb.end}; {counted(climb.lost, 'point')} lost)" if climb.lost else ""
    return rungs + lost


def effects_over(altered: Altered) -> str:
    return _in_a_list(altered, _over(altered))


def _over(altered: Altered) -> str:
    return f"{', '.join(map(effect_named, altered.ended))} ended"


def _in_a_list(altered: Altered, detail: str) -> str:
    line = f"{bold(altered.after.name)}: {strength_moved(altered)}"
    return dotted(line, detail, *altered.after.conditions)
