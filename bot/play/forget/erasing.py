"""Forgetting a user, one table at a time."""

import json
import logging
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from bot.core.caller import Caller
from bot.core.moves import anywhere
from bot.core.outcome import Private
from bot.play.forget.person import (
    NOBODY,
    SOMEONE,
    Person,
    names_in_edits,
    names_in_post,
    names_on_sheet,
)
from data import traces
from data.aside import aside
from data.codec import decode_edits, encode, encode_edits
from data.compacting import compact_if_due, mark_compacting_due
from data.database import Batch
from data.departures import delete_posts
from data.errors import StorageTrouble
from data.tables import Place, StoredTable, load_table, save_table
from data.traces import ChangeRow, PostRow

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class ForgettingAsked(Private):
    pass


@dataclass(frozen=True)
class Forgotten(Private):
    """`unowned` counts the characters who were theirs. Unless it is `whole`, some is left."""

    unowned: int
    found: bool
    whole: bool = True


@anywhere
async def ask(caller: Caller) -> ForgettingAsked:
    return ForgettingAsked()


@anywhere
async def forget(caller: Caller, names: Sequence[str]) -> Forgotten:
    """`names` are those that Discord has for the caller today."""
    database, done = caller.database, Forgotten(unowned=0, found=False)
    try:
        for place in sorted(await traces.places_of(database, caller.user)):
            async with database.turn(place.server_id):
                stored = await load_table(database, place)
                batch = await _erasure_at(caller, place, stored, names)
                if await _commit(caller, batch):
                    theirs = sum(c.player == caller.user for c in stored.table.characters.values())
                    done = Forgotten(unowned=done.unowned + theirs, found=True)
        async with database.turn(caller.user):
            if await traces.has_own_rows(database, caller.user):
                traces.delete_own_rows(batch := Batch(), caller.user)
                done = replace(done, found=await _commit(caller, batch))
    except StorageTrouble as error:
        if not done.found:
            raise
        log.error("The database is not taking changes: %s", error)
        return replace(done, whole=False)
    if done.found:
        await compact_if_due(database, even_if_large=False)
    return done


async def _commit(caller: Caller, batch: Batch) -> bool:
    if batch.writes:
        mark_compacting_due(batch, caller.interaction)
        await caller.commit(batch)
    return bool(batch.writes)


async def _erasure_at(
    caller: Caller, place: Place, stored: StoredTable, names: Sequence[str]
) -> Batch:
    changes, posts = await traces.rows_at(caller.database, place, caller.user)
    characters = await traces.names_in_history(caller.database, place)
    characters += [sheet.name for sheet in stored.table.characters.values()]

    def work() -> Batch:
        batch, all_changes, all_posts = Batch(), list(changes), list(posts)
        known = [*names, *_names_of(caller.user, stored, all_changes, all_posts)]
        person = Person(caller.user, known, characters)
        own_posts = {post.id for post in all_posts if post.user == caller.user}
        _erase_from_table(batch, person, place, stored, own_posts)
        _erase_from_history(batch, person, all_changes)
        _erase_from_posts(batch, person, all_posts)
        return batch

    return await aside(work)


def _names_of(
    user: int, stored: StoredTable, changes: Sequence[ChangeRow], posts: Sequence[PostRow]
) -> Iterable[str]:
    for sheet in stored.table.characters.values():
        yield from names_on_sheet(user, sheet)
    for change in changes:
        if change.user == user:
            yield change.user_name
        if change.edits:
            yield from names_in_edits(user, decode_edits(change.edits))
    for post in posts:
        yield from names_in_post(user, json.loads(post.body), their_own=post.user == user)


def _erase_from_table(
    batch: Batch, person: Person, place: Place, stored: StoredTable, own_posts: set[int]
) -> None:
    """The wounds of their secret blows come into the open, as nobody could reveal them now."""
    sheets = []
    for old in stored.table.characters.values():
        if (new := person.out_of_sheet(old).revealing(own_posts)) is not old:
            sheets.append(new)
    table = stored.table.with_characters(*sheets)
    if table.fight_card and table.fight_card.gm_user == person.user:
        table = table.with_values(fight_card=replace(table.fight_card, gm_user=None))
    if table != stored.table:
        save_table(batch, place, stored, table)


def _erase_from_history(batch: Batch, person: Person, changes: Sequence[ChangeRow]) -> None:
    rewritten, emptied = [], []
    for old in changes:
        new = old._replace(reason=person.out_of_prose(old.reason))
        if old.user == person.user:
            new = new._replace(user=NOBODY, user_name=SOMEONE)
        before = decode_edits(old.edits) if old.edits else ()
        if (edits := person.out_of_edits(before)) != before:
            new = new._replace(edits=encode_edits(edits))
        if before and not edits:
            emptied.append(old.id)
        elif new != old:
            rewritten.append(new)
    traces.rewrite_changes(batch, rewritten)
    traces.delete_changes(batch, emptied)


def _erase_from_posts(batch: Batch, person: Person, posts: Sequence[PostRow]) -> None:
    rewritten = []
    for post in (post for post in posts if post.user != person.user):
        old = json.loads(post.body)
        if (new := person.out_of_post(old)) != old:
            rewritten.append(post._replace(body=encode(new)))
    traces.rewrite_posts(batch, rewritten)
    delete_posts(batch, [post.id for post in posts if post.user == person.user])
