"""The state behind a message's buttons, stored so that they work after a restart."""

from dataclasses import dataclass
from typing import ClassVar, Generic, Protocol, TypeVar

from data.codec import decode, encode
from data.database import Batch, Database
from data.tables import Place


class PostBody(Protocol):
    """A dataclass. Its `kind` and the names of its fields are stored, so they never change."""

    kind: ClassVar[str]


B = TypeVar("B", bound=PostBody)


@dataclass(frozen=True, slots=True)
class Post(Generic[B]):
    """`id` is that of the interaction that made it. One made in a DM has no `place`."""

    id: int
    place: Place | None
    user: int
    body: B


def add_post(batch: Batch, post: Post[B]) -> None:
    row = (post.id, post.body.kind, *(post.place or (None, None)), post.user, encode(post.body))
    batch.write("INSERT INTO posts VALUES (?, ?, ?, ?, ?, ?)", [row])


def update_post(batch: Batch, post_id: int, body: PostBody) -> None:
    sql = "UPDATE posts SET body = ? WHERE id = ? AND kind = ?"
    batch.write(sql, [(encode(body), post_id, body.kind)])


async def unrevealed_ids(database: Database, place: Place, gm: int) -> list[int]:
    """A table's unrevealed secret rolls that this GM may see: those for GMs, and their own."""
    sql = """
        SELECT id FROM posts WHERE server_id = ? AND table_id = ? AND kind = 'secret'
            AND (user_id = ? OR json_extract(body, '$.secrecy') = 'gm')
            AND (json_extract(body, '$.revealed') IS NULL OR json_extract(body, '$.unposted'))
    """
    return [id_ for (id_,) in await database.search(sql, (*place, gm))]


async def load_post(database: Database, body_type: type[B], post_id: int) -> Post[B] | None:
    sql = "SELECT server_id, table_id, user_id, body FROM posts WHERE id = ? AND kind = ?"
    for server_id, table_id, user, body in await database.rows(sql, (post_id, body_type.kind)):
        place = None if server_id is None else Place(server_id, table_id)
        return Post(post_id, place, user, decode(body, body_type))
    return None
