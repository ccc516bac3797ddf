"""Dice inside a sentence: `I swing [[1d20+5]] for [[1d8+2]]`."""

import re
from collections.abc import Callable, Iterable, Iterator
from itertools import accumulate, groupby, pairwise
from typing import NamedTuple

from rules.dice import comments
from rules.dice.notation import MOST_DICE, Notation, dice_in
from rules.dice.parsing import parse, try_parse
from rules.dice.rolling import Dice, RollResult, roll
from rules.dice.saved import may_name_saved
from rules.errors import Refusal, quoted
from rules.text.names import one_line
from rules.text.printed import plain

_VISIBLE, HIDDEN, _BAR = "o", "h", "|"

# Escaped bars and bars in code start no spoiler, so they are matched and skipped.
_MARKUP = re.compile(r"\\.|```.+?```|``.+?``|`[^`]+`|\|\|(?P<hidden>.+?)\|\|", re.DOTALL)


def _spoiler_mask(text: str) -> str:
    """For each character, whether it is `_VISIBLE`, `HIDDEN`, or a spoiler's `_BAR`."""
    mask = ""
    for found in _MARKUP.finditer(text):
        if hidden := found["hidden"]:
            mask = mask.ljust(found.start(), _VISIBLE) + 2 * _BAR + len(hidden) * HIDDEN + 2 * _BAR
    return mask.ljust(len(text), _VISIBLE)


def split_at_spoilers(text: str, mask: str) -> Iterator[tuple[str, bool]]:
    """The text in pieces without its spoilers' bars, and whether each is hidden."""
    for mark, run in groupby(zip(text, mask, strict=True), key=lambda pair: pair[1]):
        if mark != _BAR:
            yield "".join(letter for letter, _ in run), mark == HIDDEN


MOST_INLINE_ROLLS = 20
# Of all the rolls together. Reading more would hold up other commands.
MOST_INLINE_CHARACTERS = 1_000
# The longest message that Discord carries.
MOST_SENTENCE_CHARACTERS = 4_000

_INLINE = re.compile(r"\[\[((?:[^\[\]]|\[[^\[\]]*\])*)\]\]")
_REST_OF_A_ROLL = re.compile(
    r"""
      \s*(?:[+*×]|[<>≤≥]=?|(?:plus|minus|times)\s)\s*\d+ | [/x]\d+ | \s*-\d+
    | \s*[-/x]\s*\d+(?!\d|\s*[^\W\d])
    | [\s,(]*(?:(?:with|at)\s+)?(?:(?:dis)?adv(?:antage)?|dis)\b
    """,
    re.VERBOSE,
)
# Not the # of "goblin #1", nor one that repeats a roll.
_COMMENT_SIGN = re.compile(r"#(?![dD]?[0-9])")
_COMMON_WORD = re.compile(
    r"\b(?:i|we|s?he|they|it|an?|the|to|for|or|of|in|at|vs|is|while|when|if)\b"
)
_EXAMPLE = "I swing [[1d20+5]] for [[1d8+2]]"


class Sentence(NamedTuple):
    """`words` holds the text before, between and after the rolls, so it has one more."""

    words: tuple[str, ...]
    rolls: tuple[str, ...]

    @property
    def text(self) -> str:
        return "".join(self._pieces)

    @property
    def _pieces(self) -> list[str]:
        pieces = [self.words[0]]
        for dice, words in zip(self.rolls, self.words[1:], strict=True):
            pieces += [f"[[{dice}]]", words]
        return pieces

    @property
    def _all_masks(self) -> list[str]:
        mask, ends = _spoiler_mask(self.text), accumulate(map(len, self._pieces), initial=0)
        return [mask[start:end] for start, end in pairwise(ends)]

    @property
    def masks(self) -> list[str]:
        """The spoiler mask of each of the `words`."""
        return self._all_masks[::2]

    @property
    def hidden(self) -> list[bool]:
        """For each roll, whether it is in a spoiler or holds one."""
        return [set(mask) != {_VISIBLE} for mask in self._all_masks[1::2]]

    @property
    def lone_roll(self) -> str | None:
        """The dice, if they are all that there is."""
        is_alone = not "".join(self.words).strip() and self.hidden == [False]
        return self.rolls[0] if is_alone else None

    @property
    def unrolled(self) -> tuple[str, ...]:
        """What looks like dice, or the rest of a roll, and lies outside the brackets."""
        found = []
        for index, words in enumerate(self.words):
            read = comments.NOT_WORDS.sub("@", plain(words))
            dice = list(comments.DICE_AMONG_WORDS.finditer(read))
            rest = _REST_OF_A_ROLL.match(read) if index else None
            if rest and not (dice and dice[0].start() < rest.end()):
                found.append(rest[0].strip(" ,("))
            found += [die[0] for die in dice]
        return tuple(found)

    def check_options(self) -> None:
        """For a sentence typed in a command, where `secret:me` may have been meant as an option."""
        for words in map(plain, self.words):
            comments.check_options(words, in_a_sentence=True)
        if len(self.words[-1].split()) == 1:
            comments.check_options(plain(self.words[-1]))

    def with_rolls(self, rewrite: Callable[[str], str]) -> "Sentence":
        return Sentence(self.words, _within_length(map(rewrite, self.rolls)))


def is_sentence(text: str) -> bool:
    """Dice whose `#` comment happens to hold `[[` are still dice."""
    if "[[" not in text:
        return False
    notation = try_parse(text) if _COMMENT_SIGN.search(text.partition("[[")[0]) else None
    return not (notation and dice_in(notation.parts))


def read_sentence(text: str) -> Sentence:
    if len(text) > MOST_SENTENCE_CHARACTERS:
        raise Refusal(
            f"That is {len(text):,} characters, and the most is {MOST_SENTENCE_CHARACTERS:,}."
        )
    pieces = _INLINE.split("\n".join(map(one_line, text.splitlines())))
    words, rolls = tuple(pieces[::2]), tuple(pieces[1::2])
    for between in words:
        if "[[" in between:
            unclosed = between[between.index("[[") :]
            raise Refusal(f"{quoted(unclosed, 20)} has no ]] to close it.", _EXAMPLE)
        if "]]" in between:
            unopened = between[: between.index("]]") + 2]
            raise Refusal(f"{quoted(unopened[-20:])} has no [[ to open it.", _EXAMPLE)
    if not rolls:
        raise Refusal("There is nothing to roll. Put each roll between [[ and ]].", _EXAMPLE)
    _check_count(len(rolls))
    return Sentence(words, _within_length(rolls))


def without_brackets(text: str) -> str:
    """For a command that takes dice, but no sentence."""
    if not is_sentence(text):
        return text
    sentence = read_sentence(text)
    if sentence.lone_roll is None:
        raise Refusal("Give only the dice here, with no words around them.", sentence.rolls[0])
    return sentence.lone_roll


def without_options(text: str) -> tuple[str, dict[str, str]]:
    """Dice or a sentence without the options that were typed in it, and their values by name."""
    pieces, options = _INLINE.split(text), dict[str, str]()
    for index, piece in enumerate(pieces):
        is_dice = bool(index % 2) or len(pieces) == 1
        is_last_word = index == len(pieces) - 1 and len(piece.split()) == 1
        checked = comments.before_hash(piece) if is_dice else piece
        kept, found = comments.take_options(checked, in_a_sentence=not (is_dice or is_last_word))
        if found:
            options |= found
            if found.keys() == {"secret"}:
                kept = _as_comment(checked, kept, is_dice=is_dice) or kept
            comment = piece[len(checked) :]
            is_before_a_roll = not is_dice and index < len(pieces) - 1
            has_gap = comment or (is_before_a_roll and piece.endswith(" ") and (kept or index))
            piece = f"{kept.rstrip()} {comment}" if has_gap else kept
        pieces[index] = f"[[{piece}]]" if index % 2 else piece
    return "".join(pieces), options


def _as_comment(typed: str, kept: str, *, is_dice: bool) -> str:
    """Cutting a word out of a phrase would break it, so the whole phrase moves after a #."""
    if comments.SECRET_FLAG.search(plain(typed)) or not _COMMON_WORD.search(plain(kept)):
        return ""
    words = kept.lstrip()
    if is_dice:
        # A # must not swallow anything that adds to the roll.
        notation = None if may_name_saved(kept) else try_parse(kept)
        words = notation.comment if notation else ""
    before = kept.rstrip().removesuffix(words.rstrip())
    if not (words and typed.startswith(before)):
        return ""
    return f"{before.removesuffix('! ')}# {typed[len(before) :]}"


def roll_sentence(sentence: Sentence, dice: Dice) -> tuple[tuple[RollResult, ...], ...]:
    """The results of each roll. All are read before any is rolled, and share one set of limits."""
    notations = [parse(text) for text in sentence.rolls]
    counts = [sum(part.repeats for part in notation.parts) for notation in notations]
    _check_count(sum(counts))
    parts = tuple(part for notation in notations for part in notation.parts)
    if (count := dice_in(parts)) > MOST_DICE:
        raise Refusal(f"That is {count:,} dice in all, and the most is {MOST_DICE:,}.", _EXAMPLE)
    results = iter(roll(Notation(parts), dice))
    return tuple(tuple(next(results) for _ in range(count)) for count in counts)


def _within_length(rolls: Iterable[str]) -> tuple[str, ...]:
    kept: tuple[str, ...] = ()
    for dice in rolls:
        kept += (dice,)
        if sum(map(len, kept)) > MOST_INLINE_CHARACTERS:
            raise Refusal(
                f"The rolls in one message have at most {MOST_INLINE_CHARACTERS:,} characters in "
                "all, with saved rolls written out.",
                _EXAMPLE,
            )
    return kept


def _check_count(rolls: int) -> None:
    if rolls > MOST_INLINE_ROLLS:
        raise Refusal(
            f"That is {rolls} rolls, and one message makes at most {MOST_INLINE_ROLLS}.", _EXAMPLE
        )
