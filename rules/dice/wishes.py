"""Words in a comment that ask for what it cannot give: advantage, the best die or a bonus."""

import re
from collections.abc import Sequence
from difflib import get_close_matches

from rules.dice.notation import D20_FACES, Drop, Keep, Pool
from rules.refusal import Refusal, quoted

_EDGES = {"advantage": "adv", "disadvantage": "dis"}
_SHORT_EDGES = dict.fromkeys(("adv", "avd", "advv", "advt", "advtg", "dav"), "adv")
_SHORT_EDGES |= dict.fromkeys(("dis", "dsi", "diss", "dadv", "disv", "disavd", "dis-adv"), "dis")
_WORD = re.compile(r"[^\W\d_]+(?:['’&-][^\W\d_]+)*")

HIGH = r"(?:high(?:e(?:r|st))?|hi|^h|best|better|top)"
LOW = r"(?:low(?:e(?:r|st))?|lo|^l|worst|worse|bottom)"
CHOSEN = r"(?:\s+(?:one|die|roll|result|wins|counts)\b)?"
_RANK = re.compile(rf"(?<![\w-])(?:{HIGH}|{LOW})(?![\w'’-]){CHOSEN}(?P<last>\W*$)?")
_STATISTIC = (
    r"(?:str(?:ength)?|dex(?:terity)?|con(?:stitution)?|int(?:elligence)?|wis(?:dom)?"
    r"|cha(?:risma)?|prof(?:iciency)?|pb|mod(?:ifier)?|bonus|level|lvl)\b"
)
# A sign with a space on each side may only join words, as in "Str + Athletics".
_BONUS = re.compile(
    rf"(?:(?<![^\s(\[,])[-+](?=[^\W\d])|(?:\+\s*|\b(?:plus|minus)\s+)(?={_STATISTIC}))\w+"
)


def check_bonus(words: str) -> None:
    if found := _BONUS.search(words):
        raise Refusal(
            f"{quoted(found[0])} would be only a comment, and add nothing. Put its number or "
            "saved roll straight after the dice, or put # before the comment.",
            "1d20+3",
        )


def check_rank(words: str, pools: Sequence[Pool]) -> None:
    """Two d20 are hardly ever added up. After other dice, "high jump" is only a comment."""
    added = [
        pool
        for pool in pools
        if pool.size > 1 and not any(isinstance(step, Keep | Drop) for step in pool.modifiers)
    ]
    for found in _RANK.finditer(words):
        if has_a_d20(added) or (added and found["last"] is not None):
            raise Refusal(
                f"{quoted(found[0])} would be only a comment, and the dice would be added up. "
                "Use k1 to keep the highest or kl1 for the lowest, or put # before the comment.",
                "2d20k1",
            )


def has_a_d20(pools: Sequence[Pool]) -> bool:
    return any(pool.faces == D20_FACES for pool in pools)


def check_edge(words: str, pools: Sequence[Pool], *, has_d20: bool, dice: str) -> None:
    """Further into a comment, an edge may only describe a roll that has it or has no d20."""
    d20s = [pool for pool in pools if pool.faces == D20_FACES]
    for word in _WORD.finditer(words):
        edge = edge_meant(word[0])
        if edge is None or any(_has_edge(pool, edge) for pool in d20s):
            continue
        if not has_d20 and word.start() > 0:
            continue
        if word[0] in (edge, "disadv", *_EDGES):
            problem = "is among the words of a comment or tag, where it changes nothing. Put it"
        else:
            problem = f"would be only a comment. Did you mean {edge}? Put that"
        raise Refusal(
            f"{quoted(word[0])} {problem} once, straight after its roll, or put # before the "
            "comment.",
            f"{dice} {edge}",
        )


def edge_meant(word: str) -> str | None:
    if word in _SHORT_EDGES:
        return _SHORT_EDGES[word]
    if len(word) < 4 or word[0] not in "ad":
        return None
    cut_short = [name for name in _EDGES if name.startswith(word)]
    as_long = [name for name in _EDGES if abs(len(name) - len(word)) <= 2]
    nearest = cut_short or get_close_matches(word, as_long, n=1, cutoff=0.77)
    return _EDGES[nearest[0]] if nearest else None


def _has_edge(pool: Pool, edge: str) -> bool:
    return any(
        (step.highest == isinstance(step, Keep)) == (edge == "adv")
        for step in pool.modifiers
        if isinstance(step, Keep | Drop)
    )
