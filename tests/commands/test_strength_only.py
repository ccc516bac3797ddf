"""BENDBARS_COMMANDS=strength: a small bot that offers nothing which it lacks."""

import re

import pytest
from discord import ComponentType

from bot.app.client import slash_commands
from bot.demo.transcript import controls
from cogs.main import STRENGTH_ACTIONS
from cogs.ui.actions import ACTIONS
from tests.playing import ANYONE

SMALL = {
    *("strcheck", "drain", "adjust", "advance", "sheet", "roll", "damage", "undo", "history"),
    *("hp", "setup", "help", "forget", "buff strength", "buff spell", "buff item", "buff end"),
    *(f"character {name}" for name in ("create", "edit", "use", "list", "delete")),
}
# Each of these gets a button, a menu or advice for another command when all are loaded.
LINES = [
    "/sheet character:Wren",
    "/character create Ida strength:18 ruleset:osric abilities:dex 14 con 15 int 9 wis 10 cha 8",
    "/character edit character:Wren level:3",
    "/damage character:Wren target:Ogre",
    "/damage character:Wren weapon:halberd",
    "/damage character:Ghoul target:Wren",
    "/strcheck 12 character:Nobody",
    "/strcheck 12 character:Wren secret:gm",
    "/roll fireball",
    "/advance 1 day",
    "/buff strength 2 character:Wren",
    "/character list",
    "/undo",
]


@pytest.fixture
async def campaign(game, gm, ann):
    """Played with all the commands. Gives a pattern for those that the small bot lacks."""
    game.roll_freely(1)
    await ann("/character create Wren strength:16 ruleset:osric class:fighter level:1 max_hp:90")
    await ann("/gear add long sword, chain mail, 6 torches")
    await gm("/xp +9000")
    await gm("/monster add Ogre: AC 5; HD 4; hp 99; D 1-10")
    await gm("/monster add Ghoul: AC 6; HD 2; hp 9; D 1-3; SA paralysis")
    await gm("/explore wandering:6 in 6 every turn monsters:Ogre")
    await gm("/drain 1 character:Wren")
    others = slash_commands(game.stage.bot).keys() - SMALL
    groups = {name.split()[0] for name in others} - {"character"}
    return re.compile(rf"(?<!\w)/(?:{'|'.join(others | groups)})\b|Roll its dice")


def actions_on(reply):
    kinds = (ComponentType.button, ComponentType.string_select)
    found = (one for m in reply.messages for kind in kinds for one in controls(m, kind))
    return {one["custom_id"].partition(":")[0] for one in found}


async def offers(game, missing):
    """The other commands, and the buttons of theirs, that the GM is shown."""
    found = set()
    with game.rewinding() as rewind:
        for line in LINES:
            reply = await game.gm(line, pinging=ANYONE)
            found |= {*missing.findall(reply.everything), *actions_on(reply) - STRENGTH_ACTIONS}
            rewind()
    return found


async def test_it_loads_only_the_commands_for_strength_and_dice(game):
    await game.restart("strength")
    assert slash_commands(game.stage.bot).keys() == SMALL
    declared = {one["name"] for one in game.env.backend.commands[None].values()}
    assert declared == {name.split()[0] for name in SMALL}
    assert ACTIONS.keys() >= STRENGTH_ACTIONS


async def test_no_card_offers_what_is_not_loaded(game, campaign):
    with_all = await offers(game, campaign)
    assert with_all >= {"gear", "skills", "levelup", "class", "encounter", "/party"}
    await game.restart("strength")
    assert await offers(game, campaign) == set()


async def test_no_help_page_offers_what_is_not_loaded(game, campaign, ann):
    await game.restart("strength")
    topics = await ann.suggestions("help", "topic")
    assert {"check", "effects", "dice", "osric"} <= set(topics)
    assert not {"gear", "fights", "dungeon"} & set(topics)
    for line in ["/help", *(f"/help {topic}" for topic in [*topics, *SMALL])]:
        page = await ann(line)
        assert (page.refusal, campaign.findall(page.text), "(all)" in page.text) == ("", [], False)
        assert set(re.findall(r"topic:(\w+)", page.text)) <= set(topics), page
    assert (await ann("/help attack")).refusal


async def test_its_own_buttons_work(game, gm, ann, bob):
    await game.restart("strength")
    form = await ann.click(await ann("/strcheck 12"), "Create")
    check = await ann.submit(form, 1, 1, name="Tor", strength="10")
    assert "Tor: Success" in check.text
    await bob("/character create Osk strength:3")
    assert (await bob.click(check, "Try too", 5, 5)).title.startswith("Osk: Failure")
    asked = await ann("/buff strength 6")
    await gm.click(asked, "Approve", pinging=ANYONE)
    assert "Strength 16" in (await ann("/sheet")).text
    # The spent ones stay, disabled, so that a double tap cannot land on Undo.
    assert [one["label"] for one in controls(asked.message, ComponentType.button)] == [
        "Approve",
        "Deny",
        "Undo",
    ]
    await gm.click(asked, "Undo")
    assert (await ann.click(await ann("/roll 1d6", 2), "Again", 5)).title == "5"


async def test_a_campaign_is_whole_after_a_spell_with_the_small_bot(game, campaign, gm, ann):
    sheet, card = await ann("/sheet"), await gm("/fight start foes:Ogre")
    before = await game.table()
    await game.restart("strength")
    assert "only Strength and dice" in (await ann.click(sheet, "Gear")).refusal
    assert "only Strength and dice" in (await gm.click(card, "End")).refusal
    await gm.click(await gm("/drain 2 character:Wren"), "Undo")
    assert "/monster add" in (await gm("/history")).text

    await game.restart("all")
    after = await game.table()
    assert (after.characters, after.fight, after.crawl) == (
        before.characters,
        before.fight,
        before.crawl,
    )
    assert "chain mail" in (await ann.click(sheet, "Gear")).text
