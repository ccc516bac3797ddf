"""The demo's web server, on 127.0.0.1, and what it sends to the page."""

import asyncio
from base64 import b64decode
from collections.abc import AsyncIterator, Coroutine
from contextlib import asynccontextmanager, suppress
from dataclasses import asdict
from pathlib import Path
from typing import Any
from urllib.parse import quote

import discord
from aiohttp import WSMsgType, web
from aiohttp.typedefs import Handler
from simcord import InteractionResult, MemberActor

from bot.app.settings import CannotRun
from bot.demo.completion import offer_for
from bot.demo.simulation import Room
from rules.errors import Refusal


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


_STATIC = Path(__file__).with_name("static")
_GLANCE_SECONDS = 0.4
# Room for the largest file that the page lets through, in base64.
_MOST_BYTES = 32 * 2**20
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-cache",
}


@asynccontextmanager
async def served(room: Room, port: int = 0) -> AsyncIterator[str]:
    """Yields the page's address."""
    server = PageServer(room)
    app = web.Application(middlewares=[_own_page_only])
    app.add_routes(
        [
            web.get("/", _index),
            web.get("/socket", server.visit),
            web.get(r"/files/{viewer}/{id:\d+}", server.file),
            web.static("/static", _STATIC),
        ]
    )
    runner = web.AppRunner(app, shutdown_timeout=0.1)
    await runner.setup()
    try:
        try:
            await web.TCPSite(runner, "127.0.0.1", port).start()
        except OSError as error:
            cause = f"Cannot serve the demo: {error.strerror}. Try another --port."
            raise CannotRun(cause) from error
        yield f"http://127.0.0.1:{runner.addresses[0][1]}/"
    finally:
        await runner.cleanup()
        await server.stop()


class PageServer:
    def __init__(self, room: Room) -> None:
        self._room = room
        self._visits: set[Visit] = set()
        self._tasks: set[asyncio.Task[None]] = set()

    async def visit(self, request: web.Request) -> web.WebSocketResponse:
        socket = web.WebSocketResponse(max_msg_size=_MOST_BYTES, compress=False)
        await socket.prepare(request)
        visit = Visit(self._room, socket)
        self._visits.add(visit)
        try:
            async for frame in socket:
                match frame.json() if frame.type is WSMsgType.TEXT else None:
                    case {"view": name}:
                        await visit.view_as(name)
                    case {"suggest": line}:
                        self._start(visit.suggest(line))
                    case {"move": move}:
                        self._start(self._play(visit, visit.viewer, move))
        finally:
            self._visits.remove(visit)
        return socket

    async def file(self, request: web.Request) -> web.Response:
        member = self._room.members.get(request.match_info["viewer"])
        for message in self._room.seen_by(member) if member else ():
            for file in message.attachments:
                if str(file.id) == request.match_info["id"]:
                    return web.Response(body=await file.read(), content_type=file.content_type)
        raise web.HTTPNotFound

    async def stop(self) -> None:
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)

    async def _play(self, visit: Visit, member: MemberActor, move: dict[str, Any]) -> None:
        """A slow move is shown as it goes, with the bot's "thinking" and the moves behind it."""
        playing = self._start(visit.play(member, move))
        done = False
        while not done:
            done = bool((await asyncio.wait([playing], timeout=_GLANCE_SECONDS))[0])
            for each in list(self._visits):
                await each.show()
        await visit.finished()

    def _start(self, work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        return task


async def _index(_: web.Request) -> web.FileResponse:
    return web.FileResponse(_STATIC / "index.html")


@web.middleware
async def _own_page_only(request: web.Request, handler: Handler) -> web.StreamResponse:
    """Another site shows in Origin, or in Host if it has pointed its own name at this machine."""
    own = f"http://{request.host}"
    local = request.host.partition(":")[0] in ("127.0.0.1", "localhost")
    if not local or request.headers.get("Origin", own) != own:
        raise web.HTTPForbidden(text="The demo answers only its own page.")
    response = await handler(request)
    if not response.prepared:
        response.headers.update(_HEADERS)
    return response
