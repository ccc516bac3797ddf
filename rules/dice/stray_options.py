"""Options, and wishes for secrecy, that were typed in the box for dice."""

import re

from rules.dice.symbols import plain
from rules.refusal import Refusal, quoted

_HIDDEN_THINGS = (
    r"(?:door|passage|room|tunnel|panel|compartment|entrance|exit|way|stair|path|chamber|drawer"
    r"|message|code|letter|weapon|sign|of\b)"
)
# After these a word describes something else: "spot hidden", "save vs blind", "1d4 + blind".
_DESCRIBING = r"find for detect spot the a his her vs against while when stay is and or plus \+"
_NOT_DESCRIBING = "".join(rf"(?<!(?<!\S){word}\s)" for word in _DESCRIBING.split())
_TO_THE_GM = r"(?:to\s+)?(?:the\s+)?[gd]m\b"
# These mean secrecy even in the middle of a sentence.
_PLAINLY_SECRET = rf"""
      \bs[ecrt]{{3,6}}\s*[:=]\s*(?:me|gm|dm|true|yes)\b
    | /?\b(?:secret|hidden|blind|private|[gd]m)\s*roll\b
    | \b(?:(?:for|to)\s+(?:the\s+)?)?[gd]m(?:'?s)?[\s-]+(?:eyes\s+)?only\b
    | (?:/w|/?\bwhisper(?:ed)?)\s+{_TO_THE_GM}
    | (?<!\S)-h(?!\S)  # Avrae's flag
"""
_SECRECY = rf"""
      {_PLAINLY_SECRET}
    | \b(?:secret\s*[:=]|(?:hidden|private|blind|whisper|ephemeral):)\s*(?:(?:me|gm|true|yes)\b)?
    | \bsecret\s*(?:(?:me|gm|dm|true|yes)\b|(?=check\b))
    | \b(?:in\s+)?(?:secretly|private|privately)(?=\W*$)
    | \b{_NOT_DESCRIBING}
      (?:(?:in\s+)?secret|hidden|hide\s+roll|blind|whisper(?:ed)?|ephemeral|(?:to\s+)?[gd]m)
      (?=\W*$)
    | START(?: secret\b(?!\s+{_HIDDEN_THINGS})
             | {_NOT_DESCRIBING}blind(?=\s+(?!fight|sense|sight|spot|luck)[^\W\d]) )
"""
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
_IN_A_SENTENCE = re.compile(_PLAINLY_SECRET, re.VERBOSE)
_OPTION_IN_A_SENTENCE = re.compile(r"\blabel(?=:\S)")
_MOST_OPTIONS = 25
_BOOLEANS = {"true": "True", "yes": "True", "false": "False", "no": "False"}


class StrayOption(Refusal):
    """Moving the option to its own box would mend it."""


def wish_for_secrecy(words: str, *, in_a_sentence: bool = False) -> StrayOption | None:
    if found := (_IN_A_SENTENCE if in_a_sentence else _IN_A_COMMENT).search(words):
        return StrayOption(
            f"{quoted(found[0])} among the dice would not hide the roll, so nothing was rolled. "
            "Pick the secret option from Discord's list, or put # before a comment.",
            "1d20",
        )
    return None


def check_secrecy(words: str, *, in_a_sentence: bool = False) -> None:
    if wish := wish_for_secrecy(words, in_a_sentence=in_a_sentence):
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
        wish = secrecy.search(read)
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
