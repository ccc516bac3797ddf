"""Who is asking, and from where."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from bot.core.recent import Recent
from data.database import Batch, Database
from rules.dice import Dice

if TYPE_CHECKING:
    from bot.core.posts import Snapshot
    from bot.core.views import View


class CallersDice:
    """The bot's dice, noting whether one caller has rolled any."""

    __slots__ = ("_dice", "rolled")

    def __init__(self, dice: Dice) -> None:
        self._dice = dice
        self.rolled = False

    def faces(self, count: int, sides: int) -> list[int]:
        self.rolled = True
        return self._dice.faces(count, sides)


@dataclass(slots=True, kw_only=True)
class Caller:
    """`server` is None in a DM, and on a server that has only the bot's commands.

    A thread's `channel` is its parent. `has_role` answers None for a role that no longer exists.
    `still_waiting` raises if Discord has given up on the interaction.
    """

    database: Database
    recent: Recent
    dice: CallersDice
    interaction: int
    at: int
    user: int
    name: str
    server: int | None
    channel: int
    manages_server: bool
    has_role: Callable[[int], bool | None]
    still_waiting: Callable[[], Awaitable[None]]
    snapshot: "Callable[[View], Snapshot]"
    command: str
    in_dm: bool
    in_thread: bool
    wrote: bool = False

    async def commit(self, batch: Batch) -> None:
        """Nothing is changed for a caller who could never be told."""
        if batch.writes:
            await self.still_waiting()
            await self.database.commit(batch)
            self.wrote = True
