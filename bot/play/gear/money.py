"""Gaining, paying, giving and sharing coins."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Self

from bot.core.advice import about, if_sound
from bot.core.moves import changing
from bot.core.naming import several
from bot.core.outcome import Altered
from bot.core.seat import Seat
from bot.play.gear.bearers import Borne, Called
from rules.belongings import pay_coins, receive_coins, set_coins
from rules.character import PARTY, Character
from rules.coin_text import RolledCoins, parse_coins, roll_coins
from rules.coins import Purse
from rules.names import name_key
from rules.refusal import Refusal
from rules.shift import Shift, Sign, parse_shift


@dataclass(frozen=True)
class CoinsMoved(Borne):
    """The coins came to or left `who`, and went `to` others if they were given."""

    sign: Sign
    coins: RolledCoins
    who: Called
    to: Called | None

    def for_players(self) -> Self | None:
        shown = super().for_players()
        return shown and replace(shown, who=self.who.in_public, to=self.to and self.to.in_public)


@changing
def change_coins(seat: Seat, change: str, character: str | None, to: str | None) -> CoinsMoved:
    if name_key(character or "") == PARTY:
        seat.require_gm("change the whole party's coins", "/help topic:gear")
    holders = _in_name_order(seat, character)
    for holder in holders:
        seat.require_control(holder)
    receivers = [] if to is None else _in_name_order(seat, to)
    if receivers == holders:
        raise Refusal("Those coins would stay where they are. Name someone else.", "/party")
    with about("change", if_sound(check_coins, f"+{change}")):
        sign, text = parse_shift(change) if to is None else _as_a_gift(change)
    with about("change"):
        amounts = parse_coins(text)
        for bearer in (*holders, *receivers):
            bearer.game.coinage.check_coins((coin for _, coin in amounts), bearer.name)
        coins = roll_coins(amounts, seat.dice)
    if sign == "=":
        _set(seat, holders, coins)
    else:
        _share(seat, holders, coins.purse, receive_coins if sign == "+" else pay_coins)
        _share(seat, receivers, coins.purse, receive_coins)
    concerned = {bearer.id: bearer for bearer in (*holders, *receivers)}
    return CoinsMoved(
        sign=sign,
        coins=coins,
        who=Called.of(seat, holders),
        to=Called.of(seat, receivers) if receivers else None,
        altered=tuple(Altered(was, seat.table.characters[id_]) for id_, was in concerned.items()),
        by=seat.by(*holders),
    )


def check_coins(change: str) -> None:
    parse_coins(change if change[:1].isalnum() else parse_shift(change).amount)


def _in_name_order(seat: Seat, text: str | None) -> list[Character]:
    return sorted(several(seat, text).characters, key=lambda character: character.key)


def _as_a_gift(change: str) -> Shift:
    """It leaves the giver whatever its sign, and needs none."""
    typed = name_key(change)
    sign, amount = parse_shift(f"-{typed}" if typed[:1].isalnum() or typed[:1] == "(" else change)
    if sign == "=":
        raise Refusal("= sets what someone has, so it cannot be given.", f"change:{amount}")
    return Shift("-", amount)


def _set(seat: Seat, holders: Sequence[Character], coins: RolledCoins) -> None:
    if len(holders) > 1 and coins.purse:
        raise Refusal(
            "For several, = could mean each or in all. Share coins out with +.",
            f"change:+{coins.purse}",
        )
    seat.put(*(set_coins(holder, coins.counts) for holder in holders))


def _share(
    seat: Seat,
    among: Sequence[Character],
    coins: Purse,
    apply: Callable[[Character, Purse], Character],
) -> None:
    shares = zip(among, coins.split(len(among)), strict=True)
    seat.put(*(apply(seat.table.characters[bearer.id], share) for bearer, share in shares))
