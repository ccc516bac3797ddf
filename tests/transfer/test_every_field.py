"""Every field of a sheet and a table outlasts a restart, undo and redo, and a move by file.

A new field is given a value from its type, so it is tested with no edit here. To be left out of
undo or of exports, it must be named below.
"""

from dataclasses import fields, is_dataclass, replace
from typing import Literal, get_args, get_origin, get_type_hints

from bot.features import transfer
from bot.features.merging import Merged
from data.files.cells import COLUMNS
from data.files.contents import SHEET_FIELDS, without_none
from rules.characters.character import Character
from rules.characters.effects import EffectKind
from rules.characters.experience import Experience
from rules.characters.sheet import Wound
from rules.combat.summaries import AttackSummary
from rules.fields import declared, defaults_of
from rules.fights.saved import saved_fight
from rules.games.files import GameFile
from rules.inventory.items import Item
from rules.monsters.monster_type import MonsterType
from rules.scores import Score
from rules.table.crawl_state import Crawl, Wanderer
from rules.table.fight_state import LogEntry, PostedTurn, TurnKey, TurnTaken
from rules.table.table import Table
from tests.hosting.looking import sql
from tests.transfer.samples import AMBUSH, ANNA, EVERY_KIND_OF_EFFECT, without_ids

# A fight that comes back is posted afresh.
MOVES_ON = {"live_card"}
# Undo leaves these as they are.
NOT_UNDONE = {"seen", "d100_owed", "serial", "live_card", "hidden_channel", "blind_checks"}
# These mean something on one server only.
NOT_EXPORTED = {"id", "chosen", "unrevealed", "serial", "gm_role", "hidden_channel"}
# The card says this once, and a card that comes back has nothing to report.
NOT_EXPORTED |= {"ended_effects"}
# An export has the fight by names instead.
THE_FIGHT = {"fight", "combatants", "acted", "passed", "attack_log", "live_card"}
# A table is named once, when it is made, and each of its sheets is checked as a record.
# The games follow from their files.
APART = {Table: {"name", "characters", "games"}, Character: {"games"}}


def example(type_, limit=None):
    """A value of that type which is no field's default."""
    type_ = without_none(type_)
    if get_origin(type_) is Literal:
        return get_args(type_)[-1]
    if get_origin(type_) is tuple:
        return (example(get_args(type_)[0]),)
    if is_dataclass(type_) and type_ is not Score:
        hints = get_type_hints(type_)
        return type_(**{field.name: example(hints[field.name]) for field in fields(type_)})
    return {bool: True, int: limit.most if limit else 7, str: "Seven", Score: Score(7)}[type_]


def filled(record, *others):
    """With a value in each field that none of these records uses."""
    owner = type(record)
    unused = {
        name: example(declared(owner)[name].type, declared(owner)[name].field.limit)
        for name, default in defaults_of(owner).items()
        if name not in APART[owner] and all(getattr(r, name) == default for r in (record, *others))
    }
    return replace(record, **unused)


def table_with_every_field(gm_role, secret):
    turn = TurnKey(AMBUSH.fight.id, AMBUSH.fight.round, "party")
    # Spells and skills have notations of their own, and only the dying bleed.
    wren = {
        "spells": "sleep x2 (1 used), web",
        "skills": "Athletics 12, swim 60%, track 2 in 6",
        "class_name": "fighter 5/thief 6",
        "level": 6,
        "xp": Experience((18_000, 20_001)),
        "gear": (Item(60, "idol", unweighed=True),),
        "effects": EVERY_KIND_OF_EFFECT,
        "hp": -2,
        "max_hp": 6,
    }
    table = AMBUSH.with_characters(
        replace(AMBUSH.characters[2], **wren),
        replace(AMBUSH.characters[3], unrevealed=(Wound(200, secret, hp=2),)),
        Character(5, "Osk", "percentile", Score(18), player=ANNA + 1, chosen=5, coin_game="osric"),
    ).with_values(
        gm_role=gm_role,
        game_files=(GameFile(62, "ironhold", 'name = "ironhold"\nextends = "osric"  # "Ours"\n'),),
        crawl=Crawl(began=600, rested=4200, fought_since_rest=True),
        wandering="2 in 12 every turn",
        wanderers=(Wanderer("Goblin", "2d4"), Wanderer("Ghoul")),
        monster_types=(
            *AMBUSH.monster_types,
            MonsterType(
                *(61, "Ogre", 5),
                **{"hp": 19, "thac0": 15, "saves": "12", "level": 4},
                **{"large": True, "xp": 90, "xp_per_hp": 5, "move": "90 ft"},
            ),
        ),
        passed=(TurnTaken(2, turn.fight, turn.round),),
        attack_log=(
            LogEntry(201, turn, (AttackSummary("Brannoc", "Ghoul", aimed=True, hit=False),)),
        ),
        live_card=PostedTurn(8, gm_user=7, turn=replace(turn, name="monsters"), message=9),
    )
    osk = filled(table.characters[5], *table.characters.values())
    return filled(table.with_characters(osk)).with_games_read()


def blank(table):
    """The same characters, with as little as a sheet can have and none of it as it was."""
    sheets = (Character(id_, f"Blank {id_}", "2d10", Score(3)) for id_ in table.characters)
    return Table(serial=table.serial).with_characters(*sheets)


def values(table, but=()):
    """By record and field, so that a failure names the field."""
    return {
        (place, field.name): getattr(record, field.name)
        for place, record in enumerate([table, *table.characters.values()])
        for field in fields(record)
        if field.name not in {*but, *APART[type(record)]}
    }


def portable(table, but):
    return {key: without_ids(value) for key, value in values(table, but).items()}


def test_the_sample_has_every_kind_of_effect():
    assert {one.kind for one in EVERY_KIND_OF_EFFECT} == set(get_args(EffectKind))


def test_the_sample_has_every_field_of_an_item_and_a_monster_type():
    table = table_with_every_field(gm_role=1, secret=1)
    items = [item for sheet in table.characters.values() for item in sheet.gear]
    for records in (items, table.monster_types):
        for name, default in defaults_of(type(records[0])).items():
            assert any(getattr(one, name) != default for one in records), name


async def test_every_field_survives_restart_undo_redo_export_and_import(game, gm, monkeypatch):
    async def put(table):
        """As one change, through a command whose own work is replaced."""
        with monkeypatch.context() as patch:
            patch.setattr(transfer, "merge", lambda *_: Merged(table, left_out=[]))
            assert not (await gm("/import", file=("any.csv", b"name,strength\nAnyone,9"))).refusal

    async def restarted():
        await game.restart()
        return await game.table()

    async def moved(format_):
        (content,) = (await gm(f"/export {format_}")).files.values()
        elsewhere = game.on_another_server(gm)
        assert not (await elsewhere("/import", file=(f"table.{format_}", content))).refusal
        return await game.table(elsewhere.channel)

    # A wound is hidden only for as long as its secret roll is.
    await gm("/roll 1d6 secret:me", 2)
    ((secret,),) = sql(game.path, "SELECT id FROM posts WHERE kind = 'secret'")
    full = table_with_every_field(game.stage.admins.id, secret)
    await put(blank(full))
    await put(full)
    assert values(await restarted()) == values(full)

    undone = await gm.undo()
    assert values(await restarted(), NOT_UNDONE) == values(blank(full), NOT_UNDONE)
    await gm.click(undone, "Redo")
    assert values(await restarted(), MOVES_ON) == values(full, MOVES_ON)

    # History holds a deleted sheet whole, and not field by field.
    await put(full.without(*full.characters))
    assert not (await restarted()).characters
    await gm.undo()
    assert values(await restarted(), MOVES_ON) == values(full, MOVES_ON)

    by_json, stays = await moved("json"), NOT_EXPORTED | THE_FIGHT
    assert portable(by_json, stays) == portable(full, stays)
    assert saved_fight(by_json) == saved_fight(full) is not None

    by_csv = await moved("csv")
    for name in (one.name for key, one in SHEET_FIELDS.items() if key in COLUMNS):
        column = [[getattr(c, name) for c in table.characters.values()] for table in (by_csv, full)]
        assert column[0] == column[1], name
