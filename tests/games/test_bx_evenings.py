"""Plays the manual's fight and the dungeon tests' crawl, at a bx table."""

from tests.evenings import moves_in, play

QUIET, NO_MONSTER = ([], ""), ([6], "No wandering monster")
WEARY = "Weary: Brannoc · Wren · Osk"
IN_BX = {
    "ruleset:osric": "ruleset:bx",
    "18/64": "18",
    "heavy mace": "mace",
    " gm_role:@Referee": "",
}

# For each move in turn: its dice, and something that it must say.
FIGHT = [
    ([], "Ruleset: bx"),
    ([], "THAC0 19 [+0] · AC 5 [14]"),
    ([], "Bend bars 0 in 6"),
    ([6, 5, 5], "To hit +2 · Damage +2"),
    *[QUIET] * 4,
    ([], "Load 23 lb"),
    ([], "Saves: death 14, wands 15, paralysis 16, breath 17, spells 18"),
    ([4, 5, 3, 6], "AC 5 [14] · HD 4+1 · THAC0 15 [+4]"),
    ([4, 5, 6, 2], "Round 1"),
    ([11, 8], "Brannoc hits Ogre for 11"),
    ([11, 4], "Grak hits Goblin 1 for 6"),
    ([12], "Wren misses Goblin 2"),
    ([2, 3, 2, 3, 17, 18, 1], "Goblin 5: 2"),
    ([1, 14, 3, 2, 6, 6], "Ogre hits Osk for 6"),
    ([5, 1], "Osk 0/6 (dead)"),
    ([11, 5], "Brannoc hits Ogre for 8"),
    ([], "XP for the defeated: 150"),
]
CRAWL = [
    *[QUIET] * 2,
    ([], "Brannoc is slowed: moves 60 ft, load 64 lb"),
    *[QUIET] * 4,
    ([], "AC 6 [13] · HD 1-1 · THAC0 19 [+0]"),
    QUIET,
    ([], "1 in 6 every 2 turns"),
    ([], "Brannoc's torch: 6 turns left"),
    ([2], "Tried to listen: Wren"),
    ([], "Wren, listen: Success\n1d6 (2)"),
    ([5], "Brannoc: Success"),
    *[QUIET, NO_MONSTER] * 2,
    ([], WEARY),
    ([6], "A rest is due in 5 turns"),
    ([], "Pace: 90 ft"),
    QUIET,
    ([1, 1, 1, 2, 3, 4, 2, 3], "3 Goblins in turn 9\n70 ft away · hostile"),
    QUIET,
    ([4, 4, 4, 6, 6, 1, 6], "Round 1: the monsters' turn"),
    ([14, 14, 15, 2], "Goblin 3 hits Brannoc for 2"),
    QUIET,
    ([1, 2, 1, 1, 1, 1], "Goblin 1–3: asleep"),
    ([], WEARY),
    ([], "A share is 5."),
    ([], "Turn 12"),
    ([1], "Tried to search: Wren"),
    ([6], "Wren, search: Success"),
    ([], "Wren's lantern: 24 turns left"),
    ([16], "Wren: Failure"),
    ([], "300 pp"),
    ([], "Brannoc: 5 → 1,655 (+10%)"),
    ([4], "Wren is a level 2 thief"),
    *[QUIET, NO_MONSTER] * 3,
    ([], "Wren: lantern, weary ended"),
    ([1], "HP 8 → 9/10"),
]


async def play_in_bx(game, moves, expected):
    cast = {f"P{number}": game.join(f"P{number}") for number in range(1, 5)} | {"GM": game.gm}
    for move, (faces, said) in zip(moves, expected, strict=True):
        for theirs, ours in IN_BX.items():
            move = move.replace(theirs, ours)
        reply = await play(game, cast, move, faces)
        assert not reply.refusal
        assert said in reply.text, move


async def test_the_fight(game):
    moves = moves_in("docs/running-a-game.md")
    party = moves[: moves.index("GM: /groupcheck difficulty:doors reason:the crypt door")]
    first = next(at for at, move in enumerate(moves) if "/monster add" in move)
    await play_in_bx(game, party + moves[first : moves.index("GM clicks End") + 1], FIGHT)
    assert (await game.table()).clock == 10


async def test_the_crawl(game):
    await play_in_bx(game, moves_in("tests/dungeon/crawl.txt"), CRAWL)


async def test_the_weary_fight_worse_until_they_rest(game, gm, ann):
    await gm("/setup ruleset:bx")
    await ann("/character create Tor strength:10 weapon:1d8")
    await gm("/explore wandering:none")
    await gm("/advance 5 turns")
    tired = (await ann("/attack ac:9", 12, 4)).text
    assert "1d20 (12) - 1 weary = 11" in tired
    assert "1d8 (4) - 1 weary = 3" in tired
    await gm("/rest")
    assert "weary" not in (await ann("/attack ac:9", 12, 4)).text
