"""What the bot has sent."""

import asyncio
import re
import time
from dataclasses import dataclass, field

from tests.loopback import payloads
from tests.loopback.limits import embed_parts
from tests.loopback.payloads import APP_ID, BUTTON, MENU, Json, components, snowflake
from tests.loopback.waiting import PATIENCE

EPHEMERAL = 64
LOADING = 128
SILENT = 4096


@dataclass(eq=False)
class Message:
    """`pinged` holds the ids of the users it notified when it was new. No edit pings."""

    channel_id: str
    data: Json
    id: str = field(default_factory=snowflake)
    pinged: set[str] = field(default_factory=set)
    deleted: bool = False

    @property
    def ephemeral(self) -> bool:
        return bool(self.data.get("flags", 0) & EPHEMERAL)

    @property
    def text(self) -> str:
        """Roughly what a reader sees: emphasis and escapes removed."""
        embedded = [text for e in self.data.get("embeds") or [] for text, _ in embed_parts(e)]
        markdown = "\n".join(filter(None, [self.data.get("content"), *embedded]))
        return re.sub(r"\\(.)|\*+|__|`+", lambda match: match[1] or "", markdown)

    @property
    def buttons(self) -> dict[str, str]:
        """Custom ids by label."""
        return {c["label"]: c["custom_id"] for c in components(self.data) if c["type"] == BUTTON}

    @property
    def menus(self) -> list[Json]:
        return [part for part in components(self.data) if part["type"] == MENU]

    def update(self, data: Json) -> None:
        """Who can see it was decided by the first response."""
        self.data = {**self.data, **data, "flags": self.data.get("flags", 0) & ~LOADING}

    def payload(self) -> Json:
        return {
            "id": self.id,
            "channel_id": self.channel_id,
            "type": 20,
            "author": payloads.user(APP_ID, "bot"),
            "content": self.data.get("content") or "",
            "embeds": self.data.get("embeds") or [],
            "components": self.data.get("components") or [],
            "flags": self.data.get("flags", 0),
        }


def pinged_by(new: Json) -> set[str]:
    if new.get("flags", 0) & SILENT:
        return set()
    named = set(re.findall(r"<@!?(\d+)>", new.get("content") or ""))
    allowed = new.get("allowed_mentions") or {"parse": ["users"]}
    if "users" in allowed.get("parse", []):
        return named
    return named & {str(user) for user in allowed.get("users", [])}


@dataclass(eq=False)
class Reply:
    """All that the bot sent for one interaction. Await it for the first full answer.

    `attempts` holds the body of every first response, the refused ones too. A `dead` interaction
    is too old to answer, and awaiting it ends when the bot has tried.
    """

    interaction: Json
    clicked: Message | None = None
    dead: bool = False
    original: Message | None = None
    messages: list[Message] = field(default_factory=list)
    form: Json | None = None
    choices: list[Json] = field(default_factory=list)
    attempts: list[Json] = field(default_factory=list)
    sent_at: float = field(default_factory=time.perf_counter)
    latency: float | None = None
    thinking: bool = False
    done: asyncio.Event = field(default_factory=asyncio.Event)

    def __await__(self):
        return self._answered().__await__()

    async def _answered(self) -> "Reply":
        async with asyncio.timeout(PATIENCE):
            await self.done.wait()
        return self

    @property
    def text(self) -> str:
        return "\n".join(message.text for message in self.messages)

    @property
    def files(self) -> dict[str, bytes]:
        return {n: f for message in self.messages for n, f in message.data.get("files", {}).items()}

    @property
    def public_text(self) -> str:
        return "\n".join(message.text for message in self.messages if not message.ephemeral)

    @property
    def ephemeral(self) -> bool:
        return all(message.ephemeral for message in self.messages)
