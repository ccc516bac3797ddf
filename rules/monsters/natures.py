"""What a creature is, where its sheet says so only in words."""

import re

from rules.characters.character import Character
from rules.text.names import name_key
from rules.text.plurals import singular

# Not `turns undead` or `not undead`.
_UNDEAD = re.compile(r"(?:^|[;,.:(] ?|\b(?:is|an|are|sd|sq) )undead\b")


def is_undead(character: Character) -> bool:
    """An NPC whose name, race or note says so."""
    words = {*_words_of(character.name), *_words_of(character.race or "")}
    named = not words.isdisjoint(("undead", *character.game.monsters.undead))
    return character.npc and (named or bool(_UNDEAD.search(name_key(character.note or ""))))


def race_of(character: Character) -> str | None:
    """A monster with no race on its sheet is of any that its name holds."""
    if character.race or not character.monster:
        return character.race
    return next((word for word in _words_of(character.name) if word in character.game.races), None)


def _words_of(text: str) -> list[str]:
    return [singular(word) for word in re.findall(r"[^\W\d]+(?:-[^\W\d]+)?", name_key(text))]
