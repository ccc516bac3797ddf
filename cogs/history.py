"""History, undo and redo: commands and cards."""

from collections.abc import Sequence
from functools import partial
from itertools import groupby

from discord import app_commands
from discord.ext import commands

from bot.app.client import Interaction
from bot.core.cards import UNDO, Button, Card, Colour
from bot.features import history, undo
from bot.text import bold, escape
from cogs.fights.cards import turn_title
from cogs.ui import options
from cogs.ui.actions import action
from cogs.ui.answering import answer, update
from cogs.ui.cards import card_of, page_buttons
from cogs.ui.messages import clicked_in_private
from cogs.ui.phrases import edit_in_words, edits_in_words, strength_moved
from rules.table.fight_state import SURPRISE_ROUND
from rules.table.history import FIGHT, SHEET, THE_TABLE, Change, Edit
from rules.text.names import listed


class HistoryCommands(commands.Cog):
    @app_commands.command(extras=options.help_topic("undo"))
    @options.described(character="Undo this character's latest change, whoever made it")
    async def undo(
        self, interaction: Interaction, character: options.Readable | None = None
    ) -> None:
        """Take back your latest change"""
        await answer(interaction, undo.undo_latest(character))

    @app_commands.command(extras=options.help_topic("undo"))
    @options.described(character="Only the changes to this character")
    async def history(
        self, interaction: Interaction, character: options.Readable | None = None
    ) -> None:
        """Show who changed what, when and why"""
        await answer(interaction, history.history(character))


# `cogs.ui.cards.draw` writes this custom id too.
@action("undo", command="/undo")
async def undo_change(interaction: Interaction, change_id: int) -> None:
    await answer(interaction, undo.undo_change(change_id))


@action("redo", command="Redo")
async def redo(interaction: Interaction, undo_id: int) -> None:
    await answer(interaction, undo.redo(undo_id))


@action("history")
async def turn_page(interaction: Interaction, table_id: int, subject: int, page: int) -> None:
    in_private = clicked_in_private(interaction)
    await update(
        interaction, history.turn_page(table_id, subject or None, page, in_private=in_private)
    )


SUBJECTS_AN_UNDO = 20
EDITS_A_SUBJECT = 4


@card_of.register
def history_page(shown: history.History) -> Card:
    lines = [line for one in shown.entries for line in _entry(one)]
    turn = partial(turn_page.id, shown.table_id, shown.subject or 0)
    return Card(
        "History",
        lines or ["No changes to show."],
        footer=f"Page {shown.page + 1}, newest first" if shown.page or shown.more else "",
        buttons=page_buttons(turn, shown.page, more=shown.more),
    )


@card_of.register
def undone(shown: undo.Undone) -> Card:
    edits = [edit for edit in shown.edits if edit.field != FIGHT]
    subjects = list(dict.fromkeys(edit.subject for edit in edits))
    first, others = set(subjects[:SUBJECTS_AN_UNDO]), len(subjects[SUBJECTS_AN_UNDO:])
    lines = _by_subject([edit for edit in edits if edit.subject in first], returning=True)
    lines += [f"• and {others} more"] if others else []
    for one in shown.altered[:SUBJECTS_AN_UNDO]:
        # Without effects, a new Strength is the permanent score that is already listed.
        affected = any(e.changes_strength for e in one.before.effects + one.after.effects)
        if affected and one.before.strength != one.after.strength:
            lines += [f"{bold(one.after.name)}: {strength_moved(one)}", *one.after.strength_notes]
    for label, is_in in (("In the fight", True), ("Out of the fight", False)):
        names = listed(name for name, fights in shown.fighters if fights == is_in)
        lines.append(names and f"{label}: {escape(names)}")
    did = f"{'Undid' if shown.redo else 'Redid'} {_whose(shown.what)}"
    now = _turn_now(shown)
    return Card(
        now or did,
        [now and escape(did), "" if shown.fighters else escape(shown.reason), *lines],
        buttons=[Button("Redo", redo.id(shown.redo))] if shown.redo else [],
    )


def _turn_now(shown: undo.Undone) -> str:
    """The turn of the fight or the dungeon, or the fight's end, if that has changed."""
    if shown.turn:
        when = "the surprise turn"
        if shown.turn.round != SURPRISE_ROUND:
            when = turn_title(shown.turn).replace("Round", "round", 1)
        return f"{'Back' if shown.redo else 'On'} to {when}"
    if shown.dungeon_turn:
        return f"{'Back' if shown.redo else 'On'} to turn {shown.dungeon_turn}"
    has_ended = any(edit.field == FIGHT and edit.after is None for edit in shown.edits)
    return "There is no fight now" if has_ended else ""


@card_of.register
def damage_undone(shown: undo.DamageUndone) -> Card:
    names = listed([npc.name for npc in shown.healed], most=3)
    down = [npc.name for npc in shown.healed if npc.down]
    up = [npc.name for npc in shown.healed if not npc.down]
    lines = [
        f"{state}: {escape(listed(some, most=len(some)))}"
        for state, some in (("Standing", up), ("Still down", down))
        if some
    ]
    return Card(f"{names}: damage taken back", lines)


@card_of.register
def undo_asked(shown: undo.UndoAsked) -> Card:
    change, names = shown.entry.change, escape(listed(shown.names))
    starts_a_fight = any(edit.field == FIGHT and edit.before is None for edit in change.edits)
    lines = [
        *_entry(shown.entry),
        names and f"Undoing it {'**deletes**' if shown.deletes else 'changes'} {names}.",
        "Undoing it **ends the fight**." if starts_a_fight else "",
        "" if shown.was_last else "That may not be the last thing that you did here.",
    ]
    title = "Undo all of it?" if shown.was_last else "Undo this?"
    return Card(title, lines, Colour.WAITING, buttons=[Button(UNDO, undo_change.id(change.id))])


def _entry(one: history.HistoryEntry) -> list[str]:
    edits = _by_subject(one.change.edits, returning=_reverses(one.change))
    return [_heading(one), *edits, f"• and {one.others} more" if one.others else ""]


def _reverses(change: Change) -> bool:
    return change.is_an_undo or change.origin is not None


def _whose(reason: str) -> str:
    """An undo's stored reason, `/hp by Ann`, as `Ann's /hp`."""
    command, _, name = reason.partition(" by ")
    return f"{name}'s {command}" if name else command


def _heading(one: history.HistoryEntry) -> str:
    change = one.change
    why = _whose(change.reason) if _reverses(change) else change.reason
    reason = f": {escape(why)}" if why else ""
    undone = " (undone)" if one.undone else ""
    by = f" by {escape(change.user_name)}" if change.user_name else ""
    return f"{bold(change.command)}{undone}{by} <t:{change.at}:R>{reason}"


def _by_subject(edits: Sequence[Edit], *, returning: bool) -> list[str]:
    """A sheet that appears was created, unless it is `returning` by an undo or a redo."""
    lines = []
    for subject, group in groupby(edits, lambda edit: edit.subject):
        its = list(group)
        words = listed(edits_in_words(its), most=EDITS_A_SUBJECT)
        if returning and its[0].field == SHEET:
            words = edit_in_words(its[0], appearing="restored")
        lines.append(f"• {'' if subject == THE_TABLE else f'{escape(its[0].name)}: '}{words}")
    return lines
