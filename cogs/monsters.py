"""Monsters from stat lines: commands, cards and help."""

from collections.abc import Iterator
from functools import partial

from discord import app_commands
from discord.app_commands import Transform
from discord.ext import commands

from bot.app.client import Interaction
from bot.core.cards import Card
from bot.core.naming import short_names
from bot.features import monsters
from bot.features.monsters import MonstersAdded, MonsterTypeForgotten, MonsterTypesListed
from bot.text import bold, code, escape
from cogs.ui import options
from cogs.ui.actions import action
from cogs.ui.answering import answer, update
from cogs.ui.cards import card_of, dotted, help_page, page_buttons
from cogs.ui.options import Suggested, described, help_topic
from rules.monsters.hit_dice import morale_test
from rules.monsters.monster_type import MONSTER_TYPES_A_TABLE, MonsterType
from rules.monsters.stat_line import STAT_LINE_LENGTH
from rules.text.names import counted, listed
from rules.text.printed import shortened

KindName = Transform[str, Suggested(monsters.suggest_kinds)]
Stats = Transform[str, Suggested(monsters.suggest_kinds, STAT_LINE_LENGTH)]


class MonsterCommands(commands.Cog):
    monster = app_commands.Group(name="monster", description="Monsters from stat lines")

    @monster.command(extras=help_topic("monsters"))
    @described(
        stats="A stat line pasted from a module, or the name of a kind that this table has met",
        count="How many. As printed if left out, or else one",
        name="What to call them. As printed if left out",
    )
    async def add(
        self,
        interaction: Interaction,
        stats: Stats,
        count: options.Count | None = None,
        name: options.Name | None = None,
    ) -> None:
        """GM: add monsters from a stat line"""
        await answer(interaction, monsters.add(stats, count=count, name=name))

    @monster.command(name="list", extras=help_topic("monsters"))
    async def list_kinds(self, interaction: Interaction) -> None:
        """GM: list the kinds of monster that this table remembers"""
        await answer(interaction, monsters.list_kinds())

    @monster.command(extras=help_topic("monsters"))
    @described(name="The kind to forget. Monsters that were made from it stay")
    async def forget(self, interaction: Interaction, name: KindName) -> None:
        """GM: forget a kind of monster"""
        await answer(interaction, monsters.forget(name))


@action("kinds")
async def turn_page(interaction: Interaction, table_id: int, page: int) -> None:
    await update(interaction, monsters.list_kinds(page, table_id))


EXAMPLE = "/monster add stats:6 Goblins: AC 6; HD 1-1; #AT 1; D 1-6"
_HP_LISTED = 30
_MEMORY = {
    "new": "",
    "known": "",
    "replaced": "This replaces the kind of that name which the table remembered.",
    "full": f"Their kind is not remembered: the table has {MONSTER_TYPES_A_TABLE} already.",
}


@card_of.register
def monsters_added(shown: MonstersAdded) -> Card:
    line, kind = shown.line, shown.line.kind
    first, last = shown.monsters[0], shown.monsters[-1]
    dice, need, _ = morale_test(kind.morale, kind.size)
    saves = first.saves_in_use
    numbers = set(saves.known.values())
    lines = [
        "" if first is last else f"{escape(first.name)} to {escape(last.name)}",
        dotted(f"AC {kind.ac}", _hit_dice(kind), f"THAC0 {first.thac0}"),
        _hit_points(shown),
        f"Damage: {escape(kind.attacks)}" if kind.attacks else "No attacks",
        f"Saves: {numbers.pop() if len(numbers) == 1 else saves}",
        f"Morale: {need} or less on {dice}",
        *(f"**Assumed:** {escape(words)}." for words in _assumed(shown)),
        f"**Only a note:** {escape(kind.note)}" if kind.note else "",
        f"**Passed over:** {escape(', '.join(line.passed_over))}" if line.passed_over else "",
        _MEMORY[shown.memory],
    ]
    return Card(f"{short_names(shown.monsters)} added", lines)


def _hit_dice(kind: MonsterType) -> str:
    return f"HD {escape(kind.hit_dice)}" if kind.hit_dice else ""


def _hit_points(shown: MonstersAdded) -> str:
    points = [str(monster.hp) for monster in shown.monsters]
    alike = len(points) > 1 and len(set(points)) == 1
    each = f"{points[0]} each" if alike else listed(points, most=_HP_LISTED)
    which = "" if shown.rolled == len(points) else f"the last {shown.rolled} "
    return f"HP {each}" + (
        f" ({which}rolled on {shown.line.kind.size.dice})" if shown.rolled else ""
    )


def _assumed(shown: MonstersAdded) -> Iterator[str]:
    line, kind = shown.line, shown.line.kind
    yield from line.assumed
    if len(line.hp) > line.count:
        yield f"The first {line.count} of the {len(line.hp)} hit points printed"
    if derived := ["THAC0"] * (kind.thac0 is None) + ["saves"] * (kind.saves is None):
        source = "Hit Dice" if kind.hit_dice else "hit points"
        fights_as = shown.monsters[0].game.monsters.fight_as
        yield f"The {listed(derived)} of a level {kind.size.level} {fights_as}, by its {source}"


@card_of.register
def kinds_listed(shown: MonsterTypesListed) -> Card:
    if not shown.total:
        return Card("No kinds of monster yet", [f"Paste a stat line: {code(EXAMPLE)}"])
    return Card(
        f"{counted(shown.total, 'kind')} of monster",
        [_summary(kind) for kind in shown.monster_types],
        buttons=page_buttons(partial(turn_page.id, shown.table_id), shown.page, more=shown.more),
    )


def _summary(kind: MonsterType) -> str:
    return dotted(
        bold(kind.name),
        f"AC {kind.ac}",
        _hit_dice(kind),
        f"hp {kind.hp}" if kind.hp else "",
        escape(shortened(kind.attacks or "", 50)),
    )


@card_of.register
def kind_forgotten(shown: MonsterTypeForgotten) -> Card:
    return Card(f"{shown.kind.name} forgotten", ["Monsters that were made from it stay."])


help_page(
    "monsters",
    "Monsters",
    [
        "These are a GM's. Paste a stat line from a module, in any order and style. It needs an "
        "AC, and HD or hp.",
        "- `/monster add stats:3 Straw men: AC 6; HD 1-1; hp 4 each; #AT 1; D 1-6` adds Straw man "
        "1 to 3, and shows you how it was read.",
        "- `/monster add stats:Straw man count:2` adds more of a kind that the table has met.",
        "- `/attack character:<foe> target:party` has it attack someone at random. A group's name "
        "has them all attack.",
        "- `/damage dice:6d6 target:<foe> save:spells` is a fireball.",
        "- `/monster list` shows the kinds. Tidy up with `/monster forget name:Straw man` and "
        "`/character delete character:Straw men`.",
        "Players see a monster's name, its hits and its fall, but none of its numbers. A "
        "spreadsheet with AC and Hit Dice columns can be imported as a bestiary.",
    ],
)
