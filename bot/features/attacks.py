"""Typed attacks and damage, and how they are reported to a GM and to players."""

from collections.abc import Iterable, Sequence, Set
from contextlib import AbstractContextManager, suppress
from dataclasses import dataclass, replace
from typing import ClassVar, Self

from bot.core.advice import AS_TYPED, about
from bot.core.amounts import with_saved_rolls
from bot.core.context import Caller, Seat, take_seat
from bot.core.handlers import Move, changing, reading
from bot.core.naming import exactly, in_a_word, several
from bot.core.posts import keep, keep_alone, post_here
from bot.core.results import Figure, Outcome, as_players_know
from data.errors import StorageTrouble
from rules.characters.character import Character
from rules.combat import attacks
from rules.combat.attacks import Attack, Blow, Damage, Exchange
from rules.combat.routines import read_routines
from rules.combat.summaries import SeenBlow, as_seen
from rules.combat.weapons import weapon_names
from rules.dice.comments import before_hash
from rules.dice.stray_options import check_secrecy
from rules.errors import Refusal
from rules.fights.rounds import group_of, record_blows
from rules.fights.turns import feigning
from rules.saves import SaveKind
from rules.text.names import listed, name_key, suggest_names


@dataclass(frozen=True, slots=True)
class ToldBlow:
    """All but `seen` is left out where the reader may not know the attacker's sheet."""

    seen: SeenBlow
    attack: Attack | None = None
    damage: Damage | None = None
    weapon: str = ""
    rider: str = ""
    ranged: bool = False
    magic: bool = False


@dataclass(frozen=True, slots=True)
class Account:
    """`who` and `whom` are a title's words. Once anyone is hit, they name only those concerned.

    `shared` is damage rolled once for every target.
    """

    blows: tuple[ToldBlow, ...]
    attackers: tuple[Character | Figure, ...]
    targets: tuple[Character | Figure, ...]
    who: str
    whom: str
    by_several: bool
    shared: int | None
    save: SaveKind | None
    idle: tuple[str, ...]
    feigning: tuple[str, ...]


@dataclass(frozen=True)
class Struck(Outcome):
    """`again` is the post that repeats it."""

    account: Account
    in_public: Account
    again: int | None = None

    def for_players(self) -> Self:
        return replace(self, account=self.in_public)

    def figures(self) -> Iterable[Figure]:
        everyone = (*self.account.attackers, *self.account.targets)
        return [one for one in everyone if isinstance(one, Figure)]


def struck(seat: Seat, exchange: Exchange) -> Struck:
    seat.leave_out("No attacks", exchange.passive, secret=True)
    blows = exchange.blows
    attackers = [*{b.attacker.id: b.attacker for b in blows if b.attacker}.values(), *exchange.idle]
    targets = sorted({b.target.id: b.target for b in blows if b.target}.values(), key=_id)
    party_ids = seat.table.known_party_ids
    rolls = {id(blow.damage): blow.damage.total for blow in blows if blow.damage}
    is_shared = len(targets) > 1 and len(rolls) * len(targets) == len(blows) and not blows[0].attack
    hits = [(b.attacker, b.target) for b in blows if b.hit or (b.damage and not b.attack)]
    hit_ids = {target.id for _, target in hits if target}
    # A group hits if any of it does.
    hitting = {group_of(attacker) for attacker, _ in hits if attacker}
    who = [one for one in attackers if group_of(one) in hitting] or attackers
    whom = [one for one in targets if one.id in hit_ids] or targets
    whole = Account(
        blows=tuple(_told(blow, by_gm=True) for blow in blows),
        attackers=tuple(attackers),
        targets=tuple(targets),
        who=in_a_word(who, party_ids) if who else "",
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
        attackers=tuple(map(as_players_know, attackers)),
        targets=tuple(map(as_players_know, targets)),
        feigning=(),
    )
    return Struck(whole, in_public, by=seat.by(*attackers) if attackers else seat.caller.name)


def _in_a_sentence(targets: Sequence[Character], party_ids: Set[int]) -> str:
    if len(targets) > 1 and set(map(_id, targets)) == party_ids:
        return "the party"
    return in_a_word(targets) if targets else ""


def _id(character: Character) -> int:
    return character.id


def _told(blow: Blow, *, by_gm: bool) -> ToldBlow:
    seen, attack = as_seen(blow, by_gm=by_gm), blow.attack
    if not by_gm and blow.attacker and blow.attacker.npc:
        return ToldBlow(seen)
    if not by_gm and attack and blow.target and blow.target.npc:
        attack = replace(attack, ac=None)
    return ToldBlow(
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
# Each attacker can make twenty blows at each target.
MANY_PAIRS = 10


@dataclass(frozen=True, slots=True, kw_only=True)
class Swing:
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
    swing: Swing
    attackers: tuple[int, ...]
    targets: tuple[int, ...]


async def strike(caller: Caller, swing: Swing, character: str | None, target: str | None) -> Move:
    """Outside a fight a roll at nobody changes nothing, so it does not depend on the disk."""
    if swing.damage:
        check_secrecy(name_key(before_hash(swing.damage)))
        with about(swing.option):
            swing = replace(swing, damage=await with_saved_rolls(caller, swing.damage))
    if target is None and (await take_seat(caller)).table.fight is None:
        return _at_nobody(swing, character)
    return _at_someone(swing, character, target)


@reading
async def _at_nobody(seat: Seat, swing: Swing, character: str | None) -> Struck:
    attackers, _ = await _named(seat, swing, character, None)
    outcome = await _landed(seat, swing, attackers, NOBODY)
    if swing.to_hit and not seat.secret:
        with suppress(StorageTrouble):
            post = await keep_alone(seat.caller, _last(swing, attackers, NOBODY))
            return replace(outcome, again=post.id)
    return outcome


@changing
async def _at_someone(
    seat: Seat, swing: Swing, character: str | None, target: str | None
) -> Struck:
    attackers, targets = await _named(seat, swing, character, target)
    outcome = await _landed(seat, swing, attackers, targets)
    if swing.to_hit and _may_go_on(seat, targets):
        return replace(outcome, again=keep(seat, _last(swing, attackers, targets)).id)
    return outcome


@changing
async def again(seat: Seat, post_id: int) -> Struck:
    last = (await post_here(seat.caller, LastAttack, post_id)).body
    for attacker in _undeleted(seat, last.attackers):
        seat.require_control(attacker)
        seat.require_able(attacker, attacking=True)
    attackers = _still_here(seat, last.attackers, "The attacker")
    targets = _still_here(seat, last.targets, "The target") if last.targets else NOBODY
    outcome = await _landed(seat, last.swing, attackers, targets)
    return replace(outcome, again=post_id if _may_go_on(seat, targets) else None)


def land(seat: Seat, exchange: attacks.Exchange, *, typed: bool = False) -> None:
    """Take the HP off, and count the blows in any fight."""
    before, attacker_names = seat.table, (b.attacker.name for b in exchange.blows if b.attacker)
    if exchange.wounded:
        seat.put(*exchange.wounded)
        names = listed(dict.fromkeys(attacker_names), most=3)
        seat.blow, seat.reason = True, names and f"struck by {names}"
    seat.table = record_blows(before, seat.table, exchange.blows, secret=seat.secret, typed=typed)


async def suggest_weapons(caller: Caller, typed: str, character: str | None) -> list[str]:
    seat = await take_seat(caller)
    attacker = several(seat, character)[0]
    seat.require_control(attacker)
    return suggest_names(typed, weapon_names(attacker))


async def _named(
    seat: Seat, swing: Swing, character: str | None, target: str | None
) -> tuple[Several, Several]:
    """The attackers and the targets."""

    def both() -> tuple[Several, Several]:
        with about("target"):
            targets = NOBODY if target is None else several(seat, target, "target")
        return _attackers(seat, swing, character, targets), targets

    return await seat.work(both)


def _attackers(seat: Seat, swing: Swing, character: str | None, targets: Several) -> Several:
    """Damage from a GM who names and has no character may be a trap's, or anybody's spell."""
    is_unowned = seat.is_gm and character is None and seat.caller.user not in seat.table.active
    if is_unowned and swing.damage and not (swing.to_hit or swing.weapon):
        lone = [one for one in seat.table.characters.values() if not one.npc]
        is_meant = len(lone) == 1 and lone[0] not in targets
        if swing.magic or swing.save or (targets and not is_meant):
            return NOBODY
    with about("character"):
        attackers = several(seat, character, "attacking")
    for attacker in attackers:
        seat.require_control(attacker)
        seat.require_able(attacker, attacking=True)
    return attackers


async def _landed(seat: Seat, swing: Swing, attackers: Several, targets: Several) -> Struck:
    def strike_all() -> Struck:
        exchange = _exchange(seat, swing, attackers, targets)
        land(seat, exchange, typed=True)
        return struck(seat, exchange)

    pairs = max(len(attackers), 1) * max(len(targets), 1)
    return await seat.work(strike_all, heavy=pairs > MANY_PAIRS)


def _exchange(seat: Seat, swing: Swing, attackers: Several, targets: Several) -> attacks.Exchange:
    _refuse_slips(seat, swing, attackers, targets)
    is_a_blast = not swing.to_hit and (len(attackers) < 2 or swing.magic or swing.save)
    felled = feigning(seat.table, attackers)
    if felled and not swing.to_hit:
        raise Refusal(
            f"Felled in secret: {listed(one.name for one in attackers if one.id in felled)}. "
            "Damage cannot seem to miss, so reveal that roll or leave them out.",
            "/secrets",
        )
    with _about_damage(swing, targets):
        if is_a_blast:
            return attacks.blast(
                attackers,
                targets,
                seat.dice,
                weapon=swing.weapon,
                damage=swing.damage,
                ranged=swing.ranged,
                magic=swing.magic,
                save=swing.save,
                by_gm=seat.is_gm,
            )
        return attacks.attack(
            attackers,
            targets,
            seat.dice,
            weapon=swing.weapon,
            damage=swing.damage,
            ac=swing.ac,
            bonus=swing.bonus,
            ranged=swing.ranged,
            decisive=seat.table.decisive,
            by_gm=seat.is_gm,
            to_hit=swing.to_hit,
            feigning=felled,
        )


def _about_damage(swing: Swing, targets: Sequence[Character]) -> AbstractContextManager[None]:
    """/damage would take sample dice straight off its targets, so it is offered none."""
    return about(swing.option, "" if targets and not swing.to_hit else "1d8")


def _refuse_slips(
    seat: Seat, swing: Swing, attackers: Sequence[Character], targets: Sequence[Character]
) -> None:
    if swing.to_hit and not any(one.monster or one.game.has_attack_roll for one in attackers):
        is_armed = swing.damage or swing.weapon or attackers[0].default_weapon
        raise Refusal(
            f"The {attackers[0].ruleset} game has no attack roll. "
            "Roll the damage when the GM calls a hit.",
            f"/damage{AS_TYPED}{'' if is_armed else ' dice:1d8'}",
        )
    if swing.save and not targets:
        raise Refusal("Say who saves, with the target option.")
    armoured = [target for target in targets if target.ac is not None]
    if armoured and swing.ac is not None and not seat.is_gm:
        raise Refusal(f"{armoured[0].name} has an AC already, so leave out the ac option.", "ac:")
    with _about_damage(swing, targets):
        strikes = read_routines(swing.damage)[0].strikes if swing.damage else ()
    for strike in strikes:
        if named := exactly(seat, strike.name):
            mended = f"{swing.option}:{strike.dice or ''} target:{named.name}"
            raise Refusal(f"Name {named.name} in the target option.", mended)


def _last(swing: Swing, attackers: Several, targets: Several) -> LastAttack:
    return LastAttack(
        swing,
        attackers=tuple(attacker.id for attacker in attackers),
        targets=tuple(target.id for target in targets),
    )


def _may_go_on(seat: Seat, targets: Several) -> bool:
    now = [seat.table.characters[target.id].apparent for target in targets]
    return not (seat.secret or seat.table.fight or (now and all(one.down for one in now)))


def _undeleted(seat: Seat, ids: Sequence[int]) -> Several:
    return seat.known_among(seat.table.characters[i] for i in ids if i in seat.table.characters)


def _still_here(seat: Seat, ids: Sequence[int], what: str) -> Several:
    here = _undeleted(seat, ids)
    if not here:
        raise Refusal(f"{what} has been deleted.", "/party")
    standing = tuple(one for one in here if not one.apparent.down)
    if not standing:
        down = f"{listed(one.name for one in here)} {'is' if len(here) == 1 else 'are'} down"
        raise Refusal(f"{down}. To strike all the same, type the attack.", "/attack")
    seat.leave_out("Down", [one for one in here if one.apparent.down])
    return standing
