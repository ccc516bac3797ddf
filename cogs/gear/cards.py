"""Cards for items, coins and loads."""

from bot.core.outcome import Altered
from bot.play.gear.bearers import Called
from bot.play.gear.carrying import Inventory, Loaded
from bot.play.gear.items import ItemAdded, ItemDropped, ItemGiven
from bot.play.gear.money import CoinsMoved
from bot.text import bold, code, escape
from cogs.kit.cards import Card, card_of, dotted
from cogs.kit.phrases import dice_line, fitted, moved
from rules.character import Character
from rules.gear import Item, worn
from rules.sheet import load_news
from rules.weights import POUND, in_pounds, rounded_down, rounded_up


@card_of.register
def item_added(shown: ItemAdded) -> Card:
    (altered,), item, stack = shown.altered, shown.item, shown.stack
    lines = [
        _figures(item),
        f"Now has {escape(str(stack))}" if stack.count > item.count else "",
        _kept_as(item.name, stack.name),
        f"Not on the list of equipment, so it weighs nothing. {code('pounds')} gives a weight."
        if shown.unweighed
        else "",
        *map(escape, shown.notes),
        *_load(altered),
    ]
    return Card(f"{altered.after.name} gains {item}", lines)


@card_of.register
def item_dropped(shown: ItemDropped) -> Card:
    (altered,) = shown.altered
    lines = [f"{shown.left:,} left" if shown.left else "", _new_weapon(altered), *_load(altered)]
    return Card(f"{altered.after.name} drops {shown.item}", lines)


@card_of.register
def item_given(shown: ItemGiven) -> Card:
    lines = [_kept_as(shown.item.name, shown.kept_as)]
    for altered in shown.altered:
        if any(told := (_load_unless_news(altered), _new_weapon(altered))):
            lines.append(fitted(bold(altered.after.name), *told))
    return Card(_gift(shown.giver, str(shown.item), shown.receiver), lines)


@card_of.register
def coins_moved(shown: CoinsMoved) -> Card:
    coins, first = shown.coins, shown.altered[0]
    amount = " ".join(f"{number:,} {coin}" for coin, number in coins.counts.items())
    lines = [f"{dice_line(roll)} {coin}" for roll, coin in coins.rolls]
    if shown.to is None and len(shown.altered) == 1 and shown.who.name == first.after.name:
        verb = {"+": "gains", "-": "pays", "=": "has"}[shown.sign]
        return Card(f"{shown.who.name} {verb} {amount}", [*lines, _purse(first), *_load(first)])
    for altered in shown.altered:
        slowed = _load_unless_news(altered) if altered.after.slowed else ""
        lines.append(dotted(f"{bold(altered.after.name)}: {_purse(altered)}", slowed))
    lines.append("The odd coins went by lot." if shown.by_lot else "")
    loads = [altered.after.encumbrance for altered in shown.altered]
    unslowed = not any(one.before.slowed or one.after.slowed for one in shown.altered)
    if len(loads) > 1 and unslowed and all(load.most is not None for load in loads):
        lines.append("None of them is slowed.")
    if shown.to and shown.who.name and shown.to.name == "The party":
        return Card(f"{shown.who.name} shares {amount} with the party", lines)
    if shown.to:
        return Card(_gift(shown.who, amount, shown.to), lines)
    verb = {"+": "shared out", "-": "paid in shares", "=": "each"}[shown.sign]
    return Card(f"{shown.who.name or 'Coins'}: {amount} {verb}", lines)


@card_of.register
def loaded(shown: Loaded) -> Card:
    (altered,) = shown.altered
    bearer, load = altered.after, altered.after.encumbrance
    other = (bearer.load or 0) * POUND
    parts = f"{rounded_up(load.weight - other)} of gear and coins, {in_pounds(other)} besides"
    lines = [parts if load.weight > other else "", *_load(altered), _spare(bearer)]
    return Card(f"{bearer.name} carries {rounded_up(load.weight)}", lines)


@card_of.register
def inventory(shown: Inventory) -> Card:
    """The load comes first: a long list may be cut short."""
    bearer = shown.character
    coins = rounded_up(bearer.coinage.weight(bearer.coins))
    roles = {worn(bearer.gear): "worn", bearer.default_weapon: "in hand"}
    lines = [
        bold(str(bearer.encumbrance)),
        _spare(bearer) or _lacking(bearer),
        f"Coins: {bearer.coins} ({coins})" if bearer.coins else "No coins",
        f"Everything else: {bearer.load:,} lb" if bearer.load else "",
        *(f"• {dotted(escape(str(i)), _figures(i), roles.get(i, ''))}" for i in bearer.gear),
        "" if bearer.gear else f"No gear. {code('/gear add')} adds some.",
    ]
    return Card(f"{bearer.name}'s gear", lines)


def _figures(item: Item) -> str:
    return dotted(
        in_pounds(item.total_weight),
        f"{escape(item.damage)} {item.kind or ''}".strip() if item.damage else "",
        f"{item.to_hit:+} to hit" if item.to_hit else "",
    )


def _kept_as(name: str, kept_as: str) -> str:
    if kept_as.casefold() == name.casefold():
        return ""
    return f"Kept as {bold(kept_as)}, since it differs from the other."


def _gift(giver: Called, what: str, receiver: Called) -> str:
    """A side that has no name is one that the reader may not know of."""
    if not giver.name:
        return f"{receiver.name} gains {what}" if receiver.name else f"Given: {what}"
    if not receiver.name:
        return f"{giver.name} parts with {what}"
    return f"{giver.name} gives {what} to {receiver.name.replace('The party', 'the party')}"


def _purse(altered: Altered) -> str:
    return moved(altered.before.coins, altered.after.coins)


def _new_weapon(altered: Altered) -> str:
    """Said when the weapon that a plain /attack uses has been parted with."""
    was, now = altered.before.default_weapon, altered.after.default_weapon
    if not isinstance(was, Item) or altered.after.weapon_named(was.name):
        return ""
    return f"Now in hand: {escape(now.name)}" if isinstance(now, Item) else "No weapon left"


def _load(altered: Altered) -> list[str]:
    return [_load_unless_news(altered), _lacking(altered.after)]


def _load_unless_news(altered: Altered) -> str:
    """Every card is given the news of a changed penalty, with the load in it."""
    return "" if load_news(altered.before, altered.after) else str(altered.after.encumbrance)


def _spare(bearer: Character) -> str:
    load = bearer.encumbrance
    if load.most is None:
        return ""
    most = f"The most is {in_pounds(load.most)}."
    if load.spare is None:
        return f"Drop {rounded_up(load.weight - load.most)} to move.\n{most}"
    return f"{rounded_down(load.spare)} more before the next penalty.\n{most}"


def _lacking(bearer: Character) -> str:
    if bearer.game.needs_body_weight and bearer.weight is None and bearer.has_strength:
        return f"What a load costs depends on body weight: {code('/character edit weight:175')}"
    return ""
