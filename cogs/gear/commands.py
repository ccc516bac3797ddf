"""Commands for what characters carry."""

from discord import app_commands
from discord.app_commands import Range, Transform
from discord.ext import commands

from bot.client import Bendbars, Interaction
from bot.play.gear import carrying, items, money
from bot.play.gear.wanted import Wanted
from cogs.kit import options
from cogs.kit.answering import answer
from cogs.kit.autocomplete import Suggested, WithSavedRolls
from cogs.kit.callers import caller_of
from cogs.kit.options import described, help_topic
from rules.equipment import suggest_equipment
from rules.gear import ITEM_COUNT, ItemKind
from rules.limits import NAME_LENGTH


class EquipmentNames(Suggested):
    async def names(self, interaction: Interaction, typed: str) -> list[str]:
        return suggest_equipment(typed)


class HeldNames(Suggested):
    async def names(self, interaction: Interaction, typed: str) -> list[str]:
        character = interaction.namespace.character
        return await items.suggest_held(caller_of(interaction), typed, character)


Equipment = Transform[str, EquipmentNames(length=NAME_LENGTH)]
Held = Transform[str, HeldNames()]
CoinChange = Transform[str, WithSavedRolls(money.check_coins)]
ItemCount = Range[int, ITEM_COUNT.least, ITEM_COUNT.most]
ALL_OF_IT = "How many. All of them if left out"


class GearCommands(commands.Cog):
    gear = app_commands.Group(
        name="gear", description="Weapons, armour and all else that is carried"
    )

    @gear.command(extras=help_topic("gear"))
    @described(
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
        wanted = Wanted(
            name=item, count=count, pounds=pounds, damage=damage, to_hit=to_hit, kind=kind
        )
        await answer(interaction, items.add(wanted, character))

    @gear.command(extras=help_topic("gear"))
    @described(item="What to drop or use up", count=ALL_OF_IT)
    async def drop(
        self,
        interaction: Interaction,
        item: Held,
        count: ItemCount | None = None,
        character: options.Controlled | None = None,
    ) -> None:
        """Drop an item, or use some up"""
        await answer(interaction, items.drop(item, count, character))

    @gear.command(extras=help_topic("gear"))
    @described(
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
        await answer(interaction, items.give(item, to, count, character))

    @gear.command(name="list", extras=help_topic("gear"))
    @described()
    async def inventory(
        self, interaction: Interaction, character: options.Readable | None = None
    ) -> None:
        """Show items, coins and load, and how much more can be carried"""
        await answer(interaction, carrying.inventory(character))

    @app_commands.command(extras=help_topic("gear"))
    @described(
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
        await answer(interaction, money.change_coins(change, character, to))

    @app_commands.command(extras=help_topic("carrying"))
    @described(pounds="All that is carried besides gear and coins")
    async def carry(
        self,
        interaction: Interaction,
        pounds: options.Load,
        character: options.Controlled | None = None,
    ) -> None:
        """Set the weight of everything else, and see what the load costs"""
        await answer(interaction, carrying.carry(pounds, character))


async def setup(bot: Bendbars) -> None:
    await bot.add_cog(GearCommands())
