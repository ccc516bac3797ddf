"""An exchange of blows as it is told: once for a GM, and once for players."""

from collections.abc import Iterable, Sequence, Set
from dataclasses import dataclass, replace
from typing import Self

from bot.core.naming import in_a_word
from bot.core.outcome import Figure, Outcome, as_players_know
from bot.core.seat import Seat
from rules.blows import Blow, Exchange
from rules.character import Character
from rules.combat import Attack, Damage
from rules.fights.joining import group_of
from rules.saves import SaveKind
from rules.seen_blows import SeenBlow, as_seen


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
