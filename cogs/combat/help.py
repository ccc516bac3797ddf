"""Its pages of /help."""

from cogs.kit.help_pages import help_page

help_page(
    "combat",
    "Attacks, saves and hit points",
    [
        "Try these in order, on your own character:",
        "- `/character edit max_hp:12 weapon:1d8 saves:14` readies the sheet.",
        "- `/damage` rolls the weapon, with the Strength bonus.",
        "- `/damage dice:3d6 magic:True` rolls a spell, without it.",
        "- `/save against:poison` rolls a d20 that must reach the number.",
        "- `/hp change:-5` harms, `/hp change:+1d8` heals, and `/hp change:full` heals fully.",
        "In the osric and percentile games, **/attack** rolls to hit and then for damage. In the "
        "2d10 game the GM calls the hit.",
        "Give either a `target`, and the damage comes off an NPC's HP. With `save`, each target "
        "saves for half. `weapon` picks from your gear. Damage can be written as books print it: "
        "`2-5`, `1d3/1d3/1d6` or `2 claws (1d4)`.",
        "**Ruling:** an attack hits when it reaches THAC0 minus AC. Damage is never under 0. A "
        "natural 1 or 20 is only flagged, unless the GM has made naturals decisive.",
    ],
)
