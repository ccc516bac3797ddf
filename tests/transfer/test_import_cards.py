"""What an import tells its GM."""

import json

import pytest

from data.files.formats import WRITERS
from tests.transfer.samples import AMBUSH


@pytest.fixture
def upload(gm):
    return lambda text, name="file.csv": gm("/import", file=(name, text.encode()))


async def report(reply):
    (file,) = reply.message.attachments
    return (await file.read()).decode().splitlines()


async def test_it_says_what_changed_and_what_was_not_read(upload):
    await upload("name,strength\nTor,10\nBrannoc,18/64")
    assert (await upload("name,strength,Notes\nTor,12,brave\nBrannoc,18/64\n*Wren*,9")).lines == [
        "Imported: 1 added, 1 updated, 1 unchanged",
        "Added: *Wren*",
        "Tor: Strength 10 → 12",
        "No player yet: *Wren*",
        "Anyone can read those sheets. /character edit hands one to a player.",
        "Columns not read: Notes",
    ]


async def test_every_value_that_a_row_clears_is_shown(upload):
    header = "name,strength,dexterity,body,class,thac0,ac,weapon,weight\n"
    await upload(f"{header}Tor,10,11,3,thief,19,7,1d6,150")
    reply = await upload(f"{header}Tor,10")
    for was in ("11", "3", "thief", "19", "7", "1d6", "150 lb"):
        assert f" {was} → none" in reply.text
    assert not reply.message.attachments


async def test_changes_that_do_not_fit_the_card_are_all_in_its_file(upload):
    for ac in (9, 4):
        reply = await upload("name,strength,ac\n" + "".join(f"C{n},9,{ac}\n" for n in range(60)))
    assert "C59" not in reply.text
    assert (await report(reply))[1:] == [f"C{n}: AC 9 → 4" for n in range(60)]


async def test_an_npc_that_becomes_public_comes_first_and_undo_hides_it_again(game, gm, upload):
    await upload("name,strength,npc\nLich,9,yes\nImp,3,yes\nTor,9,no")
    reply = await upload("name,strength,npc\nImp,4,yes\nTor,9,yes\nLich,9,no")
    assert reply.lines[1] == "Now public, and no longer an NPC: Lich"
    await gm.click(reply, "Undo")
    assert (await game.sheet("Lich")).npc


async def test_an_npc_that_becomes_public_comes_before_other_warnings(upload):
    await upload("name,strength,npc\nLich,9,yes")
    reply = await upload("name,strength,npc,ruleset,class\nLich,9,no,,\nEd,9,no,osric,figther")
    assert reply.lines[1] == "Now public, and no longer an NPC: Lich"
    assert "Unknown class: Ed" in reply.text


async def test_damage_that_cannot_be_rolled_goes_in_and_is_named_once(game, upload):
    reply = await upload("name,strength,weapon\nTor,9,sharp wit\nOsk,9,2-5\nAl,18.00,1d8")
    assert reply.lines[1] == "Damage that cannot be rolled: Tor (“sharp wit”)"
    assert "Al: “18.00” is taken as a plain 18" in reply.text
    assert (await game.sheet("Tor")).weapon == "sharp wit"
    assert "wit" not in (await upload("name,strength\nTor,10")).text


async def test_altered_items_and_kinds_are_told_by_figure_and_a_new_clock_alters_no_effect(upload):
    export = json.loads(WRITERS["json"](AMBUSH))
    first = await upload(json.dumps(export), "table.json")
    assert "/fight show" in first.text
    assert "cannot be rolled" not in first.text
    export["clock"] += 60
    export["characters"][0]["gear"][0] |= {"damage": "1d12", "pounds": 7.5}
    export["kinds"][0]["ac"] = 5
    reply = await upload(json.dumps(export), "table.json")
    assert reply.lines[:4] == [
        "Imported: 1 updated, 3 unchanged",
        "Brannoc: long sword weight 7 lb → 7.5 lb and long sword damage 1d8 → 1d12",
        "Monster types updated:",
        "Goblin: AC 6 → 5",
    ]
    assert "/fight show" not in reply.text


async def test_a_bestiary_lists_what_it_left_out_and_assumed(game, gm, ann, upload):
    await upload("name,AC,HD,Damage\nImp,7,1,1-4\nOrc,6,1,1-8")
    rows = "Imp,5,1,1-4\nOrc,6,1,1-8\nMist,?,2,1-6\nThug,8,1,by weapon\nBandit,7,1,"
    reply = await upload(f"name,AC,HD,Damage,Diet\n{rows}")
    assert reply.title == "Bestiary: 2 added, 1 updated, 1 unchanged, 1 left out"
    for part in ("Line 4 (Mist): ", "Imp: AC 7 → 5", "Thug and Bandit: Damage 1d6", "read: Diet"):
        assert part in reply.text
    assert not reply.public
    assert "/import" not in (await ann("/history")).text
    await gm.click(reply, "Undo")
    assert [(kind.name, kind.ac) for kind in (await game.table()).monster_types] == [
        ("Imp", 7),
        ("Orc", 6),
    ]


@pytest.mark.slow
async def test_the_reply_to_500_long_names_fits_its_card(upload):
    for strength, tally in ((9, "500 added"), (10, "500 updated")):
        rows = "".join(f"{n:*<40},{strength},{strength},{'_' * strength * 4}\n" for n in range(500))
        reply = await upload(f"name,strength,ac,class\n{rows}")
        assert reply.title == f"Imported: {tally}"
        assert f"{499:*<40}" in "".join(await report(reply))
