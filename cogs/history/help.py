"""Its page of /help."""

from cogs.kit.help_pages import help_page

help_page(
    "undo",
    "Undo and history",
    [
        "- **Undo**, on a card, takes that change back. **Redo** takes the undo back.",
        "- **/undo** takes back your latest change, and again the one before. If you have rolled "
        "or done anything else since, it asks first.",
        "- With a **character** it means their latest change. Only a GM undoes someone else's.",
        "- `/history` lists who changed what, when and why.",
        "Undo does not erase a roll or reverse /setup.",
    ],
)
