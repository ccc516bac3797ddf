"""Gaining, paying, giving and sharing coins."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Self

from bot.core.advice import about, if_sound, is_sound
from bot.core.amounts import stray_words
from bot.core.context import Seat
from bot.core.handlers import changing
from bot.core.naming import several
from bot.core.results import Altered
from bot.features.gear import Borne, Called
from rules.characters.character import PARTY, Character
from rules.characters.inventory import pay_coins, receive_coins, set_coins, with_coins_of
from rules.errors import Refusal
from rules.inventory.coins import Purse, RolledCoins, parse_coins, roll_coins, words_after_coins
from rules.text.names import listed, name_key
from rules.text.shift import Shift, Sign, parse_shift


@dataclass(frozen=True)
class CoinsMoved(Borne):
    """The coins came to or left `who`, and went `to` others if they were given.

    Where shares could not be equal, they were drawn `by_lot`.
    """

    sign: Sign
    coins: RolledCoins
    who: Called
    to: Called | None
    by_lot: bool

    def for_players(self) -> Self | None:
        shown = super().for_players()
        return shown and replace(shown, who=self.who.in_public, to=self.to and self.to.in_public)


@changing
def change_coins(seat: Seat, change: str, character: str | None, to: str | None) -> CoinsMoved:
    if name_key(character or "") == PARTY:
        seat.require_gm("change the whole party's coins", "/help topic:gear")
    _refuse_a_name_among_coins(seat, change, character, to)
    receivers = [] if to is None else _sharers(seat, to)
    if to is not None and character is None:
        _refuse_treasure_as_a_gift(seat, change, to, receivers)
    holders = _sharers(seat, character)
    for holder in holders:
        (seat.require_ownership if receivers else seat.require_control)(holder)
    if receivers == holders:
        raise Refusal("Those coins would stay where they are. Name someone else.", "/party")
    with about("change", if_sound(check_coins, f"+{change}")):
        sign, text = parse_shift(change) if to is None else _as_a_gift(change)
    concerned = _with_coinage(seat, [*holders, *receivers])
    with about("change"):
        amounts = parse_coins(text)
        named = {coin for _, coin in amounts}
        if receivers or (named != {"gp"} and sign != "="):
            _require_one_coinage(concerned, is_a_gift=bool(receivers))
        for bearer in concerned:
            bearer.coinage.check_coins(sorted(named), bearer.name)
        coins = roll_coins(amounts, seat.dice)
    seat.put(*concerned)
    if sign == "=":
        _set(seat, holders, coins)
        lots = []
    else:
        lots = [_share(seat, holders, coins.purse, receive_coins if sign == "+" else pay_coins)]
        lots += [_share(seat, receivers, coins.purse, receive_coins)] if receivers else []
    before, after = seat.before.characters, seat.table.characters
    return CoinsMoved(
        sign=sign,
        coins=coins,
        who=Called.of(seat, holders),
        to=Called.of(seat, receivers) if receivers else None,
        by_lot=any(lots),
        altered=tuple(Altered(before[one.id], after[one.id]) for one in concerned),
        by=seat.by(*holders),
    )


def check_coins(change: str) -> None:
    parse_coins(change if change[:1].isalnum() else parse_shift(change).amount)


def _refuse_a_name_among_coins(
    seat: Seat, change: str, character: str | None, to: str | None
) -> None:
    """Other words, as in `50 gp for rope`, get no advice: there is no telling what they mean."""
    amount, words = words_after_coins(change) or ("", "")
    if not if_sound(check_coins, amount):
        return
    lead, _, rest = words.partition(" ")
    is_a_gift = lead.lower() == "to"
    is_clear = to is None if is_a_gift else character is None and not amount[0].isalnum()
    if is_clear and is_sound(partial(several, seat), rest if is_a_gift else words):
        raise stray_words(change, meant=amount, words=words)


def _sharers(seat: Seat, text: str | None) -> list[Character]:
    sharers = sorted(several(seat, text, "sharing"), key=lambda character: character.key)
    unseen = [one.name for one in sharers if not one.known_to_players]
    if unseen and any(not one.npc for one in sharers):
        raise Refusal(
            f"Players do not know of {listed(unseen)}, and the shares would give that away. "
            "Change an unseen NPC's coins by themselves.",
            "/help topic:gear",
        )
    return sharers


def _refuse_treasure_as_a_gift(
    seat: Seat, change: str, to: str, receivers: Sequence[Character]
) -> None:
    """A GM who has no character most likely means new coins, and no player's purse."""
    if not seat.is_gm or any(map(seat.plays, seat.table.characters.values())):
        return
    players = [one for one in seat.table.characters.values() if not one.npc]
    if len(players) != 1 or players[0] in receivers or name_key(change).startswith("+"):
        raise Refusal(
            "“to” gives coins out of the purse of “character”. For treasure, name those who find "
            "it in “character” instead.",
            f"change:+{_as_a_gift(change).amount} character:{to} to:",
        )


def _with_coinage(seat: Seat, bearers: Sequence[Character]) -> list[Character]:
    """Each once. At a table of mixed games, a monster takes the coins of whoever it deals with."""
    dealers = (one.game for one in bearers if not (one.monster or seat.table.ruleset))
    game = next(dealers, seat.table.game)
    return [with_coins_of(one, game) for one in {one.id: one for one in bearers}.values()]


def _require_one_coinage(bearers: Sequence[Character], *, is_a_gift: bool) -> None:
    first, *others = bearers
    if other := next((one for one in others if one.coinage != first.coinage), None):
        instead = "Have one pay, and the other gain." if is_a_gift else "Share only gold."
        raise Refusal(
            f"{first.name} and {other.name} use the coins of different games, which differ in "
            f"worth. {instead}",
            "/help topic:gear",
        )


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
    seat.put(*(set_coins(seat.table.characters[one.id], coins.counts) for one in holders))


def _share(
    seat: Seat,
    among: Sequence[Character],
    coins: Purse,
    apply: Callable[[Character, Purse], Character],
) -> bool:
    """Returns whether lots were drawn, for the shares that are worth more than the least."""
    waiting = [seat.table.characters[one.id] for one in among]
    coinage = waiting[0].coinage
    shares, changed = coinage.split(coins, len(waiting)), []
    least = coinage.value(shares[-1])
    for share in shares:
        place = seat.dice.faces(1, len(waiting))[0] if coinage.value(share) > least else 1
        changed.append(apply(waiting.pop(place - 1), share))
    seat.put(*changed)
    return coinage.value(shares[0]) > least
