"""Typed attacks and damage, and how they are reported to a GM and to players."""

from collections.abc import Sequence, Set
from contextlib import AbstractContextManager, suppress
from dataclasses import dataclass, replace
from typing import ClassVar, Self

from bot.core.advice import about
from bot.core.amounts import with_saved_rolls
from bot.core.context import Caller, Context, Handler, changing, load_context, reading
from bot.core.naming import exactly, several, short_names
from bot.core.posts import post_for_button, store_post, store_post_now
from bot.core.results import Result
from data.errors import StorageTrouble
from data.threads import Workload
from rules.characters.character import Character
from rules.combat import attacks
from rules.combat.attacks import Attack, AttackRoll, Attacks, DamageRoll
from rules.combat.routines import read_routines
from rules.combat.summaries import AttackSummary, summarise
from rules.combat.weapons import weapon_names
from rules.dice.comments import before_hash, check_secrecy
from rules.errors import Fix, FixKeepingOptions, Refusal
from rules.fights.rounds import group_of, record_attacks
from rules.fights.turns import feigning
from rules.saves import SaveKind
from rules.table.visibility import PublicCharacter
from rules.text.names import listed, name_key, suggest_names


@dataclass(frozen=True, slots=True)
class ReportedAttack:
    """All but `seen` is left out where the reader may not know the attacker's sheet."""

    seen: AttackSummary
    attack: AttackRoll | None = None
    damage: DamageRoll | None = None
    weapon: str = ""
    rider: str = ""
    ranged: bool = False
    magic: bool = False


@dataclass(frozen=True, slots=True)
class AttackReport:
    """`who` and `whom` are a title's words. Once anyone is hit, they name only those concerned.

    `shared` is damage rolled once for every target.
    """

    blows: tuple[ReportedAttack, ...]
    attackers: tuple[Character | PublicCharacter, ...]
    targets: tuple[Character | PublicCharacter, ...]
    who: str
    whom: str
    by_several: bool
    shared: int | None
    save: SaveKind | None
    idle: tuple[str, ...]
    feigning: tuple[str, ...]


@dataclass(frozen=True)
class AttacksMade(Result):
    """`again` is the post that repeats it."""

    report: AttackReport
    in_public: AttackReport
    again: int | None = None

    def for_players(self) -> Self:
        return replace(self, report=self.in_public)


def struck(context: Context, exchange: Attacks) -> AttacksMade:
    context.leave_out("No attacks", exchange.passive, secret=True)
    blows = exchange.blows
    attackers = [*{b.attacker.id: b.attacker for b in blows if b.attacker}.values(), *exchange.idle]
    targets = sorted({b.target.id: b.target for b in blows if b.target}.values(), key=_id)
    party_ids = context.table.known_party_ids
    rolls = {id(blow.damage): blow.damage.total for blow in blows if blow.damage}
    is_shared = len(targets) > 1 and len(rolls) * len(targets) == len(blows) and not blows[0].attack
    hits = [(b.attacker, b.target) for b in blows if b.hit or (b.damage and not b.attack)]
    hit_ids = {target.id for _, target in hits if target}
    # A group hits if any of it does.
    hitting = {group_of(attacker) for attacker, _ in hits if attacker}
    who = [one for one in attackers if group_of(one) in hitting] or attackers
    whom = [one for one in targets if one.id in hit_ids] or targets
    whole = AttackReport(
        blows=tuple(_told(blow, by_gm=True) for blow in blows),
        attackers=tuple(attackers),
        targets=tuple(targets),
        who=short_names(who, party_ids) if who else "",
        whom=_in_a_sentence(whom, party_ids),
        by_several=len(who) > 1 and set(map(_id, who)) != party_ids,
        shared=sum(rolls.values()) if is_shared else None,
        save=blows[0].save.against if blows[0].save else None,
        idle=tuple(idler.name for idler in exchange.idle),
        feigning=tuple(one.name for one in exchange.feigning),
    )
    in_public = replace(
        whole,
        blows=tuple(_told(blow, by_gm=False) for blow in blows),
        feigning=(),
    )
    return AttacksMade(
        whole, in_public, by=context.by(*attackers) if attackers else context.caller.name
    )


def _in_a_sentence(targets: Sequence[Character], party_ids: Set[int]) -> str:
    if len(targets) > 1 and set(map(_id, targets)) == party_ids:
        return "the party"
    return short_names(targets) if targets else ""


def _id(character: Character) -> int:
    return character.id


def _told(blow: Attack, *, by_gm: bool) -> ReportedAttack:
    seen, attack = summarise(blow, by_gm=by_gm), blow.attack
    if not by_gm and blow.attacker and blow.attacker.npc:
        return ReportedAttack(seen)
    if not by_gm and attack and blow.target and blow.target.npc:
        attack = replace(attack, ac=None)
    return ReportedAttack(
        seen,
        attack=attack,
        damage=blow.damage,
        weapon=blow.weapon,
        rider=blow.strike.rider if blow.hit is not False else "",
        ranged=blow.ranged,
        magic=blow.magic,
    )


Several = Sequence[Character]
NOBODY: Several = ()


@dataclass(frozen=True, slots=True, kw_only=True)
class AttackOptions:
    """How to strike. Without `to_hit` it is damage alone."""

    to_hit: bool = True
    weapon: str | None = None
    damage: str | None = None
    ac: int | None = None
    bonus: int = 0
    ranged: bool = False
    magic: bool = False
    save: SaveKind | None = None

    @property
    def option(self) -> str:
        """Where its damage was typed."""
        return "damage" if self.to_hit else "dice"


@dataclass(frozen=True, slots=True)
class LastAttack:
    kind: ClassVar[str] = "attack"
    options: AttackOptions
    attackers: tuple[int, ...]
    targets: tuple[int, ...]


async def strike(
    caller: Caller, swing: AttackOptions, character: str | None, target: str | None
) -> Handler:
    """Outside a fight a roll at nobody changes nothing, so it does not depend on the disk."""
    if swing.damage:
        check_secrecy(name_key(before_hash(swing.damage)))
        with about(swing.option):
            swing = replace(swing, damage=await with_saved_rolls(caller, swing.damage))
    if target is None and (await load_context(caller)).table.fight is None:
        return _at_nobody(swing, character)
    return _at_someone(swing, character, target)


@reading
async def _at_nobody(context: Context, swing: AttackOptions, character: str | None) -> AttacksMade:
    attackers, _ = await _named(context, swing, character, None)
    result = await _landed(context, swing, attackers, NOBODY)
    if swing.to_hit and not context.secret:
        with suppress(StorageTrouble):
            post = await store_post_now(context.caller, _last(swing, attackers, NOBODY))
            return replace(result, again=post.id)
    return result


@changing
async def _at_someone(
    context: Context, swing: AttackOptions, character: str | None, target: str | None
) -> AttacksMade:
    attackers, targets = await _named(context, swing, character, target)
    result = await _landed(context, swing, attackers, targets)
    if swing.to_hit and _may_go_on(context, targets):
        return replace(result, again=store_post(context, _last(swing, attackers, targets)).id)
    return result


@changing
async def again(context: Context, post_id: int) -> AttacksMade:
    last = (await post_for_button(context.caller, LastAttack, post_id)).body
    for attacker in _undeleted(context, last.attackers):
        context.require_control(attacker)
        context.require_able(attacker, attacking=True)
    attackers = _still_here(context, last.attackers, "The attacker")
    targets = _still_here(context, last.targets, "The target") if last.targets else NOBODY
    result = await _landed(context, last.options, attackers, targets)
    return replace(result, again=post_id if _may_go_on(context, targets) else None)


def land(context: Context, exchange: attacks.Attacks, *, typed: bool = False) -> None:
    """Take the HP off, and count the blows in any fight."""
    before, attacker_names = context.table, (b.attacker.name for b in exchange.blows if b.attacker)
    if exchange.wounded:
        context.put(*exchange.wounded)
        names = listed(dict.fromkeys(attacker_names), most=3)
        context.is_attack, context.reason = True, names and f"struck by {names}"
    context.table = record_attacks(
        before, context.table, exchange.blows, secret=context.secret, typed=typed
    )


async def suggest_weapons(caller: Caller, typed: str, character: str | None) -> list[str]:
    context = await load_context(caller)
    attacker = several(context, character)[0]
    context.require_control(attacker)
    return suggest_names(typed, weapon_names(attacker))


async def _named(
    context: Context, swing: AttackOptions, character: str | None, target: str | None
) -> tuple[Several, Several]:
    """The attackers and the targets."""

    def both() -> tuple[Several, Several]:
        with about("target"):
            targets = NOBODY if target is None else several(context, target, "target")
        return _attackers(context, swing, character, targets), targets

    return await context.work(both)


def _attackers(
    context: Context, swing: AttackOptions, character: str | None, targets: Several
) -> Several:
    """Damage from a GM who names and has no character may be a trap's, or anybody's spell."""
    is_unowned = (
        context.is_gm and character is None and context.caller.user not in context.table.active
    )
    if is_unowned and swing.damage and not (swing.to_hit or swing.weapon):
        lone = [one for one in context.table.characters.values() if not one.npc]
        is_meant = len(lone) == 1 and lone[0] not in targets
        if swing.magic or swing.save or (targets and not is_meant):
            return NOBODY
    with about("character"):
        attackers = several(context, character, "attacking")
    for attacker in attackers:
        context.require_control(attacker)
        context.require_able(attacker, attacking=True)
    return attackers


async def _landed(
    context: Context, swing: AttackOptions, attackers: Several, targets: Several
) -> AttacksMade:
    def strike_all() -> AttacksMade:
        exchange = _exchange(context, swing, attackers, targets)
        land(context, exchange, typed=True)
        return struck(context, exchange)

    pairs = max(len(attackers), 1) * max(len(targets), 1)
    return await context.work(strike_all, Workload(attack_pairs=pairs))


def _exchange(
    context: Context, swing: AttackOptions, attackers: Several, targets: Several
) -> attacks.Attacks:
    _refuse_slips(context, swing, attackers, targets)
    is_a_blast = not swing.to_hit and (len(attackers) < 2 or swing.magic or swing.save)
    felled = feigning(context.table, attackers)
    if felled and not swing.to_hit:
        raise Refusal(
            f"Felled in secret: {listed(one.name for one in attackers if one.id in felled)}. "
            "Damage cannot seem to miss, so reveal that roll or leave them out.",
            Fix("secrets"),
        )
    with _about_damage(swing, targets):
        if is_a_blast:
            return attacks.blast(
                attackers,
                targets,
                context.dice,
                weapon=swing.weapon,
                damage=swing.damage,
                ranged=swing.ranged,
                magic=swing.magic,
                save=swing.save,
                by_gm=context.is_gm,
            )
        return attacks.attack(
            attackers,
            targets,
            context.dice,
            weapon=swing.weapon,
            damage=swing.damage,
            ac=swing.ac,
            bonus=swing.bonus,
            ranged=swing.ranged,
            decisive=context.table.decisive,
            by_gm=context.is_gm,
            to_hit=swing.to_hit,
            feigning=felled,
        )


def _about_damage(
    swing: AttackOptions, targets: Sequence[Character]
) -> AbstractContextManager[None]:
    """/damage would take sample dice straight off its targets, so it is offered none."""
    return about(swing.option, "" if targets and not swing.to_hit else "1d8")


def _refuse_slips(
    context: Context,
    swing: AttackOptions,
    attackers: Sequence[Character],
    targets: Sequence[Character],
) -> None:
    if swing.to_hit and not any(one.monster or one.game.attack for one in attackers):
        is_armed = swing.damage or swing.weapon or attackers[0].default_weapon
        raise Refusal(
            f"The {attackers[0].ruleset} game has no attack roll. "
            "Roll the damage when the GM calls a hit.",
            FixKeepingOptions("damage", **({} if is_armed else {"dice": "1d8"})),
        )
    if swing.save and not targets:
        raise Refusal("Say who saves, with the target option.")
    armoured = [target for target in targets if target.armour_class is not None]
    if armoured and swing.ac is not None and not context.is_gm:
        raise Refusal(
            f"{armoured[0].name} has an AC already, so leave out the ac option.", Fix(ac="")
        )
    with _about_damage(swing, targets):
        strikes = read_routines(swing.damage)[0].strikes if swing.damage else ()
    for strike in strikes:
        if named := exactly(context, strike.name):
            fix = Fix(**{swing.option: strike.dice or ""}, target=named.name)
            raise Refusal(f"Name {named.name} in the target option.", fix)


def _last(swing: AttackOptions, attackers: Several, targets: Several) -> LastAttack:
    return LastAttack(
        swing,
        attackers=tuple(attacker.id for attacker in attackers),
        targets=tuple(target.id for target in targets),
    )


def _may_go_on(context: Context, targets: Several) -> bool:
    now = [context.table.characters[target.id].apparent for target in targets]
    return not (context.secret or context.table.fight or (now and all(one.down for one in now)))


def _undeleted(context: Context, ids: Sequence[int]) -> Several:
    return context.known_among(
        context.table.characters[i] for i in ids if i in context.table.characters
    )


def _still_here(context: Context, ids: Sequence[int], what: str) -> Several:
    here = _undeleted(context, ids)
    if not here:
        raise Refusal(f"{what} has been deleted.", Fix("party"))
    standing = tuple(one for one in here if not one.apparent.down)
    if not standing:
        down = f"{listed(one.name for one in here)} {'is' if len(here) == 1 else 'are'} down"
        raise Refusal(f"{down}. To strike all the same, type the attack.", Fix("attack"))
    context.leave_out("Down", [one for one in here if one.apparent.down])
    return standing
