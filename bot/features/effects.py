"""Giving effects, a player's request for one, and ending them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from random import Random
from typing import ClassVar

from bot.core.amounts import check_points, rolled_points
from bot.core.cards import Snapshot
from bot.core.context import Caller, Context, changing, load_context, reading
from bot.core.naming import several
from bot.core.posts import Replayed, post_for_button, store_answer, store_post
from bot.core.results import Result
from bot.features.clock import read_time
from rules import limits
from rules.characters.character import Character, SheetChange
from rules.characters.effects import EVERY_EFFECT, SPELL_NAME, Effect, EffectKind
from rules.characters.spells import cast_strength
from rules.dice import Dice, FairDice, RollResult
from rules.errors import Fix, Refusal, about
from rules.game_time import RolledTime, parse_duration
from rules.modifiers import Modifier
from rules.scores import parse_score
from rules.text.names import clean_name, listed, match_name, name_key, suggest_names


@dataclass(frozen=True, slots=True)
class EffectOptions:
    """`amount` is points, a caster's level or an item's score. No dice in it are rolled yet."""

    kind: EffectKind
    amount: str
    name: str
    duration: str | None = None


@dataclass(frozen=True, slots=True)
class Recipient:
    altered: SheetChange
    effect: Effect
    roll: RollResult | None


class EffectGiven(Result):
    """`passed_over` holds those who have no Strength, or whose game has no such effect."""

    recipients: tuple[Recipient, ...]
    time: RolledTime | None
    clock: int
    round: int
    party: frozenset[int]
    passed_over: tuple[Character, ...] = ()


@changing
def drain(
    context: Context, points: str, character: str | None, duration: str | None, name: str | None
) -> EffectGiven:
    context.require_gm("drain Strength")
    options = _options(context, "drain", points, name, duration)
    return _give(context, options, several(context, character))


@changing
def give_item(
    context: Context, score: str, name: str, character: str | None, duration: str | None
) -> EffectGiven:
    context.require_gm("give an item")
    with about("score"):
        at_least = parse_score(score)
    options = _options(context, "item", str(at_least), name, duration)
    with about("score"):
        return _give(context, options, several(context, character))


def _give(context: Context, options: EffectOptions, targets: Sequence[Character]) -> EffectGiven:
    given = _roll_effects(context, options, targets, context.dice)
    characters = [one.altered.after for one in given.recipients]
    context.put(*characters)
    return replace(given, by=context.by(*characters))


def _roll_effects(
    context: Context, options: EffectOptions, targets: Sequence[Character], dice: Dice
) -> EffectGiven:
    """What giving it would do. Targets share one roll of points, but a spell is cast on each."""
    table = context.table
    with about("points"):
        shared = rolled_points(options.amount, dice) if options.kind in ("buff", "drain") else None
    time = None
    if options.duration is not None:
        time = parse_duration(options.duration, table.round).roll(dice)

    def effect_for(target: Character, id_: int) -> tuple[Effect, RollResult | None]:
        target.game.check_score(target.base)
        roll, seconds, at_least = shared, time.seconds if time else None, None
        if options.kind == "spell":
            roll, seconds = cast_strength(int(options.amount), target, dice)
        elif options.kind == "item":
            at_least = parse_score(options.amount)
            target.game.check_score(at_least)
        points = 0 if roll is None else -roll.total if options.kind == "drain" else roll.total
        ends_at = None if seconds is None else table.clock + seconds
        modifiers = (Modifier("strength", points, at_least),)
        return Effect(id_, options.name, options.kind, modifiers, ends_at=ends_at), roll

    recipients, refusals = [], []
    for id_, target in zip(context.table.new_ids(), targets, strict=False):
        try:
            effect, roll = effect_for(target, id_)
        except Refusal as refusal:
            refusals.append((target, refusal))
            continue
        after = target.with_effect(effect)
        with about("name"):
            after.check()
        recipients.append(Recipient(SheetChange(target, after), effect, roll))
    if not recipients:
        target, first = refusals[0]
        if first.fix and first.fix.command:
            first.fix.options.setdefault("character", target.name)
        raise first
    return EffectGiven(
        recipients=tuple(recipients),
        passed_over=tuple(target for target, _ in refusals),
        time=time,
        clock=table.clock,
        round=table.round,
        party=table.known_party_ids,
    )


def _options(
    context: Context, kind: EffectKind, amount: str, name: str | None, duration: str | None
) -> EffectOptions:
    if kind != "item":
        with about("points"):
            check_points(amount)
        name = name or kind
    lasts = None if duration is None else read_time(context, "duration", duration).text
    with about("name", kind):
        return EffectOptions(kind, amount, clean_name(name or "", "An effect's name"), lasts)


@dataclass(frozen=True, slots=True)
class Request:
    kind: ClassVar[str] = "request"
    asker: str
    command: str
    order: EffectOptions
    targets: tuple[int, ...]
    names: tuple[str, ...]
    decided: str | None = None
    answer: Snapshot | None = None


class BuffRequested(Result):
    id: int
    request: Request
    round: int


class Decided(Result):
    """A new message: the request's card may have scrolled away, and an edit notifies nobody."""

    request: Request
    approved: bool
    link: str
    pings: tuple[int, ...]


@changing
def buff(
    context: Context, points: str, character: str | None, duration: str | None, name: str | None
) -> EffectGiven | BuffRequested:
    return _give_or_ask(context, _options(context, "buff", points, name, duration), character)


@changing
def cast_spell(context: Context, level: int, character: str | None) -> EffectGiven | BuffRequested:
    limits.CASTER_LEVEL.check(level)
    return _give_or_ask(context, EffectOptions("spell", str(level), SPELL_NAME), character)


@changing
async def decide(
    context: Context, request_id: int, *, approve: bool
) -> EffectGiven | BuffRequested | Replayed:
    caller = context.caller
    request = (await post_for_button(caller, Request, request_id)).body
    context.require_gm("decide a request")
    if request.answer:
        return Replayed(request.answer)
    if request.decided:
        raise Refusal(f"That request was {request.decided}.")
    decided = replace(request, decided=f"{'approved' if approve else 'denied'} by {caller.name}")
    store_answer(context, request_id, lambda card: replace(decided, answer=card))
    if not approve:
        return BuffRequested(request_id, decided, context.table.round)
    targets = [one for one in context.table.undeleted(request.targets) if not one.npc]
    if not targets:
        raise Refusal("The character that this was for has been deleted.", Fix("party"))
    caller.command, context.reason = request.command, f"asked by {request.asker}"
    given = _give(context, request.order, targets)
    return replace(given, by=f"{request.asker}, approved by {caller.name}")


@reading
async def tell_decision(context: Context, request_id: int, *, approved: bool, link: str) -> Decided:
    post = await post_for_button(context.caller, Request, request_id)
    return Decided(post.body, approved, link, (post.user,) if context.table.pings else ())


def _give_or_ask(
    context: Context, options: EffectOptions, character: str | None
) -> EffectGiven | BuffRequested:
    caller, policy = context.caller, context.table.player_buffs
    if policy == "deny":
        context.require_gm("give a buff at this table")
    targets = list(several(context, character))
    if not context.is_gm:
        # An allied NPC must not stop a player from buffing the party.
        allies = {member.id for member in context.table.party if member.npc}
        targets = [target for target in targets if target.id not in allies] or targets
    if any(target.npc for target in targets):
        context.require_gm("buff an NPC")
    if context.is_gm or policy == "allow":
        return _give(context, options, targets)
    # A trial run refuses now what Approve would refuse. The real dice wait for the GM.
    trial = _roll_effects(context, options, targets, FairDice(Random(caller.interaction).randbytes))
    targets = [one.altered.before for one in trial.recipients]
    request = Request(
        asker=caller.name,
        command=caller.command,
        order=options,
        targets=tuple(target.id for target in targets),
        names=tuple(target.name for target in targets),
    )
    return BuffRequested(store_post(context, request).id, request, context.table.round)


class EffectsEnded(Result):
    altered: tuple[SheetChange, ...]


@changing
def end(context: Context, name: str, character: str | None) -> EffectsEnded:
    context.require_gm("end an effect")
    is_all = name_key(name) == EVERY_EFFECT
    if character is None and not is_all:
        targets: Sequence[Character] = [_who_has(context, name)]
    else:
        targets = several(context, character)
    who = listed([target.name for target in targets])
    names = {effect.name for target in targets for effect in target.effects}
    if not names:
        raise Refusal(f"There is no effect on {who}.", Fix("party"))
    fix = Fix("sheet", character=targets[0].name) if len(targets) == 1 else Fix("party")
    if not is_all:
        name = match_name(name, sorted(names), f"effect on {who}", fix, whole=True)
    altered = tuple(
        SheetChange(target, target.without(ending))
        for target in targets
        if (ending := target.effects_named(name))
    )
    if not altered:
        raise Refusal(
            f"There are only items on {who}, and “{EVERY_EFFECT}” spares items. End one by name.",
            fix,
        )
    characters = [one.after for one in altered]
    context.put(*characters)
    return EffectsEnded(altered, by=context.by(*characters))


async def suggest(caller: Caller, typed: str, character: str | None) -> list[str]:
    context = await load_context(caller)
    context.require_gm("end an effect")
    targets = several(context, character) if character else context.known
    names = dict.fromkeys(effect.name for target in targets for effect in target.effects)
    return suggest_names(typed, [EVERY_EFFECT, *names])


def _who_has(context: Context, name: str) -> Character:
    """With nobody named: the caller's own character if they have it, else the only one who does."""
    names = sorted({effect.name for character in context.known for effect in character.effects})
    name = match_name(name, names, "effect at this table", Fix("party"), whole=True)
    affected = [character for character in context.known if character.effects_named(name)]
    if (own := context.table.active.get(context.caller.user)) in affected:
        return own
    if len(affected) > 1:
        who = listed([character.name for character in affected])
        raise Refusal(
            f"{who} have that effect. Say who, with the character option.",
            Fix(character=affected[0].name),
        )
    return affected[0]
