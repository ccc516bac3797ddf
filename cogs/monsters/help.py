"""Its page of /help."""

from cogs.kit.help_pages import help_page

help_page(
    "monsters",
    "Monsters",
    [
        "These are a GM's. Paste a stat line from a module, in any order and style. It needs an "
        "AC, and HD or hp.",
        "- `/monster add stats:6 Goblins: AC 6; HD 1-1; hp 4 each; #AT 1; D 1-6` adds Goblin 1 to "
        "Goblin 6, and shows you how it was read.",
        "- `/monster add stats:Goblin count:2` adds more of a kind that the table has met.",
        "- `/attack character:Goblin target:party` has each attack someone at random.",
        "- `/damage dice:6d6 target:Goblin save:spells` is a fireball.",
        "- `/monster list` shows the kinds, and `/monster forget name:Goblin` drops one.",
        "Players see a monster's name, its hits and its fall, but none of its numbers. A "
        "spreadsheet with AC and Hit Dice columns can be imported as a bestiary.",
    ],
)
