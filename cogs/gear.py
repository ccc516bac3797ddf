"""Gear, coins and loads: commands and cards."""

from discord import app_commands
from discord.app_commands import Range, Transform
from discord.ext import commands

from bot.app.client import Interaction
from bot.core.cards import Card
from bot.features import coins, gear
from bot.text import bold, code, escape
from cogs.ui import options
from cogs.ui.answering import answer
from cogs.ui.cards import card_of, dotted
from cogs.ui.phrases import dice_line, fitted, moved
from rules.characters.character import Character, SheetChange
from rules.characters.descriptions import load_news
from rules.inventory import items
from rules.inventory.items import ITEM_COUNT, Item, ItemKind, in_pounds, rounded_down, rounded_up
from rules.limits import NAME_LENGTH

Equipment = Transform[str, options.Suggested(gear.suggest_equipment, NAME_LENGTH)]
Held = Transform[str, options.ForTheCharacter(gear.suggest_held)]
CoinChange = Transform[str, options.WithSavedRolls(coins.check_coins)]
ItemCount = Range[int, ITEM_COUNT.least, ITEM_COUNT.most]
ALL_OF_IT = "How many. All of them if left out"


class GearCommands(commands.Cog):
    gear = app_commands.Group(
        name="gear", description="Weapons, armour and all else that is carried"
    )

    @gear.command(extras=options.help_topic("gear"))
    @options.described(
        item="One from the list fills in the rest. Any other name works too",
        count="How many. 1 if left out",
        pounds="The weight of one, such as 0.5",
        damage="Makes it a weapon: 1d8+1 or 2-8",
        to_hit="A weapon's bonus to the d20",
        kind="A missile is always ranged; a thrown weapon can be",
    )
    async def add(
        self,
        interaction: Interaction,
        item: Equipment,
        count: ItemCount | None = None,
        pounds: float | None = None,
        damage: options.Dice | None = None,
        to_hit: options.Bonus | None = None,
        kind: ItemKind | None = None,
        character: options.Controlled | None = None,
    ) -> None:
        """Add an item to a character's gear"""
        await answer(interaction, gear.add(item, count, pounds, damage, to_hit, kind, character))

    @gear.command(extras=options.help_topic("gear"))
    @options.described(item="What to drop or use up", count=ALL_OF_IT)
    async def drop(
        self,
        interaction: Interaction,
        item: Held,
        count: ItemCount | None = None,
        character: options.Controlled | None = None,
    ) -> None:
        """Drop an item, or use some up"""
        await answer(interaction, gear.drop(item, count, character))

    @gear.command(extras=options.help_topic("gear"))
    @options.described(
        item="What to give",
        to="Who gets it",
        count=ALL_OF_IT,
        character="Who gives it. Your active character if left out",
    )
    async def give(
        self,
        interaction: Interaction,
        item: Held,
        to: options.Anyone,
        count: ItemCount | None = None,
        character: options.Controlled | None = None,
    ) -> None:
        """Hand an item to someone else"""
        await answer(interaction, gear.give(item, to, count, character))

    @gear.command(name="list", extras=options.help_topic("gear"))
    @options.described()
    async def inventory(
        self, interaction: Interaction, character: options.Readable | None = None
    ) -> None:
        """Show items, coins and load, and how much more can be carried"""
        await answer(interaction, gear.inventory(character))

    @app_commands.command(extras=options.help_topic("gear"))
    @options.described(
        change="+900 gp, -3 sp, +3d6x10 gp or =0 cp. Gold if no coin is named",
        character="Who. Your active character if left out. A GM can split coins among the party",
        to="Who gets them from the character. party shares them out",
    )
    async def coins(
        self,
        interaction: Interaction,
        change: CoinChange,
        character: options.SeveralControlled | None = None,
        to: options.SeveralKnown | None = None,
    ) -> None:
        """Gain, pay, give or share coins"""
        await answer(interaction, coins.change_coins(change, character, to))

    @app_commands.command(extras=options.help_topic("carrying"))
    @options.described(pounds="All that is carried besides gear and coins")
    async def carry(
        self,
        interaction: Interaction,
        pounds: options.Load,
        character: options.Controlled | None = None,
    ) -> None:
        """Set the weight of everything else, and see what the load costs"""
        await answer(interaction, gear.carry(pounds, character))


@card_of.register
def item_added(shown: gear.ItemAdded) -> Card:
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
def item_dropped(shown: gear.ItemDropped) -> Card:
    (altered,) = shown.altered
    lines = [f"{shown.left:,} left" if shown.left else "", _new_weapon(altered), *_load(altered)]
    return Card(f"{altered.after.name} drops {shown.item}", lines)


@card_of.register
def item_given(shown: gear.ItemGiven) -> Card:
    lines = [_kept_as(shown.item.name, shown.kept_as.name or shown.item.name)]
    for altered in shown.altered:
        if any(changes := (_load_unless_news(altered), _new_weapon(altered))):
            lines.append(fitted(bold(altered.after.name), *changes))
    return Card(_gift(shown.giver, str(shown.item), shown.receiver), lines)


@card_of.register
def coins_moved(shown: coins.CoinsMoved) -> Card:
    first = shown.altered[0]
    amount = " ".join(f"{number:,} {coin}" for coin, number in shown.coins.counts.items())
    lines = [f"{dice_line(roll)} {coin}" for roll, coin in shown.coins.rolls]
    if shown.to is None and len(shown.altered) == 1 and shown.who.name == first.after.name:
        verb = {"+": "gains", "-": "pays", "=": "has"}[shown.sign]
        return Card(f"{shown.who.name} {verb} {amount}", [*lines, _purse(first), *_load(first)])
    for altered in shown.altered:
        slowed = _load_unless_news(altered) if altered.after.encumbrance.slowed else ""
        lines.append(dotted(f"{bold(altered.after.name)}: {_purse(altered)}", slowed))
    lines.append("The odd coins went by lot." if shown.by_lot else "")
    loads = [altered.after.encumbrance for altered in shown.altered]
    unslowed = not any(
        one.before.encumbrance.slowed or one.after.encumbrance.slowed for one in shown.altered
    )
    if len(loads) > 1 and unslowed and all(load.most is not None for load in loads):
        lines.append("None of them is slowed.")
    if shown.to and shown.who.name and shown.to.is_party:
        return Card(f"{shown.who.name} shares {amount} with the party", lines)
    if shown.to:
        return Card(_gift(shown.who, amount, shown.to), lines)
    verb = {"+": "shared out", "-": "paid in shares", "=": "each"}[shown.sign]
    return Card(f"{shown.who.name or 'Coins'}: {amount} {verb}", lines)


@card_of.register
def loaded(shown: gear.Loaded) -> Card:
    (altered,) = shown.altered
    character, load = altered.after, altered.after.encumbrance
    other = (character.load or 0) * items.POUND
    parts = f"{rounded_up(load.weight - other)} of gear and coins, {in_pounds(other)} besides"
    lines = [parts if load.weight > other else "", *_load(altered), _spare_capacity(character)]
    return Card(f"{character.name} carries {rounded_up(load.weight)}", lines)


@card_of.register
def inventory(shown: gear.Inventory) -> Card:
    """The load comes first: a long list may be cut short."""
    character = shown.character
    coin_weight = rounded_up(character.coinage.weight(character.coins))
    roles = {items.worn(character.gear): "worn", character.default_weapon: "in hand"}
    lines = [
        bold(str(character.encumbrance)),
        _spare_capacity(character) or _body_weight_hint(character),
        f"Coins: {character.coins} ({coin_weight})" if character.coins else "No coins",
        f"Everything else: {character.load:,} lb" if character.load else "",
        *(f"• {dotted(escape(str(i)), _figures(i), roles.get(i, ''))}" for i in character.gear),
        "" if character.gear else f"No gear. {code('/gear add')} adds some.",
    ]
    return Card(f"{character.name}'s gear", lines)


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


def _gift(giver: gear.TitleName, what: str, receiver: gear.TitleName) -> str:
    """A side with no name is hidden from this reader."""
    if not giver.name:
        return f"{receiver.name} gains {what}" if receiver.name else f"Given: {what}"
    if not receiver.name:
        return f"{giver.name} parts with {what}"
    return f"{giver.name} gives {what} to {receiver.name}"


def _purse(altered: SheetChange) -> str:
    return moved(altered.before.coins, altered.after.coins)


def _new_weapon(altered: SheetChange) -> str:
    """Shown when the default weapon of /attack was dropped or given away."""
    was, now = altered.before.default_weapon, altered.after.default_weapon
    if not isinstance(was, Item) or altered.after.weapon_named(was.name):
        return ""
    return f"Now in hand: {escape(now.name)}" if isinstance(now, Item) else "No weapon left"


def _load(altered: SheetChange) -> list[str]:
    return [_load_unless_news(altered), _body_weight_hint(altered.after)]


def _load_unless_news(altered: SheetChange) -> str:
    """A changed penalty is added to every card as news, which already shows the load."""
    return "" if load_news(altered.before, altered.after) else str(altered.after.encumbrance)


def _spare_capacity(character: Character) -> str:
    load = character.encumbrance
    if load.most is None:
        return ""
    most = f"The most is {in_pounds(load.most)}."
    if load.spare is None:
        return f"Drop {rounded_up(load.weight - load.most)} to move.\n{most}"
    return f"{rounded_down(load.spare)} more before the next penalty.\n{most}"


def _body_weight_hint(character: Character) -> str:
    if character.game.needs_body_weight and character.weight is None and character.has_strength:
        return f"What a load costs depends on body weight: {code('/character edit weight:175')}"
    return ""
