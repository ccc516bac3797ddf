"""What a name may be, how a typed name is matched, and small helpers for wording."""

import difflib
import re
import unicodedata
from collections.abc import Collection, Iterable
from heapq import nlargest

from rules.errors import Fix, Refusal, Typo, quoted
from rules.limits import NAME_LENGTH, REASON_LENGTH

# Controls, line breaks, lone surrogates, and the marks that reverse the text after them.
_CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
_INVISIBLE = re.compile(
    r"[\u00ad\u034f\u061c\u115f\u1160\u17b4\u17b5\u180b-\u180f\u200b-\u200f\u2060-\u206f\u2800"
    r"\ufe00-\ufe0f\ufeff\U000e0100-\U000e01ef]"
)
_MOST_COMPARED = 30

_UNITS = (
    "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen "
    "sixteen seventeen eighteen nineteen"
)
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
NUMBER_WORDS = {word: at for at, word in enumerate(_UNITS.split(), 1)} | {
    word: 10 * at for at, word in enumerate(_TENS.split(), 2)
}


def name_key(name: str) -> str:
    """The form in which names are compared."""
    plain = _INVISIBLE.sub("", unicodedata.normalize("NFKC", name)).replace("’", "'")
    return " ".join(plain.casefold().split())


def race_key(race: str) -> str:
    """`half elf` is `half-elf`."""
    return name_key(race).replace(" ", "-")


def clean_name(text: str, what: str = "A name") -> str:
    if _CONTROLS.search(text.strip()):
        raise Refusal(f"{what} cannot hold line breaks, tabs or other control characters.")
    name = " ".join(unicodedata.normalize("NFC", text).split())
    if not name_key(name):
        raise Refusal(f"{what} cannot be blank.")
    if len(name) > NAME_LENGTH:
        raise Refusal(f"{what} can have {NAME_LENGTH} characters; that one has {len(name)}.")
    return name


def one_line(text: str) -> str:
    return " ".join(_CONTROLS.sub(" ", text).split())


def clean_reason(text: str | None, what: str = "A reason") -> str:
    reason = one_line(text or "")
    if len(reason) > REASON_LENGTH:
        raise Refusal(f"{what} can have {REASON_LENGTH} characters; that one has {len(reason)}.")
    return reason


def abbreviates(typed_key: str, key: str) -> bool:
    """`gob` is short for `goblin`, but `goblin 1` is not short for `goblin 12`."""
    if not (typed_key and key.startswith(typed_key)):
        return False
    return not (typed_key[-1].isdecimal() and key[len(typed_key) :][:1].isdecimal())


def match_name(
    typed: str, names: Collection[str], what: str, example: Fix | str = "", *, whole: bool = False
) -> str:
    """The one of `names` that is meant: the exact name, else the only one that starts so.

    Deleting needs the `whole` name, or sending the command twice would delete the next match too.
    """
    typed_key = name_key(typed)
    by_key = {name_key(name): name for name in names}
    if typed_key in by_key:
        return by_key[typed_key]
    starting = [name for key, name in by_key.items() if abbreviates(typed_key, key)]
    if len(starting) == 1 and whole:
        cause = f"There is no {what} named {quoted(typed)}. For {starting[0]}, type the whole name."
        raise Refusal(cause, example)
    if len(starting) == 1:
        return starting[0]
    if starting:
        raise Refusal(f"{quoted(typed)} could be {listed(starting, 'or')}. Type more.", example)
    near = [by_key[key] for key in nearest(typed_key, by_key)]
    hint = f" Did you mean {listed(near, 'or')}?" if near else ""
    cause = f"There is no {what} named {quoted(typed)}.{hint}"
    if len(near) == 1:
        raise Typo(cause, example, typed=typed, meant=near[0])
    raise Refusal(cause, example)


def nearest(typed: str, words: Iterable[str], likeness: float = 0.6) -> list[str]:
    """Up to three words that `typed` may be a misspelling of, the likeliest first.

    Text that may well be right as it stands calls for a higher `likeness`. This uses difflib, since
    rapidfuzz would take 2.5 MB.
    """
    typed = typed[:NAME_LENGTH]
    rough = difflib.SequenceMatcher(b=typed)

    def shared_letters(word: str) -> float:
        rough.set_seq1(word)
        return rough.quick_ratio()

    # A full comparison with every name at a table could take a tenth of a second.
    likely = nlargest(_MOST_COMPARED, words, key=shared_letters)
    return difflib.get_close_matches(typed, likely, cutoff=likeness)


def suggest_names(typed: str, names: Iterable[str]) -> list[str]:
    """The names that hold what was typed, the exact one, then those that start with it."""
    typed_key = name_key(typed)
    holding = [name for name in names if typed_key in name_key(name)]
    return sorted(
        holding,
        key=lambda name: (name_key(name) != typed_key, not name_key(name).startswith(typed_key)),
    )


def listed(names: Iterable[str], last: str = "and", most: int = 8) -> str:
    """`Tor, Osk and Wren`, cut short after `most` names."""
    shown = list(names)
    if len(shown) > most:
        shown[most - 1 :] = [f"{len(shown) - most + 1} more"]
    return f"{', '.join(shown[:-1])} {last} {shown[-1]}" if len(shown) > 1 else "".join(shown)


def listed_with_is(names: Collection[str]) -> str:
    """`Tor is`, or `Tor and Osk are`."""
    return f"{listed(names)} {'is' if len(names) == 1 else 'are'}"


def capitalised(text: str) -> str:
    """Unlike `str.capitalize`, it leaves the other letters alone."""
    return text[:1].upper() + text[1:]


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
