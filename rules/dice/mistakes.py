"""Says where notation went wrong and how to mend it, in a player's words."""

import re

from rules.dice.grammar import DICE_LATER, DICE_NEXT, DIE
from rules.dice.limits import MOST_REPEATS
from rules.dice.symbols import plain, without_tags
from rules.errors import Refusal, quoted

# The first pattern that fits is used. In the text it sees, ‸ marks where reading stopped.
_FIXES = (
    (
        r"‸(?:\.[0-9]|,[0-9]+(?![0-9d]))",
        "Use whole numbers with no point or comma. A fraction can only multiply what is before it.",
        "2d6*1.5",
    ),
    (r"[-+*/×<>=≤≥(;]‸", "A number or dice must come there.", "1d20+5"),
    (r"‸,", "Separate rolls with a semicolon, and put # before a comment.", "1d20+5; 1d8+3"),
    (r"‸[\[\]]", "A tag follows dice or a number, and needs one [ and one ].", "1d6[fire]"),
    (r"‸!=", "A test takes <, <=, =, >= or >.", "1d20>=15"),
    (r"‸!", "To explode, ! must touch the dice; before a comment it needs a space.", "3d6!+2"),
    (r"‸[<>=≤≥]", "A roll has one test, at its end and outside any brackets.", "1d20+5>=15"),
    (r"(?:adv|dis|age)‸[*/×]", "Put adv or dis at the end of the roll.", "1d20*2 adv"),
    (
        rf"‸(?:[0-9(]|{DIE})",
        "Put + or * between them, ; between two rolls, or # before a comment.",
        "1d8+2d6",
    ),
    (r"^[0-9]+‸d|[-+*/×(;]\s*[0-9]+‸d", "Give the number of sides after the d.", "2d6"),
    (r"‸", "Check the spelling, or put a space and # before a comment.", "1d20"),
)

# Spellings that the grammar reads one way and that players also use for another.
_CONFLICTS = re.compile(
    rf"""
      (?:^|;)\s*(?:
          (?P<signed>[-+]\s*d(?:20|%)(?![0-9]))
        | (?P<times>[0-9]+)
          (?: \s*(?:×(?={DICE_NEXT})|x(?!{DICE_NEXT})){DICE_LATER} | \s+(?=d20(?![0-9])) )
      )
    | [-+]\s*(?P<size>[0-9]+)\s+d(?P<sides>[0-9]+|%)
    """,
    re.VERBOSE,
)


def out_of_place(text: str, at: int) -> Refusal:
    """A refusal that points at `text[at:]`, the first thing that makes no sense."""
    # A word that merely begins like a modifier is pointed at whole.
    while at > 0 and text[at - 1].isalpha() and text[at : at + 1].isalpha():
        at -= 1
    before, rest = text[:at].strip(), text[at:].strip()
    if not before:
        return Refusal(
            f"{quoted(text)} is not dice. Start with how many dice, then d and their sides.",
            "2d6",
        )
    after = quoted(before if len(before) <= 24 else "…" + before[-23:])
    read, unread = plain(without_tags(before)), plain(rest)
    still_open = read.count("(") > read.count(")")
    if not rest and (read[-1] in "+-*/×<>=≤≥(" or not still_open):
        return Refusal(f"The roll stops short: add a number or dice after {after}.", "1d20+5")
    if still_open and unread[:1] in ";#":
        return Refusal(f"A bracket is still open after {after}. Close it with ).", "(2d6+3)*2")
    if not still_open and unread[0] == ")":
        return Refusal(f"The ) after {after} has no ( before it.", "(2d6+3)*2")
    marked = f"{read}‸{unread.replace('‸', '?')}"
    _, fix, example = next(row for row in _FIXES if re.search(row[0], marked))
    return Refusal(f"I cannot read {quoted(rest, 20)} after {after}. {fix}", example)


def check_conflicts(notation: str) -> None:
    """Refuse plain notation, without its comment, that could mean two things."""
    for found in _CONFLICTS.finditer(without_tags(notation)):
        typed = quoted(found[0].lstrip(";"))
        if found["signed"]:
            edge = "2d%k1 or 2d%kl1" if "%" in typed else "adv or dis after the roll"
            raise Refusal(
                f"{typed} means advantage or disadvantage in some bots. Write {edge} for that, "
                "or put 1 before the d for a single die.",
                "1d20 adv",
            )
        if found["size"]:
            size, sides = found.group("size", "sides")
            raise Refusal(
                f"{typed} could be {size}d{sides} or {size}+d{sides}. "
                "Close the gap or add the sign.",
                f"1d20+{size}+d{sides}",
            )
        times = int(found["times"])
        if 1 < times <= MOST_REPEATS:
            other = f"{times}d20 to add up" if found[0][-1].isspace() else f"{times}* to multiply"
            raise Refusal(
                f"{typed} at the start may or may not repeat the roll. "
                f"Write {other}, or {times}x and then the dice to repeat.",
                f"{times}x1d20",
            )
