"""Plays crawl.txt: three hours underground."""

from tests.evenings import moves_in, play

QUIET, NO_MONSTER = ([], ""), ([6], "No wandering monster")

# For each move in turn: its dice, and something that it must say.
EXPECTED = [
    *[QUIET] * 7,
    ([], "Goblin remembered\nAC 6 · HD 1-1"),
    ([], "Ogre remembered"),
    ([], "The party is in the dark."),
    ([], "Brannoc's torch: 6 turns left"),
    ([5], "Tried to listen: Wren"),
    ([], "Wren, listen: Success"),
    ([2], "Brannoc: Success"),
    *[QUIET, QUIET, NO_MONSTER, QUIET],
    ([], "Brannoc's torch is in its last turn.\nA rest is due."),
    ([6], "Turn 7\nEnded: torch on Brannoc\nThe party is in the dark.\nA rest is due in 5 turns"),
    ([], "Brannoc's torch: 6 turns left"),
    *[QUIET, QUIET],
    ([1, 1, 1, 2, 3, 4, 10], "3 Goblins in turn 10\n70 ft away · hostile"),
    ([4, 4, 4, 6, 6, 1, 6], "Round 1: the monsters' turn"),
    ([2, 2, 2], "Goblin 3 misses Brannoc"),
    ([], "Osk is about to cast sleep"),
    ([2, 2, 2, 2], "asleep"),
    ([], "Turn 11\nBrannoc's torch: 2 turns left\nA rest is due."),
    ([], "A share is 13."),
    ([], "Turn 12"),
    ([1], "Tried to search: Wren"),
    ([6], "Wren, search: Success"),
    ([], "Wren's lantern: 24 turns left"),
    ([12], "Wren: Success"),
    ([], "300 pp"),
    ([], "Can level up: Wren"),
    ([4], "Wren is a level 2 thief"),
    *[QUIET, QUIET, NO_MONSTER, QUIET, QUIET],
    ([6], "3 hours underground"),
    ([], "Wren: lantern ended"),
    ([], "Osk: spells are back"),
]


async def test_eighteen_turns_take_three_of_the_gms_commands(game):
    cast = {f"P{number}": game.join(f"P{number}") for number in range(1, 4)} | {"GM": game.gm}
    moves = moves_in("tests/dungeon/crawl.txt")
    for move, (faces, said) in zip(moves, EXPECTED, strict=True):
        reply = await play(game, cast, move, faces)
        assert not reply.refusal
        assert said in reply.text, move
    pasted = max(at for at, move in enumerate(moves) if "/monster add" in move)
    typed = [move.split()[1] for move in moves[pasted + 1 :] if move.startswith("GM:")]
    assert typed == ["/explore", "/coins", "/rest"]
    assert "torch" not in str((await game.sheet("Brannoc")).gear)
