"""Its pages of /help."""

from cogs.kit.help_pages import help_page

help_page(
    "combat",
    "Attacks, saves and hit points",
    [
        "- `/attack target:<foe>` rolls to hit, and then for damage. In the 2d10 game the GM calls "
        "the hit instead.",
        "- `/damage target:<foe>` rolls the weapon alone, with the Strength bonus.",
        "- `/damage dice:3d6 magic:True target:<foe>` rolls a spell, without it.",
        "- `/save against:poison character:<who>` rolls a d20 that must reach the number.",
        "- `/hp change:-5 character:<who>` harms. `+1d8` heals, and `full` heals fully.",
        "Without **character**, a command is for your active one.",
        "The damage comes off an NPC's HP. With `save`, each target "
        "saves for half. `weapon` picks from your gear. Damage can be written as books print it: "
        "`2-5`, `1d3/1d3/1d6` or `2 claws (1d4)`.",
        "**Ruling:** an attack hits when it reaches THAC0 minus AC. Damage is never under 0. A "
        "natural 1 or 20 is only flagged, unless the GM has made naturals decisive.",
    ],
)
