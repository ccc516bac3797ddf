"""Erasing all that is stored about one user."""

import json
import logging
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Any

from bot.core.context import Caller, anywhere
from bot.core.results import Private
from bot.text import escape
from data import user_data
from data.codec import decode_edits, encode, encode_edits
from data.database import Batch, compact_if_due, mark_compacting_due
from data.errors import StorageTrouble
from data.servers import delete_posts
from data.tables import Place, StoredTable, load_table, save_table
from data.threads import in_thread
from data.user_data import ChangeRow, PostRow
from rules.characters.character import Character
from rules.characters.sheet import USER_IDS
from rules.table.history import SHEET, Edit

log = logging.getLogger(__name__)

NOBODY = 0
SOMEONE = "someone"
# The keys of a post that hold the name of whoever made it.
_MAKERS = ("roller", "asker")
# The keys whose text is only ever shown. Any other text may be dice, or the name of a rule.
_PROSE = {*_MAKERS, "title", "lines", "footer", "reason", "label", "decided", "by"}
_FEWEST_LETTERS = 3
_CREDIT = r"(?:(?<=\b[Bb]y )(?<!struck by )|(?<=Lent to ))"


class Person:
    """A user goes by several names over time, so these are learnt from beside their id."""

    def __init__(self, user: int, names: Iterable[str], characters: Iterable[str] = ()) -> None:
        """`characters` are the names that the table's characters have or had."""
        self.user = user
        self.names = set(filter(None, names))
        taken = "\n".join(characters)
        longest_first = sorted(self.names, key=len, reverse=True)
        words = [_as_a_pattern(name, taken) for name in longest_first]
        self._in_prose = re.compile("|".join([rf"<@!?{user}>", *words]))
        self._id = re.compile(rf"(?<!\d){user}(?!\d)")

    def erase_from_prose(self, text: str) -> str:
        return self._id.sub(str(NOBODY), self._in_prose.sub(SOMEONE, text))

    def erase_from_sheet(self, sheet: Character) -> Character:
        """A loan cannot outlast either side of it."""
        if self.user in (sheet.player, sheet.borrower):
            sheet = replace(sheet, borrower=None, borrower_name=None)
        return replace(sheet, player=None, player_name=None) if sheet.player == self.user else sheet

    def erase_from_edits(self, edits: Sequence[Edit]) -> tuple[Edit, ...]:
        """So that no undo or redo can bring them back. An edit that is left empty goes."""
        ids = _ids_beside_names(edits)

        def without(edit: Edit, side: str) -> Any:
            value = getattr(edit, side)
            if edit.field == SHEET:
                return value and self.erase_from_sheet(value)
            if edit.field in USER_IDS:
                return None if value == self.user else value
            if edit.field.removesuffix("_name") not in USER_IDS:
                return value
            whose = getattr(ids.get((edit.subject, edit.field)), side, self.user)
            return None if whose == self.user and value in self.names else value

        left = (replace(e, before=without(e, "before"), after=without(e, "after")) for e in edits)
        return tuple(edit for edit in left if edit.before != edit.after)

    def erase_from_post(self, value: Any, key: str = "") -> Any:
        """Another user's post, as plain JSON."""
        if isinstance(value, dict):
            return {name: self.erase_from_post(inner, name) for name, inner in value.items()}
        if isinstance(value, list):
            return [self.erase_from_post(inner, key) for inner in value]
        if not isinstance(value, str):
            return NOBODY if value == self.user else value
        if (key == "by" or key.endswith("_name")) and value in self.names:
            return SOMEONE
        return self.erase_from_prose(value) if key in _PROSE else self._id.sub(str(NOBODY), value)


def _as_a_pattern(name: str, characters: str) -> str:
    """A name such as "12", or one that a character shares, matches only after "by" or the like."""
    word = rf"(?<!\w)(?:{re.escape(escape(name))}|{re.escape(name)})(?!\w)"
    is_plain = sum(map(str.isalpha, name)) >= _FEWEST_LETTERS and not re.search(word, characters)
    return word if is_plain else _CREDIT + word


def names_on_sheet(user: int, sheet: Character) -> Iterator[str]:
    return (getattr(sheet, f"{role}_name") for role in USER_IDS if getattr(sheet, role) == user)


def names_in_edits(user: int, edits: Sequence[Edit]) -> Iterator[str]:
    ids = _ids_beside_names(edits)
    for edit in edits:
        for side in ("before", "after"):
            value = getattr(edit, side)
            if edit.field == SHEET and value:
                yield from names_on_sheet(user, value)
            elif getattr(ids.get((edit.subject, edit.field)), side, None) == user:
                yield value


def names_in_post(user: int, value: Any, *, their_own: bool) -> Iterator[str]:
    if isinstance(value, dict):
        yield from (value.get(key, "") for key in _MAKERS if their_own)
        yield from (value.get(f"{key}_name", "") for key in value if value[key] == user)
        value = list(value.values())
    for inner in value if isinstance(value, list) else ():
        yield from names_in_post(user, inner, their_own=False)


def _ids_beside_names(edits: Sequence[Edit]) -> dict[tuple[int, str], Edit]:
    return {(edit.subject, f"{edit.field}_name"): edit for edit in edits if edit.field in USER_IDS}


class ForgettingAsked(Private):
    pass


class Forgotten(Private):
    """`unowned` counts the characters who were theirs. If not `finished`, some data is left."""

    unowned: int
    found: bool
    finished: bool = True


@anywhere
async def ask(caller: Caller) -> ForgettingAsked:
    return ForgettingAsked()


@anywhere
async def forget(caller: Caller, names: Sequence[str]) -> Forgotten:
    """`names` are those that Discord has for the caller today."""
    database, done = caller.database, Forgotten(unowned=0, found=False)
    try:
        for place in sorted(await user_data.places_of(database, caller.user)):
            async with database.lock(place.server_id):
                stored = await load_table(database, place)
                batch = await _erasure_at(caller, place, stored, names)
                if await _commit(caller, batch):
                    theirs = sum(c.player == caller.user for c in stored.table.characters.values())
                    done = Forgotten(unowned=done.unowned + theirs, found=True)
        async with database.lock(caller.user):
            if await user_data.has_own_rows(database, caller.user):
                user_data.delete_own_rows(batch := Batch(), caller.user)
                done = replace(done, found=await _commit(caller, batch))
    except StorageTrouble as error:
        if not done.found:
            raise
        log.error("The database is not taking changes: %s", error)
        return replace(done, finished=False)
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
    changes, posts = await user_data.rows_at(caller.database, place, caller.user)
    characters = await user_data.names_in_history(caller.database, place)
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

    return await in_thread(work)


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
    """The damage of their secret attacks is revealed, since nobody could reveal it now."""
    sheets = []
    for old in stored.table.characters.values():
        if (new := person.erase_from_sheet(old).revealing(own_posts)) is not old:
            sheets.append(new)
    table = stored.table.with_characters(*sheets)
    if table.live_card and table.live_card.gm_user == person.user:
        table = table.with_values(live_card=replace(table.live_card, gm_user=None))
    if table != stored.table:
        save_table(batch, place, stored, table)


def _erase_from_history(batch: Batch, person: Person, changes: Sequence[ChangeRow]) -> None:
    rewritten, emptied = [], []
    for old in changes:
        new = old._replace(reason=person.erase_from_prose(old.reason))
        if old.user == person.user:
            new = new._replace(user=NOBODY, user_name=SOMEONE)
        before = decode_edits(old.edits) if old.edits else ()
        if (edits := person.erase_from_edits(before)) != before:
            new = new._replace(edits=encode_edits(edits))
        if before and not edits:
            emptied.append(old.id)
        elif new != old:
            rewritten.append(new)
    user_data.rewrite_changes(batch, rewritten)
    user_data.delete_changes(batch, emptied)


def _erase_from_posts(batch: Batch, person: Person, posts: Sequence[PostRow]) -> None:
    rewritten = []
    for post in (post for post in posts if post.user != person.user):
        old = json.loads(post.body)
        if (new := person.erase_from_post(old)) != old:
            rewritten.append(post._replace(body=encode(new)))
    user_data.rewrite_posts(batch, rewritten)
    delete_posts(batch, [post.id for post in posts if post.user == person.user])
