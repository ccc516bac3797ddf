"""The page of /help that belongs to no one feature."""

from cogs.kit.help_pages import help_page

help_page(
    "gm",
    "Running a game",
    [
        "A GM has Manage Server, or the role that `/setup` names. These are a GM's:",
        "- `/groupcheck doors` has each player roll with a click.",
        "- `/monster add 2 Orcs: AC 6; HD 1; D 1-8` reads a stat line. Only GMs see the numbers.",
        "- `/drain 1d4 character:party duration:1 turn name:poison` saps everyone. Wherever "
        "several can be meant, give a list, a group such as Orcs, party or fallen.",
        "- `/buff end name:poison character:party` ends it, and `/advance 1 turn` moves the clock.",
        "- **/adjust** changes a character's Strength for good.",
        "- `/roll d20 secret:gm` hides a roll until you peek or reveal it.",
        "- `/undo` takes a change back, and `/history` lists them.",
        "- `/export` saves the party, for a spreadsheet or another server.",
        "To run a fight from one card, see `/help topic:fights`.",
    ],
)
