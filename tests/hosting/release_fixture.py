"""Plays a game and keeps its database: `python -m tests.hosting.release_fixture FILE`.

Run it once for each release that changes what is stored. A released fixture is never remade.
"""

import asyncio
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from data.backup import back_up
from tests.loopback import BotProcess, Discord, Member, Server

MAIN_CHANNEL, FRIDAY_CHANNEL, CAVES_CHANNEL = "11", "12", "13"
LONG_LABEL = "down the well, " * 7


def cast(discord):
    """The same server, GM and two players each time."""
    server = Server(discord, "10", MAIN_CHANNEL)
    discord.servers.append(server)
    people = [("Gail", True, "21"), ("Ann", False, "22"), ("Bob", False, "23")]
    return server, *[Member(server, *person) for person in people]


async def play(server, gm, ann, bob):
    fighter = {"thac0": 17, "ac": 4, "weapon": "1d8", "weight": 180, "class": "fighter"}
    for member, command, options in [
        (ann, "character create", {"name": "Brannoc", "strength": "18/00", "max_hp": 26} | fighter),
        (bob, "character create", {"name": "Þór", "strength": "10", "body": 4, "max_hp": 23}),
        (bob, "character edit", {"dexterity": 11}),
        (gm, "character create", {"name": "Ogre", "strength": "18/51", "npc": True}),
        (gm, "character create", {"name": "Typo", "strength": "9", "npc": True}),
        (gm, "undo", {}),
        (ann, "carry", {"pounds": 60}),
        (bob, "hp", {"change": "-5"}),
        (gm, "buff item", {"score": "19", "name": "girdle", "character": "Brannoc"}),
        (gm, "drain", {"points": "2", "character": "Þór", "duration": "1 turn"}),
        (gm, "buff strength", {"points": "1", "character": "Þór", "duration": "1 round"}),
        (gm, "advance", {"time": "3 rounds"}),
        (gm, "adjust", {"strength": "+1", "character": "Þór", "reason": "training"}),
        (ann, "saved add", {"name": "Fireball", "dice": "8d6"}),
        (ann, "roll", {"dice": "2d6", "label": LONG_LABEL}),
        (ann, "strcheck", {"difficulty": "12", "reason": "the gate", "secret": "gm"}),
        (bob, "buff strength", {"points": "3"}),
        (gm, "groupcheck", {"difficulty": "14", "reason": "the door"}),
    ]:
        reply = await member.slash(command, **options)
        assert "Not done" not in reply.text, reply.text
    await ann.click(reply, "Roll")
    server.channel_id = FRIDAY_CHANNEL
    await gm.slash("setup", table="friday", ruleset="percentile", player_buffs="deny")
    await ann.slash("character create", name="Osk", strength="4")


async def play_what_format_2_added(server, gm, ann, bob):
    """At a table of its own, and left in the middle of a fight."""
    server.channel_id = CAVES_CHANNEL
    fighter = {"strength": "17", "class": "fighter", "level": 3, "max_hp": 30, "ac": 4}
    goblins = "2 Goblins: AC 6; HD 1-1; hp 40 each; #AT 1; D 1-6; ML 7"
    for member, command, options in [
        (gm, "setup", {"table": "caves", "ruleset": "osric", "naturals": "decisive"}),
        (ann, "character create", {"name": "Maud"} | fighter),
        (ann, "character edit", {"saves": "poison 9", "move": 90, "in_party": "yes"}),
        (ann, "gear add", {"item": "long sword"}),
        (ann, "gear add", {"item": "rope", "count": 2, "pounds": 7.5}),
        (ann, "coins", {"change": "+12 gp 3 sp"}),
        (bob, "character create", {"name": "Pell"} | fighter),
        (bob, "character lend", {"character": "Pell", "to": ann}),
        (gm, "monster add", {"stats": goblins}),
        (gm, "damage", {"dice": "4", "target": "Pell", "character": "Goblin 1", "secret": "gm"}),
        (gm, "fight start", {"foes": "Goblin", "surprise": "monsters"}),
        (ann, "damage", {"dice": "5", "target": "Goblin 2", "magic": True}),
        (gm, "undo", {"character": "Goblin 2"}),
        (ann, "damage", {"dice": "7", "target": "Goblin 1", "magic": True}),
    ]:
        reply = await member.slash(command, **options)
        assert "Not done" not in reply.text, reply.text


async def main(target):
    with TemporaryDirectory() as folder:
        async with Discord() as discord, BotProcess(discord, Path(folder, "game.sqlite3")) as bot:
            people = cast(discord)
            await bot.start()
            await play(*people)
            await play_what_format_2_added(*people)
            await bot.stop()
            await back_up(bot.database, target)


if __name__ == "__main__":
    asyncio.run(main(Path(sys.argv[1])))
