"""The plain values of a stat line: its count and name, AC, and hit points."""

import re

from rules import limits
from rules.errors import Fix, Refusal, quoted
from rules.text.names import NUMBER_WORDS, capitalised, clean_name
from rules.text.plurals import singular
from rules.text.printed import outline, tidied

_COLLECTIVES = {
    "pair": 2,
    "couple": 2,
    "brace": 2,
    "trio": 3,
    "dozen": 12,
    "score": 20,
    "hundred": 100,
    "thousand": 1000,
}
_WORD = "|".join(NUMBER_WORDS)
_COUNT = re.compile(
    rf"""(?:an?\ (?:band|group|pack|patrol|party|squad)\ of\ )?(?:
      (?P<figures> [0-9]{{1,40}} )(?:\ ?[x×])?
    | (?P<half> (?:a\ )?half[- ] )? (?:an?[- ])?
      (?:(?P<times> {_WORD}|[0-9] )\ )? (?P<lot> {"|".join(_COLLECTIVES)} )(?:\ of)?
    | (?P<words> (?:{_WORD})(?:(?<=ty)[- ](?:{_WORD}))? )
    )\ (?!dozen|score)(?=\D|[0-9]+(?:st|nd|rd|th))""",
    re.I | re.VERBOSE | re.ASCII,
)


def leading_count(name: str) -> tuple[int | None, str] | None:
    """The number that a name starts with, and the rest. `A` gives None, so the hp can decide."""
    found = _COUNT.match(name)
    if found is None:
        article = re.match(r"(?i)an? (?=\w)", name)
        return article and (None, name[article.end() :])
    if found["lot"]:
        count = _COLLECTIVES[found["lot"].lower()] * _number(found["times"] or "1")
        return count // 2 if found["half"] else count, name[found.end() :]
    return _number(found["figures"] or found["words"]), name[found.end() :]


def _number(words: str) -> int:
    return sum(NUMBER_WORDS.get(word) or int(word) for word in re.split(r"[- ]", words.lower()))


WORST_AC = 10
# An ascending AC and the descending one add up to this.
BOTH_ACS = 19

_AC = re.compile(
    r"(-? ?[0-9]{1,3})(?![0-9])(?: ?([\[(/]) ?(?:aac )?([0-9]{1,3}) ?(?:[\])]|$))?", re.I
)
_COUNT_LAST = re.compile(r" ?(?:[(\[][x×]? ?([0-9]{1,40})[)\]]?| [x×] ?([0-9]{1,40}))$")
_AND = re.compile(r" (?:and|plus|&|\+) (his |her |its |their )?", re.I)
_THOUSANDS = re.compile(r"(?<=[0-9])[,. ](?=[0-9]{3}\b)")
_ROOM_KEY = re.compile(r"^[0-9]{1,3}[a-z]?[.)] ")
_DICE_FIRST = re.compile(r"[0-9]*[-d][0-9]+(?:\+[0-9]+)? ")
_HP = re.compile(
    r"(?:(?P<before>[0-9]{1,3})(?:[x×@] ?| [x×@] | @))?(?P<points>[0-9]{1,5})(?![0-9d])"
    r"(?: ?\( ?[x×] ?(?P<after>[0-9]{1,3}) ?\)| [x×](?P<bare>[0-9]{1,3}))?(?: each\b)?"
    r"(?:, ?(?:and )?| and | & |/| (?=[0-9]))?"
)


def read_name(text: str) -> tuple[str, int | None, list[str]]:
    """The name, how many are printed, and any words that were left out of the name."""
    name, count, remarks = text.strip(" \"'“”*_"), None, []
    name = _THOUSANDS.sub("", _ROOM_KEY.sub("", name))
    if rolled := _DICE_FIRST.match(name):
        name, remarks = singular(name[rolled.end() :]), [f"Number appearing {rolled[0].strip()}"]
    elif first := leading_count(name):
        count, name = first
    elif last := _COUNT_LAST.search(name):
        count, name = int(last[1] or last[2]), name[: last.start()]
    name, *bracketed = re.split(r" ?[(\[]", name, maxsplit=1)
    remarks += [words.strip(")] ") for words in bracketed]
    limits.COUNT.check(count)
    return name, count, remarks


def first_of_several(name: str) -> str | None:
    """The `Chieftain` of `Chieftain and 3 guards`."""
    for joint in _AND.finditer(outline(name)):
        if joint[1] or leading_count(name[joint.end() :]):
            return name[: joint.start()].partition(",")[0]
    return None


def tidy_name(text: str) -> str:
    """`Ant, Giant` is `Giant Ant`, since commas separate the names in a list."""
    noun, *adjectives = (part.strip() for part in text.split(","))
    if adjectives and len(noun.split()) > 1:
        name = " ".join([noun, *adjectives])
    else:
        name = " ".join([*reversed(adjectives), noun])
    plain = (name.lower() if name.isupper() else name).strip()
    try:
        return clean_name(capitalised(plain), "A monster's name")
    except Refusal as refusal:
        raise Refusal(refusal.cause, Fix(name="Goblin")) from None


def read_ac(text: str) -> tuple[int, str]:
    """The descending AC, and whatever else is printed."""
    found = _AC.match(text)
    if found is None:
        raise Refusal(f"{quoted(text)} is not an AC. Give a number.")
    ac, other = int(found[1].replace(" ", "")), int(found[3] or 0)
    gives_both = found[3] is not None and ac + other in (BOTH_ACS, BOTH_ACS + 1)
    if ac > WORST_AC and not (gives_both and other <= WORST_AC):
        raise ascending(ac)
    limits.AC.check(ac)
    rest = text[found.end() if gives_both or found[2] == "[" else found.end(1) :]
    return (other if ac > WORST_AC else ac), rest


def ascending(ac: int) -> Refusal:
    return Refusal(
        f"AC {ac} is from a game in which higher is better. Take it from {BOTH_ACS}, "
        f"and write AC {BOTH_ACS - ac}.",
        Fix(ac=BOTH_ACS - ac),
    )


def read_hit_points(text: str) -> tuple[list[int], str]:
    """`13, 9, 11`, `4 each`, or `2x5` and `5 (x2)` for two with 5. Also the rest of the text."""
    points: list[int] = []
    # `1,200` and `45/45` are one monster's.
    text = re.sub(r"^([1-9]),([0-9]{3})$", r"\1\2", tidied(text))
    text, at = re.sub(r"^([0-9]+)/\1$", r"\1", text), 0
    while found := _HP.match(text, at):
        limits.MAX_HP.check(int(found["points"]))
        times = found["before"] or found["after"] or found["bare"] or 1
        points += [int(found["points"])] * int(times)
        limits.COUNT.check(len(points))
        at = found.end()
    return points, re.sub(r"(?i)^ ?(?:each|ea\b\.?|apiece)", "", text[at:])
