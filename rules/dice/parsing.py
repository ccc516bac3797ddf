"""Step one: from text to a notation that is safe to roll."""

import re
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from typing import cast

from lark import Lark, UnexpectedCharacters, UnexpectedToken

from rules.dice.building import Builder, Built
from rules.dice.comments import before_hash, check_tag, comment_at, read_comment
from rules.dice.grammar import GRAMMAR
from rules.dice.habits import check_repeated_edge, foreign_habit
from rules.dice.limits import MOST_CHARACTERS, MOST_DICE, MOST_PARTS
from rules.dice.mending import mended_notation, mended_words, with_typed_dice
from rules.dice.mistakes import check_conflicts, out_of_place
from rules.dice.notation import Notation, Part, dice_in, pools_in, tags_in
from rules.dice.reach import reach
from rules.dice.shortcut import read_plain_sum
from rules.dice.stray_options import StrayOption
from rules.dice.symbols import plain, plain_outside_tags
from rules.dice.wishes import has_a_d20
from rules.errors import Refusal, Typo, quoted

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
            for guess in mended_words(checked[:end].strip(), comment_at(checked, end)):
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
        read_comment(text, end, has_a_d20(pools), pools)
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
    return Notation(parts, "" if end is None else comment_at(text, end)), end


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
