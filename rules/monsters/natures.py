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
    """The game's race in such as `wood elf`. A monster with none on its sheet goes by its name."""
    words = _words_of(character.race or (character.name if character.monster else ""))
    return next((word for word in words if word in character.game.races), None)


def _words_of(text: str) -> list[str]:
    return [singular(word) for word in re.findall(r"[^\W\d]+(?:-[^\W\d]+)?", name_key(text))]
