"""The pages of /help, which each feature declares beside its commands."""

import re
from itertools import groupby

from cogs.kit.cards import Card

PAGES: dict[str, Card] = {}
_MARKS = {
    "Ruling": "ours, where the game is silent",
    "Extra": "from the percentile game's wider rules",
}
_LIST_ITEM = re.compile(r"- |\d\. ")


def practising(sheet: str, examples: list[str], spares: str = "Dummy") -> list[str]:
    """Examples that change things run on a sheet of their own, so that none harms a real one."""
    return [
        f"To try these, make a spare sheet: `/character create name:Dummy {sheet}`",
        *examples,
        f"Then tidy up with `/character delete character:{spares}`",
    ]


def help_page(topic: str, title: str, paragraphs: list[str]) -> None:
    PAGES[topic] = page(title, paragraphs)


def page(title: str, paragraphs: list[str]) -> Card:
    """A blank line parts paragraphs, but not the items of a list. The footer explains marks."""
    lines = [
        "\n".join(run) if is_list else "\n\n".join(run)
        for is_list, run in groupby(paragraphs, lambda text: bool(_LIST_ITEM.match(text)))
    ]
    text = "\n\n".join(lines)
    marks = (f"{mark}: {meaning}." for mark, meaning in _MARKS.items() if f"**{mark}" in text)
    return Card(title, [text], footer=" ".join(marks))
