"""The websocket on which Discord sends events, for one shard."""

import asyncio
import json
from collections.abc import Callable, Iterable

from aiohttp import web

from tests.loopback.payloads import Json

HEARTBEAT, IDENTIFY, RESUME, INVALID_SESSION, HELLO, HEARTBEAT_ACK = 1, 2, 6, 9, 10, 11


class Gateway:
    """It keeps a session's events, and sends a bot that resumes those that it missed.

    While `greeting` is clear, a new connection is left waiting for its first word.
    """

    def __init__(self, opening: Callable[[Json], Iterable[tuple[str, Json]]]) -> None:
        self.greeting = asyncio.Event()
        self.greeting.set()
        self.connections = 0
        self.sessions = 0
        self.resumes = 0
        self.can_resume = True
        self._opening = opening
        self._closing_code: int | None = None
        self._events: list[str] = []
        self._outbox: asyncio.Queue[str] = asyncio.Queue()

    def dispatch(self, event: str, data: Json) -> None:
        packet = json.dumps({"op": 0, "t": event, "s": len(self._events) + 1, "d": data})
        self._events.append(packet)
        self._outbox.put_nowait(packet)

    def drop(self) -> None:
        """Cut the connection with no close frame."""
        self._outbox = asyncio.Queue()
        self._transport.abort()

    async def turn_away(self, code: int) -> None:
        """Close this connection, and each later one as soon as the bot speaks."""
        self._closing_code = code
        await self._socket.close(code=code)

    async def serve(self, request: web.Request) -> web.WebSocketResponse:
        socket = self._socket = web.WebSocketResponse()
        self._transport = request.transport
        await socket.prepare(request)
        self.connections += 1
        await self.greeting.wait()
        await socket.send_json({"op": HELLO, "d": {"heartbeat_interval": 41250}})
        outbox: asyncio.Queue[str] = asyncio.Queue()
        sending = asyncio.create_task(_send(outbox, socket))
        try:
            async for frame in socket:
                if self._closing_code:
                    await socket.close(code=self._closing_code)
                else:
                    self._receive(json.loads(frame.data), outbox)
        finally:
            sending.cancel()
        return socket

    def _receive(self, packet: Json, outbox: asyncio.Queue[str]) -> None:
        if packet["op"] == HEARTBEAT:
            outbox.put_nowait(json.dumps({"op": HEARTBEAT_ACK}))
        elif packet["op"] == IDENTIFY:
            self._outbox, self._events = outbox, []
            for event, data in self._opening(packet["d"]):
                self.dispatch(event, data)
            self.sessions += 1
        elif packet["op"] == RESUME and self.can_resume:
            self._outbox = outbox
            for missed in self._events[packet["d"]["seq"] :]:
                outbox.put_nowait(missed)
            self.dispatch("RESUMED", {})
            self.resumes += 1
        elif packet["op"] == RESUME:
            outbox.put_nowait(json.dumps({"op": INVALID_SESSION, "d": False}))


async def _send(outbox: asyncio.Queue[str], socket: web.WebSocketResponse) -> None:
    try:
        while True:
            await socket.send_str(await outbox.get())
    except ConnectionError:
        return
