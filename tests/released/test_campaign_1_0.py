"""What release 1.0 stored opens whole."""

import pytest

from tests.released.campaign_1_0 import ODD_ROLLS, ODD_WEAPONS
from tests.released.cast import every_page, figures
from tests.released.interface import recorded

pytestmark = pytest.mark.parametrize("release", ["1.0"])

TABLES = recorded("1.0", "tables")


async def test_both_tables_open_whole(game, ann):
    main = await game.table()
    assert figures(main) == TABLES["main"]
    assert figures(await game.table(game.friday)) == TABLES["friday"]
    assert [sheet.name for sheet in main.characters.values() if sheet.seen] == TABLES["seen"]
    await ann("/character create Newcomer strength:9")
    assert (await game.sheet("Newcomer")).id > max(main.characters)


async def test_history_is_read_to_the_start_and_keeps_its_secrets(gm, ann):
    whole, public = await every_page(gm, "/history"), await every_page(ann, "/history")
    for known in ("Brannoc", "training", "girdle", "23 → 18"):
        assert known in public
    for secret in ("/import", "Lurker", "Typo", "Wolf", "hex", "18/76", "12 → 7"):
        assert secret in whole
        assert secret not in public
    assert whole.count("(undone)") == 5


async def test_history_is_undone_to_the_start(game, gm):
    expected = TABLES["main"]
    for step in TABLES["undoing"]:
        assert not (await gm.press(f"undo:{step['id']}")).refusal, step
        merged = expected | step["altered"]
        expected = {key: value for key, value in merged.items() if value is not None}
        assert figures(await game.table()) == expected, step["command"]
    assert not (await game.table()).characters


async def test_a_typed_undo_reaches_an_old_change_and_redo_takes_it_back(game, bob):
    undone = await bob.undo("Þór")
    assert (await game.sheet("Þór")).hp == 23
    await bob.click(undone, "Redo")
    assert figures(await game.table()) == TABLES["main"]


async def test_old_weapons_are_kept_through_changes_and_refused_only_when_rolled(game, gm):
    game.roll_freely(1)
    for name, weapon in ODD_WEAPONS.items():
        for line in ("/sheet", "/hp -1", "/character edit ac:3", "/undo"):
            assert not (await gm(f"{line} character:{name}")).refusal
        assert (await game.sheet(name)).weapon == weapon
        rolled = await gm(f"/damage character:{name}")
        assert "Try" in rolled.refusal or "damage" in rolled.text


async def test_old_saved_rolls_are_listed_rolled_or_refused_and_removed(game, ann):
    game.roll_freely(1)
    listed = (await ann("/saved list")).text
    assert [dice for dice in ODD_ROLLS.values() if dice not in listed] == []
    for name in ODD_ROLLS:
        rolled = await ann(f"/roll {name}")
        if name in ("fireball", "omen", "Sneak Attack"):
            assert "Again" in rolled.buttons
        else:
            assert "Try" in rolled.refusal or "Again" in rolled.buttons
        assert not (await ann(f"/saved remove {name}")).refusal
