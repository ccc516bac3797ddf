"""Refuses words after the dice that look meant to change the roll, or to set an option.

Treating them as a comment would roll something other than what was meant. After `#`, any text is
allowed.
"""

import re
from collections.abc import Sequence
from functools import lru_cache

from rules.dice.grammar import MENTION
from rules.dice.notation import D20_FACES, KeepOrDrop, Pool
from rules.errors import Refusal, quoted
from rules.text.names import NUMBER_WORDS, nearest
from rules.text.printed import plain

_HIDDEN_THINGS = (
    r"(?:door|passage|room|tunnel|panel|compartment|entrance|exit|way|stair|path|chamber|drawer"
    r"|message|code|letter|weapon|sign|of\b)"
)
# After these a word describes something else: "spot hidden", "save or go blind".
_SOUGHT = "find detect spot for the a his her anything something anyone"
_STATE = (
    r"for the a his her i vs vs\. versus against while when if and or plus \+ is are am be being "
    "stay stays staying remain remains remaining go goes going gone become becomes struck "
    "fight fighting shooting firing round rounds turn turns minutes hours days"
)
_NOT_SOUGHT, _NOT_A_STATE = (
    "".join(rf"(?<!(?<!\S){word}\s)" for word in words.split()) for words in (_SOUGHT, _STATE)
)
_THE_GM = r"(?:the\s+)?[gd]m\b(?!['’]s)"
_PLEASE = r"(?:please|pls|plz|thanks|thx)\b"
_LAST = rf"""
    (?:[\s,]++{_PLEASE})? (?= \) | (?:\W++(?:{_PLEASE}|check|test|save|only|dc\s*\d+))*+ \W*+$ )
"""
# These are never ordinary words. -h is Avrae's flag for a hidden roll.
_FLAG = r"\bs[ecrt]{3,6}\s*[:=]\s*(?:me|gm|dm|true|yes)\b|(?<!\S)-h(?!\S)"
_PLAINLY_SECRET = rf"""
      {_FLAG}
    | /?\b(?:secret|hidden|blind|private|[gd]m)\s*roll\b
    | \b(?:(?:for|to)\s+(?:the\s+)?)?[gd]m(?:['’]?s)?[\s-]+(?:eyes\s+)?only\b
    | (?:/w|/?\bwhisper(?:ed)?)\s+(?:to\s+)?{_THE_GM}
"""
_SECRET_AS_OPTION = r"""
      \b(?:secret\s*[:=]|(?:hidden|private|blind|whisper|ephemeral):)\s*(?:(?:me|gm|true|yes)\b)?
    | \bsecret\s*(?:me|gm|dm|true|yes)\b
"""
# Ordinary words, which ask for secrecy only at the end or at START, which is filled in below.
_SECRET_BY_POSITION = rf"""
      \b(?:secret|blind)(?=\s*check\b)
    | \b(?: (?:in\s+)?(?:secretly|private|privately) | hide\s+roll | (?:for|to)\s+{_THE_GM}
          | (?=in|se){_NOT_SOUGHT}(?:in\s+)?secret
          | (?=[hbwegd]){_NOT_A_STATE}(?:{_NOT_SOUGHT}hidden|blind|whisper(?:ed)?|ephemeral|[gd]m)
        ) {_LAST}
    | START(?: secret\b(?!\s+{_HIDDEN_THINGS})
             | (?=b){_NOT_A_STATE}blind(?=\s+(?!fight|sense|sight|spot|luck)[^\W\d]) )
"""
_SECRECY = f"{_PLAINLY_SECRET}|{_SECRET_AS_OPTION}|{_SECRET_BY_POSITION}"
_FOR_THE_GM = re.compile(r"[gd]m|^(?:/?blind|/?whisper|-h)(?!.*\bme$)")
_OPTION = re.compile(
    r"""
      \b(?: (?:label|reason)(?=\s*[:=])
          | (?:target|character)(?=\s*:)
          | (?:magic|ranged)(?=\s*[:=]\s*(?:true|false|yes|no)\b)
          | save(?=\s*:\s*(?:spell|poison|breath|wand|para|petri))
          | (?:dice|weapon|damage|bonus|ac|ranged|magic|save|duration|count|name|who)(?=:\S) )
    """,
    re.VERBOSE,
)
_SECRET_IN_A_COMMENT = re.compile(_SECRECY.replace("START", r"^\W*"), re.VERBOSE)
_SECRET_AFTER_DICE = re.compile(_SECRECY.replace("START", r"\b"), re.VERBOSE)
# "blind Perception" asks for secrecy, and "Blind Pete attacks" does not.
_TWO_WORDS = r"(?:^|(?<=^\s))(?=\w++\W++\w++\W*+$)"
_SECRET_IN_A_SENTENCE = re.compile(
    f"{_PLAINLY_SECRET}|{_SECRET_BY_POSITION}".replace("START", _TWO_WORDS), re.VERBOSE
)
SECRET_ANYWHERE = re.compile(_PLAINLY_SECRET, re.VERBOSE)
SECRET_FLAG = re.compile(_FLAG)
_OPTION_IN_A_SENTENCE = re.compile(r"\blabel(?=:\S)")
_MOST_OPTIONS = 25
_BOOLEANS = {"true": "True", "yes": "True", "false": "False", "no": "False"}


class StrayOption(Refusal):
    """An option was typed among the dice, and belongs in its own box."""


def _find_secrecy(words: str, pattern: re.Pattern[str]) -> re.Match[str] | None:
    return pattern.search(words.partition("# ")[0]) or SECRET_FLAG.search(words)


def check_secrecy(words: str, pattern: re.Pattern[str] = _SECRET_IN_A_COMMENT) -> None:
    if found := _find_secrecy(words, pattern):
        raise StrayOption(
            f"{quoted(found[0])} among the dice would not hide the roll, so nothing was rolled. "
            "Pick the secret option from Discord's list, or put # before the words to make them "
            "a comment.",
            "1d20",
        )


def check_options(words: str, *, in_a_sentence: bool = False) -> None:
    check_secrecy(words, _SECRET_IN_A_SENTENCE if in_a_sentence else _SECRET_IN_A_COMMENT)
    if found := (_OPTION_IN_A_SENTENCE if in_a_sentence else _OPTION).search(words):
        raise StrayOption(
            f"{quoted(words[found.start() :])} looks like an option typed among the dice. "
            "Pick options from Discord's list, or put # before a comment.",
            "1d20",
        )


def take_options(text: str, *, in_a_sentence: bool = False) -> tuple[str, dict[str, str]]:
    """The text without the options typed in it, and their values by name."""
    options: dict[str, str] = {}
    secrecy = _SECRET_IN_A_SENTENCE if in_a_sentence else _SECRET_AFTER_DICE
    named = _OPTION_IN_A_SENTENCE if in_a_sentence else _OPTION
    for _ in range(_MOST_OPTIONS):
        read = plain(text)
        last = max(named.finditer(read), key=re.Match.start, default=None)
        secret = _find_secrecy(read, secrecy)
        # In `label:the secret` the word is the label's.
        if secret and (not last or secret.start() < last.start() or re.search("[:=]", secret[0])):
            for_gm = _FOR_THE_GM.search(secret[0])
            options["secret"] = "gm" if for_gm else options.get("secret", "me")
            before, after = text[: secret.start()], text[secret.end() :]
            text = f"{before.rstrip()} {after.lstrip()}" if before else after.lstrip()
        elif last:
            value = text[last.end() :].strip().lstrip(":=： ")
            is_flag = last[0] in ("magic", "ranged")
            options[last[0]] = _BOOLEANS.get(value.lower(), value) if is_flag else value
            text = text[: last.start()]
        else:
            break
        text = re.sub(r"\( ?\)|\[ ?\]", "", text).rstrip(" ,").removesuffix(" !")
    return text, options


_LONG_ADVANTAGE = {"advantage": "adv", "disadvantage": "dis"}
_SHORT_ADVANTAGE = dict.fromkeys(("adv", "avd", "advv", "advt", "advtg", "dav"), "adv")
_SHORT_ADVANTAGE |= dict.fromkeys(
    ("dis", "dsi", "diss", "dadv", "disv", "disavd", "dis-adv"), "dis"
)
_WORD = re.compile(r"[^\W\d_]+(?:['’&-][^\W\d_]+)*")

NUMBERS = {word: n for word, n in NUMBER_WORDS.items() if n <= 20} | {"hundred": 100}
NUMBER_WORD = rf"(?:{'|'.join(NUMBERS)})\b"

HIGH = r"(?:(?:high|great|bigg|larg)e(?:r|st)|high|hi|^h|best|better|top)"
LOW = r"(?:(?:low|small)e(?:r|st)|low|lo|^l|lesser|least|worst|worse|bottom)"
TAKE = r"(?:keep|take|pick|use|choose|whichever\s+is)\s+"
CHOSEN = r"(?:\s+(?:one|die|roll|result|wins|counts|of\s+(?:the\s+)?(?:two|2))\b)?"
_HIGH_OR_LOW = re.compile(
    rf"""
    (?: (?P<lead> \b{TAKE} | \b(?=keep|drop) | ^\W*+(?=hi|lo|best|wors|[hl]\b) )
      | (?P<apart> ^\W*+ | [,(:]\s*+ | \s-\s++ ) )?
    (?: (?P<place>\b(?:on|in|at)\s+) | (?P<the>\bthe\s+) )? (?<![\w-])
    (?P<rank> {HIGH} | {LOW} | (?P<extreme>m(?:in|ax)(?:imum)?) | (?:keep|drop)\s+{NUMBER_WORD} )
    (?![\w'’-]) {CHOSEN} (?P<last>(?:\s+{NUMBER_WORD})?\W*+$)?
    """,
    re.VERBOSE,
)
_ABILITY = (
    r"(?:str(?:ength)?|dex(?:terity)?|con(?:stitution)?|int(?:elligence)?|wis(?:dom)?"
    r"|cha(?:risma)?|prof(?:iciency)?|pb|mod(?:ifier)?)\b"
)
# A sign with a space on each side may only join words, as in "Str + Athletics".
BONUS = re.compile(
    rf"""
      (?:\+|(?<![^\s(\[,])-) (?!d[\d%]|df\b) [^\W\d]\w*
    | (?:\+\s*|\b(?:plus|minus)\s+) (?:{_ABILITY}|(?:bonus|level|lvl)\b)
    | (?:\+\s*|\b(?:plus|minus|add|subtract|times)\s+) {NUMBER_WORD}(?!-[^\W\d]+ed\b)
    | (?<!save\s)(?<!throw\s)(?<!check\s) -\s*{_ABILITY} (?=(?:\s+(?:mod|modifier|bonus))?\W*$)
    """,
    re.VERBOSE,
)


def _check_bonus(words: str) -> None:
    """Refuse a bonus in words, such as "+dex". There is no example: its number is unknown."""
    if found := BONUS.search(words):
        raise Refusal(
            f"{quoted(found[0])} would be only a comment, and add nothing. Give its number or "
            "saved roll straight after the dice, or put # before words that are only a comment."
        )


def _check_high_or_low(words: str, pools: Sequence[Pool]) -> None:
    """Refuse "2d6 highest", but not "2d6 swing low". It is stricter for d20s, seldom added up."""
    added = [pool for pool in pools if not _keeps_or_drops(pool)]
    if sum(pool.size for pool in added) < 2:
        return
    are_d20s = any(pool.faces == D20_FACES and pool.size in (2, 3) for pool in added)
    for found in _HIGH_OR_LOW.finditer(words):
        # After other dice, "min" is minutes.
        if found["place"] or (found["extreme"] and not are_d20s):
            continue
        leads, ends = found["lead"] is not None, found["last"] is not None
        stands_apart = ends and (leads or found["apart"] is not None)
        if stands_apart or (are_d20s and (leads or ends) and not found["the"]):
            raise Refusal(
                f"{quoted(found['rank'])} would be only a comment, and the dice would be added up. "
                "Use k1 to keep the highest or kl1 for the lowest, or put # before the comment.",
                "2d20k1",
            )


def _check_advantage(words: str, pools: Sequence[Pool], dice: str) -> None:
    """The word is allowed if the roll already has it, or has no d20 and other words come first."""
    d20s = [pool for pool in pools if pool.faces == D20_FACES]
    has = {"adv" if step.keeps_highest else "dis" for d20 in d20s for step in _keeps_or_drops(d20)}
    for word in _WORD.finditer(words):
        meant = advantage_meant(word[0])
        if meant is None or meant in has or (not d20s and word.start() > 0):
            continue
        if word[0] in (meant, "disadv", *_LONG_ADVANTAGE):
            problem = "is among the words of a comment or tag, where it changes nothing. Put it"
        else:
            problem = f"would be only a comment. Did you mean {meant}? Put that"
        raise Refusal(
            f"{quoted(word[0])} {problem} once, straight after its roll, or put # before the "
            "comment.",
            f"{dice if d20s else '1d20+3'} {meant}",
        )


def advantage_meant(word: str) -> str | None:
    """`adv` or `dis`, if the word is a spelling or misspelling of either."""
    if word in _SHORT_ADVANTAGE:
        return _SHORT_ADVANTAGE[word]
    if len(word) < 4 or word[0] not in "ad":
        return None
    cut_short = [name for name in _LONG_ADVANTAGE if name.startswith(word)]
    # With a space added to both, two wrong letters in nine still count as near.
    as_long = [f"{name} " for name in _LONG_ADVANTAGE if abs(len(name) - len(word)) <= 2]
    names = cut_short or nearest(f"{word} ", as_long, likeness=0.8)
    return _LONG_ADVANTAGE[names[0].strip()] if names else None


def _keeps_or_drops(pool: Pool) -> list[KeepOrDrop]:
    return [step for step in pool.modifiers if isinstance(step, KeepOrDrop)]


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

_COMMENT_START = re.compile(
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
# Matched against the original case, because "room K20" and "square E5" are only places.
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
_NUMBERS_LEFT_OUT = (
    "{} would all be a comment, with its numbers left out of the roll. Join dice with + or ; and "
    "put words between them in square brackets, or put # before a comment."
)
# A pattern, a message and an example. The first pattern that is found is used.
_NOT_A_COMMENT = (
    (DICE_AMONG_WORDS, _NUMBERS_LEFT_OUT, "1d8[slashing]+2d6[fire]"),
    (
        _MODIFIER_IN_WORDS,
        "Words such as {} do not change a roll. Use k3 to keep, dl1 to drop, ro1 to reroll, ! to "
        "explode or mi2 for a minimum, or put # before a comment.",
        "4d6dl1",
    ),
    (
        _ARITHMETIC_IN_WORDS,
        "Words such as {} do not change a roll. Use + - * and / with numbers, or put # before a "
        "comment.",
        "(8d6+2)/2",
    ),
    (_MORE_NOTATION, _NUMBERS_LEFT_OUT, "1d8[slashing]+2d6[fire]"),
)
# Names that only look like notation.
_PLACE = re.compile(r"\b(?i:room|square|hex|area|cell|door|map|grid|tile|corridor) D\d+\b")
_HASH = re.compile(r";\s*\d+\s*#|(#)")
_STRAY_EXPLOSION = re.compile(r"!\s*(?:$|[-+*/×<>=≤≥;)][^@#:a-z]|[0-9]+\s*$|k[hl]?[0-9])|![0-9!]")


def read_comment(trailing: str) -> str | None:
    """The comment without its opening `#` or `!`. None if the text does not start like one."""
    typed = trailing.strip()
    words = plain(typed)
    if words[0] == "#" or (words[0] == "!" and not _STRAY_EXPLOSION.match(words)):
        return typed[1:].strip()
    if (words[0].isnumeric() and not words[0].isascii()) or not _COMMENT_START.match(words):
        return None
    return typed


def before_hash(text: str) -> str:
    """Up to the `#` of a comment: not one that repeats a roll or belongs to a mention."""
    blanked = NOT_WORDS.sub(lambda found: " " * len(found[0]), plain(text))
    return text[: next((found.start() for found in _HASH.finditer(blanked) if found[1]), None)]


def check_comment(dice: str, trailing: str, pools: Sequence[Pool]) -> None:
    """Check the words that follow the dice, up to any `#`."""
    typed = before_hash(trailing).strip()
    # "! " announces a comment, so "Orc2" after it is no mistyped modifier.
    announced = plain(typed).startswith("! ")
    if plain(typed).startswith("!"):
        typed = typed[1:].strip()
    if announced and typed == "Max":
        return
    words = NOT_WORDS.sub("@", plain(_PLACE.sub("place", typed))).strip()
    check_options(words)
    _check_bonus(words)
    late = _LATE_MODIFIER.search(NOT_WORDS.sub("@", typed))
    mistyped = late or (not announced and _MISTYPED_MODIFIER.match(words))
    if mistyped and not DICE_AMONG_WORDS.search(words):
        raise Refusal(
            f"{quoted(late[0] if late else typed.split()[0])} looks like a modifier that is "
            "mistyped or does not come straight after its dice. If it is a comment, put # "
            "before it.",
            "4d6k3+2",
        )
    for pattern, message, example in _NOT_A_COMMENT:
        if pattern.search(words):
            raise Refusal(message.format(quoted(typed)), example)
    _check_advantage(words, pools, dice.strip())
    _check_high_or_low(words, pools)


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
    _check_advantage(f"[{words}]", pools, "1d20+3")
    _check_high_or_low(words, pools)
    _check_bonus(words)
