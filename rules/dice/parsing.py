"""Step one: from text to a notation that is safe to roll."""

import re
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from typing import cast

from lark import Lark, UnexpectedCharacters, UnexpectedToken

from rules.dice.comments import (
    StrayOption,
    before_hash,
    check_comment,
    check_tag,
    read_comment,
)
from rules.dice.grammar import DICE_LATER, DICE_NEXT, DIE, GRAMMAR, Builder, Built, read_plain_sum
from rules.dice.hints import (
    check_repeated_edge,
    foreign_habit,
    mended_notation,
    mended_words,
    with_typed_dice,
)
from rules.dice.notation import (
    MOST_CHARACTERS,
    MOST_DICE,
    MOST_PARTS,
    MOST_REPEATS,
    Notation,
    Part,
    dice_in,
    plain,
    plain_outside_tags,
    pools_in,
    reach,
    tags_in,
    without_tags,
)
from rules.errors import Refusal, Typo, quoted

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


_PARSER = Lark(GRAMMAR, parser="lalr", transformer=Builder())
# Only multiplying can overflow, and only dividing by more than a plain number can meet a zero.
_RISKY = re.compile(r"[*×x]|/(?!/?[1-9][0-9]*(?![0-9]|\s*d))")


def parse(text: str) -> Notation:
    """Read dice notation, or raise a `Refusal` that says where it went wrong."""
    check_length(text)
    try:
        return try_parse(text) or _read_strictly(text)
    except Refusal as refusal:
        told = foreign_habit(text) or refusal
    if isinstance(told, StrayOption):
        raise told
    if example := told.example:
        # An example built from the user's own dice may break some other rule.
        example = next(filter(try_parse, (*with_typed_dice(example, text), example)), "2d6+3")
    if meant := next(filter(try_parse, _guesses(text)), ""):
        raise Typo(told.cause, example, typed=text, meant=meant)
    raise Refusal(told.cause, example)


def check_length(text: str) -> None:
    if len(text) > MOST_CHARACTERS:
        raise Refusal(
            f"That is {len(text):,} characters, and a roll has at most {MOST_CHARACTERS}.", "2d6+3"
        )


def _guesses(text: str) -> Iterator[str]:
    typed = before_hash(text)
    checked, comment = mended_notation(typed), text[len(typed) :]
    if checked != typed:
        yield f"{checked.strip()} {comment}".strip()
    with suppress(Refusal):
        if (end := _read(checked)[1]) is not None:
            for guess in mended_words(checked[:end].strip(), _comment_at(checked, end)):
                yield f"{guess.strip()} {comment}".strip()


@lru_cache(maxsize=512)
def try_parse(text: str) -> Notation | None:
    """As `parse`, without the cost of working out advice."""
    try:
        return _read_strictly(text)
    except Refusal:
        return None


def parse_amount(text: str) -> Notation:
    """As `parse`, for a place that needs a single number."""
    return _one_number(parse(text), text)


@lru_cache(maxsize=512)
def check_stored_amount(text: str) -> None:
    """As `parse_amount`, but lets doubtful dice by: once stored, they must always load."""
    _one_number(_read(text)[0], text)


def _one_number(notation: Notation, text: str) -> Notation:
    part = notation.parts[0]
    if len(notation.parts) > 1:
        problem = "is several rolls. Join them with + instead of ;"
    elif part.repeats > 1:
        problem = f"repeats the roll. To multiply it, write {part.repeats}* instead"
    elif part.test is not None:
        problem = "is a test. Leave out the comparison"
    else:
        return notation
    raise Refusal(f"One number is needed here, and {quoted(text)} {problem}.", "2d6+3")


def _read_strictly(text: str) -> Notation:
    """Also refuses what can be read, but may not be all that was meant."""
    notation, end = _read(text)
    if text.isascii() and end is None and "[" not in text and " " not in text:
        return notation
    pools = tuple(pool for part in notation.parts for pool in pools_in(part.term))
    check_repeated_edge(plain(text[:end]))
    for part in notation.parts:
        for tag in tags_in(part.term):
            check_tag(tag, pools)
    if end is not None:
        check_comment(text, end, pools)
    return notation


def _read(text: str) -> tuple[Notation, int | None]:
    """The notation, and where its comment starts."""
    check_length(text)
    notation = plain_outside_tags(text).rstrip()
    if not notation:
        raise Refusal("There is nothing to roll. Give some dice.", "1d20+5")
    plain_sum = read_plain_sum(notation)
    parts, end = _by_grammar(text, notation) if plain_sum is None else ((Part(plain_sum),), None)
    if len(parts) > MOST_PARTS:
        raise Refusal(
            f"That is {len(parts)} rolls, and semicolons join at most {MOST_PARTS}. "
            "The same roll can be repeated instead.",
            "6x4d6k3",
        )
    if (dice := dice_in(parts)) > MOST_DICE:
        raise Refusal(f"That is {dice:,} dice in all, and the most is {MOST_DICE:,}.", "100d6")
    if _RISKY.search(notation):
        for part in parts:
            reach(part.term)  # It refuses both risks.
    return Notation(parts, "" if end is None else _comment_at(text, end)), end


def _comment_at(text: str, at: int) -> str:
    if (comment := read_comment(text[at:])) is None:
        raise out_of_place(text, at)
    return comment


def _by_grammar(text: str, notation: str) -> tuple[tuple[Part, ...], int | None]:
    """The parts, and where they end if a comment follows them."""
    try:
        parts, comment = cast(Built, _PARSER.parse(notation))
    except (UnexpectedCharacters, UnexpectedToken) as error:
        ended = isinstance(error, UnexpectedToken) and error.token.type == "$END"
        raise out_of_place(text, len(text) if ended else error.pos_in_stream or 0) from None
    end = None if comment is None else len(notation) - len(comment)
    check_conflicts(notation[:end])
    return parts, end
