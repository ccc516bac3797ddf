"""The card of a group check, and its buttons."""

from contextlib import suppress
from dataclasses import replace

from bot.client import Interaction
from bot.core.moves import Move
from bot.core.views import View, Views
from bot.play.checks import group_checks
from bot.play.checks.group_checks import Nudged
from bot.play.checks.tallies import Entry, GroupCheck
from bot.text import bold, escape
from cogs.checks.cards import EXTRAORDINARY, faces_and_total, needing
from cogs.kit.actions import action
from cogs.kit.answering import drawn, keep_true, publish, settle, show
from cogs.kit.cards import Button, Card, Colour, card_of, dotted
from cogs.kit.phrases import tally, verdict_on
from data.errors import StorageTrouble
from rules.check import difficulty_in_words
from rules.names import listed
from rules.refusal import Refusal

_TITLE = "Group check: "


@action("group")
async def roll_mine(interaction: Interaction, check_id: int) -> None:
    await _roll(interaction, group_checks.roll_mine(check_id), check_id)


@action("rest")
async def roll_the_rest(interaction: Interaction, check_id: int) -> None:
    await _roll(interaction, group_checks.roll_the_rest(check_id), check_id)


@action("groupnudge")
async def nudge(interaction: Interaction, check_id: int) -> None:
    link = interaction.message.jump_url if interaction.message else ""
    await show(interaction, await _click(interaction, group_checks.nudge(check_id, link), check_id))


async def _roll(interaction: Interaction, move: Move, check_id: int) -> None:
    views = await _click(interaction, move, check_id)
    await _bring_up_to_date(interaction, views)
    await show(interaction, views._replace(public=None))


async def _click(interaction: Interaction, move: Move, check_id: int) -> Views:
    """Even a refused click mends a card that a failed edit or a deletion has left behind."""
    try:
        return await settle(interaction, move)
    except Refusal:
        views = await settle(interaction, group_checks.look(check_id))
        embeds = interaction.message.embeds if interaction.message else []
        if embeds and _is_behind(embeds[0].title or "", _public_check(views)):
            await _bring_up_to_date(interaction, views)
        raise


async def _bring_up_to_date(interaction: Interaction, views: Views) -> None:
    check = _public_check(views)
    await keep_true(interaction, views, group_checks.look(check.id))
    if check.report_to is None:
        return
    # A second click waits to learn whether the first one's message arrived.
    async with interaction.client.database.turn(("report", check.id)):
        views = await settle(interaction, group_checks.look(check.id))
        if gm := (check := _public_check(views)).report_to:
            await publish(interaction, await drawn(views, View(replace(check, pings=(gm,)))))
            with suppress(StorageTrouble):
                await settle(interaction, group_checks.mark_reported(check.id))


def _public_check(views: Views) -> GroupCheck:
    assert views.public is not None
    assert isinstance(views.public.outcome, GroupCheck)
    return views.public.outcome


@card_of.register
def group_check(shown: GroupCheck) -> Card:
    lines = [escape(shown.reason)]
    if shown.difficulty is not None:
        hidden = ", hidden from the players" if shown.hidden else ""
        lines.append(f"Strength check: {difficulty_in_words(shown.difficulty)}{hidden}")
    lines += map(_entry, shown.entries)

    card = Card(_title(shown), lines, Colour.WAITING if shown.waiting else Colour.PLAIN)
    # The GM's own copy has no buttons, since a click updates only the message that was clicked.
    if shown.has_secrets:
        return card
    buttons = [
        Button("Roll", roll_mine.id(shown.id), "primary"),
        Button("Roll the rest", roll_the_rest.id(shown.id)),
        Button("Nudge", nudge.id(shown.id)),
    ]
    return replace(card, buttons=buttons if shown.waiting else (), pings=shown.pings)


@card_of.register
def nudged(shown: Nudged) -> Card:
    check = f"[the group check]({shown.link})" if shown.link else "the group check"
    lines = [escape(shown.reason), f"Press **Roll** on {check}."]
    return Card(
        f"Waiting for {listed(shown.names, most=5)}", lines, Colour.WAITING, pings=shown.pings
    )


def _title(check: GroupCheck) -> str:
    waiting = f"{check.waiting} to roll" if check.waiting else ""
    return f"{_TITLE}{dotted(_score(check), waiting) or 'ended, with nobody left to roll'}"


def _score(check: GroupCheck) -> str:
    verdicts = [entry.success for entry in check.entries if entry.success is not None]
    return tally(verdicts)


def _is_behind(title: str, check: GroupCheck) -> bool:
    """Whether a card that still has its buttons lacks a roll, or its ending."""
    return not (check.waiting and title.startswith(_TITLE + _score(check)))


def _entry(entry: Entry) -> str:
    """The working has a line of its own, short enough not to wrap on a phone."""
    if entry.success is None:
        lent = f" (lent to {escape(entry.borrower_name)})" if entry.borrower_name else ""
        return f"{escape(entry.who.name)}: to roll{lent}"
    lines = [bold(verdict_on(entry.who.name, entry.success))]
    if working := entry.working:
        need = "" if working.needed is None else f", {needing(working.needed)}"
        lines.append(faces_and_total(working.dice, working.faces) + need)
        lines += [EXTRAORDINARY] if working.extraordinary else []
    return "\n".join(lines)
