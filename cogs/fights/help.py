"""Its page of /help."""

from cogs.kit.help_pages import help_page

help_page(
    "fights",
    "A fight from one card",
    [
        "A GM adds the monsters with **/monster add**, and then names them in **/fight start**. "
        "Each turn gets a card, and the rest is taps:",
        "- **Attack…** strikes a foe with your usual weapon. **Done** says that you have acted in "
        "some other way.",
        "- **Monsters attack** is the GM's: every NPC of the turn strikes.",
        "- **Next** is the GM's too. It ends the turn, and after the last begins a round.",
        "- **Morale** rolls in private, **Nudge** pings whoever is awaited, and **End** sums up.",
        "You can still type **/attack** or **/damage** at any time. On your turn, that is your "
        "action. **/undo** gives HP back, but only a GM's gives the action back.",
        "**/fight show** brings the card to the foot of the channel. **/fight add** and "
        "**/fight remove** are for reinforcements and for those who flee.",
        "**Ruling:** a side that is surprised gives the other one turn before round 1. On a tie "
        "all act together, and those who fall still strike.",
    ],
)
