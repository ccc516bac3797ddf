"""The fight's card at its fullest: 30 monsters and four characters, most under some effect."""

import pytest
from playwright.async_api import expect

from tests.scripted import ScriptedDice

pytestmark = pytest.mark.asyncio(loop_scope="session")

# With the first fight's two characters, six goblins and an ogre.
GATHERING = [
    "/hp full character:Goblins",
    "/fight end",
    "/character create Aldith strength:13 class:cleric level:5 max_hp:26 ac:3 player:@Player3",
    "/character create Mirabel strength:9 class:mage level:5 max_hp:14 ac:9 player:@Player4",
    "/character edit character:Aldith spells:bless, hold person, cure light wounds x2",
    "/character edit character:Mirabel spells:sleep x2, web, fireball",
    "/monster add 12 Orcs: AC 6; HD 1; hp 5 each; #AT 1; D 1-8",
    "/monster add 8 Hobgoblins: AC 5; HD 1+1; hp 6 each; #AT 1; D 1-8",
    "/monster add 3 Ghouls: AC 6; HD 2; hp 9 each; #AT 1; D 1-6; SA paralysis",
    "/fight start foes:Goblin, Orc, Hobgoblin, Ghoul, Ogre surprise:monsters",
]
EFFECTS = [
    "/effect asleep character:Goblin 1, Goblin 3, Goblin 6, Orc 2, Orc 7, Orc 11 duration:3 turns",
    "/effect held character:Orc 1, Orc 9, Hobgoblin 4 duration:9 rounds",
    "/effect prone character:Goblin 2, Orc 4, Orc 12, Hobgoblin 7, Ogre",
    "/effect slow character:Hobgoblin 1, Hobgoblin 2, Hobgoblin 3, Hobgoblin 8, Ghoul 2, Ogre",
    "/effect entangled character:Goblin 5, Orc 3, Orc 5, Orc 8, Orc 10, Hobgoblin 6, Ghoul 3",
    "/effect bless character:party duration:6 rounds change:+1 to hit",
    "/effect potion of heroism character:Brannoc duration:22 rounds change:+2 to hit, +1 saves",
    "/effect protection from evil character:Aldith duration:15 rounds change:+2 AC, +2 saves",
    "/effect invisible character:Mirabel duration:2 turns",
    "/hp -20 character:Wren",
]
LINES = [
    "Save against paralysis: Brannoc",
    "Foes: Goblin 1–6 · Ogre · Orc 1–12 · Hobgoblin 1–8 · Ghoul 1–3",
    "Asleep: Goblin 1, 3, 6 · Orc 2, 7, 11",
    "Bleeding: Wren",
    "Entangled: Goblin 5 · Orc 3, 5, 8, 10 · Hobgoblin 6 · Ghoul 3",
    "Held: Orc 1, 9 · Hobgoblin 4",
    "Invisible (20 rounds): Mirabel",
    "Prone: Goblin 2 · Ogre · Orc 4, 12 · Hobgoblin 7",
    "Slow: Ogre · Hobgoblin 1–3, 8 · Ghoul 2",
    "Bless (6 rounds): Brannoc · Wren · Aldith · Mirabel",
    "Potion of heroism (22 rounds): Brannoc",
    "Protection from evil (15 rounds): Aldith",
]


async def start_the_fight(channel):
    simulation, gm = channel.simulation, channel.members["GM"]
    for name in ("Player3", "Player4"):
        simulation.join(name)
    for line in GATHERING + EFFECTS:
        await channel.command(gm, line)
    simulation.bot.dice = ScriptedDice(19, 3)
    await channel.command(gm, "/attack Brannoc character:Ghoul 1")
    await channel.command(gm, "/fight show")


@pytest.mark.parametrize("visitor", ["phone"], indirect=True)
async def test_a_crowded_card_shows_every_condition_and_control_on_a_phone(visitor, channel):
    await start_the_fight(channel)
    await visitor.view_as("Player2")
    for line in LINES:
        await expect(visitor.last).to_contain_text(line)
    assert await visitor.overflowing() == []

    await expect(visitor.last.get_by_role("combobox")).to_contain_text(["Attack…", "Cast…"])
    await expect(visitor.last.get_by_role("button")).to_contain_text(["Done", "Bind", "Save"])
    await visitor.channel.evaluate("view => view.scrollTo(0, view.scrollHeight)")
    for control in await visitor.last.locator("button, select").all():
        await expect(control).to_be_in_viewport(ratio=0.99)
