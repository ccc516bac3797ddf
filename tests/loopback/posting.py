"""The three routes by which the bot posts and edits: first responses, webhooks and channels."""

import asyncio
import json
import time
from collections.abc import Awaitable, Callable
from typing import Any, Literal

from aiohttp import web

from tests.loopback.limits import broken_limits
from tests.loopback.messages import LOADING, Message, Reply, pinged_by
from tests.loopback.payloads import Json, snowflake

MESSAGE, THINKING, LATER_UPDATE, UPDATE, SUGGESTIONS, FORM = 4, 5, 6, 7, 8, 9
_UNKNOWN = {"response": 10062, "followup": 10015, "edit": 10008, "channel": 10008}
_CODES = {403: 50001, 429: 0}

Route = Literal["response", "followup", "edit", "channel"]
Interference = Callable[[Reply, web.Request], Awaitable[web.Response | None]]


def respond(body: Any, status: int = 200) -> web.Response:
    # discord.py parses a body only if its type is exactly this, with no charset.
    headers = {"Content-Type": "application/json"}
    return web.Response(body=json.dumps(body).encode(), status=status, headers=headers)


def _error(status: int, code: int, why: str) -> web.Response:
    return respond({"code": code, "message": why}, status)


class Posting:
    """`messages` is all that the bot ever posted, and `violations` what it should not have tried.

    `interfere` sees each first response before it lands, and may delay it or answer in its place.
    `after_landing` can do the same once it has landed.
    `skew` is the seconds by which the bot's clock is ahead of Discord's.
    """

    def __init__(self) -> None:
        self.skew = 0.0
        self.messages: dict[str, Message] = {}
        self.violations: list[str] = []
        self.interfere: Interference | None = None
        self.after_landing: Interference | None = None
        self._replies: dict[str, Reply] = {}
        # While it is clear, every request through a channel hangs.
        self.channels_answer = asyncio.Event()
        self.channels_answer.set()
        # The next request through a channel is told to wait for so many seconds.
        self.global_limit = 0.0
        self._expired: set[str] = set()
        self._failures: dict[Route, tuple[int, float]] = {}

    def expire_tokens(self) -> None:
        """As if 15 minutes had passed: no earlier interaction can be followed up or edited."""
        self._expired.update(self._replies)

    def fail(self, route: Route, status: int, times: float = 1) -> None:
        """Answer the next requests with 403, 404, or a 429 that discord.py does not wait out."""
        self._failures[route] = status, times

    def _failure(self, route: Route, data: Json) -> web.Response | None:
        for why in broken_limits(data):
            return self._refuse(why, 50035, 400)
        status, times = self._failures.get(route, (200, 0))
        if not times:
            return None
        self._failures[route] = status, times - 1
        return _error(status, _CODES.get(status, _UNKNOWN[route]), "failed on purpose")

    def _refuse(self, why: str, code: int, status: int) -> web.Response:
        self.violations.append(why)
        return _error(status, code, why)

    def _post(self, channel_id: str, data: Json) -> Message:
        message = Message(channel_id, data, snowflake(self.skew), pinged=pinged_by(data))
        self.messages[message.id] = message
        return message

    async def _callback(self, request: web.Request) -> web.Response:
        reply = self._replies[request.match_info["token"]]
        body = await _body(request)
        kind, data = body["type"], body.get("data") or {}
        reply.attempts.append(body)
        if reply.dead:
            reply.done.set()
            return _error(404, 10062, "Unknown interaction")
        if self.interfere and (instead := await self.interfere(reply, request)) is not None:
            return instead
        if (failure := self._failure("response", data)) is not None:
            # Discord answers 404 for an expired interaction, and for every retry.
            if failure.status == 404:
                reply.dead = True
                reply.done.set()
            return failure
        if reply.latency is not None:
            if body == reply.attempts[0]:
                return _error(400, 40060, "Interaction has already been acknowledged")
            return self._refuse("answered twice", 40060, 400)
        reply.latency, reply.thinking = time.perf_counter() - reply.sent_at, kind == THINKING
        if kind in (MESSAGE, THINKING):
            flags = data.get("flags", 0) | (LOADING if reply.thinking else 0)
            reply.original = self._post(reply.interaction["channel_id"], data | {"flags": flags})
            reply.messages.append(reply.original)
        elif kind in (UPDATE, LATER_UPDATE):
            reply.original = reply.clicked
        reply.form, reply.choices = data if kind == FORM else None, data.get("choices", [])
        if kind == UPDATE:
            _edit(reply, reply.original, data)
        if kind not in (THINKING, LATER_UPDATE):
            reply.done.set()
        if self.after_landing and (instead := await self.after_landing(reply, request)) is not None:
            return instead
        interaction, resource = {"id": request.match_info["id"]}, {"type": kind}
        if reply.original:
            interaction["response_message_id"] = reply.original.id
            resource["message"] = reply.original.payload()
        return respond({"interaction": interaction, "resource": resource})

    async def _webhook(self, request: web.Request) -> web.Response:
        token, which = request.match_info["token"], request.match_info["tail"].rpartition("/")[2]
        reply, data = self._replies[token], await _body(request)
        if token in self._expired:
            return self._refuse("used an expired token", 50027, 401)
        if reply.latency is None:
            return _error(404, 10015, "Unknown Webhook")
        if (failure := self._failure("edit" if which else "followup", data)) is not None:
            return failure
        if not which and not reply.thinking:
            reply.messages.append(self._post(reply.interaction["channel_id"], data))
            reply.done.set()
            return respond(reply.messages[-1].payload())
        # A follow-up that comes while the bot is thinking is taken as an edit of the original.
        message = reply.original if which in ("", "@original") else self.messages.get(which)
        if message is None or message.deleted:
            return _error(404, 10008, "Unknown Message")
        if request.method == "DELETE":
            message.deleted, reply.thinking = True, False
            reply.messages = [other for other in reply.messages if other is not message]
            return web.Response(status=204)
        if request.method != "GET":
            _edit(reply, message, data)
        return respond(message.payload())

    async def _channel(self, request: web.Request) -> web.Response:
        which, data = request.match_info["tail"].lstrip("/"), await _body(request)
        await self.channels_answer.wait()
        if seconds := self.global_limit:
            self.global_limit = 0
            limited = respond({"message": "", "retry_after": seconds, "global": True}, 429)
            limited.headers["Via"] = "1.1 google"
            return limited
        if (failure := self._failure("channel", data)) is not None:
            return failure
        if not which:
            return respond(self._post(request.match_info["channel"], data).payload())
        message = self.messages.get(which)
        if message is None or message.deleted or message.ephemeral:
            return _error(404, 10008, "Unknown Message")
        if request.method == "DELETE":
            message.deleted = True
            return web.Response(status=204)
        message.update(data)
        return respond(message.payload())


def _edit(reply: Reply, message: Message, data: Json) -> None:
    message.update(data)
    reply.thinking = False
    # With no card it is a placeholder, which the bot deletes once a follow-up has the answer.
    if not message.data.get("embeds"):
        reply.messages.remove(message)
        return
    if message not in reply.messages:
        reply.messages.append(message)
    reply.done.set()


async def _body(request: web.Request) -> Json:
    if request.content_type.startswith("multipart/"):
        form = await request.post()
        files = {f.filename: f.file.read() for f in form.values() if isinstance(f, web.FileField)}
        body = json.loads(str(form["payload_json"]))
        body.get("data", body)["files"] = files
        return body
    return await request.json() if request.can_read_body else {}
