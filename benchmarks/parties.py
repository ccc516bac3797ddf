"""The games that the benchmarks find under way."""

from dataclasses import replace
from typing import Literal

from benchmarks.subjects import Group, confirmed
from tests.loopback import Message, Server, until

NAMES = ("Brannoc", "Wren", "Osk", "Tor", "Isolde", "Pell", "Maud", "Corvin")
FIGHTER = {"ruleset": "osric", "class": "fighter", "level": 4, "max_hp": 900, "ac": 4}
GOBLIN = "{}: AC 6; HD 1-1; hp 900; #AT 1; D 1-6"


async def alone(server: Server) -> Group:
    """A GM with one character, which is all that a check needs."""
    group = Group([server.member("gm", manage=True)])
    await confirmed(group.gm.slash("character create", name="Tor", strength="16"))
    return group


async def full_character(server: Server) -> Group:
    """One with every ability, a race, a class, armour, a load and three effects."""
    gm = server.member("gm", manage=True)
    sheet = {"ruleset": "osric", "race": "dwarf", "class": "fighter", "level": 4, "max_hp": 30}
    sheet |= {"strength": "16", "abilities": "dex 15 con 16 int 9 wis 10 cha 8"}
    for command, options in (
        ("character create", {"name": "Tor", **sheet}),
        ("gear add", {"item": "long sword, chain mail, shield, backpack, 6 torches, 50' rope"}),
        ("coins", {"change": "+25 gp"}),
        ("buff strength", {"points": "2", "duration": "1 day"}),
        ("drain", {"points": "1", "duration": "2 days", "name": "poison"}),
        ("effect", {"name": "blessed", "duration": "3 days", "change": "+1 to hit, +1 saves"}),
        ("adjust", {"strength": "+1"}),
    ):
        await confirmed(gm.slash(command, **options))
    return Group([gm])


async def _fighters(server: Server, players: int, *gear: str) -> Group:
    """With gear and coins. Nobody has so few HP as to fall."""
    group = Group([server.member(f"Player {n}", manage=not n) for n in range(players)])
    for player, name in zip(group.players, NAMES, strict=False):
        await confirmed(player.slash("character create", name=name, strength="16", **FIGHTER))
        for item in ("long sword", "chain mail", "backpack", *gear):
            await confirmed(player.slash("gear add", item=item))
        await confirmed(player.slash("coins", change="+25 gp"))
    return group


async def in_a_dungeon(server: Server) -> Group:
    """Four fighters with a torch burning. Goblins wander as often as the game has it."""
    group = await _fighters(server, 4, "6 torches")
    await confirmed(group.gm.slash("monster add", stats=GOBLIN.format("Goblin")))
    await confirmed(group.gm.slash("explore", monsters="2d4 Goblins", front="Brannoc, Wren"))
    await confirmed(group.gm.click(await newest_card(server, "Light"), "Light"))
    group.card = await newest_card(server, "Next turn")
    await confirmed(group.gm.slash("adjust", strength="+1"))
    return group


async def in_a_fight(
    server: Server,
    *,
    players: int = 4,
    foes: int = 6,
    bystanders: int = 0,
    surprised: Literal["party", "monsters"] = "monsters",
) -> Group:
    """Fighters against goblins."""
    group = await _fighters(server, players)
    for name, count in {"Goblin": foes, "Rat": bystanders}.items():
        if count:
            await confirmed(group.gm.slash("monster add", stats=GOBLIN.format(name), count=count))
    await confirmed(group.gm.slash("fight start", foes="Goblin", surprise=surprised))
    group.card = await newest_card(server)
    await confirmed(group.gm.slash("adjust", strength="+1"))
    return group


async def newest_card(server: Server, button: str = "End") -> Message:
    def cards() -> list[Message]:
        return [m for m in server.discord.messages.values() if button in m.buttons]

    await until(cards)
    # Every copy of the server edits the posted one, so clicks are made on this.
    return replace(cards()[-1])
