"""Plays first_evening.txt, and the first steps in docs/playing.md."""

from collections import Counter

from tests.evenings import moves_in, play

TWELVE = (4, 4, 4)


def scores(*changed):
    """Six rolls of 3d6: those given, and then twelves."""
    return [face for roll in (*changed, *[TWELVE] * 6)[:6] for face in roll]


# For each move in turn: its dice, and something that it must say.
EXPECTED = [
    ([], "osric"),
    (scores((6, 6, 6), (5, 5, 5)), "Constitution: 3d6 (4, 4, 4) + 1 dwarf = 13"),
    ([64, 8, 3, 3, 3], "Strength 18/64"),
    ([], "AC 9 → 3"),
    (scores(), "Intelligence: 3d6 (4, 4, 4) = 12"),
    ([3, 2, 3], "Gold: 2d4 (2, 3) × 10 = 50"),
    ([], "Paid 35 gp 3 sp"),
    (scores(), "Half-orc +1: 12 → 13"),
    ([6, 4, 4, 3], "HP 6/6"),
    ([], "AC 10 → 5"),
    ([1, 4, 4, 4, 1, 6, 6, 4, *[1, 4, 4, 4] * 4], "+ 1 halfling = 17"),
    ([5, 3, 4], "AC 7"),
    ([], "AC 7 → 5"),
    (scores(), "Dexterity: 3d6 (4, 4, 4) + 1 elf = 13"),
    ([9, 3, 2, 2, 2], "HP 6/6"),
    ([], "AC 10 → 7"),
    ([], "Large"),
    ([6, 1], "Round 1"),
    ([15, 4, 3], "Wren has 18 arrows left."),
    ([17, 11], "1d12 (11)"),
    ([], "XP for the defeated: 146"),
    ([], "A share is 29."),
    ([5], "Wren holds gem (500 gp)"),
    ([], "Can level up: Wren"),
    ([4], "Wren is a level 2 thief"),
]


async def test_five_new_players_are_ready_in_two_commands_and_a_tap_each(game):
    cast = {f"P{number}": game.join(f"P{number}") for number in range(1, 6)} | {"GM": game.gm}
    moves = moves_in("tests/first_evening.txt")
    ready_at = next(at for at, move in enumerate(moves) if "/monster" in move)
    for move, (faces, said) in zip(moves, EXPECTED, strict=True):
        assert said in (await play(game, cast, move, faces)).text, move
        if move == moves[ready_at - 1]:
            party = (await game.table()).party
    kinds = Counter((move[:2], move[2]) for move in moves[1:ready_at])
    assert kinds == {
        (f"P{n}", how): times for n in range(1, 6) for how, times in ((":", 2), (" ", 1))
    }
    assert [(c.name, c.armour_class, str(c.coins), c.weapons[0].name) for c in party] == [
        ("Brannoc", 3, "16 gp 9 sp 4 cp", "battle axe"),
        ("Osk", 10, "14 gp 7 sp", "dagger"),
        ("Grak", 5, "44 gp 4 sp", "heavy mace"),
        ("Wren", 5, "14 gp 6 sp 6 cp", "short bow"),
        ("Isa", 7, "34 gp 8 sp 5 cp", "long sword"),
    ]
    assert not any(one.encumbrance.minimum for one in party)


async def test_the_players_page(game, ann):
    expected = [
        ([], "Strength 10"),
        ([4, 5], "Tor: Success"),
        ([2, 6], "= 11"),
        (scores(), "+ 1 dwarf = 13"),
        # The least gold that a fighter can roll must pay for the gear.
        ([8, 1, 1, 1], "= 50"),
        ([], "Paid"),
        ([], "Class fighter"),
        ([], "THAC0 21"),
        ([], "Intelligence"),
        ([], "sleep x2, web"),
    ]
    for move, (faces, said) in zip(moves_in("docs/playing.md"), expected, strict=True):
        reply = await play(game, {"Ann": ann}, move, faces)
        assert not reply.refusal, move
        assert said in reply.text, move
