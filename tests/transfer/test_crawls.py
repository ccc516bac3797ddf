"""A crawl in a JSON file, as it was exported and as someone may have edited it."""

import json

import pytest

from data.files.contents import LONGEST_TEXT
from rules.table.crawl_state import BLIND_CHECKS, WANDERERS, Crawl
from tests.playing import ANYONE
from tests.transfer.samples import ANNA, refusal, without_ids

CHECK = {"turn": 3, "name": "Osk", "skill": "Listen", "dice": "1d6", "faces": [2], "needed": 1}
EXPORT = {
    "format": "bendbars",
    "version": 3,
    "clock": 1800,
    "characters": [
        {"name": "Osk", "strength": "12", "ruleset": "osric", "max_hp": 90, "player": str(ANNA)}
    ],
    "kinds": [{"name": "Goblin", "ac": 6, "hit_dice": "1-1"}],
    "crawl": {"began": 600, "rested": 1200},
    "wandering": "6 in 6 every turn",
    "wanderers": [{"name": "Goblin", "number": "2d4"}],
    "encounter": {"turn": 3, "feet": 60, "reaction": "Hostile", "name": "Goblin", "count": 2},
    "blind_checks": [CHECK],
}
LARGEST = 10**15
LONG = "*" * LONGEST_TEXT


def edited(key, value):
    """A dotted key is that of a field in a record, or in the first of a list."""
    key, _, field = key.partition(".")
    if field and isinstance(old := EXPORT[key], list):
        value = [old[0] | {field: value}]
    elif field:
        value = EXPORT[key] | {field: value}
    return json.dumps(EXPORT | {key: value}).encode()


def short(value):
    return f"{value!s:.24}"


@pytest.mark.parametrize(
    ("key", "value", "cause"),
    [
        ("crawl", True, "crawl: This must be an object"),
        ("crawl", {"began": 0}, "crawl: rested: This is needed"),
        ("crawl.began", "0", "crawl: began: This must be a whole number"),
        ("crawl.turn", 3, "crawl: “turn” is not a known key"),
        ("crawl.fought_since_rest", 1, "fought_since_rest: This must be true or false"),
        ("crawl.began", 1201, "must enter the dungeon, and then rest"),
        ("crawl.rested", 1801, "before the clock's time"),
        ("wandering", 6, "wandering: This must be text"),
        ("wandering", "often", "wandering: “often” does not say how often"),
        ("wandering", "7 in 6 every turn", "wandering: The chance must be from 1 to 6"),
        ("wandering", "1 in 0 every turn", "wandering: The die of a wandering check"),
        ("wandering", "1 in 6 every 0 turns", "wandering: The turns between"),
        ("wanderers", "2d4 Goblins", "wanderers: This must be a list"),
        ("wanderers", [{"number": "2"}], "wanderers: number 1: name: This is needed"),
        ("wanderers", [{"name": "Goblin"}] * (WANDERERS.most + 1), "from 0 to 50, not 51"),
        ("wanderers.name", LONG, "wanderers: number 1: name: "),
        ("wanderers.number", 2, "number: This must be text"),
        ("wanderers.number", "some", "wanderers: "),
        ("wanderers.number", "1d4-1", "wanderers: “1d4-1” must come to from 1 to 500"),
        ("wanderers.number", "501", "wanderers: “501” must come to from 1 to 500"),
        ("encounter", [], "encounter: This must be an object"),
        ("encounter", {"turn": 3}, "encounter: feet: This is needed"),
        ("encounter.count", 0, "encounter: A count must be from 1 to 500, not 0"),
        ("encounter.count", 501, "encounter: A count must be from 1 to 500, not 501"),
        ("encounter.name", LONG, "encounter: name: "),
        ("blind_checks", None, "blind_checks: This must be a list"),
        ("blind_checks", [CHECK] * (BLIND_CHECKS.most + 1), "from 0 to 100, not 101"),
        ("blind_checks.faces", ["2"], "faces: number 1: This must be a whole number"),
        ("blind_checks.faces", [1] * 21, "blind_checks: A blind check has more dice"),
        ("blind_checks.skill", " ", "skill: This cannot be blank"),
        ("blind_checks.seen", "no", "seen: This must be true or false"),
        ("characters.in_front", "yes", "in_front: This must be true or false"),
    ],
    ids=short,
)
def test_a_bad_value_is_refused_with_its_cause(key, value, cause):
    assert cause in refusal(edited(key, value))


# Whether one of these is refused or let in matters less than that the crawl goes on.
ODD = [
    ("crawl.began", -LARGEST),
    ("wandering", "never"),
    ("wanderers.name", "Forgotten"),
    ("wanderers.number", "500"),
    ("wanderers.number", "1d6/1d6+1"),
    ("wanderers.number", "1d6!"),
    ("wanderers.number", "1d4 # many"),
    ("encounter.name", "Forgotten"),
    ("encounter.name", None),
    ("encounter.count", 500),
    ("encounter.turn", -LARGEST),
    ("encounter.feet", -LARGEST),
    ("encounter.reaction", LONG),
    ("blind_checks.turn", LARGEST),
    ("blind_checks.name", "Nobody"),
    ("blind_checks.faces", []),
    ("blind_checks.faces", [-LARGEST] * 20),
    ("blind_checks.needed", -LARGEST),
    ("blind_checks.dice", "a coin"),
    *((f"blind_checks.{field}", LONG) for field in ("skill", "dice", "reason")),
    ("blind_checks.working", [LONG] * 19),
    ("blind_checks", [CHECK | {"skill": f"{n}{LONG[3:]}"} for n in range(BLIND_CHECKS.most)]),
    ("kinds", []),
    ("characters", []),
    ("crawl", None),
]


async def play_on(game):
    """The harness fails any crash, or card too long to send. Returns the presses that worked."""
    gm, worked = game.gm, []
    for label in ("Peek", "Start the fight", "End", "Next turn", "Start the fight", "End", "Rest"):
        if cards := [one for one in gm.sees(last=6) if label in one.buttons]:
            reply = await gm.click(cards[-1], label, pinging=ANYONE)
            worked += [] if reply.refusal else [label]
    return worked


async def test_an_imported_crawl_can_be_played_on(game, gm):
    game.roll_freely(1)
    assert not (await gm("/import", file=("table.json", json.dumps(EXPORT).encode()))).refusal
    assert await play_on(game) == [
        *("Peek", "Start the fight", "End", "Next turn", "Start the fight", "End", "Rest")
    ]


@pytest.mark.slow
@pytest.mark.parametrize(("key", "value"), ODD, ids=short)
async def test_an_odd_value_is_refused_by_name_or_breaks_no_later_card(game, gm, key, value):
    game.roll_freely(1)
    reply = await gm("/import", file=("table.json", edited(key, value)))
    if reply.refusal:
        assert f"{key.partition('.')[0]}: " in reply.refusal
        return
    if key == "crawl":
        assert not (await gm("/explore")).refusal
    assert {"Peek", "Next turn", "Rest"} <= set(await play_on(game))
    assert not (await gm("/history")).refusal


async def test_a_gm_without_manage_server_imports_a_crawl(game, gm):
    game.stage.things["@Referee"] = role = game.server.create_role("Referee")
    await gm("/setup gm_role:@Referee")
    file = json.dumps(EXPORT | {"pings": True}).encode()
    reply = await game.join("Deputy", role)("/import", file=("table.json", file))
    table = await game.table()
    assert "Manage Server" in reply.text
    assert not table.pings
    assert (table.crawl, table.wandering) == (Crawl(600, 1200), EXPORT["wandering"])
    assert (len(table.wanderers), table.encounter.count, len(table.blind_checks)) == (1, 2, 1)
    (card,) = game.posted()
    assert (card.title, card.buttons[0]) == ("Turn 3", "Next turn")


async def test_a_crawl_that_is_exported_and_imported_changes_nothing(game, gm, ann):
    game.roll_freely(1)
    await ann("/character create Osk strength:12 ruleset:osric class:thief")
    await gm("/monster add Goblin: AC 6; HD 1-1")
    card = await gm("/explore wandering:6 in 6 every turn monsters:2d4 Goblins front:Osk")
    await gm.click(card, "Next turn")
    await ann("/check listen reason:the door")
    table = await game.table()
    assert table.encounter
    assert table.blind_checks
    (file,) = (await gm("/export json")).files.items()
    assert (await gm("/import", file=file)).title == "Nothing to change"
    elsewhere = game.on_another_server(gm)
    await elsewhere("/import", file=file)
    moved = await game.table(elsewhere.channel)
    assert without_ids(moved.blind_checks) == without_ids(table.blind_checks)
    assert (moved.encounter, moved.by_key["osk"].in_front) == (table.encounter, True)
