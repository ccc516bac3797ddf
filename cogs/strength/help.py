"""The page of /help on effects."""

from cogs.kit.help_pages import help_page

help_page(
    "effects",
    "Buffs, drains and time",
    [
        "`/buff strength points:2 duration:2d4 turns character:<who>` raises Strength for a time.",
        "In the AD&D games, **/buff spell** casts the strength spell. A GM approves a player's.",
        "A GM also has **/drain**, **/buff item**, **/buff end** and, for a permanent change, "
        "**/adjust**. **/advance** moves the clock. See `/help topic:gm`.",
        "**Ruling:** effects are applied in order to the permanent score, so ending them gives "
        "back exactly that score. Items come last and lower no one. A second spell ends the "
        "first. At Strength 0 a character is helpless.",
        "**Ruling:** time passes only when a GM moves it, or begins a round of a fight. A turn is "
        "10 minutes. A round is a minute at an osric table, and 12 seconds elsewhere.",
    ],
)
