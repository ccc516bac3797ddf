"""A monster's saving throws: as printed, or a fighter's."""

import re
from dataclasses import astuple

from rules.errors import Refusal, quoted
from rules.games.catalogue import MONSTER_GAME
from rules.saves import Saves

_CLASSES = {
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
_CLASSES |= {name: name for name in MONSTER_GAME.progressions}
_N = r"([0-9]{1,2})(?![0-9])"
_FIVE = "[ ,/]*".join(f"(?:{letter}:? ?)?{_N}" for letter in "dwpbs")
_AS_CLASS = rf"({'|'.join(sorted(_CLASSES, key=len, reverse=True))})[ :-]*{_N}"
_UNTRAINED = r"(?:n[hm]|normal (?:hu)?man|0)\b"
PRINTED_SAVES = rf"{_FIVE}|{_AS_CLASS}|{_UNTRAINED}|{_N}"


def leading_saves(text: str) -> tuple[str, str] | None:
    """The saves that a text starts with, in a short spelling, and the rest of it."""
    if found := re.match(_FIVE, text, re.I):
        spelt = " ".join(f"{letter}{n}" for letter, n in zip("DWPBS", found.groups(), strict=True))
        # What follows in brackets is only the level that they were taken from.
        return spelt, re.sub(r"^ ?\(\w{1,3}\)", "", text[found.end() :])
    if found := re.match(rf"{_AS_CLASS}(?:/{_AS_CLASS}){{0,2}}", text, re.I | re.ASCII):
        each = re.findall(_AS_CLASS, found[0].lower())
        return "/".join(f"{_CLASSES[name]} {int(n)}" for name, n in each), text[found.end() :]
    if found := re.match(_UNTRAINED, text, re.I):
        return "fighter 0", text[found.end() :]
    if found := re.match(rf"{_N}\+?", text):
        return found[1], text[found.end() :]
    return None


def read_saves(text: str) -> Saves:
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
        each = map(MONSTER_GAME.saves, re.findall(r"[a-z]+", spelt), numbers)
        saves = Saves(*map(min, zip(*map(astuple, each), strict=True)))
    saves.check()
    return saves
