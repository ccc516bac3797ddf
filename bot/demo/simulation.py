"""The real bot on a simulated Discord server, and the channel that the demo plays in."""

import asyncio
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Mapping
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import discord
import simcord
from simcord import InteractionResult, MemberActor, OptionError, RoleHandle, SetupError

from bot.app.client import Bendbars, Features
from bot.demo.parsing import check_chat, check_options, read_command, split_line
from data.database import Database
from rules.dice import Dice
from rules.errors import Refusal

Upload = tuple[str, bytes]
CHAT_LENGTH = 2000


class Simulation:
    """The bot on a SimCord server. `things` maps each typed `@name` to its member or role."""

    def __init__(
        self, env: simcord.Env, bot: Bendbars, path: Path, exit_stack: AsyncExitStack
    ) -> None:
        self.env = env
        self.bot = bot
        self.path = path
        self._exit_stack = exit_stack
        self.things: dict[str, Any] = {}
        self.server = env.create_guild("Bendbars demo")
        self.channel = self.server.create_text_channel("dungeon")
        self.admins = self.server.create_role(
            "Admin", permissions=discord.Permissions(manage_guild=True)
        )

    def join(self, name: str, *roles: RoleHandle) -> MemberActor:
        member = self.server.add_member(self.env.create_user(name), roles=roles)
        self.things[f"@{name}"] = member
        return member

    async def restart(self) -> None:
        """Replace the bot with a new one, which keeps nothing but the database file."""
        await _unload(self.bot)
        await self._exit_stack.aclose()
        database = await self._exit_stack.enter_async_context(Database.open(self.path))
        self.bot = Bendbars(database, self.bot.features, self.bot.dice, shard_count=1)
        await self.env.restart_bot(self.bot)


@asynccontextmanager
async def simulate(
    path: Path,
    features: Features,
    dice: Dice | None = None,
    synced: Mapping[Any, Any] | None = None,
    env_class: type[simcord.Env] = simcord.Env,
) -> AsyncIterator[Simulation]:
    """`synced` is the `env.backend.commands` of an earlier run on this database."""
    async with AsyncExitStack() as exit_stack:
        database = await exit_stack.enter_async_context(Database.open(path))
        bot = Bendbars(database, features, dice, shard_count=1)
        env = env_class(bot, settle_timeout=30)
        env.backend.bot_user.name = "Bendbars"
        env.backend.commands |= {scope: dict(held) for scope, held in (synced or {}).items()}
        await env.start()
        simulation = Simulation(env, bot, path, exit_stack)
        try:
            yield simulation
        finally:
            await _unload(simulation.bot)
            await env.shutdown()


async def _unload(bot: Bendbars) -> None:
    """SimCord never closes a bot, and the odds worker stops only when its cog is removed."""
    for name in list(bot.cogs):
        await bot.remove_cog(name)


@dataclass(frozen=True, slots=True, eq=False)
class Action:
    """What a member typed or pressed, which the page shows above the bot's answer."""

    member: MemberActor
    text: str


class Channel:
    """The demo's channel. SimCord can do only one thing at a time, so actions queue for a lock."""

    def __init__(self, simulation: Simulation, members: list[MemberActor]) -> None:
        self.simulation = simulation
        self.members = {member.name: member for member in members}
        self.waiting: list[Action] = []
        self.answered: dict[int, Action] = {}
        # Each member's name, with the label of a button or menu that they have used.
        self.used: set[tuple[str, str]] = set()
        self.clock_lag = time.time() - simulation.env.now().timestamp()
        self._lock = asyncio.Lock()

    def seen_by(self, member: MemberActor) -> list[discord.Message]:
        return self.simulation.channel.history(viewer=member)

    def find_control(
        self, member: MemberActor, label: str
    ) -> tuple[discord.Message, discord.Button | discord.SelectMenu] | None:
        """The latest enabled button or menu with that label."""
        for message in reversed(self.seen_by(member)):
            rows = [row for row in message.components if isinstance(row, discord.ActionRow)]
            for control in (control for row in rows for control in row.children):
                match control:
                    case discord.Button(label=text) | discord.SelectMenu(placeholder=text):
                        if text == label and not control.disabled:
                            return message, control
        return None

    async def chat(self, member: MemberActor, line: str) -> None:
        check_chat(self.simulation.bot, line)
        if len(line) > CHAT_LENGTH:
            raise Refusal(f"A message has at most {CHAT_LENGTH:,} characters.")
        async with self._queued(Action(member, line)):
            await member.send(self.simulation.channel, line)

    async def command(
        self, member: MemberActor, line: str, upload: Upload | None = None
    ) -> InteractionResult:
        bot, channel = self.simulation.bot, self.simulation.channel
        typed = split_line(bot, line)
        check_options(bot, typed)
        files = {upload[0]: upload} if upload else {}
        name, options = read_command(bot, line, self.simulation.things | files)
        for label, option in typed.options.items():
            if upload and option.type is discord.AppCommandOptionType.attachment:
                options[label] = upload
            if option.required and label not in options:
                raise Refusal(f"/{name} needs {label}. {option.description}.")
        return await self.interact(member, line, lambda: member.slash(channel, name, **options))

    async def autocomplete(
        self, member: MemberActor, command: str, option: str, *, texts: Mapping[str, str]
    ) -> dict[str, str]:
        """The bot's suggestions, as a label for each value."""
        filled = {name: text for name, text in texts.items() if name != option}
        async with self._lock:
            choices = await member.autocomplete(
                self.simulation.channel, command, option, texts[option], **filled
            )
        return {str(choice["value"]): choice["name"] for choice in choices}

    async def interact(
        self,
        member: MemberActor,
        text: str,
        start: Callable[[], Awaitable[InteractionResult]],
        *,
        control: str | None = None,
    ) -> InteractionResult:
        """Queue the interaction that `start` sends. `text` is what was typed or pressed.

        `control` is the label of the button or menu, if it was one.
        """
        action = Action(member, text)
        async with self._queued(action):
            latest = max((message.id for message in self.seen_by(member)), default=0)
            result = await start()
            if not result.acknowledged:
                raise Refusal("The bot did not answer.")
            if control:
                self.used.add((member.name, control))
            # As on Discord, only those who see the first answer see the command's options.
            if result.response and result.response.id > latest:
                self.answered[result.response.id] = action
            return result

    @asynccontextmanager
    async def _queued(self, action: Action) -> AsyncIterator[None]:
        env = self.simulation.env
        self.waiting.append(action)
        try:
            async with self._lock:
                # SimCord's clock stands still unless it is advanced.
                behind = time.time() - self.clock_lag - env.now().timestamp()
                await env.advance_time(max(0, behind))
                yield
        except OptionError as error:
            raise Refusal(f"{error}.") from error
        except SetupError as error:
            raise Refusal(f"Discord would not send that. {error}.") from error
        except TimeoutError as error:
            raise Refusal("The bot took too long to answer.") from error
        finally:
            self.waiting.remove(action)
