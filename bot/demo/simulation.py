"""The real bot on a simulated Discord server, and the channel that the demo plays in."""

import asyncio
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Mapping, Sequence
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass
from pathlib import Path
from types import ModuleType
from typing import Any

import discord
import simcord
from simcord import InteractionResult, MemberActor, OptionError, RoleHandle, SetupError

from bot.app.client import Bendbars
from bot.demo.parsing import check_chat, check_options, read_command, split_line
from data.database import Database
from rules.dice import Dice
from rules.errors import Refusal


class Stage:
    """`things` holds the members and roles, by the `@name` that a command line gives them."""

    def __init__(self, env: simcord.Env, bot: Bendbars, path: Path, opened: AsyncExitStack) -> None:
        self.env = env
        self.bot = bot
        self.path = path
        self._opened = opened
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

    async def type(self, member: MemberActor, line: str) -> InteractionResult:
        name, options = read_command(self.bot, line, self.things)
        return await member.slash(self.channel, name, **options)

    async def restart(self) -> None:
        """A new bot that has only the file to go by."""
        await _unload(self.bot)
        await self._opened.aclose()
        database = await self._opened.enter_async_context(Database.open(self.path))
        self.bot = Bendbars(database, self.bot.features, self.bot.dice, shard_count=1)
        await self.env.restart_bot(self.bot)


@asynccontextmanager
async def staged(
    path: Path,
    features: Sequence[ModuleType],
    dice: Dice | None = None,
    synced: Mapping[Any, Any] | None = None,
    simulator: type[simcord.Env] = simcord.Env,
) -> AsyncIterator[Stage]:
    """`synced` is the `env.backend.commands` of an earlier run on this database."""
    async with AsyncExitStack() as opened:
        database = await opened.enter_async_context(Database.open(path))
        bot = Bendbars(database, features, dice, shard_count=1)
        env = simulator(bot, settle_timeout=30)
        env.backend.bot_user.name = "Bendbars"
        env.backend.commands |= {scope: dict(held) for scope, held in (synced or {}).items()}
        await env.start()
        stage = Stage(env, bot, path, opened)
        try:
            yield stage
        finally:
            await _unload(stage.bot)
            await env.shutdown()


async def _unload(bot: Bendbars) -> None:
    """SimCord never closes a bot, and the odds worker ends with its cog."""
    for name in list(bot.cogs):
        await bot.remove_cog(name)


Upload = tuple[str, bytes]
CHAT_LENGTH = 2000


@dataclass(frozen=True, slots=True, eq=False)
class Deed:
    """Who did what, as it is written over the answer."""

    member: MemberActor
    text: str


class Room:
    """SimCord refuses to do two things at once, so moves wait here in the order they came."""

    def __init__(self, stage: Stage, members: list[MemberActor]) -> None:
        self.stage = stage
        self.members = {member.name: member for member in members}
        self.waiting: list[Deed] = []
        self.answered: dict[int, Deed] = {}
        self.clock_lag = time.time() - stage.env.now().timestamp()
        self._turn = asyncio.Lock()

    def seen_by(self, member: MemberActor) -> list[discord.Message]:
        return self.stage.channel.history(viewer=member)

    async def chat(self, member: MemberActor, line: str) -> None:
        check_chat(self.stage.bot, line)
        if len(line) > CHAT_LENGTH:
            raise Refusal(f"A message has at most {CHAT_LENGTH:,} characters.")
        async with self._in_turn(Deed(member, line)):
            await member.send(self.stage.channel, line)

    async def command(
        self, member: MemberActor, line: str, upload: Upload | None = None
    ) -> InteractionResult:
        bot, channel = self.stage.bot, self.stage.channel
        typed = split_line(bot, line)
        check_options(bot, typed)
        files = {upload[0]: upload} if upload else {}
        name, options = read_command(bot, line, self.stage.things | files)
        for label, option in typed.options.items():
            if upload and option.type is discord.AppCommandOptionType.attachment:
                options[label] = upload
            if option.required and label not in options:
                raise Refusal(f"/{name} needs {label}. {option.description}.")
        return await self._interact(
            Deed(member, line), lambda: member.slash(channel, name, **options)
        )

    async def click(
        self, member: MemberActor, message: discord.Message, custom_id: str, *, label: str
    ) -> InteractionResult:
        return await self._interact(
            Deed(member, label), lambda: member.click(message, custom_id=custom_id)
        )

    async def pick(
        self,
        member: MemberActor,
        message: discord.Message,
        custom_id: str,
        *,
        value: str,
        label: str,
    ) -> InteractionResult:
        return await self._interact(
            Deed(member, label), lambda: member.select(message, [value], custom_id=custom_id)
        )

    async def submit(
        self, member: MemberActor, form: InteractionResult, values: dict[str, Any], *, label: str
    ) -> InteractionResult:
        return await self._interact(Deed(member, label), lambda: member.submit_modal(form, values))

    async def command_on(
        self, member: MemberActor, message: discord.Message, name: str
    ) -> InteractionResult:
        return await self._interact(
            Deed(member, name), lambda: member.context_menu(self.stage.channel, name, message)
        )

    async def autocomplete(
        self, member: MemberActor, command: str, option: str, *, texts: Mapping[str, str]
    ) -> dict[str, str]:
        """The bot's suggestions: each value with its label."""
        filled = {name: text for name, text in texts.items() if name != option}
        async with self._turn:
            choices = await member.autocomplete(
                self.stage.channel, command, option, texts[option], **filled
            )
        return {str(choice["value"]): choice["name"] for choice in choices}

    async def _interact(
        self, deed: Deed, start: Callable[[], Awaitable[InteractionResult]]
    ) -> InteractionResult:
        async with self._in_turn(deed):
            latest = max((message.id for message in self.seen_by(deed.member)), default=0)
            result = await start()
            if not result.acknowledged:
                raise Refusal("The bot did not answer.")
            # As on Discord, a command's options are for those who see its first answer.
            if result.response and result.response.id > latest:
                self.answered[result.response.id] = deed
            return result

    @asynccontextmanager
    async def _in_turn(self, deed: Deed) -> AsyncIterator[None]:
        env = self.stage.env
        self.waiting.append(deed)
        try:
            async with self._turn:
                # SimCord's clock stands still unless it is moved.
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
            self.waiting.remove(deed)
