"""The demo's web server, on 127.0.0.1, and what it sends to the page."""

import asyncio
from base64 import b64decode
from collections.abc import AsyncIterator, Coroutine
from contextlib import asynccontextmanager, suppress
from dataclasses import asdict
from functools import partial
from pathlib import Path
from typing import Any
from urllib.parse import quote

import discord
from aiohttp import WSMsgType, web
from aiohttp.typedefs import Handler
from simcord import InteractionResult, MemberActor

from bot.app.settings import CannotRun
from bot.demo.completion import suggestions_for
from bot.demo.simulation import Channel
from bot.demo.tour import NO_TOUR, Tour
from rules.errors import Refusal

_STATIC = Path(__file__).with_name("static")
_REFRESH_SECONDS = 0.4
# Enough for the largest file that the page allows, in base64.
_MAX_MESSAGE_BYTES = 32 * 2**20
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-cache",
}


@asynccontextmanager
async def serve_page(channel: Channel, port: int = 0, tour: Tour = NO_TOUR) -> AsyncIterator[str]:
    """Yields the page's address."""
    server = PageServer(channel, tour)
    app = web.Application(middlewares=[_own_page_only])
    app.add_routes(
        [
            web.get("/", _index),
            web.get("/socket", server.connect),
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


class Connection:
    """The WebSocket of one open page."""

    def __init__(self, channel: Channel, tour: Tour, socket: web.WebSocketResponse) -> None:
        self.channel = channel
        self.tour = tour
        self.socket = socket
        self.viewer = next(iter(channel.members.values()))
        self._form: InteractionResult | None = None

    async def refresh(self) -> None:
        await self.send(
            channel=channel_json(self.channel, self.viewer),
            tip=_tip_json(self.channel, self.tour, self.viewer),
        )

    async def view_as(self, name: str) -> None:
        self.viewer = self.channel.members.get(name, self.viewer)
        await self.refresh()

    async def suggest(self, line: str) -> None:
        offer = await suggestions_for(self.channel, self.viewer, line)
        await self.send(offer=asdict(offer), line=line)

    async def perform(self, member: MemberActor, action: dict[str, Any]) -> None:
        try:
            result = await self._dispatch(member, action)
        except Refusal as refusal:
            await self.send(refused=refusal.cause, line=action.get("line", ""))
        else:
            if result and result.modal:
                self._form = result
                await self.send(form=result.modal)

    async def _dispatch(
        self, member: MemberActor, action: dict[str, Any]
    ) -> InteractionResult | None:
        channel = self.channel
        match action:
            case {"line": line, "file": {"name": name, "base64": content}}:
                return await channel.command(member, line, (name, b64decode(content)))
            case {"line": line} if line.startswith("/"):
                return await channel.command(member, line)
            case {"line": line}:
                await channel.chat(member, line)
                return None
            case {"click": custom_id, "on": on, "label": label}:
                start = partial(member.click, self._message(member, on), custom_id=custom_id)
            case {"pick": custom_id, "on": on, "values": values, "label": label}:
                message = self._message(member, on)
                start = partial(member.select, message, values, custom_id=custom_id)
            case {"run": label, "on": on}:
                message = self._message(member, on)
                start = partial(member.context_menu, channel.simulation.channel, label, message)
            case {"submit": values, "label": label} if self._form:
                start = partial(member.submit_modal, self._form, values)
            case _:
                raise Refusal("This page is out of date. Reload it.")
        return await channel.interact(member, label, start, control=action.get("control"))

    def _message(self, member: MemberActor, message_id: str) -> discord.Message:
        message = discord.utils.get(self.channel.seen_by(member), id=int(message_id))
        if message is None:
            raise Refusal("That message is gone.")
        return message

    async def send(self, **fields: Any) -> None:
        # An action carries on even if its page is closed or reloaded.
        with suppress(ConnectionError):
            await self.socket.send_json(fields)


class PageServer:
    def __init__(self, channel: Channel, tour: Tour) -> None:
        self._channel = channel
        self._tour = tour
        self._connections: set[Connection] = set()
        self._tasks: set[asyncio.Task[None]] = set()

    async def connect(self, request: web.Request) -> web.WebSocketResponse:
        socket = web.WebSocketResponse(max_msg_size=_MAX_MESSAGE_BYTES, compress=False)
        await socket.prepare(request)
        connection = Connection(self._channel, self._tour, socket)
        self._connections.add(connection)
        try:
            async for frame in socket:
                match frame.json() if frame.type is WSMsgType.TEXT else None:
                    case {"view": name}:
                        await connection.view_as(name)
                    case {"suggest": line}:
                        self._start(connection.suggest(line))
                    case {"action": action}:
                        self._start(self._perform(connection, connection.viewer, action))
        finally:
            self._connections.remove(connection)
        return socket

    async def file(self, request: web.Request) -> web.Response:
        member = self._channel.members.get(request.match_info["viewer"])
        for message in self._channel.seen_by(member) if member else ():
            for file in message.attachments:
                if str(file.id) == request.match_info["id"]:
                    return web.Response(body=await file.read(), content_type=file.content_type)
        raise web.HTTPNotFound

    async def stop(self) -> None:
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)

    async def _perform(
        self, connection: Connection, member: MemberActor, action: dict[str, Any]
    ) -> None:
        """Refresh every page while an action runs, to show "thinking" and the queue."""
        task = self._start(connection.perform(member, action))
        done = False
        while not done:
            done = bool((await asyncio.wait([task], timeout=_REFRESH_SECONDS))[0])
            for each in list(self._connections):
                await each.refresh()
        await connection.send(finished=True)

    def _start(self, work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        return task


def channel_json(channel: Channel, member: MemberActor) -> dict[str, Any]:
    """The channel as one member sees it, with embeds and components as Discord's API has them."""
    menus = channel.simulation.bot.tree.get_commands(type=discord.AppCommandType.message)
    return {
        "viewer": member.name,
        "viewer_id": str(member.id),
        "members": list(channel.members),
        "names": {str(thing.id): name for name, thing in channel.simulation.things.items()},
        "clock_lag": channel.clock_lag,
        "message_commands": [menu.name for menu in menus],
        "messages": [
            _message_json(channel, member, message) for message in channel.seen_by(member)
        ],
        "waiting": [action.text for action in channel.waiting if action.member is member],
    }


def _tip_json(channel: Channel, tour: Tour, viewer: MemberActor) -> dict[str, Any]:
    """`control` is for the page to bring into view, if it is this viewer's to use."""
    tip = tour.next_tip(channel)
    if tip is None:
        return {"words": "", "control": None}
    found = tip.member == viewer.name and channel.find_control(viewer, tip.control)
    control = {"on": str(found[0].id), "label": tip.control} if found else None
    return {"words": tip.told_to(viewer), "control": control}


def _message_json(
    channel: Channel, member: MemberActor, message: discord.Message
) -> dict[str, Any]:
    action = channel.answered.get(message.id)
    return {
        # An id is too large for a JavaScript number.
        "id": str(message.id),
        "by": action.member.name if action else message.author.name,
        "action": action.text if action else "",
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


async def _index(_: web.Request) -> web.FileResponse:
    return web.FileResponse(_STATIC / "index.html")


@web.middleware
async def _own_page_only(request: web.Request, handler: Handler) -> web.StreamResponse:
    """Refuse other sites: by Origin, and by Host in case of DNS rebinding."""
    own = f"http://{request.host}"
    local = request.host.partition(":")[0] in ("127.0.0.1", "localhost")
    if not local or request.headers.get("Origin", own) != own:
        raise web.HTTPForbidden(text="The demo answers only its own page.")
    response = await handler(request)
    if not response.prepared:
        response.headers.update(_HEADERS)
    return response
