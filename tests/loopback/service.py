"""The stand-in as a whole: its address, its servers, and logging in to it."""

import time
from collections.abc import Iterator
from email.utils import formatdate
from typing import Self

from aiohttp import web

from tests.loopback import payloads
from tests.loopback.gateway import Gateway
from tests.loopback.messages import Reply
from tests.loopback.payloads import APP_ID, Json, snowflake
from tests.loopback.people import Server
from tests.loopback.posting import Posting, respond

TOKEN = "loopback.bot-token.1234"
PRIVILEGED_INTENTS = 1 << 1 | 1 << 8 | 1 << 15


class Discord(Posting):
    """`lateness` is the seconds for which a stalled gateway has held each new interaction, which
    is dead after three. Real delay kills none, as a busy machine would then fail tests by chance.
    """

    def __init__(self) -> None:
        super().__init__()
        self.gateway = Gateway(self._opening)
        self.servers: list[Server] = []
        self.commands: dict[str, Json] = {}
        self.syncs = 0
        self.users_can_install = False
        self.shard: list[int] = []
        self.lateness = 0.0
        self._uploads: dict[str, bytes] = {}

    async def __aenter__(self) -> Self:
        app = web.Application(client_max_size=25 << 20)
        app.router.add_get("/gateway", self.gateway.serve)
        app.router.add_get("/uploads/{id}", self._download)
        app.router.add_post("/api/v10/interactions/{id}/{token}/callback", self._callback)
        app.router.add_route("*", "/api/v10/webhooks/{app}/{token}{tail:.*}", self._webhook)
        app.router.add_route("*", "/api/v10/channels/{channel}/messages{tail:.*}", self._channel)
        app.router.add_route("*", "/api/v10/{path:.*}", self._rest)
        app.on_response_prepare.append(self._date)
        self._runner = web.AppRunner(app, shutdown_timeout=0.1, access_log=None)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0).start()
        port = self._runner.addresses[0][1]
        self.url, self.gateway_url = f"http://127.0.0.1:{port}", f"ws://127.0.0.1:{port}/gateway"
        return self

    async def __aexit__(self, *_: object) -> None:
        await self._runner.cleanup()

    def server(self) -> Server:
        """Add a server, which the bot hears of when it next connects."""
        self.servers.append(Server(self))
        return self.servers[-1]

    def deliver(self, reply: Reply) -> Reply:
        self._replies[reply.interaction["token"]] = reply
        self.gateway.dispatch("INTERACTION_CREATE", reply.interaction)
        return reply

    def upload(self, name: str, content: bytes) -> Json:
        id_ = snowflake()
        self._uploads[id_], url = content, f"{self.url}/uploads/{id_}"
        return {"id": id_, "filename": name, "size": len(content), "url": url, "proxy_url": url}

    def _opening(self, identity: Json) -> Iterator[tuple[str, Json]]:
        if identity["intents"] & PRIVILEGED_INTENTS:
            self.violations.append("asks for a privileged intent")
        self.shard = shard, total = identity["shard"]
        servers = [server for server in self.servers if (int(server.id) >> 22) % total == shard]
        ready = {
            "user": payloads.user(APP_ID, "bot"),
            "guilds": [{"id": server.id, "unavailable": True} for server in servers],
            "session_id": snowflake(),
            "resume_gateway_url": self.gateway_url,
            "application": {"id": APP_ID, "flags": 0},
            "shard": self.shard,
        }
        yield "READY", ready
        for server in servers:
            if server.available:
                yield "GUILD_CREATE", {**server.payload(), "unavailable": False}

    async def _date(self, _: web.Request, response: web.StreamResponse) -> None:
        response.headers["Date"] = formatdate(time.time() - self.skew, usegmt=True)

    async def _download(self, request: web.Request) -> web.Response:
        return web.Response(body=self._uploads[request.match_info["id"]])

    async def _rest(self, request: web.Request) -> web.Response:
        path = request.match_info["path"]
        if request.headers.get("Authorization") != f"Bot {TOKEN}":
            return respond({"code": 0, "message": "401: Unauthorized"}, 401)
        if path == "users/@me":
            return respond({**payloads.user(APP_ID, "bot"), "bot": True})
        if path == "oauth2/applications/@me":
            blank = dict.fromkeys(("name", "description", "icon", "verify_key"), "")
            flags = {"bot_public": True, "bot_require_code_grant": False}
            installs = {"0": {}} | ({"1": {}} if self.users_can_install else {})
            flags |= {"integration_types_config": installs}
            return respond({"id": APP_ID, "owner": payloads.user("1", "owner"), **blank, **flags})
        if path == "gateway/bot":
            limit = {"total": 1000, "remaining": 1000, "reset_after": 0, "max_concurrency": 1}
            return respond({"url": self.gateway_url, "shards": 1, "session_start_limit": limit})
        if path == f"applications/{APP_ID}/commands":
            if request.method == "PUT":
                self.syncs += 1
                known = {"application_id": APP_ID, "version": "1", "description": ""}
                declared = await request.json()
                self.commands = {c["name"]: {**known, **c, "id": snowflake()} for c in declared}
            return respond(list(self.commands.values()))
        return self._refuse(f"not modelled: {request.method} {path}", 0, 404)
