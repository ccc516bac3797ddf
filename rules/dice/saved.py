"""Puts a user's saved rolls in the place of their names."""

import re
from collections import deque
from collections.abc import Iterator, Mapping
from functools import cache, cached_property

from rules.dice.grammar import ADVANTAGE
from rules.dice.hints import has_range
from rules.dice.notation import MOST_CHARACTERS, TAG, Notation, pools_in, spell_part
from rules.dice.parsing import parse, try_parse
from rules.errors import Fix, Refusal, Remedy, Typo, quoted
from rules.limits import NAME_LENGTH
from rules.text.names import listed, name_key, nearest
from rules.text.printed import plain

_REPEAT = r"[0-9]++(?:\s*+x\s*+|\#)"
# The text that can come just before dice, and so before a saved roll's name.
_OPENING = re.compile(
    rf"""
    (?: (?:^|;) \s*+ (?P<repeat>{_REPEAT}|(?P<number>[0-9]+\s))? \s*+ (?P<advantage>{ADVANTAGE}\s)?
      | (?P<sign>[-+*/×(<>=≤≥]|[0-9)]\s*x|\sx\s)
      | \s(?P<word>plus|minus|and)\s
    ) \s*+ $
    """,
    re.VERBOSE,
)
_TOKEN = re.compile(rf"{TAG}|[0-9]+|[^\W\d]+|\S")
_NOTATION = re.compile(rf"d\s*[0-9%]|df\b|{ADVANTAGE}")
_JOINED_ON = re.compile(r"[\w'’\u0300-\u036f]")
_ARITHMETIC = re.compile(r"\s*(?:[-+*/×)<>=≤≥\[]|x\s*[0-9(.])")
_ADVANTAGE_NEXT = re.compile(rf"\s*{ADVANTAGE}")
_PHRASE = re.compile(r"[^-+*/×()<>=≤≥;#!\[]*")
_NAME_IN_COMMENT = re.compile(r"(?:[+*;]|\s-|^x\s|^and\s|\b(?:plus|minus)\s)\s*[^\W\d]")
_SIGN_IN_WORDS = re.compile(r"\b(?:(plus)|minus)\s+$", re.IGNORECASE)


class NearMiss(Typo):
    """Words that are nearly the name of a saved roll."""


def may_name_saved(text: str) -> bool:
    """False for plain dice, which mean the same whatever is saved."""
    if (notation := try_parse(text)) is None:
        return bool(text.strip()) and len(text) <= MOST_CHARACTERS
    comment = notation.comment
    # In "2 x sword" and "1d8 slashing + sneak", the name would pass for part of a comment.
    return bool(comment) and (
        not pools_in(notation.parts[-1].term)
        or ("#" not in text.removesuffix(comment) and bool(_NAME_IN_COMMENT.search(comment)))
    )


def expand_saved(text: str, saved: Mapping[str, str]) -> str:
    """The text with each name's dice in its place. Text that names none comes back as it was."""
    return _Expander(saved).expand(text, within=())


class _Expander:
    def __init__(self, saved: Mapping[str, str]) -> None:
        self._saved = saved
        self._names = {name_key(name): name for name in saved}
        self._expanded: dict[str, str] = {}
        # Text such as "((((((" would otherwise repeat one search at every character.
        self._first_name = cache(self._longest_name)

    @cached_property
    def _prefixes(self) -> set[str]:
        return {key[:length] for key in self._names for length in range(len(key) + 1)}

    def expand(self, text: str, within: tuple[str, ...]) -> str:
        """`within` holds the saved rolls that led to this text."""
        if not self._names or not may_name_saved(text):
            return text
        if name := self._names.get(name_key(text)):
            return self._dice(name, within)
        done, place = "", 0
        for start, end, name, opening in self._mentions(text):
            notation = parse(self._dice(name, within))
            done += _SIGN_IN_WORDS.sub(lambda sign: "+" if sign[1] else "-", text[place:start])
            done += _written_out(name, notation, opening, plain(text[end:]))
            place = end
        done += text[place:]
        if len(done) > MOST_CHARACTERS:
            raise Refusal(
                f"With its saved rolls written out, that is over {MOST_CHARACTERS} characters.",
                Fix(Remedy.SEE_SAVED_ROLLS),
            )
        return done

    def _dice(self, name: str, within: tuple[str, ...]) -> str:
        if name in within:
            others = within[within.index(name) + 1 :]
            through = f", through {listed(map(quoted, others), most=3)}" if others else ""
            raise Refusal(
                f"The saved roll {quoted(name)} names itself{through}. Give it dice instead.",
                Fix(Remedy.SEE_SAVED_ROLLS),
            )
        if name not in self._expanded:
            dice = self.expand(self._saved[name], (*within, name))
            try:
                parse(dice)
            except Refusal as refusal:
                meant = refusal.meant if isinstance(refusal, Typo) else ""
                raise Refusal(
                    f"In the saved roll {quoted(name)}: {refusal.cause}",
                    Fix(Remedy.SAVE_ROLL, name=name, dice=meant)
                    if meant
                    else Fix(Remedy.SEE_SAVED_ROLLS),
                ) from None
            self._expanded[name] = dice
        return self._expanded[name]

    def _mentions(self, text: str) -> Iterator[tuple[int, int, str, re.Match[str]]]:
        """The start, end and name of each saved roll, and the `_OPENING` before it."""
        read, place, end = plain(text), 0, 0
        in_words = False
        # The longest opening, "; 2x adv", is four tokens, so no search need start further back.
        recent = deque([0], maxlen=5)
        while token := _TOKEN.search(read, place):
            start, place = token.span()
            earliest = max(end, recent[0])
            recent.append(start)
            opening = _OPENING.search(read, earliest, start)
            # "bow and sneak" joins two rolls, and "1d20 hide and sneak" is a comment.
            if opening and opening["word"] == "and" and read[end : opening.start()][-1:].isalpha():
                opening = None
            name, stop = self._name_at(text, start) if opening else ("", start)
            is_word = token[0].isalpha() and not _NOTATION.match(read, start)
            if opening and is_word and not in_words and _expects_dice(opening):
                self._check_near_miss(text, start, stop)
                in_words = not name
            if opening and name:
                yield start, stop, name, opening
                place = end = stop
            elif token[0] == "#" and not _opens_repeat(read, earliest, place):
                return
            elif token[0][0] == "x" and read[start - 1 : start].isdigit():
                place = start + 1

    def _name_at(self, text: str, start: int) -> tuple[str, int]:
        """The longest name that starts there, if any does, and its end."""
        name, length = self._first_name(text[start : start + 2 * NAME_LENGTH + 1])
        return name, start + length

    def _longest_name(self, text: str) -> tuple[str, int]:
        found = "", 0
        for stop in range(1, min(len(text), 2 * NAME_LENGTH) + 1):
            if text[stop - 1].isspace() or _JOINED_ON.match(text, stop):
                continue
            key = name_key(text[:stop])
            if key not in self._prefixes:
                break
            if key in self._names:
                found = self._names[key], stop
        return found

    def _check_near_miss(self, text: str, start: int, end: int) -> None:
        """A typo in "magic missile" must not be read as "magic" and a comment."""
        words = _PHRASE.findall(plain(text[start:]))[0].split()
        found = len(text[start:end].split())
        longer = [key for key in self._names if len(key) > end - start]
        for count in range(min(len(words), 6), found, -1):
            typed = " ".join(words[:count])
            keys = nearest(name_key(typed), longer, likeness=0.9 if found else 0.7)
            if near := [self._names[key] for key in keys]:
                raise NearMiss(
                    f"There is no saved roll named {quoted(typed)}. "
                    f"Did you mean {listed(near, 'or')}?",
                    Fix(Remedy.SEE_SAVED_ROLLS),
                    typed=typed,
                    meant=near[0] if len(near) == 1 else typed,
                )


def _expects_dice(opening: re.Match[str]) -> bool:
    """After a number, a joining word or a dash among words, other words may well follow."""
    before = opening.string[: opening.start()]
    is_dash = opening["sign"] == "-" and re.search(r"[0-9]\s+[^\W\d]{2}[^-+]*\s$", before)
    return not (opening["number"] or opening["word"] or is_dash)


def _opens_repeat(read: str, start: int, end: int) -> bool:
    """Whether the `#` before `end` repeats what touches it."""
    opening = _OPENING.search(read, start, end)
    return bool(opening and opening["repeat"] and read[end : end + 1].strip())


def _written_out(name: str, notation: Notation, opening: re.Match[str], after: str) -> str:
    """One number goes in brackets. A test, a repeat or several rolls can only stand alone."""
    if opening["number"]:
        times = opening["number"].strip()[:9]
        raise Typo(
            f"Write {times}x {name} to repeat that roll, {times}*{name} to multiply it, or put # "
            "before a comment.",
            Fix(Remedy.SEE_SAVED_ROLLS),
            typed=f"{times} {name}",
            meant=f"{times}x {name}",
        )
    first, *others = parts = notation.parts
    if has_range(spell_part(first)):
        raise Refusal(
            f"The saved roll {quoted(name)} is a range, which would be read as a subtraction. "
            "Save it again as dice.",
            Fix(Remedy.SEE_SAVED_ROLLS),
        )
    if not others and first.repeats == 1 and first.test is None:
        return f"({spell_part(first)})"
    has_advantage = opening["advantage"] or _ADVANTAGE_NEXT.match(after)
    if (
        opening["sign"]
        or _ARITHMETIC.match(after)
        or (opening["repeat"] and (others or first.repeats > 1))
        or (has_advantage and others)
    ):
        what = "several rolls" if others or first.repeats > 1 else "a test"
        raise Refusal(
            f"The saved roll {quoted(name)} is {what}, and one number is needed there.",
            Fix(Remedy.ROLL, dice=name),
        )
    spelled = (
        (f"{part.repeats}#" if part.repeats > 1 else "") + spell_part(part).replace(" × ", " * ")
        for part in parts
    )
    return "; ".join(spelled)
