"""The class, level and saving throws in a stat line: `C5`, `Level 7 fighter`, `Save F4`."""

import re
from dataclasses import astuple, dataclass

from rules.errors import Refusal, quoted
from rules.games.game import Game
from rules.limits import LEVEL
from rules.saves import Saves
from rules.text.class_names import SHORT_CLASSES, USUAL_CLASSES, class_words

_IF_NO_CLASS = "fighter"

_FOLK = r"dwarf|elf|halfling"
_LONG = "|".join([*USUAL_CLASSES, "wizard", "magic[- ]?user", _FOLK])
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

    def thac0(self, game: Game) -> int | None:
        numbers = (game.thac0(name, level) for name, level in self.levels)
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
    guessed, classes = not classes, classes or [_IF_NO_CLASS]
    levels += levels[-1:] * len(classes)
    return ClassLevels(tuple(zip(classes, levels, strict=False)), guessed)


def _classes_in(text: str) -> list[str]:
    words = (word for part in text.split("/") for word in class_words(part))
    return [word for word in words if word in USUAL_CLASSES][:3]


_SAVES_AS = {
    "f": "fighter",
    "ftr": "fighter",
    "c": "cleric",
    "clr": "cleric",
    "m": "mage",
    "mu": "mage",
    "magic-user": "mage",
    "magic user": "mage",
    "t": "thief",
    "th": "thief",
    # The games that give these folk saves of their own treat them as fighters elsewhere.
    "d": "fighter",
    "dwarf": "fighter",
    "e": "fighter",
    "elf": "fighter",
    "h": "fighter",
    "halfling": "fighter",
    "l": "fighter",
}
_SAVES_AS |= {name: name for name in USUAL_CLASSES}
_NUMBER = r"([0-9]{1,2})(?![0-9])"
_FIVE = "[ ,/]*".join(f"(?:{letter}:? ?)?{_NUMBER}" for letter in "dwpbs")
_AS_CLASS = rf"({'|'.join(sorted(_SAVES_AS, key=len, reverse=True))})[ :-]*{_NUMBER}"
_UNTRAINED = r"(?:n[hm]|normal (?:hu)?man|0)\b"
PRINTED_SAVES = rf"{_FIVE}|{_AS_CLASS}|{_UNTRAINED}|{_NUMBER}"


def leading_saves(text: str) -> tuple[str, str] | None:
    """The saves that a text starts with, in a short spelling, and the rest of it."""
    if found := re.match(_FIVE, text, re.I):
        spelt = " ".join(f"{letter}{n}" for letter, n in zip("DWPBS", found.groups(), strict=True))
        # What follows in brackets is only the level that they were taken from.
        return spelt, re.sub(r"^ ?\(\w{1,3}\)", "", text[found.end() :])
    if found := re.match(rf"{_AS_CLASS}(?:/{_AS_CLASS}){{0,2}}", text, re.I | re.ASCII):
        each = re.findall(_AS_CLASS, found[0].lower())
        return "/".join(f"{_SAVES_AS[name]} {int(n)}" for name, n in each), text[found.end() :]
    if found := re.match(_UNTRAINED, text, re.I):
        return "fighter 0", text[found.end() :]
    if found := re.match(rf"{_NUMBER}\+?", text):
        return found[1], text[found.end() :]
    return None


def read_saves(text: str, game: Game) -> Saves:
    """`D12 W13 P14 B15 S16`, `9` or `F4`. The P is for paralysis and petrification alike."""
    spelt, _ = leading_saves(text) or ("", "")
    if not spelt:
        raise Refusal(f"{quoted(text)} is not a monster's saves. Write F4, or one number.")
    numbers = [int(number) for number in re.findall(r"[0-9]+", spelt)]
    if spelt.startswith("D"):
        death, wands, stone, breath, spells = numbers
        saves = Saves(
            poison=death,
            paralysis=stone,
            petrification=stone,
            wands=wands,
            breath=breath,
            spells=spells,
        )
    elif spelt.isdecimal():
        saves = Saves.all(numbers[0])
    else:
        each = filter(None, map(game.saves, re.findall(r"[a-z]+", spelt), numbers))
        saves = Saves(*map(min, zip(*map(astuple, each), strict=True)))
    saves.check()
    return saves
