"""Its page of /help."""

from cogs.kit.help_pages import help_page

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
