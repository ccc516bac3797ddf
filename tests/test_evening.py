"""Plays docs/running-a-game.md."""

from tests.evenings import moves_in, play

MOVES = moves_in("docs/running-a-game.md")

# For each move in turn: its dice, and something that it must say.
EXPECTED = [
    ([], "anyone with @Referee"),
    ([], "THAC0 18"),
    ([], "Bend bars 0%"),
    ([6, 5, 5], "16 → 17"),
    ([], "Played by P4"),
    ([], "Load 7 lb"),
    ([], "1d6+1"),
    ([], "missile"),
    ([], "Load 23 lb"),
    ([], "4 to roll"),
    ([3], "Brannoc: Success"),
    ([4], "Osk: Failure"),
    ([2, 6], "2 succeeded · 2 failed"),
    ([50], "Grak: Failure"),
    ([40], "needed 25 or less"),
    ([], "P2 asks for a buff"),
    ([5], "18/64 → 20"),
    ([45], "Brannoc: Success"),
    ([], "6 Goblins"),
    ([4, 5, 3, 6], "HP 19"),
    ([4, 5, 6, 2], "Round 1"),
    ([15, 3], "Brannoc hits Ogre for 11"),
    ([14, 4], "Grak hits Goblin 1 for 6"),
    ([5, 6], "Wren misses Goblin 2"),
    ([2, 3, 2, 3, 4, 18, 1], "Goblin 5: 2"),
    ([1, 19, 3, 2, 4], "Goblin 5 hits Brannoc for 3"),
    ([5, 1], "Round 2"),
    ([17, 6], "Brannoc hits Ogre for 14"),
    ([], "2 rounds"),
    ([], "sleep x2, web"),
    ([], "bless, cure light wounds"),
    ([], "4 Goblins"),
    ([], "Ghoul"),
    ([6, 1], "Round 1"),
    ([], "Osk is about to cast sleep"),
    ([1, 1, 1, 1], "Goblin 5–8: asleep"),
    ([], "Grak is about to cast bless"),
    ([], "6 rounds left"),
    ([2], "1d20 (2) + 3 Strength + 1 bless = 6"),
    ([], "To act: Goblin 9 · Ghoul"),
    ([2, 19, 6, 1, 19, 2, 3, 3], "Save against paralysis: Brannoc"),
    ([], ""),
    ([4], "Brannoc is paralysed"),
    ([6, 1], "Osk -1/6 (dying)"),
    ([], "Wren binds Osk"),
    ([18, 6], "Grak hits Ghoul for 8"),
    ([1, 2, 1, 2, 2, 2], "Ghoul misses Grak"),
    ([6, 1], "Osk -1/6 (dying)"),
    ([18, 5], "Wren hits Goblin 9 for 5"),
    ([], "Grak is about to cast cure light wounds"),
    ([8], "HP -1 → 6/6"),
    ([], "Unable to fight: Goblin 5–8"),
    ([], "4 Goblins and Ghoul deleted"),
    ([], "Brannoc: paralysed ended"),
    ([], "Osk is slowed"),
    ([], "Osk is no longer slowed"),
    ([10], "Wren: Failure"),
    ([2, 3], "30 minutes left"),
    ([], "-38/12, dead"),
    ([], "HP -38 → 12"),
    ([], "HP 12 → 7/12"),
    ([5, 5], "P3 rolled in secret"),
    ([], "Grak: Failure"),
    ([], "Revealed"),
    ([], "Osk: spells are back"),
    ([4], "Wren: HP 7 → 11/12"),
    ([], "/hp (undone) by Host"),
    ([], "4 characters"),
    ([], "Pings: on"),
    ([], "lent to P1"),
    ([], "@P1 @P3 @P4"),
    ([5, 5, 5, 5], "2 to roll"),
    ([2], "3 feet deep"),
    ([], "no longer lent"),
]


async def test_an_evening_with_four_players(game):
    referee = game.stage.things["@Referee"] = game.server.create_role("Referee")
    cast = {f"P{number}": game.join(f"P{number}") for number in range(1, 5)}
    cast["GM"] = game.join("Host", game.stage.admins, referee)
    for move, (faces, said) in zip(MOVES, EXPECTED, strict=True):
        if move == "The bot restarts":
            await game.restart()
        else:
            assert said in (await play(game, cast, move, faces)).text, move
    await game.restart()

    everyone = (await game.table()).characters.values()
    assert [(c.name, c.hp, c.coins.gp, c.encumbrance.slowed) for c in everyone] == [
        ("Brannoc", 25, 325, False),
        ("Osk", 6, 125, False),
        ("Grak", 18, 225, False),
        ("Wren", 11, 225, True),
    ]
