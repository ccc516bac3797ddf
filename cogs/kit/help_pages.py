"""The pages of /help, which each feature declares beside its commands.

An example that changes a sheet names nobody real, so that following it as written harms none.
"""

import re
from itertools import groupby

from cogs.kit.cards import Card

PAGES: dict[str, Card] = {}
_MARKS = {
    "**Ruling": "Ruling: ours, where the game is silent.",
    "**Extra": "Extra: from the percentile game's wider rules.",
    ":<": "Put a name in the place of each <word>.",
}
_LIST_ITEM = re.compile(r"- |\d\. ")


def help_page(topic: str, title: str, paragraphs: list[str]) -> None:
    PAGES[topic] = page(title, paragraphs)


def page(title: str, paragraphs: list[str]) -> Card:
    """A blank line parts paragraphs, but not the items of a list. The footer explains marks."""
    lines = [
        "\n".join(run) if is_list else "\n\n".join(run)
        for is_list, run in groupby(paragraphs, lambda text: bool(_LIST_ITEM.match(text)))
    ]
    text = "\n\n".join(lines)
    marks = (meaning for mark, meaning in _MARKS.items() if mark in text)
    return Card(title, [text], footer=" ".join(marks))
