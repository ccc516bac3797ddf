"""A GM's own game, through the real commands."""

import json
import tomllib

import pytest

from rules.games.catalogue import GAMES
from rules.games.files import FILE_LENGTH, GAMES_A_TABLE
from tests.games.conftest import play_game, upload_game

TEN_LINES = """name = "ironhold"
extends = "osric"

[abilities.strength.damage]  # from each score up
3 = -1
9 = 0
15 = 2
"18/01" = 4
"""
DAZED = f"{TEN_LINES}[conditions.dazed]\nmodifiers.ac = -2\n"


def named(name, extends="osric", more=""):
    return f'name = "{name}"\nextends = "{extends}"\n{more}'


async def damage(player):
    return next(line for line in (await player("/sheet")).lines if "Damage" in line)


@pytest.fixture
async def brenna(ann):
    await ann("/character create Brenna strength:15 ruleset:osric class:fighter max_hp:9")


async def test_ten_lines_play_and_outlast_a_restart(game, gm, ann, brenna):
    added = await upload_game(gm, TEN_LINES)
    assert added.private.splitlines()[:3] == [
        "Added the ironhold game",
        "It differs from osric in:",
        "- abilities.strength.damage: -1 from 3, 0 from 9, 2 from 15, 4 from 18/01",
    ]
    assert not added.public
    assert "Damage +0" in await damage(ann)
    moved = await gm.click(added, "Play it")
    assert moved.lines[:2] == ["This table plays ironhold", "Moved: Brenna"]
    await game.restart()
    assert "1d8 (5) + 2 Strength = 7" in (await ann("/damage 1d8", 5)).text
    assert "Ruleset ironhold" in (await ann("/character create Tor strength:18/01")).text
    assert "Damage +4" in await damage(ann)
    assert "plays ironhold already" in (await gm.click(added, "Play it")).refusal


async def test_it_travels_in_an_export(game, gm, ann, brenna):
    await upload_game(gm, named("deep", more="dead_at = -3"))
    await play_game(gm, TEN_LINES.replace("osric", "deep"))
    (file,) = (await gm("/export format:json")).files.items()
    there = game.on_another_server(gm)
    assert "the game ironhold added" in (await there("/import", file=file)).text
    assert "Damage +2" in (await there("/sheet Brenna")).text
    assert "dead" in (await there("/hp =-3 character:Brenna")).text
    (text,) = (await there("/export format:game")).files.values()
    assert text.decode() == TEN_LINES.replace("osric", "deep")


async def test_a_spreadsheet_names_it_and_needs_it(game, gm, brenna):
    await play_game(gm, TEN_LINES)
    (file,) = (await gm("/export")).files.items()
    assert (await gm("/import", file=file)).title == "Nothing to change"
    refusal = (await game.on_another_server(gm)("/import", file=file)).refusal
    assert "Line 2 (Brenna): ruleset: “ironhold” is not a ruleset" in refusal


async def test_no_other_table_sees_it(game, gm, ann):
    await play_game(gm, f"{DAZED}[races.ogre]\n[classes.warden]\nextends = 'fighter'")
    next_door = gm.at(game.server.create_text_channel("crypt"))
    await next_door("/setup table:Friday")
    asked = [("setup", "ruleset"), ("character create", "race"), ("character create", "class")]
    for (command, option), own in zip(asked, ("ironhold", "ogre", "warden"), strict=True):
        assert own in await gm.suggestions(command, option)
        assert own not in await next_door.suggestions(command, option)
    assert "From  Hit  Dmg" in (await ann("/help ironhold")).text
    for other in (next_door, game.on_another_server(gm)):
        for line in ("/setup", "/export format:game", "/character create Tor strength:9"):
            assert "is not a ruleset" in (await other(f"{line} ruleset:ironhold")).refusal
        assert (await other("/help ironhold")).refusal
    # Another table's game of the same name is its own.
    await play_game(next_door, named("ironhold", more="abilities.strength.damage.3 = 9"))
    for player, bonus in ((next_door, "+9"), (ann, "+2")):
        await player("/character create Tor strength:15")
        assert f"Damage {bonus}" in await damage(player)


@pytest.mark.parametrize("name", GAMES)
async def test_a_shipped_game_is_exported_renamed_and_imported(gm, name):
    await gm(f"/setup ruleset:{name}")
    ((filename, file),) = (await gm("/export format:game")).files.items()
    assert (filename, tomllib.loads(file.decode())["name"]) == (f"{name}.toml", name)
    assert "is a shipped game" in (await upload_game(gm, file.decode())).refusal
    await play_game(gm, file.decode().replace(f'name = "{name}"', 'name = "ours"'))
    again = await upload_game(gm, named("copy", "ours"))
    assert "Its rules are as in ours." in again.text


async def test_a_new_file_replaces_the_game_at_once_and_can_be_undone(game, gm, ann, brenna):
    await play_game(gm, TEN_LINES)
    assert (await upload_game(gm, TEN_LINES)).title == "Nothing to change"
    replaced = await upload_game(gm, TEN_LINES.replace("15 = 2", "15 = 3"))
    assert (replaced.title, replaced.buttons) == ("Replaced the ironhold game", ["Undo"])
    assert replaced.lines[1] == "It differs from its last file in:"
    assert "It differs from osric in:" in replaced.lines
    assert "Damage +3" in await damage(ann)
    assert "the game ironhold replaced" in (await gm("/history")).text
    undone = await gm.click(replaced, "Undo")
    assert "Damage +2" in await damage(ann)
    await gm.click(undone, "Redo")
    await game.restart()
    assert "Damage +3" in await damage(ann)


async def test_an_import_is_undone_only_once_nobody_plays_it(game, gm, ann, brenna):
    before, added = await game.table(), await upload_game(gm, TEN_LINES)
    moved = await gm.click(added, "Play it")
    assert (
        "still needed by this table's ruleset and Brenna" in (await gm.click(added, "Undo")).refusal
    )
    await gm.click(moved, "Undo")
    assert not (await gm.click(added, "Undo")).refusal
    assert (await game.table()).characters == before.characters
    assert not (await game.table()).game_files
    assert "has been removed" in (await gm.click(added, "Play it")).refusal


async def test_rules_that_a_sheet_would_break_are_refused_with_each_sheet(gm, ann, bob):
    await play_game(gm, DAZED)
    await ann("/character create Brenna strength:18/50")
    await bob("/character create Tor strength:9")
    await gm("/effect dazed character:Tor")
    refusal = (await upload_game(gm, named("ironhold", "bx"))).refusal
    assert "2 sheets would break those rules" in refusal
    assert "Brenna: Strength in the ironhold game is a whole number" in refusal
    assert "Tor: “dazed” is not a condition" in refusal
    other = await upload_game(gm, named("basic", "bx"))
    assert "Brenna: Strength in the basic game" in (await gm.click(other, "Play it")).refusal


async def test_coins_keep_their_worth(gm, ann, brenna):
    await ann("/coins +5 sp")
    assert "another worth" in (await play_game(gm, named("ours", "percentile"))).refusal
    await play_game(gm, TEN_LINES)
    lighter, cheaper = (f"{TEN_LINES}[coins.sp]\nvalue = {n}\nounces = 1" for n in (10, 5))
    assert not (await upload_game(gm, lighter)).refusal
    assert "another worth" in (await upload_game(gm, cheaper)).refusal


async def test_nobody_loses_their_class_or_race(gm, ann, bob):
    await play_game(gm, TEN_LINES)
    await ann("/character create Al strength:15 class:ranger/thief max_hp:9")
    await bob("/character create Bo strength:15 class:sailor race:gnome")
    refusal = (await upload_game(gm, named("ironhold", "bx"))).refusal
    assert "Al: The ironhold game has no ranger." in refusal
    assert "Bo: The ironhold game has no gnome." in refusal
    await ann("/character edit class:thief")
    await bob("/character edit race:none")
    assert not (await upload_game(gm, named("ironhold", "bx"))).refusal


async def test_a_roll_under_game_can_have_races_and_classes(game, gm, ann):
    knight = "classes.knight = { thac0.1 = 20, saves.1 = [9, 9, 9, 9, 9, 9] }"
    await play_game(gm, named("ours", "2d10", f"races.ogre.rolled.strength = 3\n{knight}"))
    game.roll_freely(1)
    assert "Ruleset ours" in (await ann("/character create Al strength:9 race:ogre")).text
    assert "Ogre +3: " in (await ann("/character roll Bo race:ogre")).text


async def test_a_spell_takes_the_weakest_first_in_whatever_order_they_are_written(gm, ann):
    sleep = "[spells.sleep]\nextends = 'sleep'\nweakest_first = { 4 = '1', 1 = '3' }"
    await play_game(gm, f"{TEN_LINES}{sleep}")
    await ann("/character create Al strength:9 class:mage max_hp:4")
    await gm("/monster add 4 Orcs: AC 6; HD 1; hp 4 each")
    await gm("/cast sleep character:Al target:Orcs")
    assert (await gm("/party")).private.count("sleep") == 3


async def test_a_monster_of_another_game_takes_its_conditions_and_coins(gm, ann):
    await play_game(gm, named("ours", "percentile", "conditions.dazed.modifiers.ac = -2"))
    await gm("/monster add Ogre: AC 5; HD 4; hp 19")
    await gm("/effect dazed character:Ogre")
    await gm("/coins +16 sp character:Ogre")
    assert "AC 7" in (await gm("/sheet Ogre")).private
    assert not (await gm("/coins -1 gp character:Ogre")).refusal


async def test_a_spell_can_weaken(gm, ann, brenna):
    await play_game(gm, f"{TEN_LINES}[spells.sap]\nlevels.mage = 1\nmodifiers.strength = -7")
    await gm("/character create Ulm strength:9 npc:True class:mage max_hp:4")
    await gm("/cast sap character:Ulm target:Brenna")
    assert "Damage -1" in await damage(ann)


async def test_a_group_check_keeps_its_result_when_the_game_changes(gm, ann, bob):
    await play_game(gm, TEN_LINES)
    for player in (ann, bob):
        await player(f"/character create {player.name} strength:9")
    card = await gm("/groupcheck doors")
    await ann.click(card, "Roll", 2)
    before = next(line for line in card.lines if "Ann" in line)
    await upload_game(gm, f"{TEN_LINES}[feats.doors]\ndie = 20\nneeds.3 = 1")
    await bob.click(card, "Roll", 2)
    assert before in card.lines
    assert "1d20" in card.text


async def test_a_game_that_is_not_in_use_can_be_removed(game, gm, ann):
    for n in range(GAMES_A_TABLE):
        await upload_game(gm, named(f"game {n}", f"game {n - 1}" if n == 1 else "osric"))
    full = await upload_game(gm, TEN_LINES)
    assert full.advice == "/export format:game ruleset:game 0"
    await ann("/character create Tor strength:9 ruleset:game 2")
    await gm("/buff strength 2 character:Tor")
    cards = [await gm(f"/export format:game ruleset:game {n}") for n in range(3)]
    assert "still extended by game 1" in (await gm.click(cards[0], "Remove")).refusal
    assert "needed by Tor" in (await gm.click(cards[2], "Remove")).refusal
    deleted = await gm.click(await gm("/character delete Tor"), "Delete")
    assert "deleted, Strength 11" in (await ann("/history")).text
    removed = await gm.click(cards[2], "Remove")
    assert "Tor: deleted" in (await ann("/history")).text
    assert "“game 2” is not a ruleset" in (await gm.click(deleted, "Undo")).refusal
    await gm.click(removed, "Undo")
    assert not (await gm.click(deleted, "Undo")).refusal


async def test_only_a_gm_does_any_of_it_and_only_a_manager_sets_the_table(game, gm, ann, brenna):
    assert "Only a GM" in (await upload_game(ann, TEN_LINES)).refusal
    assert "Only a GM" in (await ann("/export format:game")).refusal
    await upload_game(gm, TEN_LINES)
    (file,) = (await game.table()).game_files
    for action in ("game", "ungame"):
        assert "Only a GM" in (await ann.press(f"{action}:0:{file.id}")).refusal
    role = game.stage.things["@Referee"] = game.server.create_role("Referee")
    await gm("/setup gm_role:@Referee ruleset:osric")
    moved = await game.join("Kim", role).press(f"game:0:{file.id}")
    assert "Someone with Manage Server can use /setup ruleset:ironhold" in moved.text
    table = await game.table()
    assert (table.ruleset, table.by_key["brenna"].ruleset) == ("osric", "ironhold")


async def test_its_text_stays_text(gm, ann):
    text = "[prize](https://example.com) <@1> @everyone _x_"
    await play_game(gm, named("ours", more=f'help = ["- **Bold** `code` {text}"]'))
    (card,) = (await ann("/help ours")).message.embeds
    assert r"- **Bold** `code` \[prize\](https\://example\.com) \<\@1\>" in card.description
    refusal = (await upload_game(gm, named("ours", more=f'conditions."{text}" = {{}}'))).refusal
    assert "no underscore" in refusal


@pytest.mark.parametrize(
    ("filename", "encoding", "line_end"),
    [
        ("Rules.TOML", "utf-8-sig", "\r\n"),
        ("rules.toml.txt", "utf-16", "\r\n"),
        ("rules.toml", "cp1252", "\r"),
    ],
)
async def test_it_is_read_as_any_editor_saves_it(game, gm, filename, encoding, line_end):
    text = f"# Règles\n{TEN_LINES}"
    await gm("/import", file=(filename, text.replace("\n", line_end).encode(encoding)))
    assert (await game.table()).game_files[0].text == text


async def test_a_long_list_of_differences_is_attached(gm):
    card = await upload_game(gm, GAMES.files["bx"].text.replace('"bx"', '"ours"'))
    assert len(card.lines) < 18
    assert b"classes: removed assassin, druid" in card.files["differences.txt"]


async def test_an_export_with_a_bad_game_changes_nothing(gm):
    async def refusal(*games):
        export = {"format": "bendbars", "version": 3, "games": games, "characters": []}
        return (await gm("/import", file=("a.json", json.dumps(export).encode()))).refusal

    assert "Did you mean dead_at?" in await refusal(named("ours", more="ded_at = 1"))
    assert "round in a circle" in await refusal(named("a", "b"), named("b", "a"))
    assert "same name" in await refusal(named("a"), named("a"))
    assert "far too long" in await refusal(named("a").ljust(FILE_LENGTH + 1))
    assert "more than the 5 games" in await refusal(*map(named, "abcdef"))
    assert not await refusal(named("a", "b"), named("b"))


async def test_a_ruleset_goes_only_with_a_games_export(gm):
    assert "format:game" in (await gm("/export ruleset:osric")).advice


async def test_a_race_has_limits_to_its_scores(gm, ann):
    race = "[races.troll]\nminimums.constitution = 9\nmaximums.charisma = 17"
    await play_game(gm, named("ours", "bx", race))
    typed = await ann("/character create Al strength:9 race:troll abilities:con 8 cha 18")
    assert "The troll race has Constitution of at least 9." in typed.text
    assert "The troll race has Charisma of at most 17." in typed.text
    rolled = await ann("/character roll Bo race:troll", *[2] * 18, *[3] * 18)
    assert "Rolled again" in rolled.text


async def test_a_game_with_no_special_attacks_is_hit_all_the_same(gm, ann):
    await play_game(gm, named("ours", "percentile", "without = ['special_attacks']"))
    await ann("/character create Al strength:9 max_hp:9")
    await gm("/monster add Adder: AC 6; HD 1; hp 4; D 1-3; SA poison")
    hit = await gm("/attack Al character:Adder", 20, 2)
    assert "poison" in hit.text
    assert "Save" not in hit.buttons


async def test_a_save_goes_by_the_games_own_name_for_it(gm, ann):
    await play_game(gm, named("ours", "bx", "save_names.wands = 'Magic Devices'"))
    await ann("/character create Al strength:9 class:fighter max_hp:9")
    assert (await ann("/save magic devices", 9)).text == (await ann("/save wands", 9)).text


async def test_a_races_magic_user_is_the_games_mage(game, gm):
    race = "[races.sprite]\nclasses = ['magic-user', 'fighter/magic-user']"
    await play_game(gm, named("ours", more=race))
    assert (await game.table()).game.races["sprite"].classes == ("mage", "fighter/mage")
