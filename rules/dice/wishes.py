"""Words in a comment that ask for what it cannot give: advantage, the best die or a bonus."""

import re
from collections.abc import Sequence
from difflib import get_close_matches

from rules.dice.notation import D20_FACES, Drop, Keep, Pool
from rules.errors import Refusal, quoted

_EDGES = {"advantage": "adv", "disadvantage": "dis"}
_SHORT_EDGES = dict.fromkeys(("adv", "avd", "advv", "advt", "advtg", "dav"), "adv")
_SHORT_EDGES |= dict.fromkeys(("dis", "dsi", "diss", "dadv", "disv", "disavd", "dis-adv"), "dis")
_WORD = re.compile(r"[^\W\d_]+(?:['’&-][^\W\d_]+)*")

_COUNTING = (
    "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen "
    "sixteen seventeen eighteen nineteen twenty"
)
NUMBERS = {word: number for number, word in enumerate(_COUNTING.split(), 1)} | {"hundred": 100}
SPELLED = rf"(?:{'|'.join(NUMBERS)})\b"

HIGH = r"(?:(?:high|great|bigg|larg)e(?:r|st)|high|hi|^h|best|better|top)"
LOW = r"(?:(?:low|small)e(?:r|st)|low|lo|^l|lesser|least|worst|worse|bottom)"
TAKE = r"(?:keep|take|pick|use|choose|whichever\s+is)\s+"
CHOSEN = r"(?:\s+(?:one|die|roll|result|wins|counts|of\s+(?:the\s+)?(?:two|2))\b)?"
_RANK = re.compile(
    rf"""
    (?: (?P<lead> \b{TAKE} | \b(?=keep|drop) | ^\W*+(?=hi|lo|best|wors|[hl]\b) )
      | (?P<apart> ^\W*+ | [,(:]\s*+ | \s-\s++ ) )?
    (?: (?P<place>\b(?:on|in|at)\s+) | (?P<the>\bthe\s+) )? (?<![\w-])
    (?P<rank> {HIGH} | {LOW} | (?P<extreme>m(?:in|ax)(?:imum)?) | (?:keep|drop)\s+{SPELLED} )
    (?![\w'’-]) {CHOSEN} (?P<last>(?:\s+{SPELLED})?\W*+$)?
    """,
    re.VERBOSE,
)
_ABILITY = (
    r"(?:str(?:ength)?|dex(?:terity)?|con(?:stitution)?|int(?:elligence)?|wis(?:dom)?"
    r"|cha(?:risma)?|prof(?:iciency)?|pb|mod(?:ifier)?)\b"
)
# A sign with a space on each side may only join words, as in "Str + Athletics".
BONUS = re.compile(
    rf"""
      (?:\+|(?<![^\s(\[,])-) (?!d[\d%]|df\b) [^\W\d]\w*
    | (?:\+\s*|\b(?:plus|minus)\s+) (?:{_ABILITY}|(?:bonus|level|lvl)\b)
    | (?:\+\s*|\b(?:plus|minus|add|subtract|times)\s+) {SPELLED}(?!-[^\W\d]+ed\b)
    | (?<!save\s)(?<!throw\s)(?<!check\s) -\s*{_ABILITY} (?=(?:\s+(?:mod|modifier|bonus))?\W*$)
    """,
    re.VERBOSE,
)


def check_bonus(words: str) -> None:
    """It gives no example, since any would make the number up or leave it out."""
    if found := BONUS.search(words):
        raise Refusal(
            f"{quoted(found[0])} would be only a comment, and add nothing. Give its number or "
            "saved roll straight after the dice, or put # before words that are only a comment."
        )


def check_rank(words: str, pools: Sequence[Pool]) -> None:
    """A rank must stand apart, unlike that of "swing low". But two d20 are hardly ever added up."""
    added = [
        pool for pool in pools if not any(isinstance(step, Keep | Drop) for step in pool.modifiers)
    ]
    if sum(pool.size for pool in added) < 2:
        return
    are_d20s = has_a_d20([pool for pool in added if pool.size in (2, 3)])
    for found in _RANK.finditer(words):
        # After other dice, "min" is minutes.
        if found["place"] or (found["extreme"] and not are_d20s):
            continue
        leads, ends = found["lead"] is not None, found["last"] is not None
        stands_apart = ends and (leads or found["apart"] is not None)
        if stands_apart or (are_d20s and (leads or ends) and not found["the"]):
            raise Refusal(
                f"{quoted(found['rank'])} would be only a comment, and the dice would be added up. "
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
