"""The channel as one member sees it, in the shapes of Discord's API, for the page to draw."""

from typing import Any
from urllib.parse import quote

import discord
from simcord import MemberActor

from bot.demo.room import Room


def channel_for(room: Room, member: MemberActor) -> dict[str, Any]:
    menus = room.stage.bot.tree.get_commands(type=discord.AppCommandType.message)
    return {
        "viewer": member.name,
        "viewer_id": str(member.id),
        "members": list(room.members),
        "names": {str(thing.id): name for name, thing in room.stage.things.items()},
        "clock_lag": room.clock_lag,
        "message_commands": [menu.name for menu in menus],
        "messages": [_message(room, member, message) for message in room.seen_by(member)],
        "waiting": [deed.text for deed in room.waiting if deed.member is member],
    }


def _message(room: Room, member: MemberActor, message: discord.Message) -> dict[str, Any]:
    deed = room.answered.get(message.id)
    return {
        # JavaScript's numbers are too short for an id.
        "id": str(message.id),
        "by": deed.member.name if deed else message.author.name,
        "deed": deed.text if deed else "",
        "chat": not message.author.bot,
        "private": message.flags.ephemeral,
        "thinking": message.flags.loading,
        "content": message.content,
        "embeds": [embed.to_dict() for embed in message.embeds],
        "components": [row.to_dict() for row in message.components],
        "files": [
            {
                "name": file.filename,
                "description": file.description,
                "url": f"/files/{quote(member.name)}/{file.id}",
            }
            for file in message.attachments
        ],
    }
