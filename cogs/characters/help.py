"""The pages of /help on characters and the party."""

from cogs.kit.help_pages import help_page

help_page(
    "characters",
    "Making a character",
    [
        "**/character create** takes a score such as 18/50 as final. Dice such as 3d6, "
        "or the option **rolled**, make it a fresh roll.",
        "In the AD&D games a fresh 18 can earn a d100, and race and age move the score. Each "
        "game's own page has its rules.",
        "`/character edit character:<who> class:fighter level:3` gives THAC0 and saves in those "
        "games.",
        "`/character edit character:<who> max_hp:12 ac:5 weapon:1d8` readies them for a fight.",
        "`/sheet` shows it all, and `/character list` who else you can play.",
        "**Ruling:** only a GM creates an AD&D Strength of 21 to 25.",
    ],
)
help_page(
    "post",
    "The party, and play by post",
    [
        "The party is each player's active character. `/party` lists it.",
        "- In /character edit, **in_party** keeps a henchman in it, or takes someone out.",
        "- Going away? The **lend** command of /character lets a friend act for your character "
        "until you press **Take back**.",
        "- **Nudge**, on a group check or a fight, pings whoever it waits for.",
        "- With **pings** turned on in /setup, every turn pings them.",
        "- `/roll dice:I swing [[1d20+5]] for [[1d8+2]]` rolls inside a sentence. So does "
        "**Roll its dice**, under Apps in any message's menu.",
    ],
)
