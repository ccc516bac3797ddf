"""A table's settings."""

import discord
from discord import app_commands
from discord.ext import commands

from bot.app.client import Interaction
from bot.core.cards import Card, Colour
from bot.features.setup import Clearable, SetUp, set_up, suggest_tables
from bot.text import escape
from cogs.ui import options
from cogs.ui.answering import answer
from cogs.ui.cards import card_of
from cogs.ui.phrases import game_time
from rules.limits import NAME_LENGTH
from rules.table.table import Naturals, PlayerBuffs
from rules.text.names import listed

TableName = app_commands.Transform[str, options.Suggested(suggest_tables, NAME_LENGTH)]

_PLAYER_BUFFS = {
    "ask": "ask (a GM approves each one)",
    "allow": "allow (they apply at once)",
    "deny": "deny (only a GM buffs)",
}
_NATURALS = {
    "flagged": "flagged (they change nothing)",
    "decisive": "decisive (20 hits, 1 misses)",
}


class SetupCommands(commands.Cog):
    @app_commands.command(name="setup", extras=options.help_topic("gm"))
    # On any other command this would lock out a GM who has only the table's role.
    @app_commands.default_permissions(manage_guild=True)
    @options.described(
        ruleset="The game of new characters",
        gm_role="The role that makes someone a GM, in place of Manage Server",
        player_buffs="What a player's /buff does: ask a GM, allow it or deny it",
        table="Join this channel or thread to the table of this name, or to a new one",
        naturals="decisive: a natural 20 always hits and a natural 1 always misses",
        pings="For play by post: ping whoever a group check or a fight waits for",
        reset="Clear the GM role or the ruleset, or have this thread follow its channel's table",
    )
    async def set_up(
        self,
        interaction: Interaction,
        ruleset: options.Ruleset | None = None,
        gm_role: discord.Role | None = None,
        player_buffs: PlayerBuffs | None = None,
        table: TableName | None = None,
        naturals: Naturals | None = None,
        pings: bool | None = None,
        reset: Clearable | None = None,
    ) -> None:
        """Show or change this table's settings. Needs Manage Server"""
        handler = set_up(
            table=table,
            reset=reset,
            ruleset=ruleset,
            gm_role=gm_role.id if gm_role else None,
            player_buffs=player_buffs,
            naturals=naturals,
            pings=pings,
        )
        await answer(interaction, handler)


@card_of.register
def settings(shown: SetUp) -> Card:
    table = shown.table
    gm = f"anyone with <@&{table.gm_role}>"
    if shown.has_gm_role is None:
        gm = f"anyone with Manage Server{', as the GM role was deleted' if table.gm_role else ''}"
    locked_out = shown.has_gm_role is False
    by_the_game = table.game.attack and table.game.attack.decisive_naturals
    lines = [
        f"It follows <#{shown.follows}>, so these hold there too." if shown.follows else "",
        f"**GM:** {gm}",
        "You do not have that role, so you are a player here." if locked_out else "",
        f"**Ruleset:** {table.ruleset or 'not set, so that of the newest character'}",
        f"**Players' buffs:** {_PLAYER_BUFFS[table.player_buffs]}",
        f"**Naturals:** {_NATURALS['decisive' if by_the_game else table.naturals]}",
        f"**Pings:** {'on, for play by post' if table.pings else 'off'}",
        f"**Other tables:** {escape(listed(shown.other_tables))}" if shown.other_tables else "",
    ]
    colour = Colour.WAITING if locked_out else Colour.PLAIN
    footer = game_time(table.clock, table.round)
    here = "thread" if shown.in_thread else "channel"
    return Card(f"This {here} plays at {table.name}", lines, colour, footer)
