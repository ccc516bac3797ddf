"""Where an `Interaction` stops, and a `Caller` goes on."""

from functools import partial

import discord

from bot.client import Interaction
from bot.core.caller import Caller, CallersDice
from bot.lateness import made_at
from cogs.kit.cards import snapshot
from cogs.kit.deadline import deadline_of
from rules.names import one_line
from rules.refusal import Refusal


def caller_of(interaction: Interaction) -> Caller:
    if interaction.extras.get("stopping"):
        raise Refusal("The bot is restarting, so nothing was changed. Try again in a moment.")
    if interaction.type is not discord.InteractionType.autocomplete:
        deadline_of(interaction)
    thread = interaction.channel if isinstance(interaction.channel, discord.Thread) else None
    # Discord can install the commands without the bot. Such a server looks like one that has
    # removed the bot, so whatever it stored would be deleted.
    joined = interaction.client.get_guild(interaction.guild_id or 0)
    return Caller(
        database=interaction.client.database,
        recent=interaction.client.recent,
        dice=CallersDice(interaction.client.dice),
        interaction=interaction.id,
        at=int(made_at(interaction.id)),
        user=interaction.user.id,
        name=one_line(interaction.user.display_name),
        server=joined.id if joined else None,
        channel=thread.parent_id if thread else interaction.channel_id or 0,
        manages_server=interaction.permissions.manage_guild,
        has_role=partial(_has_role, interaction.user),
        still_waiting=lambda: deadline_of(interaction).confirm(),
        snapshot=snapshot,
        command=interaction.extras.get("command") or _command_name(interaction),
        in_dm=interaction.guild_id is None,
        in_thread=thread is not None,
    )


def _command_name(interaction: Interaction) -> str:
    return f"/{interaction.command.qualified_name}" if interaction.command else ""


def _has_role(member: discord.User | discord.Member, role_id: int) -> bool | None:
    if not isinstance(member, discord.Member):
        return None
    # A server that has not arrived yet has no roles in the cache, though none was deleted.
    # So membership comes from the interaction's own list, which lacks only @everyone.
    if role_id == member.guild.id or role_id in member._roles:
        return True
    return False if member.guild.unavailable or member.guild.get_role(role_id) else None
