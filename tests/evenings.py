"""Evenings of play, from the manual or from a file, as moves that can be played."""

import re
from pathlib import Path

ROOT = Path(__file__).parents[1]


def moves_in(path):
    """A page of the manual has them in `evening` blocks. Any other file holds only moves."""
    text = (ROOT / path).read_text("utf-8")
    if path.endswith(".md"):
        text = "".join(re.findall(r"```evening\n(.*?)```", text, re.S))
    lines = filter(None, text.splitlines())
    repeated = (re.fullmatch(r"(.*?)(?: (\d) times)?", line).groups("1") for line in lines)
    return [move for move, times in repeated for _ in range(int(times))]


async def play(game, cast, move, faces):
    name, verb, rest = re.fullmatch(r"(\w+)(:| clicks| picks) (.*)", move).groups()
    if verb == ":":
        awaited = [cast[name] for name in ("P1", "P3", "P4")] if "boat" in rest else []
        return await cast[name](rest, *faces, pinging=awaited)
    if verb == " picks":
        return await cast[name].pick(
            next(c for c in reversed(cast[name].sees()) if rest in c.options), rest, *faces
        )
    card = next(card for card in reversed(cast[name].sees()) if rest in card.buttons)
    return await cast[name].click(card, rest, *faces)
