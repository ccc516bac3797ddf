"""A public card that Discord did not take, kept so that its caller can post it."""

from contextlib import suppress
from dataclasses import dataclass, replace
from typing import ClassVar

from bot.client import Interaction
from bot.core.posts import keep_alone, post_here
from cogs.kit.actions import action
from cogs.kit.callers import caller_of
from cogs.kit.cards import Button, Card, Colour
from cogs.kit.deadline import SEND_ERRORS
from cogs.kit.sending import send
from data.database import Batch
from data.errors import StorageTrouble
from data.posts import update_post
from rules.refusal import Refusal


@dataclass(frozen=True, slots=True)
class Unsent:
    kind: ClassVar[str] = "unsent"
    card: Card
    at: int
    posted: bool = False


async def offer_to_post(interaction: Interaction, card: Card) -> bool:
    """False if the caller cannot be told either."""
    with suppress(StorageTrouble, *SEND_ERRORS):
        caller = caller_of(interaction)
        post = await keep_alone(caller, Unsent(card, caller.at))
        lines = ["It happened all the same, but Discord did not take its card."]
        button = Button("Post it", post_it.id(post.id), "primary")
        notice = Card("The channel was not told", lines, Colour.WAITING, buttons=[button])
        await send(interaction, notice, private=True)
        return True
    return False


@action("post")
async def post_it(interaction: Interaction, post_id: int) -> None:
    caller = caller_of(interaction)
    async with caller.database.turn(("posting", post_id)):
        unsent = (await post_here(caller, Unsent, post_id)).body
        if unsent.posted:
            raise Refusal("That has been posted already.")
        late = f"Posted late: this is how things stood <t:{unsent.at}:R>."
        await send(
            interaction, replace(unsent.card, lines=[*unsent.card.lines, late]), private=False
        )
        update_post(batch := Batch(), post_id, replace(unsent, posted=True))
        with suppress(StorageTrouble):
            await caller.commit(batch)
