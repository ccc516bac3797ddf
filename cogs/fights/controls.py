"""The buttons and the menu of a turn's card."""

from contextlib import suppress

from bot.client import Interaction
from bot.core.moves import Move
from bot.core.news import LeftOut, Pace
from bot.core.views import Bulletin, View, Views
from bot.play.characters import deletion
from bot.play.fights import ending, posting, running, striking
from cogs.fights.keeping import catch_up, is_behind
from cogs.kit.actions import action, picked
from cogs.kit.answering import announce, answer, settle, show
from cogs.kit.deadline import SEND_ERRORS
from cogs.kit.sending import is_a_pick, think
from rules.refusal import Refusal

# Marks an interaction that brings the card up to date itself.
KEEPS_THE_CARD = "keeps the fight's card"


@action("strike", command="Attack")
async def strike(interaction: Interaction, card: str) -> None:
    await _act(interaction, card, striking.strike(card, picked(interaction)))


@action("done", command="Done")
async def done(interaction: Interaction, card: str) -> None:
    await _act(interaction, card, striking.done(card))


@action("monsters", command="Monsters attack")
async def monsters_attack(interaction: Interaction, card: str) -> None:
    await _act(interaction, card, striking.monsters_attack(card))


@action("nextturn", command="Next")
async def next_turn(interaction: Interaction, card: str) -> None:
    await _act(interaction, card, running.next_turn(card))


@action("morale", command="Morale")
async def morale(interaction: Interaction, card: str) -> None:
    await _say(interaction, card, striking.morale(card))


@action("fightnudge", command="Nudge")
async def nudge(interaction: Interaction, card: str) -> None:
    link = interaction.message.jump_url if interaction.message else ""
    await _say(
        interaction, card, posting.nudge(card, channel=interaction.channel_id or 0, link=link)
    )


@action("endfight", command="/fight end")
async def end(interaction: Interaction, card: str) -> None:
    views = await _settle(interaction, card, ending.end(card))
    await think(interaction, private=True)
    await _show_and_catch_up(interaction, card, views)


@action("clear", command=deletion.DELETE)
async def clear_the_rest(interaction: Interaction, post_id: int) -> None:
    await answer(interaction, ending.clear_the_rest(post_id))


async def begin(interaction: Interaction, move: Move) -> None:
    views = await _settle_and_announce(interaction, move)
    assert views.private is not None
    if left_out := [news for news in views.private.news if isinstance(news, LeftOut)]:
        await show(interaction, Views(None, View(views.private.outcome, left_out)))
    await catch_up(interaction, afresh=True)


async def _act(interaction: Interaction, card: str, move: Move) -> None:
    """The card tells all but an NPC's working, and who is slowed by an effect that has ended."""
    views = await _settle(interaction, card, move)
    paces = [news for news in (views.public.news if views.public else ()) if isinstance(news, Pace)]
    asides = views._replace(public=View(Bulletin(), paces) if paces else None)
    if asides.public or asides.private:
        await think(interaction, private=True)
    await _show_and_catch_up(interaction, card, asides)


async def _say(interaction: Interaction, card: str, move: Move) -> None:
    """For a click that is answered by a message of its own."""
    views = await _settle(interaction, card, move)
    await _mend(interaction, card)
    await show(interaction, views)


async def _show_and_catch_up(interaction: Interaction, card: str, views: Views) -> None:
    try:
        await show(interaction, views)
    finally:
        await catch_up(interaction, card)


async def _settle(interaction: Interaction, card: str, move: Move) -> Views:
    """Even a refused click mends a card that a failure or a typed command has left behind."""
    try:
        return await _settle_and_announce(interaction, move)
    except Refusal:
        await _mend(interaction, card)
        raise


async def _settle_and_announce(interaction: Interaction, move: Move) -> Views:
    views = await settle(interaction, move)
    interaction.extras[KEEPS_THE_CARD] = True
    announce(interaction, views)
    return views


async def _mend(interaction: Interaction, card: str) -> None:
    with suppress(*SEND_ERRORS):
        if is_a_pick(interaction) or await is_behind(interaction, card):
            await catch_up(interaction, card)
