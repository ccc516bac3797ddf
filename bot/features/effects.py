"""Giving effects. A buff, a drain and an item are short ways to give one."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Self

from bot.core.amounts import check_points, rolled_points
from bot.core.context import Caller, Context, changing, load_context
from bot.core.naming import several
from bot.core.results import Result
from bot.features import requests
from bot.features.clock import read_time
from bot.features.glimpses import Glimpse
from bot.features.requests import EffectOptions, Requested
from rules import limits
from rules.characters.changes import Changes, parse_changes
from rules.characters.character import Character
from rules.characters.effects import Effect, EffectKind
from rules.dice import Dice, RollResult
from rules.errors import Fix, Refusal, about
from rules.game_time import RolledTime, parse_duration
from rules.games.game import Game
from rules.games.spell import SaveRule
from rules.modifiers import Modifier
from rules.saves import SaveKind
from rules.scores import parse_score
from rules.spells.casting import Casting
from rules.spells.outcomes import Outcome, give, spared
from rules.text.names import clean_name, listed, suggest_names

STRENGTH_SPELL = "strength"


class EffectGiven(Result):
    """`passed_over` holds those whom it does not fit, each with the reason.

    `conditions` are those that it brings. It was `asked` for, if a player knows what it is.
    """

    name: str
    conditions: tuple[str, ...]
    roll: RollResult | None
    time: RolledTime | None
    save: SaveKind | None
    clock: int
    round: int
    party: frozenset[int]
    outcomes: tuple[Outcome, ...] = ()
    glimpses: tuple[Glimpse, ...] = ()
    passed_over: tuple[Outcome, ...] = ()
    asked: bool = False

    def for_players(self) -> Self | None:
        """Of an NPC they learn only the conditions."""
        own = tuple(one for one in self.outcomes if not one.target.npc)
        seen = [one for one in self.outcomes if one.target.npc and one.target.seen]
        glimpses = tuple(map(Glimpse.of, seen)) if self.conditions or self.asked else ()
        if own:
            time = self.time if any(one.effect for one in own) else None
            return replace(self, time=time, outcomes=own, glimpses=glimpses)
        name = self.name if self.asked else listed(self.conditions)
        hidden = replace(self, name=name, roll=None, time=None, outcomes=(), glimpses=glimpses)
        return hidden if glimpses else None


@changing
def effect(
    context: Context,
    name: str,
    character: str | None,
    duration: str | None,
    change: str | None,
    save: SaveKind | None,
) -> EffectGiven | Requested:
    """Even where players may buff freely, what hinders or touches an NPC waits for a GM."""
    must_ask, game = requests.needs_approval(context), context.table.game
    options = _options(context, "effect", "", game.condition_named(name) or name, duration)
    options = replace(options, change=change, save=save)
    with about("change"):
        changes = _changes(options, game)
    targets = several(context, character, "target")
    if context.is_gm:
        return give_now(context, options, targets)
    # An NPC is left out of the trial, whose refusal would tell of its sheet.
    own = [one for one in targets if not one.npc]
    trial = _rolled(context, options, own, requests.trial_dice(context)).outcomes if own else ()
    replaced = [old for one in own for old in one.effects_named(options.name) if old.renews]
    touched = [Effect(0, options.name, "effect", *changes), *replaced]
    if must_ask or len(own) < len(targets) or any(one.hinders(game) for one in touched):
        fitting = {one.target.id for one in trial}
        return requests.ask(context, options, [c for c in targets if c.npc or c.id in fitting])
    return give_now(context, options, targets)


@changing
def buff(
    context: Context, points: str, character: str | None, duration: str | None, name: str | None
) -> EffectGiven | Requested:
    return _give_or_ask(context, _options(context, "buff", points, name, duration), character)


@changing
def strength_spell(context: Context, level: int, character: str | None) -> EffectGiven | Requested:
    limits.CASTER_LEVEL.check(level)
    options = EffectOptions("spell", str(level), f"{STRENGTH_SPELL} spell")
    return _give_or_ask(context, options, character)


@changing
def drain(
    context: Context, points: str, character: str | None, duration: str | None, name: str | None
) -> EffectGiven:
    context.require_gm("drain Strength")
    options = _options(context, "drain", points, name, duration)
    return give_now(context, options, several(context, character))


@changing
def give_item(
    context: Context, score: str, name: str, character: str | None, duration: str | None
) -> EffectGiven:
    context.require_gm("give an item")
    with about("score"):
        at_least = parse_score(score)
    options = _options(context, "item", str(at_least), name, duration)
    with about("score"):
        return give_now(context, options, several(context, character))


def give_now(context: Context, options: EffectOptions, targets: Sequence[Character]) -> EffectGiven:
    given = _rolled(context, options, targets, context.dice)
    characters = [one.target for one in given.outcomes]
    context.put(*characters)
    return replace(given, by=context.by(*characters))


async def suggest_conditions(caller: Caller, typed: str) -> list[str]:
    return suggest_names(typed, (await load_context(caller)).table.game.conditions)


def _give_or_ask(
    context: Context, options: EffectOptions, character: str | None
) -> EffectGiven | Requested:
    must_ask = requests.needs_approval(context)
    targets = requests.without_allies(context, several(context, character))
    if not must_ask:
        return give_now(context, options, targets)
    trial = _rolled(context, options, targets, requests.trial_dice(context))
    return requests.ask(context, options, [one.target for one in trial.outcomes])


def _rolled(
    context: Context, options: EffectOptions, targets: Sequence[Character], dice: Dice
) -> EffectGiven:
    """What giving it would do. Targets share one roll of points, but a spell is cast on each."""
    table, ids, time = context.table, context.table.new_ids(), None
    with about("points"):
        roll = rolled_points(options.amount, dice) if options.kind in ("buff", "drain") else None
    if options.duration is not None:
        time = parse_duration(options.duration, table.round).roll(dice)
    changes, ends_at = _changes(options, table.game, roll), time and table.clock + time.seconds

    def outcome_for(target: Character) -> Outcome:
        if options.kind != "spell":
            one = Effect(next(ids), options.name, options.kind, *changes, ends_at)
            return give(target, one, dice, options.save and SaveRule(options.save))
        game, level = target.game, int(options.amount)
        target.game.check_score(target.base)
        if STRENGTH_SPELL not in game.spells:
            cause = f"The {game.name} game has no strength spell."
            raise Refusal(cause, Fix("buff strength", points="1d8"))
        spell = game.spells[STRENGTH_SPELL][0]
        casting = Casting(STRENGTH_SPELL, spell, level, table.clock, game.round_seconds, ids, dice)
        return casting.on([target]).outcomes[0]

    outcomes, passed_over = _for_those_it_fits(targets, outcome_for)
    return EffectGiven(
        name=options.name,
        conditions=changes.conditions,
        roll=roll,
        time=time,
        save=options.save,
        clock=table.clock,
        round=table.round,
        party=table.known_party_ids,
        outcomes=outcomes,
        passed_over=passed_over,
    )


def _for_those_it_fits(
    targets: Sequence[Character], outcome_for: Callable[[Character], Outcome]
) -> tuple[tuple[Outcome, ...], tuple[Outcome, ...]]:
    """Their outcomes, and those of the rest. It refuses only if it fits nobody."""
    outcomes, refusals = [], []
    for target in targets:
        try:
            outcomes.append(outcome_for(target))
        except Refusal as refusal:
            refusals.append((target, refusal))
            continue
        with about("name"):
            outcomes[-1].target.check()
    if not outcomes:
        target, first = refusals[0]
        if first.fix and first.fix.command:
            first.fix.options.setdefault("character", target.name)
        raise first
    return tuple(outcomes), tuple(spared(target, why.cause) for target, why in refusals)


def _changes(options: EffectOptions, game: Game, points: RollResult | None = None) -> Changes:
    if points:
        return Changes(
            (Modifier("strength", points.total * (-1 if options.kind == "drain" else 1)),)
        )
    if options.kind == "item":
        return Changes((Modifier("strength", at_least=parse_score(options.amount)),))
    modifiers, conditions = parse_changes(options.change, game) if options.change else Changes()
    named = [options.name] if options.kind == "effect" and options.name in game.conditions else []
    return Changes(modifiers, tuple(dict.fromkeys((*named, *conditions))))


def _options(
    context: Context, kind: EffectKind, amount: str, name: str | None, duration: str | None
) -> EffectOptions:
    if kind in ("buff", "drain"):
        with about("points"):
            check_points(amount)
        name = name or kind
    lasts = None if duration is None else read_time(context, "duration", duration).text
    with about("name", kind):
        return EffectOptions(kind, amount, clean_name(name or "", "An effect's name"), lasts)
