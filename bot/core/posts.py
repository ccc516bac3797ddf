"""Storing and loading a post: the state behind a message's buttons."""

from collections.abc import Callable
from dataclasses import replace

from bot.core.cards import Snapshot, snapshot
from bot.core.context import NOWHERE, OTHER_TABLE, Caller, Context, place_of
from bot.core.results import Result, Views
from data.database import Batch
from data.posts import B, Post, PostBody, add_post, load_post, update_post
from rules.errors import Refusal


class Replayed(Result):
    """The stored answer to a button that has been clicked before."""

    snapshot: Snapshot


def store_answer(context: Context, post_id: int, body_with: Callable[[Snapshot], PostBody]) -> None:
    """Store the handler's card in its post, so that a later click can show it if sending fails."""

    def final_views(views: Views) -> Views:
        caller, view = context.caller, views.public or views.private
        assert view is not None
        card = replace(
            snapshot(caller.draw(view)),
            gm_only=views.public is None,
            user=caller.user,
            user_name=caller.name,
        )
        update_post(context.batch, post_id, body_with(card))
        return views

    context.final_views = final_views


def store_post(context: Context, body: B) -> Post[B]:
    """Store it with the handler's change, under the interaction's id."""
    place = None if context.place == NOWHERE else context.place
    post = Post(context.caller.interaction, place, context.caller.user, body)
    add_post(context.batch, post)
    return post


async def store_post_now(caller: Caller, body: B) -> Post[B]:
    """Store it at once, for a caller who has no `Context`."""
    post = Post(caller.interaction, await place_of(caller), caller.user, body)
    add_post(batch := Batch(), post)
    await caller.commit(batch)
    return post


async def post_for_button(caller: Caller, kind: type[B], post_id: int) -> Post[B]:
    """Refuses a post that has expired, or that belongs to another table."""
    post = await load_post(caller.database, kind, post_id)
    if post is None:
        raise Refusal("That button is too old: what it stood for is no longer stored.")
    if post.place != await place_of(caller):
        raise Refusal(OTHER_TABLE)
    return post
