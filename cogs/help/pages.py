"""The page of /help that belongs to no one feature."""

from cogs.kit.help_pages import help_page

help_page(
    "gm",
    "Running a game",
    [
        "A GM has Manage Server, or the role that `/setup` names. These are a GM's:",
        "- `/groupcheck doors` has each player roll with a click.",
        "- **/adjust** changes a character's Strength for good, and **/advance** moves the clock.",
        "- `/roll d20 secret:gm` hides a roll until you peek or reveal it. `/secrets` lists those "
        "that are still hidden.",
        "- **/undo** takes a change back, and **/export** saves the table.",
        "- `/drain 1d4 character:<who> duration:1 turn name:poison` saps Strength, and "
        "`/buff end name:poison character:<who>` ends that.",
        "Wherever several can be meant, give a list, a group such as Orcs, a range such as "
        "Orc 1-3, party or fallen.",
        "See also `/help topic:monsters` and `/help topic:fights`.",
    ],
)
