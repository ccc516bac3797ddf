"""What holds for any text at all. The property tests and the fuzzer both check it."""

import random
import re

from rules.dice import FairDice, parse, render, roll
from rules.dice.notation import reach, spell_part
from rules.errors import Refusal

ROOM = 4000
_POOL = re.compile(r"\d+d[\dF][^ ()]* \(([^()]*)\)")


def check_text(text, seed=0):
    """Returns whether the text was rolled."""
    try:
        notation = parse(text)
        results = roll(notation, FairDice(random.Random(seed).randbytes))
    except Refusal as refusal:
        _check_refusal(refusal)
        return False
    assert sum(len(pool.faces) for result in results for pool in result.pools) <= 1000
    for result, line in zip(results, render(results, 10**9, lambda tag: ""), strict=True):
        assert add_up(line) == result.total, line
        low, high = reach(result.part.term)
        assert low <= result.total <= high
    lines = render(results, ROOM, str)
    assert len("\n".join(lines).encode("utf-16-le", "surrogatepass")) <= 2 * ROOM
    for result, line in zip(results, lines, strict=True):
        assert f"**{result.total}**" in line
    for part in notation.parts:
        _check_spelling(part._replace(repeats=1))
    return True


def add_up(line):
    """Works a line out as a reader would, from nothing but what it shows."""
    working = line.partition(" = ")[0].replace(" []", "")
    arithmetic = _POOL.sub(_pool_total, working).replace("×", "*").replace("÷", "//")
    assert re.fullmatch(r"[-+*/() 0-9]+", arithmetic), line
    return eval(arithmetic)


def _pool_total(pool):
    kept = [face for face in pool[1].split(", ") if not face.startswith("~~")]
    if "t" in pool[0]:
        return str(sum(face.startswith("**") for face in kept))
    return f"({sum(int(face.rstrip('!').rpartition('→')[2]) for face in kept)})"


def _check_refusal(refusal):
    assert 0 < len(refusal.cause) < 400
    # No example can stand in for a bonus whose number is unknown.
    if "add nothing" not in refusal.cause:
        parse(refusal.example)


def _check_spelling(part):
    """A roll is shown back in a spelling that means the same when it is typed in."""
    spelled = spell_part(part, lambda tag: "tag")
    # Spaces lengthen the spelling, and a test's arithmetic is shown as one long number.
    if len(spelled) <= 500 and (part.test is None or abs(part.test.target) < 10**9):
        # A typed `2 ×` at the start is refused as a possible repeat.
        (again,) = parse(spelled.replace(" × ", " * ", 1)).parts
        assert spell_part(again) == spelled
