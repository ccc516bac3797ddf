"""The labels of a stat line and the headers of a bestiary, in their many spellings."""

import re
from typing import Literal

from rules.text.names import name_key

Label = Literal[
    "name", "ac", "aac", "hd", "hp", "attacks", "damage", "thac0", "saves", "morale", "special"
]

# Longer spellings come before those that they start with.
SPELLINGS: dict[Label, str] = {
    "aac": r"aac|ascending (?:ac|armou?r class)",
    "ac": r"(?:descending )?(?:armou?r ?class|d?ac)|a\.c\.",
    "hd": r"hit ?di[c]?e|hd|h\.d\.",
    "hp": r"hit ?points|hits to kill|hps?|h\.p\.|htk",
    "special": (
        r"special(?: ?(?:attacks?|defen[cs]es?|abilit(?:y|ies)|qualities))?"
        r"|magic ?resist(?:ance)?|s[ad]|mr|notes?|spells"
    ),
    "damage": r"(?:damage|dmg|dam)(?: ?(?:/|per) ?(?:attacks?|att?k?))?|dg|d/a|d",
    "attacks": (
        r"(?:(?:no\.?|num(?:ber)?|#) ?(?:of ?)?)?"
        r"(?:attacks?(?! bonus| as (?!weapon))|att?ks?|atts?|at)|#a"
    ),
    "thac0": r"thac[0oø]",
    "saves": r"sav(?:es?|ing ?throws?)(?: ?as)?|svs?",
    "morale": r"morale|ml",
}
# Fields that say nothing about a blow.
UNUSED = (
    r"move(?:ment)?(?: rate)?|mv|speed|cl ?/ ?xp|hde ?/ ?xp"
    r"|(?:level ?/ ?)?(?:e?xp|x\.p\.)(?: value)?"
    r"|experience|align(?:ment)?|al|size|sz|int(?:elligence)?|frequency"
    r"|(?:no\.?|#) ?(?:app(?:earing)?|enc)"
    r"|number appearing|na|% in lair|treasure(?: type)?|tt|equipment|gear|psionic ability|cl|cr"
    r"|climate ?/ ?terrain|organi[sz]ation|activity cycle|diet|init(?:iative)?"
    r"|b?ab|bhb|(?:base )?attack bonus"
)
_NAME = r"(?:(?:monster|creature) ?)?name|monsters?|creatures?|kind"


def label_of(header: str) -> Label | None:
    """What a column holds, or None if it is nothing that a fight uses."""
    words = re.sub(r"[_-]|\(.*\)|:$", " ", name_key(header)[:100]).strip()
    if re.fullmatch(_NAME, words):
        return "name"
    return next((label for label, spelt in SPELLINGS.items() if re.fullmatch(spelt, words)), None)
