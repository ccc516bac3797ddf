"""Options, and wishes for secrecy, that were typed in the box for dice."""

import re

from rules.dice.symbols import plain
from rules.errors import Refusal, quoted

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
# Never ordinary words. -h is Avrae's.
_FLAG = r"\bs[ecrt]{3,6}\s*[:=]\s*(?:me|gm|dm|true|yes)\b|(?<!\S)-h(?!\S)"
_PLAINLY_SECRET = rf"""
      {_FLAG}
    | /?\b(?:secret|hidden|blind|private|[gd]m)\s*roll\b
    | \b(?:(?:for|to)\s+(?:the\s+)?)?[gd]m(?:['’]?s)?[\s-]+(?:eyes\s+)?only\b
    | (?:/w|/?\bwhisper(?:ed)?)\s+(?:to\s+)?{_THE_GM}
"""
_HALF_AN_OPTION = r"""
      \b(?:secret\s*[:=]|(?:hidden|private|blind|whisper|ephemeral):)\s*(?:(?:me|gm|true|yes)\b)?
    | \bsecret\s*(?:me|gm|dm|true|yes)\b
"""
# Ordinary words, which are a wish only at the end or the START.
_SECRET_BY_PLACE = rf"""
      \b(?:secret|blind)(?=\s*check\b)
    | \b(?: (?:in\s+)?(?:secretly|private|privately) | hide\s+roll | (?:for|to)\s+{_THE_GM}
          | (?=in|se){_NOT_SOUGHT}(?:in\s+)?secret
          | (?=[hbwegd]){_NOT_A_STATE}(?:{_NOT_SOUGHT}hidden|blind|whisper(?:ed)?|ephemeral|[gd]m)
        ) {_LAST}
    | START(?: secret\b(?!\s+{_HIDDEN_THINGS})
             | (?=b){_NOT_A_STATE}blind(?=\s+(?!fight|sense|sight|spot|luck)[^\W\d]) )
"""
_SECRECY = f"{_PLAINLY_SECRET}|{_HALF_AN_OPTION}|{_SECRET_BY_PLACE}"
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
_IN_A_COMMENT = re.compile(_SECRECY.replace("START", r"^\W*"), re.VERBOSE)
_AFTER_DICE = re.compile(_SECRECY.replace("START", r"\b"), re.VERBOSE)
# "blind Perception" is a wish, and "Blind Pete attacks" is not.
_TWO_WORDS = r"(?:^|(?<=^\s))(?=\w++\W++\w++\W*+$)"
_IN_A_SENTENCE = re.compile(
    f"{_PLAINLY_SECRET}|{_SECRET_BY_PLACE}".replace("START", _TWO_WORDS), re.VERBOSE
)
ANYWHERE = re.compile(_PLAINLY_SECRET, re.VERBOSE)
FLAG = re.compile(_FLAG)
_OPTION_IN_A_SENTENCE = re.compile(r"\blabel(?=:\S)")
_MOST_OPTIONS = 25
_BOOLEANS = {"true": "True", "yes": "True", "false": "False", "no": "False"}


class StrayOption(Refusal):
    """Moving the option to its own box would mend it."""


def _wish(words: str, secrecy: re.Pattern[str]) -> re.Match[str] | None:
    return secrecy.search(words.partition("# ")[0]) or FLAG.search(words)


def wish_for_secrecy(words: str, secrecy: re.Pattern[str]) -> StrayOption | None:
    if found := _wish(words, secrecy):
        return StrayOption(
            f"{quoted(found[0])} among the dice would not hide the roll, so nothing was rolled. "
            "Pick the secret option from Discord's list, or put # before the words to make them "
            "a comment.",
            "1d20",
        )
    return None


def check_secrecy(words: str, *, in_a_sentence: bool = False) -> None:
    if wish := wish_for_secrecy(words, _IN_A_SENTENCE if in_a_sentence else _IN_A_COMMENT):
        raise wish


def check_options(words: str, *, in_a_sentence: bool = False) -> None:
    check_secrecy(words, in_a_sentence=in_a_sentence)
    if found := (_OPTION_IN_A_SENTENCE if in_a_sentence else _OPTION).search(words):
        raise StrayOption(
            f"{quoted(words[found.start() :])} looks like an option typed among the dice. "
            "Pick options from Discord's list, or put # before a comment.",
            "1d20",
        )


def take_options(text: str, *, in_a_sentence: bool = False) -> tuple[str, dict[str, str]]:
    """The text without its options, and those by name."""
    options: dict[str, str] = {}
    secrecy = _IN_A_SENTENCE if in_a_sentence else _AFTER_DICE
    named = _OPTION_IN_A_SENTENCE if in_a_sentence else _OPTION
    for _ in range(_MOST_OPTIONS):
        read = plain(text)
        last = max(named.finditer(read), key=re.Match.start, default=None)
        wish = _wish(read, secrecy)
        # In `label:the secret` the word is the label's.
        if wish and (not last or wish.start() < last.start() or re.search("[:=]", wish[0])):
            for_gm = _FOR_THE_GM.search(wish[0])
            options["secret"] = "gm" if for_gm else options.get("secret", "me")
            before, after = text[: wish.start()], text[wish.end() :]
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
