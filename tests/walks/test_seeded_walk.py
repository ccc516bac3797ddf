"""Seeded evenings, with every step held to what `inspector.py` checks."""

import pytest

from tests.walks.evening import TARGETS
from tests.walks.inspector import walk_twice
from tests.walks.moves import DUNGEON, EVERYTHING, LEFT_OUT, MAGIC, ORDINARY, WHOLE_CHARACTERS
from tests.walks.options import commands

MAGICAL = {
    *("player /effect", "player /effect NPC", "GM /effect", "GM /effect NPC", "Approve"),
    *("player /cast", "player /cast secret", "GM /cast NPC", "GM /cast NPC secret"),
    *("player /character spells", "GM /character spells NPC", "GM /rest"),
    *(TARGETS, "Bind", "Save"),
}
OF_WHOLE_CHARACTERS = {
    *("Class…", "GM /xp", "GM /xp NPC", "Award", "Level up", "Try too", "Peek", "Reveal"),
    *("player /check", "player /check secret", "player /check NPC", "GM /check", "GM /check NPC"),
    *("GM /groupcheck", "Roll", "Skills", "Roll…", "Gear", "Wear", "Weigh", "Did you mean…"),
    *("player /attack NPC", "player /attack secret", "Weapon", "Weapon…"),
    *("a purchase", "a sale", "a backstab", "undead turned", "two turns of surprise"),
    *("a blind roll", "a fight's XP", "a treasure's XP", "a level kept", "an earlier shot undone"),
}


async def test_an_evening(playing, first_run, database_path):
    await walk_twice(playing, first_run, database_path, 1, "osric", steps=200, theme=ORDINARY)


@pytest.mark.parametrize(("seed", "steps"), [(1, 200), (2, 600)])
async def test_an_evening_of_magic(playing, first_run, database_path, seed, steps):
    walk = await walk_twice(playing, first_run, database_path, seed, "osric", steps, MAGIC)
    assert MAGICAL - set(walk.commands) == set()


async def test_an_evening_of_whole_characters(playing, first_run, database_path):
    walk = await walk_twice(playing, first_run, database_path, 1, "osric", 800, WHOLE_CHARACTERS)
    assert OF_WHOLE_CHARACTERS - set(+walk.reached) == set()


@pytest.mark.parametrize(
    ("seed", "ruleset"), [(2, "percentile"), (3, "2d10"), (4, "osric"), (5, "bx")]
)
async def test_a_long_evening(playing, first_run, database_path, seed, ruleset):
    walk = await walk_twice(playing, first_run, database_path, seed, ruleset, 600, EVERYTHING)
    assert {"Undo", "Reveal", "Monsters attack", "Next", "Nudge"} <= set(walk.done)
    assert len({move.split()[0] for move in walk.done if move[0] == "/"}) > 20


async def test_the_walk_has_a_move_for_every_command(game):
    themes = EVERYTHING.mixed_with(WHOLE_CHARACTERS).mixed_with(DUNGEON)
    moves = [f"{move} " for move in themes.gms + themes.players]
    missing = {n for n in commands(game) if not any(move.startswith(f"/{n} ") for move in moves)}
    assert missing == LEFT_OUT, "Add a move to tests/walks/moves.py"
