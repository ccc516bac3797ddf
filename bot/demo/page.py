"""The demo's web server, on 127.0.0.1."""

import asyncio
from collections.abc import AsyncIterator, Coroutine
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Any

from aiohttp import WSMsgType, web
from aiohttp.typedefs import Handler
from simcord import MemberActor

from bot.demo.room import Room
from bot.demo.visit import Visit
from bot.settings import CannotRun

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
