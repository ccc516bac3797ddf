"""The page on house rules has every key, and its examples play."""

import re
from pathlib import Path
from typing import Annotated, get_args, get_origin

import pytest

from rules.games.game import Game
from rules.games.keys import types_of
from tests.games.conftest import games_of, play_game

DOCS = Path(__file__).parents[2] / "docs"
PAGE = (DOCS / "house-rules.md").read_text("utf-8")
EXAMPLES = [
    *re.findall(r"```toml\n(.*?)```", PAGE, re.S),
    (DOCS / "examples" / "borderlands.toml").read_text("utf-8"),
]


def keys_in(type_):
    arguments = get_args(type_)[:1] if get_origin(type_) is Annotated else get_args(type_)
    inner = [*types_of(type_).values(), *arguments]
    return {*types_of(type_), *(key for one in inner for key in keys_in(one))}


def test_it_has_every_key():
    prose = re.sub(r"```toml\n.*?```", "", PAGE, flags=re.S)
    named = set(re.findall(r"\w+", " ".join(re.findall(r"`([^`]+)`", prose))))
    assert len(keys_in(Game)) > 150
    assert keys_in(Game) - named == set()


def test_each_example_is_a_game():
    assert [one.name for one in games_of(*EXAMPLES).own] == ["ironhold", "marches", "borderlands"]


async def test_the_example_in_the_help_is_a_game(game, gm):
    lines = [line[2:] for line in (await gm("/help house rules")).lines if line.startswith("- ")]
    await play_game(gm, "\n".join(lines))
    assert (await game.table()).game.dead_at == -3


@pytest.mark.parametrize(("face", "verdict"), [(12, "hits"), (11, "misses")])
async def test_the_game_with_ascending_ac_plays(gm, ann, face, verdict):
    await play_game(gm, EXAMPLES[2])
    await ann("/character create Ida strength:10 race:dwarf class:fighter level:2 max_hp:9")
    sheet = (await ann("/sheet")).text
    for figure in ("AC 9 [11]", "THAC0 18 [+2]", "death 8", "90 ft"):
        assert figure in sheet
    assert (await ann("/check dig", 3)).title == "Ida: Success"
    await gm("/monster add Orc: AC 14; HD 1; hp 8")
    await gm("/fight start foes:Orc", 6, 1)
    faces = (face, 3) if verdict == "hits" else (face,)
    assert verdict in (await ann("/attack Orc damage:1d6", *faces)).text
