"""A monster's special attack, wherever its stat line printed it, and the saves it calls for."""

import re
from functools import lru_cache

from rules.combat.routines import Routine, Strike
from rules.games.game import Game
from rules.saves import SaveKind
from rules.text.names import name_key

_LABEL = re.compile(r"(?:sa|special ?attacks?)\b[ :]*", re.I)
# What follows these words, or the one word before `immunity`, is no attack.
_DEFENCE = re.compile(
    r"\w+ (?:immunity|resistance)\b(?! to)|non-\w+|"
    r"\b(?:sd|special ?defen[cs]es?|immun\w+|resist\w*|unaffected|not|never|no(?! damage)"
    r"|cures?|neutrali[sz]es?|spells?)\b.*"
)
# These do not come with a hit.
_FROM_AFAR = re.compile(r"\b(?:breath\w*|gas|gaze|cloud|spits?|stench|sight)\b")


def special_attack(
    strike: Strike, routine: Routine, note: str | None, game: Game
) -> tuple[str, tuple[SaveKind, ...]]:
    """The words to show with a hit, and the saves that it calls for.

    The note speaks for every strike, unless the routine itself says which has that danger.
    """
    placed = {kind for one in routine.strikes for kind in _dangers(f"{one.name} {one.rider}", game)}
    words, dangers = [strike.rider], [*_dangers(f"{strike.name} {strike.rider}", game)]
    for remark in map(str.strip, (note or "").split(";")):
        named, label = _dangers(remark, game), _LABEL.match(remark)
        if (named or label) and (not named or not placed.issuperset(named)):
            words.append(remark[label.end() :] if label else remark)
            dangers += [kind for kind in named if kind not in placed]
    return ", ".join(filter(None, words)), tuple(dict.fromkeys(dangers))


@lru_cache(maxsize=1024)
def _dangers(text: str, game: Game) -> tuple[SaveKind, ...]:
    clauses = _DEFENCE.sub("", name_key(text)).split(",")
    words = re.findall(r"\w+", " ".join(one for one in clauses if not _FROM_AFAR.search(one)))
    return tuple(
        kind
        for kind, special in game.special_attacks.items()
        if any(word.startswith(special.words) for word in words)
    )
