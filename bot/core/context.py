"""A handler, and what it is given: who is calling, their table, and what they may do there.

A handler is a function that returns a `Result`. Its decorator says what it may touch. One that is
not `async` runs off the event loop when its table is large.
"""

from collections.abc import Awaitable, Callable, Hashable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial
from inspect import iscoroutinefunction
from typing import Any, Concatenate, NamedTuple, ParamSpec, TypeVar

from cachetools import Cache

from bot.core.cards import Card
from bot.core.results import LeftOut, News, Result, View, Views, condition_news
from data.database import Batch, Database
from data.errors import StorageTrouble
from data.servers import load_server
from data.tables import Place, StoredTable, load_table
from data.threads import SMALL, Workload, in_thread
from rules.characters.character import Character
from rules.dice import Dice
from rules.errors import Fix, Refusal
from rules.fights.conditions import following_wounds
from rules.fights.turns import check_able, check_no_save_due
from rules.games.catalogue import DEFAULT_RULESET, GAMES, Games, default_game
from rules.table.history import Change, hp_moved_since
from rules.table.table import Table

T = TypeVar("T")
P = ParamSpec("P")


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

    Only a thread has a `parent`. `has_role` answers None for a role that no longer exists.
    `still_waiting` raises if Discord has given up on the interaction.
    """

    database: Database
    recent: Cache[Hashable, Any]
    dice: CallersDice
    interaction: int
    at: int
    user: int
    name: str
    server: int | None
    channel: int
    parent: int | None
    manages_server: bool
    has_role: Callable[[int], bool | None]
    still_waiting: Callable[[], Awaitable[None]]
    draw: Callable[[View], Card]
    command: str
    in_dm: bool
    wrote: bool = False

    async def commit(self, batch: Batch) -> None:
        """Nothing is changed if Discord has given up, since the caller could not be told."""
        if batch.writes:
            await self.still_waiting()
            await self.database.commit(batch)
            self.wrote = True


OTHER_TABLE = "That button is from a table that this channel has left."
IN_A_DM = "Characters live on servers, so this works only in a server's channel."
NOT_A_MEMBER = (
    "Bendbars keeps characters only on servers that it is a member of, and this one has just its "
    "commands. Its host can add it with the invite link that it logs when it starts."
)
# The place of a caller with no server. Nothing is ever stored for it.
NOWHERE = Place(0, 0)
_GM_HELP = Fix("help", topic="gm")


@dataclass(slots=True)
class Context:
    """A handler leaves its new `table` here, and any other writes in `batch`. All commit as one.

    The other fields are for a handler to set. History stores the `reason`, and `news` goes on the
    card. A lookup or the bot's own bookkeeping is not an `action`, so /undo ignores it. An undo or
    a redo `reverses` a change, and an import `restores` sheets as they are given. `final_views` can
    replace what is shown, just before the commit. A GM is shown `afterwards` in private.
    """

    caller: Caller
    place: Place
    stored: StoredTable
    table: Table
    batch: Batch = field(default_factory=Batch)
    news: list[News] = field(default_factory=list)
    reason: str = ""
    action: bool = True
    recorded: bool = True
    undoable: bool = True
    secret: bool = False
    is_attack: bool = False
    is_large: bool = False
    restores: bool = False
    reverses: Change | None = None
    afterwards: Result | None = None
    final_views: Callable[[Views], Views] | None = None

    @property
    def before(self) -> Table:
        return self.stored.table

    @property
    def dice(self) -> Dice:
        return self.caller.dice

    async def work(self, job: Callable[[], T], load: Workload | None = None) -> T:
        """Once a command has met a large table or job, the rest of its work goes to the thread."""
        self.is_large |= self.stored.contents > SMALL.table_size or bool(load and load.is_large)
        return await in_thread(job) if self.is_large else job()

    def put(self, *characters: Character) -> None:
        self.table = self.table.with_characters(*characters)

    def put_consequences(self, changed: Sequence[Character]) -> None:
        """For sheets whose conditions have followed by themselves, which the card must tell."""
        if changed:
            self.news += condition_news(self.table, changed)
            self.put(*changed)

    def follow_wounds(self) -> None:
        """Sleepers wake and the dying bleed. The pipeline does it, if the handler has not."""
        restoring = self.restores or self.reverses is not None
        moved = hp_moved_since(self.reverses, self.before) if self.reverses else set()
        changed = following_wounds(self.before, self.table, restoring=restoring, moved_since=moved)
        self.put_consequences(changed)

    def leave_out(self, why: str, characters: Sequence[Character], *, secret: bool = False) -> None:
        """Name them on the card. Only a GM reads of unseen NPCs, or of any if `why` is `secret`."""
        hidden = {c.id for c in characters if c.npc and (secret or not c.seen)}
        for gm_only in (False, True):
            names = tuple(c.name for c in characters if (c.id in hidden) is gm_only)
            if names and (news := LeftOut(why, names, gm_only)) not in self.news:
                self.news.append(news)

    @property
    def has_gm_role(self) -> bool | None:
        """None while the table has no GM role."""
        return None if self.before.gm_role is None else self.caller.has_role(self.before.gm_role)

    @property
    def is_gm(self) -> bool:
        has_role = self.has_gm_role
        return self.caller.manages_server if has_role is None else has_role

    def require_gm(self, to: str, fix: Fix = _GM_HELP) -> None:
        if not self.is_gm:
            mark = "Manage Server" if self.has_gm_role is None else "the table's GM role"
            raise Refusal(f"Only a GM can {to}. Here that is anyone with {mark}.", fix)

    def owns(self, character: Character) -> bool:
        return character.player == self.caller.user

    def plays(self, character: Character) -> bool:
        """Whether the character is the caller's own, or lent to them."""
        return self.caller.user in (character.player, character.borrower)

    def require_control(self, character: Character) -> None:
        """For whatever reads or changes the sheet, which an NPC's borrower may not."""
        self.require_plays(character)
        if character.npc:
            self.require_gm(f"do that for {character.name}, whose sheet is an NPC's", Fix("party"))

    def require_plays(self, character: Character) -> None:
        """Enough to roll an attack, a check or a save."""
        if not self.plays(character):
            to = f"act for {character.name}, who is not your character"
            self.require_gm(to, Fix("party"))

    def require_ownership(self, character: Character) -> None:
        self.require_control(character)
        if not (self.owns(character) or self.is_gm):
            raise Refusal(
                f"{character.name} is only lent to you, so that is for their owner or a GM.",
                Fix("character list"),
            )

    def require_able(self, character: Character, *, attacking: bool = False) -> None:
        """A GM may have anyone act."""
        if not self.is_gm:
            check_able(self.table, character, attacking=attacking)
            check_no_save_due(character)

    def by(self, *characters: Character) -> str | None:
        """The caller's name, if they act for someone else's character."""
        known = [one for one in characters if one.known_to_players] or characters
        return None if all(map(self.owns, known)) else self.caller.name

    @property
    def known(self) -> list[Character]:
        """The characters who exist, as far as this caller can tell."""
        return self.known_among(self.table.characters.values())

    def known_among(self, characters: Iterable[Character]) -> list[Character]:
        return list(characters) if self.is_gm else [c for c in characters if c.known_to_players]

    def require_table(self, table_id: int) -> None:
        if table_id != self.place.table_id:
            raise Refusal(OTHER_TABLE)

    def on_button(self, table_id: int, character_id: int) -> Character:
        """The character that a button was posted for."""
        self.require_table(table_id)
        if character_id not in self.table.characters:
            raise Refusal("That character has been deleted.", Fix("party"))
        return self.table.characters[character_id]


async def place_of(caller: Caller) -> Place | None:
    if caller.server is None:
        return None
    server = await load_server(caller.database, caller.server)
    return server.place_of(caller.channel, caller.parent)


async def load_context(caller: Caller, *, needs_table: bool = True) -> Context:
    """Load the table that the caller's channel plays at."""
    place = await place_of(caller)
    if place is None and needs_table:
        raise Refusal(IN_A_DM if caller.in_dm else NOT_A_MEMBER, Fix("roll", dice="2d10"))
    if DEFAULT_RULESET not in GAMES.already_read:
        # It and the game that it extends take most of a tenth of a second.
        await in_thread(default_game)
    stored = await load_table(caller.database, place) if place else StoredTable(Table(), 0)
    return Context(caller, place or NOWHERE, stored, stored.table)


async def table_games(caller: Caller) -> Games:
    """Only the shipped ones where there is no table, or it cannot be read just now."""
    try:
        return (await load_context(caller, needs_table=False)).table.games
    except StorageTrouble:
        return GAMES


class OneAtATime:
    """Refuses a user's slow command while their previous one is still running."""

    def __init__(self) -> None:
        self._running: dict[int, str] = {}

    @contextmanager
    def lock(self, caller: Caller) -> Iterator[None]:
        if caller.user in self._running:
            raise Refusal(
                f"Your last {self._running[caller.user]} is still running. Wait for its answer."
            )
        self._running[caller.user] = caller.command
        try:
            yield
        finally:
            del self._running[caller.user]


class TableHandler(NamedTuple):
    run: Callable[[Context], Awaitable[Result]]
    changes: bool
    needs_table: bool = True


class PlainHandler(NamedTuple):
    run: Callable[[Caller], Awaitable[Result]]


Handler = TableHandler | PlainHandler
_TableFunction = Callable[Concatenate[Context, P], Result | Awaitable[Result]]


def reading(function: _TableFunction[P]) -> Callable[P, TableHandler]:
    """It changes nothing, so it takes no lock and never waits for a write."""
    return _at_table(function, changes=False)


def changing(function: _TableFunction[P]) -> Callable[P, TableHandler]:
    """It holds its server's lock, and all that it leaves in its context commits as one change."""
    return _at_table(function, changes=True)


def anywhere(
    function: Callable[Concatenate[Caller, P], Awaitable[Result]],
) -> Callable[P, PlainHandler]:
    """It needs no table, so it works in a DM. It commits what it writes with `caller.commit`."""

    def handler(*arguments: P.args, **keywords: P.kwargs) -> PlainHandler:
        return PlainHandler(lambda caller: function(caller, *arguments, **keywords))

    return handler


def _at_table(function: _TableFunction[P], *, changes: bool) -> Callable[P, TableHandler]:
    is_sync = not iscoroutinefunction(function)

    def handler(*arguments: P.args, **keywords: P.kwargs) -> TableHandler:
        async def run(context: Context) -> Result:
            call = partial(function, context, *arguments, **keywords)
            returned = await context.work(call) if is_sync else call()
            return returned if isinstance(returned, Result) else await returned

        return TableHandler(run, changes)

    return handler
