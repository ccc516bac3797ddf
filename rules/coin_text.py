"""Coins as people type them: `1,200 gp 40 sp`, `3d6x10 gold`."""

import re
from collections import Counter
from typing import NamedTuple

from rules.coins import COIN_COUNT, COINS, NO_COINS, Purse
from rules.dice import Dice, Result, parse_amount, roll_amount
from rules.names import listed, name_key
from rules.printed import THOUSANDS_COMMA
from rules.refusal import Refusal, quoted

_METALS = {"platinum": "pp", "gold": "gp", "electrum": "ep", "silver": "sp", "copper": "cp"}
_UNIT = re.compile(
    rf"(?<![a-z])({'|'.join([*COINS, *_METALS])})s?(?: (?:piece|coin)s?)?(?![a-z])[ ,.]*(?:and )?"
)
_DICE = re.compile(r"(?![-+−–]).*(?<![a-z])d[0-9%].*")
_LONGEST = 200


class CoinAmount(NamedTuple):
    """A number or dice, of one coin."""

    amount: str
    coin: str


class RolledCoins(NamedTuple):
    """`counts` has each coin that was named, even at 0. Each of `rolls` comes with its coin."""

    counts: dict[str, int]
    rolls: tuple[tuple[Result, str], ...]

    @property
    def purse(self) -> Purse:
        return Purse(**self.counts)


def parse_coins(text: str) -> list[CoinAmount]:
    """An amount that stands alone is in gold."""
    *pieces, rest = _UNIT.split(THOUSANDS_COMMA.sub("", name_key(text)))
    if len(text) > _LONGEST or (pieces and rest):
        raise _not_coins(text)
    amounts = [
        CoinAmount(amount.strip(), _METALS.get(unit, unit))
        for amount, unit in zip(pieces[::2], pieces[1::2], strict=True)
    ] or [CoinAmount(rest, "gp")]
    for amount, _ in amounts:
        if not _is_number(amount) and (not _DICE.fullmatch(amount) or parse_amount(amount).comment):
            raise _not_coins(text)
    return amounts


def words_after_coins(text: str) -> tuple[str, str] | None:
    """`50 gp` and `to Wren`, where the text has the one and then the other."""
    words = text.split()
    for at, word in enumerate(map(name_key, words)):
        is_coins = _UNIT.search(word) or word in ("and", "piece", "pieces", "coin", "coins")
        if word.isalpha() and len(word) > 1 and not is_coins:
            return (" ".join(words[:at]), " ".join(words[at:])) if at else None
    return None


def roll_coins(amounts: list[CoinAmount], dice: Dice) -> RolledCoins:
    """Dice that come out under zero give nothing, and never turn a gain into a payment."""
    counts: Counter[str] = Counter()
    rolls = []
    for amount, coin in amounts:
        if _is_number(amount):
            counts[coin] += int(amount)
        else:
            roll = roll_amount(amount, dice)
            rolls.append((roll, coin))
            counts[coin] += max(roll.total, 0)
        COIN_COUNT.check(counts[coin])
    return RolledCoins(dict(counts), tuple(rolls))


def parse_purse(text: str) -> Purse:
    """Read coins that are held, as a purse writes itself."""
    if name_key(text) in ("", str(NO_COINS)):
        return NO_COINS
    amounts = parse_coins(text)
    if not all(_is_number(amount) for amount, _ in amounts):
        raise _not_coins(text)
    return sum((Purse(**{coin: int(amount)}) for amount, coin in amounts), NO_COINS)


def _is_number(amount: str) -> bool:
    return amount.isascii() and amount.isdecimal()


def _not_coins(text: str) -> Refusal:
    return Refusal(
        f"{quoted(text)} is not an amount of coins. Give whole numbers, each with its coin "
        f"({listed(COINS, 'or')}), like 1,200 gp 40 sp."
    )
