"""Its pages of /help."""

from cogs.kit.help_pages import help_page
from rules.check import BENCHMARKS, chance_on_2d10
from rules.dice import percent

_BENCHMARKS = [
    f"- **{name} ({difficulty})**, {percent(chance_on_2d10(difficulty))} at best: {tasks}"
    for name, difficulty, tasks in BENCHMARKS
]

help_page(
    "check",
    "The Strength check",
    [
        "`/strcheck 12` rolls 2d10. You succeed at or under **both** your Strength and the "
        "difficulty, so a higher one is easier. Use it for raw force that no skill covers.",
        *_BENCHMARKS,
        "**Ruling:** percentile characters make this check too, with any 18/xx as 18. There "
        "are no criticals.",
        "**Extra:** `/strcheck d20` rolls one d20 at or under Strength.",
        "`/strcheck doors` forces a door, and `/strcheck bars` bends bars or lifts a gate, each by "
        "your own game's rule. **Try too**, under anyone's check, makes it for your character.",
        "A GM's **/groupcheck** calls one check, which each player rolls with a click.",
        "**/contest** pits you against someone else. **Ruling:** both roll 2d10, and whoever is "
        "further under their Strength wins. Level margins go to the stronger.",
    ],
)
