"""The server of the recorded campaign, with the same ids each time, and its tables as data."""

import discord

from tests.playing import Player

TABLE_FIELDS = ("name", "ruleset", "gm_role", "player_buffs", "clock")
SHEET_FIELDS = (
    *("name", "ruleset", "player", "npc", "dexterity", "body", "hp", "max_hp", "class_name"),
    *("thac0", "ac", "weapon", "weight", "load", "chosen", "d100_owed"),
)
HOUR = 3600


def take_seats(game):
    """SimCord's ids come from its clock, so each thing is made in an hour of its own."""
    env, stage = game.env, game.stage

    def next_hour(make, *arguments, **options):
        env.backend.advance_clock(HOUR)
        return make(*arguments, **options)

    server = stage.server = game.server = env.create_guild("Old campaign", id=10 << 22)
    game.channel = stage.channel = next_hour(server.create_text_channel, "dungeon")
    game.friday = next_hour(server.create_text_channel, "friday")
    admins = server.create_role("Admin", permissions=discord.Permissions(manage_guild=True))
    referee = stage.things["@Referee"] = next_hour(server.create_role, "Referee")
    game.gm = Player(game, next_hour(stage.join, "GM", admins, referee), game.channel)
    game.ann, game.bob = (next_hour(game.join, name) for name in ("Ann", "Bob"))
    env.backend.advance_clock(HOUR)


async def every_page(player, line):
    card = await player(line)
    pages = [card.text]
    while "Next" in card.buttons:
        card = await player.click(card, "Next")
        pages.append(card.text)
    return "\n".join(pages)


def figures(table):
    """All that release 1.0 kept of a table, but for who has been seen."""
    found = {field: getattr(table, field) for field in TABLE_FIELDS}
    for id_, sheet in table.characters.items():
        effects = [
            f"{e.id} {e.name} {e.kind} {e.strength.amount} {e.strength.at_least} {e.ends_at}"
            for e in sheet.effects
        ]
        values = {field: getattr(sheet, field) for field in SHEET_FIELDS}
        values |= {"permanent": str(sheet.permanent), "strength": str(sheet.strength)}
        found |= {f"{id_}.{field}": value for field, value in values.items()}
        found[f"{id_}.effects"] = "; ".join(effects) or None
    return {key: value for key, value in found.items() if value is not None}
