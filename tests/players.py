"""Someone at the table, who types, clicks and reads."""

from discord import ComponentType
from simcord import SetupError

from bot.demo.parsing import read_command
from bot.demo.transcript import buttons, controls
from rules.errors import Refusal

# For `pinging`, in a test that checks `Reply.pinged` itself.
ANYONE = object()


def _option(shown, label):
    found = [
        (option["label"] != label, message, menu["custom_id"], option["value"])
        for message in shown.messages
        for menu in controls(message, ComponentType.string_select)
        for option in menu["options"]
        if option["label"].startswith(label)
    ]
    assert found, f"no {label} among {shown.options} on {shown}"
    return min(found, key=lambda one: one[0])[1:]


class Player:
    """Each action takes the faces that the dice will show, and the players it is `pinging`."""

    def __init__(self, game, member, channel):
        self.game, self.member, self.channel = game, member, channel
        self.id, self.name = member.id, member.user.name

    def at(self, channel):
        """The same player in another channel, or with None in a DM."""
        return Player(self.game, self.member, channel)

    @property
    def _actor(self):
        return self.member.user if self.channel is None else self.member

    async def __call__(self, line, *faces, pinging=(), **more):
        """Type a command. `more` adds options such as a file."""
        stage = self.game.stage
        name, options = read_command(stage.bot, line, stage.things)
        where = () if self.channel is None else (self.channel,)
        action = self._actor.slash(*where, name, **options, **more)
        return await self.game.watch(action, faces, pinging)

    async def undo(self, character=None):
        """Type /undo, and say yes if it asks."""
        reply = await self("/undo", **({"character": character} if character else {}))
        asked = not (reply.wrote or reply.refusal)
        return await self.click(reply, "Undo", pinging=ANYONE) if asked else reply

    async def try_typing(self, line):
        """Why a line from the bot's own text does not work as it stands, or ""."""
        try:
            return (await self(line, pinging=ANYONE)).refusal
        except (Refusal, SetupError) as untypable:
            return str(untypable)

    async def click(self, shown, label, *faces, pinging=()):
        holding = [message for message in shown.messages if label in buttons(message)]
        assert holding, f"no {label} among {shown.buttons} on {shown}"
        return await self.game.watch(self._actor.click(holding[0], label=label), faces, pinging)

    async def pick(self, shown, label, *faces, pinging=()):
        """Choose a menu's option by its label, or else the first that starts so; or a list."""
        chosen = [_option(shown, one) for one in ([label] if isinstance(label, str) else label)]
        (message, custom_id, _), values = chosen[0], [value for *_, value in chosen]
        action = self._actor.select(message, values, custom_id=custom_id)
        return await self.game.watch(action, faces, pinging, picked=message)

    async def press(self, custom_id, *faces, pinging=()):
        """Click a button with this id on a message from long ago."""
        button = {"type": ComponentType.button.value, "style": 2, "label": "Old"}
        backend, channel = self.game.env.backend, self.channel or self.member.user.dm_channel
        row = {"type": 1, "components": [button | {"custom_id": custom_id}]}
        old = backend.create_message(
            channel.id, backend.bot_user.id, components=[row], broadcast=False
        )
        return await self.click(self.game.show(old), "Old", *faces, pinging=pinging)

    async def submit(self, reply, *faces, pinging=(), **values):
        action = self.member.submit_modal(reply.result, values)
        return await self.game.watch(action, faces, pinging)

    async def say(self, text):
        return await self.member.send(self.channel, text)

    async def use(self, command, message, *faces, pinging=()):
        """Run a message command on what someone said."""
        action = self.member.context_menu(self.channel, command, message)
        return await self.game.watch(action, faces, pinging)

    async def suggestions(self, command, option, typed="", **filled):
        choices = await self.member.autocomplete(self.channel, command, option, typed, **filled)
        return [choice["name"] for choice in choices]

    def sees(self, *, after=None, last=0):
        """The channel as this player has it, oldest first, with their own private messages."""
        return self.game.posted(self.channel, after=after, viewer=self.id, last=last)
