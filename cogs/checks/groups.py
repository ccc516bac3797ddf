"""The card of a group check, and its buttons."""

from contextlib import suppress
from dataclasses import replace

from bot.app.client import Interaction
from bot.core.cards import Button, Card, Colour
from bot.core.context import Handler
from bot.core.results import View, Views
from bot.features import group_checks
from bot.features.group_tally import Entry, GroupCheck
from bot.text import bold, escape, linked
from cogs.checks.phrases import BLIND, outcome_for, outcomes_counted, roll_lines
from cogs.ui.actions import action
from cogs.ui.answering import answer, card_for, keep_current, publish, run_handler, show
from cogs.ui.cards import card_of, dotted
from cogs.ui.interactions import clicked_link
from cogs.ui.phrases import fitted
from data.errors import StorageTrouble
from rules.checks import difficulty_in_words
from rules.errors import Refusal
from rules.text.names import listed

_TITLE = "Group check: "


@action("group")
async def roll_mine(interaction: Interaction, check_id: int) -> None:
    await _roll(interaction, group_checks.roll_mine(check_id), check_id)


@action("rest")
async def roll_the_rest(interaction: Interaction, check_id: int) -> None:
    await _roll(interaction, group_checks.roll_the_rest(check_id), check_id)


@action("groupnudge")
async def nudge(interaction: Interaction, check_id: int) -> None:
    link = clicked_link(interaction)
    await show(interaction, await _click(interaction, group_checks.nudge(check_id, link), check_id))


@action("grouppeek")
async def peek(interaction: Interaction, check_id: int) -> None:
    await answer(interaction, group_checks.peek(check_id))


@action("groupreveal")
async def reveal(interaction: Interaction, check_id: int) -> None:
    await _refresh(interaction, await run_handler(interaction, group_checks.reveal(check_id)))


async def _roll(interaction: Interaction, handler: Handler, check_id: int) -> None:
    views = await _click(interaction, handler, check_id)
    await _refresh(interaction, views)
    await show(interaction, views._replace(public=None))


async def _click(interaction: Interaction, handler: Handler, check_id: int) -> Views:
    """Even a refused click refreshes a card that a failed edit or a deletion has left stale."""
    try:
        return await run_handler(interaction, handler)
    except Refusal:
        views = await run_handler(interaction, group_checks.reload(check_id))
        embeds = interaction.message.embeds if interaction.message else []
        if embeds and _is_stale(embeds[0].title or "", _public_check(views)):
            await _refresh(interaction, views)
        raise


async def _refresh(interaction: Interaction, views: Views) -> None:
    check = _public_check(views)
    await keep_current(interaction, group_checks.reload(check.id), views=views)
    if check.report_to is None:
        return
    # A second click waits to learn whether the first one's message arrived.
    async with interaction.client.database.lock(("report", check.id)):
        views = await run_handler(interaction, group_checks.reload(check.id))
        if gm := (check := _public_check(views)).report_to:
            await publish(interaction, card_for(View(replace(check, pings=(gm,)))))
            with suppress(StorageTrouble):
                await run_handler(interaction, group_checks.mark_reported(check.id))


def _public_check(views: Views) -> GroupCheck:
    assert views.public is not None
    assert isinstance(views.public.result, GroupCheck)
    return views.public.result


@card_of.register
def group_check(shown: GroupCheck) -> Card:
    lines = [escape(shown.reason), *_what(shown), *(_entry(shown, one) for one in shown.entries)]
    card = Card(_title(shown), lines, Colour.WAITING if shown.waiting else Colour.PLAIN)
    # The GM's own copy has no buttons, since a click updates only the message that was clicked.
    if shown.has_secrets:
        return card
    # A blind check keeps them when it ends, so that a double tap cannot land on Reveal.
    buttons = [
        Button("Roll", roll_mine.id(shown.id), "primary", disabled=not shown.waiting),
        Button("Roll the rest", roll_the_rest.id(shown.id), disabled=not shown.waiting),
        Button("Nudge", nudge.id(shown.id), disabled=not shown.waiting),
    ]
    if shown.blind:
        buttons += [Button("Peek", peek.id(shown.id)), Button("Reveal", reveal.id(shown.id))]
    return replace(card, buttons=buttons if shown.waiting or shown.blind else (), pings=shown.pings)


@card_of.register
def group_peeked(shown: group_checks.GroupPeeked) -> Card:
    return replace(group_check(shown.check), buttons=())


@card_of.register
def nudged(shown: group_checks.Nudged) -> Card:
    lines = [escape(shown.reason), f"Press **Roll** on {linked('the group check', shown.link)}."]
    return Card(
        f"Waiting for {listed(shown.names, most=5)}", lines, Colour.WAITING, pings=shown.pings
    )


def _title(check: GroupCheck) -> str:
    waiting = f"{check.waiting} to roll" if check.waiting else ""
    return f"{_TITLE}{dotted(_score(check), waiting) or 'ended, with nobody left to roll'}"


def _score(check: GroupCheck) -> str:
    outcomes = [entry.outcome for entry in check.entries if entry.outcome is not None]
    unknown = len(check.entries) - check.waiting - len(outcomes)
    return f"{unknown} rolled" if unknown else outcomes_counted(outcomes)


def _what(check: GroupCheck) -> list[str]:
    what, blind = escape(check.skill), ""
    if check.difficulty is not None:
        what = f"{what or 'Strength check'}: {difficulty_in_words(check.difficulty)}"
        what = fitted(what, "hidden from the players" if check.hidden else "", joint=", ")
    if check.blind:
        blind = "Blind: **Peek** shows a GM the results so far." if check.whole else BLIND
    return [what, blind]


def _is_stale(title: str, check: GroupCheck) -> bool:
    """Whether a card that still has its buttons lacks a roll, or its ending."""
    return not (check.waiting and title.startswith(_TITLE + _score(check)))


def _entry(check: GroupCheck, entry: Entry) -> str:
    if entry.outcome is None:
        lent = f" (lent to {escape(entry.borrower_name)})" if entry.borrower_name else ""
        return f"{escape(entry.who.name)}: {'rolled' if entry.rolled else 'to roll'}{lent}"
    roll = roll_lines(entry.roll, of_strength=not check.skill) if entry.roll else []
    return "\n".join(filter(None, [bold(outcome_for(entry.who.name, entry.outcome)), *roll]))
