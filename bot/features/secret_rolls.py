"""Listing secret rolls, peeking at one, revealing it, and repeating it."""

from dataclasses import dataclass, replace
from functools import partial

from bot.core.context import (
    Caller,
    Context,
    Handler,
    TableHandler,
    changing,
    reading,
)
from bot.core.posts import post_for_button
from bot.core.results import DownOrUp, GmOnly, Result
from bot.core.secret_rolls import Peeked, Secret, in_secret
from bot.features.rolls import roll_again
from data.database import Batch
from data.history import add_edits, change_with_id, in_force, mark_public
from data.posts import load_post, unrevealed_ids, update_post
from rules.errors import Fix, Refusal
from rules.table.crawl import with_checks_seen
from rules.table.history import Change, edits_between, is_gm_only
from rules.table.visibility import PublicCharacter

ROLLS_A_PAGE = 5


@dataclass(frozen=True, slots=True)
class SecretRoll:
    """`hurt` names those whose wounds it hides. Such a roll can outlast its stored card."""

    id: int
    secret: Secret | None
    hurt: tuple[str, ...]


class Unrevealed(GmOnly):
    table_id: int
    rolls: tuple[SecretRoll, ...]
    page: int
    more: bool


class Revealed(Result):
    """`now` are its NPCs as they are today. Some may have gone down or got up since."""

    secret: Secret
    undone: bool
    now: tuple[PublicCharacter, ...]

    @property
    def corrections(self) -> list[DownOrUp]:
        fallen = self.secret.fallen
        return [DownOrUp(c) for c in self.now if fallen is not None and c.down != (c.id in fallen)]


class WoundsShown(Result):
    names: tuple[str, ...]


@reading
async def unrevealed(context: Context, page: int = 0, table_id: int | None = None) -> Unrevealed:
    """Those that hide a wound come first, and then the newest."""
    context.require_gm("list the secret rolls")
    context.require_table(context.place.table_id if table_id is None else table_id)
    database, hurt = context.caller.database, _hurt_by_roll(context)
    ids = {*await unrevealed_ids(database, context.place, context.caller.user), *hurt}
    rest = sorted(ids, key=lambda id_: (id_ in hurt, id_), reverse=True)[page * ROLLS_A_PAGE :]
    rolls = []
    for id_ in rest[:ROLLS_A_PAGE]:
        post = await load_post(database, Secret, id_)
        rolls.append(SecretRoll(id_, post.body if post else None, tuple(hurt.get(id_, ()))))
    return Unrevealed(context.place.table_id, tuple(rolls), page, len(rest) > ROLLS_A_PAGE)


@changing
async def show_wounds(context: Context, secret_id: int) -> WoundsShown:
    """For a secret attack whose card is no longer stored."""
    context.require_gm("reveal a secret roll")
    hurt = [one for one in context.known if one.revealing({secret_id}) is not one]
    if not hurt:
        raise Refusal("That roll hides no wound now.", Fix("secrets"))
    await _reveal_wounds(context, secret_id)
    return WoundsShown(tuple(one.name for one in hurt if one.known_to_players))


async def repeated(caller: Caller, secret_id: int) -> Handler:
    post = await post_for_button(caller, Secret, secret_id)
    if post.user != caller.user or post.body.again is None:
        raise Refusal(f"Only {post.body.roller} can repeat that roll.", Fix("roll", dice="1d20"))
    return in_secret(roll_again(*post.body.again), post.body.secrecy)


def peek(secret_id: int) -> TableHandler:
    return TableHandler(partial(_peek, secret_id=secret_id), changes=True, needs_table=False)


async def _peek(context: Context, secret_id: int) -> Peeked:
    context.action = False
    peeked, _ = await _load_secret(context, secret_id)
    return peeked


def reveal(secret_id: int) -> TableHandler:
    return TableHandler(partial(_reveal, secret_id=secret_id), changes=True, needs_table=False)


async def mark_posted(caller: Caller, secret_id: int, secret: Secret) -> None:
    update_post(batch := Batch(), secret_id, replace(secret, revealed=True, unposted=False))
    await caller.commit(batch)


async def _reveal(context: Context, secret_id: int) -> Revealed | Peeked:
    """Each click posts it, until one post has arrived. Later clicks show it privately."""
    peeked, change = await _load_secret(context, secret_id)
    secret = peeked.post.body
    if secret.is_public:
        return peeked
    update_post(context.batch, secret_id, replace(secret, revealed=True, unposted=True))
    await _reveal_wounds(context, secret_id)
    if change and not is_gm_only(change.edits, by_gm=change.by_gm):
        mark_public(context.batch, change)
    now = tuple(map(PublicCharacter.of, context.table.undeleted(secret.figures)))
    return Revealed(secret, peeked.undone, now)


async def _load_secret(context: Context, secret_id: int) -> tuple[Peeked, Change | None]:
    """A secret attack's change has the same id as its post."""
    post = await post_for_button(context.caller, Secret, secret_id)
    if post.body.secrecy == "gm":
        context.require_gm("look at a secret roll")
    # Any GM may open a roll that hides damage, since the GM who made it may have left.
    elif post.user != context.caller.user and not (
        context.is_gm and post.id in _hurt_by_roll(context)
    ):
        raise Refusal(f"That roll is {post.body.roller}'s secret.")
    context.table = with_checks_seen(context.table, lambda check: check.id == post.id)
    change = await change_with_id(context.caller.database, context.place, post.id)
    undone = change is not None and not await in_force(context.caller.database, {change.id})
    return Peeked(post, undone=undone), change


async def _reveal_wounds(context: Context, secret_id: int) -> None:
    """Sleepers wake and the dying bleed only now, and that becomes part of the attack's change."""
    context.recorded = False
    sheets = context.table.characters.values()
    if changed := [new for old in sheets if (new := old.revealing({secret_id})) is not old]:
        context.put(*changed)
    revealed, database = context.table, context.caller.database
    context.follow_wounds()
    if edits := edits_between(revealed, context.table):
        for id_ in (await in_force(database, {secret_id})).values():
            if attack := await change_with_id(database, context.place, id_):
                add_edits(context.batch, attack, edits)


def _hurt_by_roll(context: Context) -> dict[int, list[str]]:
    hurt: dict[int, list[str]] = {}
    for character in context.table.characters.values():
        for wound in character.unrevealed:
            hurt.setdefault(wound.secret, []).append(character.name)
    return hurt
