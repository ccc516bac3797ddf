"""Its page of /help."""

from cogs.kit.help_pages import help_page

help_page(
    "files",
    "Export and import",
    [
        "These are a GM's, and answer privately.",
        "- `/export format:csv` saves the characters for a spreadsheet.",
        "- `/export format:json` saves the whole table, to keep or to move to another server.",
        "- **/import** reads either, or a spreadsheet of monsters with their HD and AC. It adds "
        "new names, updates known ones and removes nobody. **Undo** reverses it.",
    ],
)
