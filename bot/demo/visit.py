"""One open page: what it asks for over its WebSocket, and what it is told."""

from base64 import b64decode
from contextlib import suppress
from dataclasses import asdict
from typing import Any

import discord
from aiohttp import web
from simcord import InteractionResult, MemberActor

from bot.demo.room import Room
from bot.demo.showing import channel_for
from bot.demo.suggesting import offer_for
from rules.errors import Refusal


class Visit:
    def __init__(self, room: Room, socket: web.WebSocketResponse) -> None:
        self.room = room
        self.socket = socket
        self.viewer = next(iter(room.members.values()))
        self._form: InteractionResult | None = None

    async def show(self) -> None:
        await self._tell(channel=channel_for(self.room, self.viewer))

    async def view_as(self, name: str) -> None:
        self.viewer = self.room.members.get(name, self.viewer)
        await self.show()

    async def suggest(self, line: str) -> None:
        offer = await offer_for(self.room, self.viewer, line)
        await self._tell(offer=asdict(offer), line=line)

    async def play(self, member: MemberActor, move: dict[str, Any]) -> None:
        try:
            result = await self._start(member, move)
        except Refusal as refusal:
            await self._tell(refused=refusal.cause, line=move.get("line", ""))
        else:
            if result and result.modal:
                self._form = result
                await self._tell(form=result.modal)

    async def finished(self) -> None:
        await self._tell(finished=True)

    async def _start(self, member: MemberActor, move: dict[str, Any]) -> InteractionResult | None:
        room = self.room
        match move:
            case {"line": line, "file": {"name": name, "base64": content}}:
                return await room.command(member, line, (name, b64decode(content)))
            case {"line": line} if line.startswith("/"):
                return await room.command(member, line)
            case {"line": line}:
                await room.chat(member, line)
                return None
            case {"click": custom_id, "on": on, "label": label}:
                return await room.click(member, self._message(member, on), custom_id, label=label)
            case {"pick": custom_id, "on": on, "value": value, "label": label}:
                message = self._message(member, on)
                return await room.pick(member, message, custom_id, value=value, label=label)
            case {"run": name, "on": on}:
                return await room.command_on(member, self._message(member, on), name)
            case {"submit": values, "label": label} if self._form:
                return await room.submit(member, self._form, values, label=label)
        raise Refusal("This page is out of date. Reload it.")

    def _message(self, member: MemberActor, message_id: str) -> discord.Message:
        message = discord.utils.get(self.room.seen_by(member), id=int(message_id))
        if message is None:
            raise Refusal("That message is gone.")
        return message

    async def _tell(self, **news: Any) -> None:
        # A move goes on when its page is closed or reloaded.
        with suppress(ConnectionError):
            await self.socket.send_json(news)
