"""An exchange of blows as it is told: once for a GM, and once for players."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Self

from bot.core.naming import in_a_word
from bot.core.outcome import Figure, Outcome, as_players_know
from bot.core.seat import Seat
from rules.blows import Blow, Exchange
from rules.character import Character
from rules.combat import Attack, Damage
from rules.names import name_key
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
    """`who` and `whom` are a title's words. `shared` is damage rolled once for every target."""

    blows: tuple[ToldBlow, ...]
    attackers: tuple[Character | Figure, ...]
    targets: tuple[Character | Figure, ...]
    who: str
    whom: str
    shared: int | None
    save: SaveKind | None
    left_out: tuple[str, ...]
    idle: tuple[str, ...]
    passive: tuple[str, ...]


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


def struck(seat: Seat, exchange: Exchange, *, left_out: Sequence[str] = ()) -> Struck:
    """`left_out` names those of a group who were down."""
    blows = exchange.blows
    attackers = [*{b.attacker.id: b.attacker for b in blows if b.attacker}.values(), *exchange.idle]
    targets = sorted({b.target.id: b.target for b in blows if b.target}.values(), key=_id)
    party_ids = seat.table.party_ids
    rolls = {id(blow.damage): blow.damage.total for blow in blows if blow.damage}
    is_shared = len(targets) > 1 and len(rolls) * len(targets) == len(blows) and not blows[0].attack
    whom = in_a_word(targets, party_ids) if targets else ""
    whole = Account(
        blows=tuple(_told(blow, by_gm=True) for blow in blows),
        attackers=tuple(attackers),
        targets=tuple(targets),
        who=in_a_word(attackers, party_ids) if attackers else "",
        whom="the party" if len(targets) > 1 and party_ids == set(map(_id, targets)) else whom,
        shared=sum(rolls.values()) if is_shared else None,
        save=blows[0].save.against if blows[0].save else None,
        left_out=tuple(left_out),
        idle=tuple(idler.name for idler in exchange.idle),
        passive=tuple(one.name for one in exchange.passive),
    )
    in_public = replace(
        whole,
        blows=tuple(_told(blow, by_gm=False) for blow in blows),
        attackers=tuple(map(as_players_know, attackers)),
        targets=tuple(map(as_players_know, targets)),
        left_out=known_to_players(seat, left_out),
        passive=(),
    )
    return Struck(whole, in_public, by=seat.by(*attackers) if attackers else seat.caller.name)


def known_to_players(seat: Seat, names: Iterable[str]) -> tuple[str, ...]:
    named = (seat.table.by_key[name_key(name)] for name in names)
    return tuple(one.name for one in named if one.known_to_players)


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
