"""Servers, and the members who use the bot in them."""

from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any

from tests.loopback import payloads
from tests.loopback.messages import Message, Reply
from tests.loopback.payloads import APP_ID, EVERYDAY_PERMISSIONS, MANAGE_SERVER, Json, snowflake

if TYPE_CHECKING:
    from tests.loopback.service import Discord

DEADLINE = 3


@dataclass(eq=False)
class Server:
    discord: "Discord"
    id: str = field(default_factory=snowflake)
    channel_id: str = field(default_factory=snowflake)
    available: bool = True

    def member(self, name: str, *, manage: bool = False) -> "Member":
        return Member(self, name, manage)

    def payload(self) -> Json:
        everyone = {"id": self.id, "name": "@everyone", "permissions": str(EVERYDAY_PERMISSIONS)}
        return {
            "id": self.id,
            "name": "Server",
            "owner_id": "1",
            "member_count": 6,
            "roles": [everyone],
            "channels": [payloads.channel(self.channel_id)],
        }


@dataclass(eq=False)
class Member:
    """Each action is sent at once, whether or not its `Reply` is awaited."""

    server: Server
    name: str
    manage: bool
    id: str = field(default_factory=snowflake)
    dm_id: str | None = None

    def in_a_dm(self) -> "Member":
        return replace(self, dm_id=snowflake())

    def slash(self, command: str, /, **options: Any) -> Reply:
        """Give a user as a `Member`, and a file as its name and bytes."""
        return self._interact(payloads.COMMAND, self._command(command, options))

    def autocomplete(self, command: str, option: str, typed: str = "") -> Reply:
        data = self._command(command, {option: typed}, focused=option)
        return self._interact(payloads.AUTOCOMPLETE, data)

    def click(self, on: Reply | Message, label: str) -> Reply:
        for message in _messages(on):
            if label in message.buttons:
                return self.press(message.buttons[label], message)
        raise LookupError(f"no button {label!r} on {on.text!r}")

    def press(self, custom_id: str, message: Message | None = None) -> Reply:
        """With no `message`, the button is on one that the stand-in never saw."""
        data = {"custom_id": custom_id, "component_type": payloads.BUTTON}
        return self._interact(payloads.CLICK, data, message or Message(self.server.channel_id, {}))

    def pick(self, on: Reply | Message, *labels: str) -> Reply:
        """Choose from a menu: for each text, the first option whose label holds it."""
        for message in _messages(on):
            for menu in message.menus:
                found = [[o["value"] for o in menu["options"] if x in o["label"]] for x in labels]
                if all(found):
                    data = {"custom_id": menu["custom_id"], "component_type": payloads.MENU}
                    data["values"] = [values[0] for values in found]
                    return self._interact(payloads.CLICK, data, message)
        raise LookupError(f"no menu with {labels} on {on.text!r}")

    def submit(self, reply: Reply, *texts: str) -> Reply:
        """Fill in a form's boxes in order."""
        assert reply.form, f"no form, but {reply.text!r}"
        return self._interact(
            payloads.SUBMIT, payloads.filled_in(reply.form, iter(texts)), reply.clicked
        )

    def payload(self) -> Json:
        return {
            "user": payloads.user(self.id, self.name),
            "roles": [],
            "permissions": str(EVERYDAY_PERMISSIONS | (MANAGE_SERVER if self.manage else 0)),
            "flags": 0,
            "joined_at": None,
        }

    def _command(self, command: str, options: Json, focused: str = "") -> Json:
        discord, (root, *path) = self.server.discord, command.split()
        resolved: Json = {"users": {}, "members": {}, "attachments": {}}
        for name, value in options.items():
            if isinstance(value, Member):
                resolved["members"][value.id] = member = value.payload()
                resolved["users"][value.id] = member.pop("user")
                options[name] = value.id
            elif isinstance(value, tuple):
                file = discord.upload(*value)
                resolved["attachments"][file["id"]] = file
                options[name] = file["id"]
        data = payloads.command_data(discord.commands[root], path, options, focused)
        return data | ({"resolved": resolved} if any(resolved.values()) else {})

    def _interact(self, kind: int, data: Json, clicked: Message | None = None) -> Reply:
        discord = self.server.discord
        id_ = snowflake(discord.lateness + discord.skew)
        interaction = {
            "id": id_,
            "token": f"secret{id_}",
            "application_id": APP_ID,
            "type": kind,
            "version": 1,
            "data": data,
            "attachment_size_limit": 10 << 20,
            "app_permissions": str(EVERYDAY_PERMISSIONS),
            **self._whereabouts(),
        }
        if clicked:
            interaction["message"] = clicked.payload()
        return discord.deliver(Reply(interaction, clicked, dead=discord.lateness > DEADLINE))

    def _whereabouts(self) -> Json:
        server, user = self.server, payloads.user(self.id, self.name)
        if self.dm_id:
            return {
                "context": 1,
                "authorizing_integration_owners": {"0": "0"},
                "channel_id": self.dm_id,
                "channel": {"id": self.dm_id, "type": 1, "recipients": [user]},
                "user": user,
            }
        return {
            "context": 0,
            "authorizing_integration_owners": {"0": server.id},
            "guild_id": server.id,
            "channel_id": server.channel_id,
            "channel": payloads.channel(server.channel_id),
            "member": self.payload(),
        }


def _messages(on: Reply | Message) -> list[Message]:
    return on.messages if isinstance(on, Reply) else [on]
