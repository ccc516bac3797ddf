"""The class and level in an NPC's stat line: `C5`, `F4/MU3`, `Level 7 fighter`."""

import re
from dataclasses import dataclass

from rules.games.catalogue import MONSTER_GAME
from rules.levels import LEVEL, SHORT_CLASSES, class_words

FIGHTS_AS = "fighter"

_FOLK = r"dwarf|elf|halfling"
_LONG = "|".join([*MONSTER_GAME.progressions, "wizard", "magic[- ]?user", _FOLK])
# `D4` is a die, and `Cl 5` a challenge level.
_SHORT = "|".join(["m-?u", *(short for short in SHORT_CLASSES if short not in ("d", "cl"))])
_CLASS = rf"(?:{_LONG}|{_SHORT})(?![^\W\d])"
_CLASSES = rf"{_CLASS}(?: ?/ ?{_CLASS}){{0,2}}"
_N = r"[0-9]{1,2}(?:st|nd|rd|th)?"
_LEVELS = rf"{_N}(?:/{_N}){{0,2}}"
_LEVEL = r"(?:level|lvl|lv)\.?"
_WHO = (
    r"(?:(?:(?:fe)?male|human|half-\w+|elven|dwarven|gnome|drow|lawful|chaotic|neutral|good|evil"
    rf"|[lnc][gne]|[hedg]e?[mf]|{_FOLK}),? ){{0,4}}"
)
# `C 16` is a Constitution, and the `P14` before a `B` a saving throw.
_ONE = rf"(?![a-z] |p[0-9]+[ ,/]*b){_CLASS} ?{_N}"
_CALLING = (
    rf"(?:class:? )?{_WHO}(?:{_ONE}(?: ?/ ?{_ONE}){{0,2}}s?"
    rf"|(?![a-z][ :0-9]){_CLASSES}(?:[,;]? {_LEVEL})?:? ?{_LEVELS}"
    rf"|(?:(?:{_LEVEL}:? ?|l ?){_LEVELS}|{_LEVELS}[- ]{_LEVEL})"
    rf"(?: {_WHO}(?:{_CLASSES}s?|thieves))?)"
)
_ENDS = r"(?= ?(?:$|[;,.|:(\[]| (?:ac|hps?|hd|mv|#|thac0|al)(?![^\W\d])))"
_AS_A_FIELD = re.compile(
    rf"[(\[]{_CALLING}[)\]]|(?:(?<=[;,|.(\[])|(?<=[;,|.0-9\"'] )){_CALLING}{_ENDS}", re.I
)
_IN_A_NAME = re.compile(rf"(?<![\w/-]){_CALLING}(?= ?(?:$|[;,:()\]]))", re.I)


@dataclass(frozen=True, slots=True)
class ClassLevels:
    """Each class with its level. One is `guessed` where only a level is printed."""

    levels: tuple[tuple[str, int], ...]
    guessed: bool = False

    def __str__(self) -> str:
        return "/".join(f"{name} {level}" for name, level in self.levels)

    @property
    def level(self) -> int:
        return max(level for _, level in self.levels)

    @property
    def thac0(self) -> int | None:
        numbers = (MONSTER_GAME.thac0(name, level) for name, level in self.levels)
        return min((number for number in numbers if number is not None), default=None)


def calling_apart(name: str, body: str) -> tuple[str, str, str]:
    """The class and level as printed, and the name and the figures without them."""
    if found := _AS_A_FIELD.search(body):
        return found[0].strip("()[]"), name, f"{body[: found.start()]};{body[found.end() :]}"
    if found := _IN_A_NAME.search(name):
        before, after = name[: found.start()], name[found.end() :]
        # In `Evil cleric 5` and `3 2nd-level fighters` the class is all the name that there is.
        if re.search(r"[^\W\d]", before):
            name = re.sub(r"[(\[][ ;,]*(?:[)\]]|$)", "", before + after).strip(" ,:;-")
        return found[0], name, body
    return "", name, body


def read_calling(printed: str, name: str = "") -> ClassLevels:
    """A level alone is of the class that the name holds, or else a fighter's."""
    levels = [int(number) for number in re.findall(r"[0-9]+", printed)]
    for level in levels:
        LEVEL.check(level)
    words = re.sub(r"(?i)[0-9]+(?:st|nd|rd|th|s)?|(?<=er|ic|ge|in|id|st|rd)s\b", " ", printed)
    words = re.sub(r"(?i)thieves", "thief", words)
    named = " ".join(re.findall(rf"(?i)\b(?:{_LONG})", name))
    classes = _classes_in(words.replace("/", " / ")) or _classes_in(named)
    guessed, classes = not classes, classes or [FIGHTS_AS]
    levels += levels[-1:] * len(classes)
    return ClassLevels(tuple(zip(classes, levels, strict=False)), guessed)


def _classes_in(text: str) -> list[str]:
    words = (word for part in text.split("/") for word in class_words(part))
    return [word for word in words if word in MONSTER_GAME.progressions][:3]
