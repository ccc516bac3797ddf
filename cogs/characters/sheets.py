"""Sheets, and lists of characters."""

from collections.abc import Callable, Sequence, Set

from bot.core.outcome import Figure
from bot.play.characters.sheets import Party, Roster, Sheet
from bot.text import bold, clip, escape
from cogs.characters.commands import roll_d100, turn_party, turn_roster
from cogs.kit.cards import Button, Card, card_of, dotted, page_buttons
from cogs.kit.edits import effect_named
from cogs.kit.phrases import figure_lines, fitted, hit_points, time_left
from rules.character import Character
from rules.fields import declared
from rules.names import listed
from rules.sheet import figures
from rules.table import MAIN

PAGE = 20
_CALLING = ("class_name", "level")


@card_of.register
def sheet(shown: Sheet) -> Card:
    character = shown.character
    effects = [
        f"• {effect_named(effect)}, {time_left(effect, shown.clock, shown.round)}"
        for effect in character.effects
    ]
    return Card(
        character.name,
        [*sheet_lines(character), *effects],
        footer="Monster" if character.monster else f"Ruleset {character.ruleset}",
        buttons=d100_button(shown.table_id, character),
    )


@card_of.register
def party(shown: Party) -> Card:
    def line(member: Character | Figure) -> str:
        return dotted(_line(member, shown.in_party), "fled" if member.id in shown.fled else "")

    title = "The party" if shown.table_name == MAIN else f"The party at {shown.table_name}"
    return _paged(title, turn_party.id, shown.members, shown.page, line)


@card_of.register
def roster(shown: Roster) -> Card:
    def line(member: Character | Figure) -> str:
        return dotted(_line(member, shown.in_party), "active" if member.id == shown.active else "")

    return _paged("Characters you can act for", turn_roster.id, shown.characters, shown.page, line)


def sheet_lines(character: Character, *, without: str = "") -> list[str]:
    """`without` is the label of a figure to leave out."""
    shown = {label: words for label, words in figures(character).items() if label != without}
    permanent = f" (permanent {character.permanent})" if character.effects else ""
    saves, gear = character.saves_in_use, [item.name for item in character.gear]
    return [
        f"**Strength {character.strength}**{permanent}" if character.has_strength else "",
        *figure_lines(character, shown),
        hit_points(character),
        fitted(*_details(character)),
        f"Saves: {saves}" if saves else "",
        f"Gear: {escape(listed(gear, most=6))}" if gear else "",
        f"Coins: {character.coins}" if character.coins else "",
        escape(character.note or ""),
        *character.conditions,
        "" if character.monster else _role(character),
    ]


def d100_button(table_id: int, character: Character) -> list[Button]:
    if not character.may_roll_d100:
        return []
    return [Button("Roll d100", roll_d100.id(table_id, character.id), "primary")]


def _details(character: Character) -> list[str]:
    """The saves have a line of their own, and a level can give the THAC0."""
    instead = {"thac0": character.known_thac0, "saves": None}
    calling_first = sorted(declared(Character).items(), key=lambda pair: pair[0] not in _CALLING)
    return [
        f"{one.field.label} {escape(clip(one.field.words(value), 100))}"
        for name, one in calling_first
        if one.field.on_sheet and (value := instead.get(name, getattr(character, name))) is not None
    ]


def _role(character: Character) -> str:
    if character.npc:
        return "Monster" if character.monster else "NPC"
    if character.borrower:
        return f"Lent to {escape(character.borrower_name or 'another player')}"
    return "" if character.player else "No player yet"


def _paged(
    title: str,
    turn: Callable[[int], str],
    members: Sequence[Character | Figure],
    page: int,
    line: Callable[[Character | Figure], str],
) -> Card:
    pages = -(-len(members) // PAGE)
    page = min(page, pages - 1)
    return Card(
        title,
        [line(member) for member in members[page * PAGE : (page + 1) * PAGE]],
        footer=f"Page {page + 1} of {pages}" if pages > 1 else "",
        buttons=page_buttons(turn, page, more=page + 1 < pages),
    )


def _line(member: Character | Figure, in_party: Set[int]) -> str:
    ally = "in the party" if member.id in in_party else ""
    if isinstance(member, Figure):
        return dotted(bold(member.name), "NPC", ally, "down" if member.down else "")
    strength = f"Str {member.strength}" if member.has_strength else ""
    if member.has_strength and member.strength != member.permanent:
        strength += f" ({member.permanent})"
    return dotted(
        bold(member.name),
        strength,
        hit_points(member),
        member.encumbrance.pace if member.slowed else "",
        _role(member),
        ally if member.player is None else "" if ally else "not in the party",
    )
