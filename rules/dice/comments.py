"""Tells trailing words from notation that was typed wrongly.

Taking a slip for a comment would roll something other than what was meant, so words that look as
if they should change the roll are refused. After `#` anything goes.
"""

import re
from collections.abc import Sequence
from functools import lru_cache

from rules.dice.grammar import MENTION
from rules.dice.mistakes import out_of_place
from rules.dice.notation import Pool
from rules.dice.stray_options import check_options
from rules.dice.symbols import plain
from rules.dice.wishes import check_bonus, check_edge, check_rank, has_a_d20
from rules.errors import Refusal, quoted

_DICE = r"\d*d[\d%]"
_AMOUNT = rf"\s*\(*\s*(?:\.?\d|{_DICE})"

DICE_AMONG_WORDS = re.compile(
    r"""
      (?<!\d)\d+ (?: \s*d\s*(?:\d+|%) | df(?![a-z]) )
    | (?:(?<![a-z'’])|(?<=\dx)) d(?:\d+|%|f\b)
    """,
    re.VERBOSE,
)
# Mentions, emoji and addresses hold digits and signs that nobody means as dice.
NOT_WORDS = re.compile(rf"{MENTION}[^<>]*>|(?<!\w):\w+:(?!\w)|https?://\S+")

_WORDS = re.compile(
    rf"""
      \d+(?:st|nd|rd|th)\b            # 2nd attack
    | {MENTION}                       # a mention or a server's emoji
    | \((?!{_DICE})[^\W\d]            # (stealth)
    | [^\d\s+\-*/×()\[\]<>=≤≥!;,.%^&|\\{{}}]
    """,
    re.VERBOSE,
)
_MISTYPED_MODIFIER = re.compile(
    r"""
      (?!ac|cr|dc|hp|lv|tn|vs)[^\W\d]{1,3}[<>=≤≥]*\d   # kk3, but not DC15
    | (?:k[khl]*|[dp][hl]|r[ro]|i[er])(?![\w'’-]) | e\s
    | (?:[deprtx]|tl|m[ia])\s*(?:$|[\d<>=≤≥])
    | [^\w\s<@"'“‘]\W{0,2}\d                           # an unknown sign before a number
    """,
    re.VERBOSE,
)
# It sees the case that was typed, because "room K20" and "square E5" are only places.
_LATE_MODIFIER = re.compile(
    r"""
    (?<![\w'’]) (?:
        (?i: (?:[kdp][hl]|r[ro]|i[er]|m[ia]|tl)=?\d+ | k[hl] | dl )
      | [kert]=?\d+ | K[1-9]
    ) (?![\w'’])
    """,
    re.VERBOSE,
)
_MODIFIER_IN_WORDS = re.compile(
    r"""
      ^(?:keep|drop|take|min|max)\s*\d
    | \b(?:keep|drop|take)(?:ing|ping)?\s*(?:the\s+)?
      (?:(?:high|low)e(?:st|r)\b|(?:best|worst|high|low|top)\s*(?:$|\d)|\d+\s*$)
    | \b(?:best|worst|highest|lowest|top|bottom)\s*\d+(?:\s*$|\s+(?:of|dice)\b)
    | \b(?:highest|lowest)\W*$ | ^(?:best|worst|higher|lower)(?:\s+of\s+(?:\d+|two))?\W*$
    | \bre-?roll(?:ing)?\s*(?:\d|ones\b|[<≤])
    | ^explod(?:e|es|ing)\s*$ | \bexplod(?:e|es|ing)\s*(?:on\s*)?\d
    | \b(?:min|max)\s*\d+\s*$
    """,
    re.VERBOSE,
)
_ARITHMETIC_IN_WORDS = re.compile(
    rf"""
      \b(?:plus|minus|add|subtract|times|divided\s+by){_AMOUNT}
    | ^\(?(?:half|halved?|doubled?|tripled?|twice|max|maximi[sz]ed?)(?:\s+(?:damage|dmg))?\)?$
    | (?<!\bthe\s)(?<!\bin\s)(?<!\bother\s)(?<!\bfirst\s)(?<!\bsecond\s)
      \b(?:half|halved|doubled)(?:\s+(?:damage|dmg))?(?:\)?$|\s+(?:for|on|if)\b)
    """,
    re.VERBOSE,
)
_MORE_NOTATION = re.compile(
    rf"""
      (?:[+×≤≥]|[<>]=?|(?:^|[\s(\[,;])[-*/x=]){_AMOUNT}
    | [^\W\d][-*/]\d+\s*$
    """,
    re.VERBOSE,
)
# Names that only look like notation.
_PLACE = re.compile(r"\b(?i:room|square|hex|area|cell|door|map|grid|tile|corridor) D\d+\b")
_HASH = re.compile(r";\s*\d+\s*#|(#)")
_STRAY_EXPLOSION = re.compile(r"!\s*(?:$|[-+*/×<>=≤≥;)][^@#:a-z]|[0-9]+\s*$|k[hl]?[0-9])|![0-9!]")


def read_comment(text: str, at: int, has_d20: bool, pools: Sequence[Pool] = ()) -> str:
    """As `comment_at`, but refuses words before a `#` that seem meant to change the roll."""
    comment = comment_at(text, at)
    if words := _checked_words(text[at:]):
        check_edge(words, pools, has_d20=has_d20, dice=text[:at].strip() if has_d20 else "1d20+3")
        check_rank(words, pools)
    return comment


def comment_at(text: str, at: int) -> str:
    """The comment that starts at `text[at]`, without the sign that may open it."""
    typed = text[at:].strip()
    words = plain(typed)
    if words[0] == "#" or (words[0] == "!" and not _STRAY_EXPLOSION.match(words)):
        return typed[1:].strip()
    if (words[0].isnumeric() and not words[0].isascii()) or not _WORDS.match(words):
        raise out_of_place(text, at)
    return typed


def before_hash(text: str) -> str:
    """Up to the `#` of a comment: not one that repeats a roll or belongs to a mention."""
    blanked = NOT_WORDS.sub(lambda found: " " * len(found[0]), plain(text))
    return text[: next((found.start() for found in _HASH.finditer(blanked) if found[1]), None)]


def _checked_words(trailing: str) -> str:
    typed = before_hash(trailing).strip()
    # After "! " the writer has said that words follow, so "Orc2" is no slip there.
    announced = plain(typed).startswith("! ")
    if plain(typed).startswith("!"):
        typed = typed[1:].strip()
    if announced and typed == "Max":
        return ""
    words = NOT_WORDS.sub("@", plain(_PLACE.sub("place", typed))).strip()
    check_options(words)
    check_bonus(words)
    if DICE_AMONG_WORDS.search(words):
        raise _left_out(typed)
    late = _LATE_MODIFIER.search(NOT_WORDS.sub("@", typed))
    if late or (not announced and _MISTYPED_MODIFIER.match(words)):
        raise Refusal(
            f"{quoted(late[0] if late else typed.split()[0])} looks like a modifier that is "
            "mistyped or does not come straight after its dice. If it is a comment, put # "
            "before it.",
            "4d6k3+2",
        )
    if _MODIFIER_IN_WORDS.search(words):
        raise Refusal(
            f"Words such as {quoted(typed)} do not change a roll. Use k3 to keep, dl1 to drop, "
            "ro1 to reroll, ! to explode or mi2 for a minimum, or put # before a comment.",
            "4d6dl1",
        )
    if _ARITHMETIC_IN_WORDS.search(words):
        raise Refusal(
            f"Words such as {quoted(typed)} do not change a roll. Use + - * and / with numbers, "
            "or put # before a comment.",
            "(8d6+2)/2",
        )
    if _MORE_NOTATION.search(words):
        raise _left_out(typed)
    return words


@lru_cache(maxsize=256)
def check_tag(tag: str, pools: tuple[Pool, ...]) -> None:
    """A tag is plainly a label, so only what cannot be meant as one is refused."""
    words = NOT_WORDS.sub("@", plain(tag))
    if DICE_AMONG_WORDS.search(words) or re.fullmatch(r"[-+*/×x]\s*\d+", words):
        raise Refusal(
            f"{quoted(tag)} is in square brackets, where it is only a tag and adds nothing. "
            "Put dice and numbers outside them.",
            "1d8[slashing]+2d6[fire]",
        )
    if _LATE_MODIFIER.fullmatch(tag):
        raise Refusal(f"{quoted(tag)} does nothing in square brackets. Leave them out.", "4d6k3")
    check_options(words)
    check_edge(f"[{words}]", pools, has_d20=has_a_d20(pools), dice="1d20+3")
    check_rank(words, pools)
    check_bonus(words)


def _left_out(typed: str) -> Refusal:
    return Refusal(
        f"{quoted(typed)} would all be a comment, with its numbers left out of the roll. "
        "Join dice with + or ; and put words between them in square brackets, or put # "
        "before a comment.",
        "1d8[slashing]+2d6[fire]",
    )
