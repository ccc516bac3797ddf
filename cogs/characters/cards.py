"""Cards for sheets, lists of characters, and changes to them."""

from collections.abc import Callable, Sequence, Set

from bot.core.cards import Button, Card, Colour
from bot.core.results import PartyMoves
from bot.features.character_creation import Created, CreatedCharacter, PercentileRolled
from bot.features.character_editing import (
    Deleted,
    DeletionAsked,
    DeletionCancelled,
    Edited,
    Kept,
    Lent,
    Switched,
)
from bot.features.sheets import Party, Roster, SheetShown
from bot.text import bold, clip, code, escape
from cogs.characters.commands import (
    decide_deletion,
    keep_in_party,
    roll_d100,
    take_back,
    turn_party,
    turn_roster,
)
from cogs.ui.cards import Addition, addition_for, card_of, dotted, page_buttons
from cogs.ui.phrases import (
    carried,
    dice_line,
    edits_in_words,
    effect_named,
    figure_lines,
    figures_moved,
    fitted,
    hit_points,
    moved,
    time_left,
)
from rules.characters.character import Character
from rules.characters.descriptions import sheet_figures
from rules.characters.figures import figure
from rules.fields import declared
from rules.saves import SAVE_KINDS
from rules.table.table import MAIN
from rules.table.visibility import PublicCharacter
from rules.text.names import listed

PAGE = 20
_CALLING = ("class_name", "level")


@card_of.register
def sheet(shown: SheetShown) -> Card:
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
    def line(member: Character | PublicCharacter) -> str:
        return dotted(_line(member, shown.in_party), "fled" if member.id in shown.fled else "")

    title = "The party" if shown.table_name == MAIN else f"The party at {shown.table_name}"
    return _paged(title, turn_party.id, shown.members, shown.page, line)


@card_of.register
def roster(shown: Roster) -> Card:
    def line(member: Character | PublicCharacter) -> str:
        return dotted(_line(member, shown.in_party), "active" if member.id == shown.active else "")

    return _paged("Characters you can act for", turn_roster.id, shown.characters, shown.page, line)


def sheet_lines(character: Character, *, without: str = "") -> list[str]:
    """`without` is the label of a figure to leave out."""
    shown = {label: words for label, words in sheet_figures(character).items() if label != without}
    is_moved = figure(character, "strength").parts
    permanent = f" (permanent {character.permanent})" if is_moved else ""
    saves, gear = character.saves_in_use, [item.name for item in character.gear]
    return [
        f"**Strength {character.strength}**{permanent}" if character.has_strength else "",
        *figure_lines(shown),
        hit_points(character),
        fitted(*_details(character)),
        f"Saves: {saves}" if saves else "",
        f"Gear: {escape(listed(gear, most=6))}" if gear else "",
        f"Coins: {character.coins}" if character.coins else "",
        escape(character.note or ""),
        *character.strength_notes,
        "" if character.monster else _role(character),
    ]


def d100_button(table_id: int, character: Character) -> list[Button]:
    if not character.may_roll_d100:
        return []
    return [Button("Roll d100", roll_d100.id(table_id, character.id), "primary")]


def _details(character: Character) -> list[str]:
    """The saves have a line of their own, and a level can give the THAC0."""
    instead = {"thac0": character.known_thac0, "ac": character.armour_class, "saves": None}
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
    members: Sequence[Character | PublicCharacter],
    page: int,
    line: Callable[[Character | PublicCharacter], str],
) -> Card:
    pages = -(-len(members) // PAGE)
    page = min(page, pages - 1)
    return Card(
        title,
        [line(member) for member in members[page * PAGE : (page + 1) * PAGE]],
        footer=f"Page {page + 1} of {pages}" if pages > 1 else "",
        buttons=page_buttons(turn, page, more=page + 1 < pages),
    )


def _line(member: Character | PublicCharacter, in_party: Set[int]) -> str:
    ally = "in the party" if member.id in in_party else ""
    if isinstance(member, PublicCharacter):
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


# So many ids fit in a custom id.
_KEPT_AT_ONCE = 10


@card_of.register
def created(shown: Created) -> Card:
    first, *others = shown.newcomers
    character = first.character
    footer, ruleset = f"Ruleset {character.ruleset}", ""
    if shown.guessed:
        footer, ruleset = (
            "",
            f"{footer}, by default. Change it with {code('/character edit ruleset:')}",
        )
    if others:
        lines = [*map(_one_of_several, shown.newcomers), ruleset]
        return Card(f"{len(shown.newcomers)} NPCs created", lines, Colour.GOOD, footer)
    lines = [
        *sheet_lines(character, without="Load"),
        f"Played by {escape(character.player_name)}" if character.player_name and shown.by else "",
        dice_line(first.strength_roll, "Strength"),
        *first.steps,
        dice_line(first.hp_roll, "Hit points"),
        *character.warnings,
        "If this 18 was rolled, it earns a d100." if character.may_roll_d100 else "",
        ruleset,
    ]
    buttons = d100_button(shown.table_id, character)
    return Card(f"{character.name} created", lines, Colour.GOOD, footer, buttons=buttons)


@card_of.register
def percentile_rolled(shown: PercentileRolled) -> Card:
    before, after = shown.altered.before, shown.altered.after
    lines = [f"1d100 ({after.base.percentile}) = **{after.base}**", figures_moved(shown.altered)]
    return Card(f"{after.name}: Strength {before.base} → {after.base}", lines, Colour.GOOD)


@card_of.register
def edited(shown: Edited) -> Card:
    before, after = shown.altered.before, shown.altered.after
    if not shown.edits:
        return Card(f"{after.name} is unchanged", ["The sheet already says that.", *shown.notes])
    derived = before.thac0 == after.thac0 and before.thac0_in_use != after.thac0_in_use
    saves = _saves_moved(before, after)
    lines = [
        *edits_in_words(edit for edit in shown.edits if not (saves and edit.field == "saves")),
        saves,
        f"THAC0 {before.thac0_in_use} → {after.thac0_in_use}" if derived else "",
        dice_line(shown.hp_roll, "Hit points"),
        *shown.notes,
        *after.warnings,
    ]
    return Card(f"{after.name} edited", lines, buttons=d100_button(shown.table_id, after))


@card_of.register
def switched(shown: Switched) -> Card:
    return Card(f"Now playing {shown.character.name}", [_in_brief(shown.character)])


@card_of.register
def deletion_asked(shown: DeletionAsked) -> Card:
    buttons = [
        Button("Delete", decide_deletion.id(shown.post_id, 1), "danger"),
        Button("Cancel", decide_deletion.id(shown.post_id, 0)),
    ]
    lines = ["Nothing is deleted until you press Delete.", *_each(shown.characters)]
    return Card(f"Delete {shown.who}?", lines, Colour.WAITING, buttons=buttons)


@card_of.register
def deleted(shown: Deleted) -> Card:
    return Card(f"{shown.who} deleted", _each(shown.characters), Colour.BAD)


@card_of.register
def deletion_cancelled(shown: DeletionCancelled) -> Card:
    return Card("Nobody was deleted")


@card_of.register
def lent(shown: Lent) -> Card:
    if shown.borrower is None:
        return Card(f"{shown.name} is no longer lent")
    borrower = shown.borrower.fit_name or "another player"
    line = f"{escape(borrower)} now acts for {escape(shown.name)} too, in checks and fights."
    buttons = [Button("Take back", take_back.id(shown.table_id, shown.character_id))]
    if not shown.in_party:
        line = f"{escape(shown.name)} is not in the party, so sits out group checks and fights."
        keep = keep_in_party.id(shown.table_id, str(shown.character_id))
        buttons.append(Button("Keep in party", keep))
    return Card(f"{shown.name} is lent to {borrower}", [line], buttons=buttons)


@card_of.register
def kept(shown: Kept) -> Card:
    return Card(f"Kept in the party: {listed(shown.names)}")


@addition_for.register
def party_moves(news: PartyMoves) -> Addition:
    benched = [one.name for one in news.benched]
    said = (
        (news.joined, "joins the party", "join the party"),
        (news.activated, "is now active", "are now active"),
        (news.left, "leaves the party", "leave the party"),
        (benched, "is benched, and out of the party", "are benched, and out of the party"),
    )
    lines = [
        f"{escape(listed(names))} {many if names[1:] else one}."
        for names, one, many in said
        if names
    ]
    ids = ",".join(str(one.id) for one in news.benched[:_KEPT_AT_ONCE])
    return Addition(
        lines, [Button("Keep in party", keep_in_party.id(news.table_id, ids))] if ids else []
    )


def _saves_moved(before: Character, after: Character) -> str:
    """Those in use, since typed saves stand over what a class and level give."""
    was, now = before.saves_in_use, after.saves_in_use
    changed = [
        f"{kind} {moved(was.against(kind), now.against(kind) or 'none')}"
        for kind in SAVE_KINDS
        if was.against(kind) != now.against(kind)
    ]
    return f"Saves: {', '.join(changed)}" if changed else ""


def _each(characters: tuple[Character, ...]) -> list[str]:
    several = len(characters) > 1
    return [dotted(bold(c.name) if several else "", _in_brief(c), carried(c)) for c in characters]


def _in_brief(character: Character) -> str:
    return dotted(
        f"Strength {character.strength}" if character.permanent else "", hit_points(character)
    )


def _one_of_several(newcomer: CreatedCharacter) -> str:
    return dotted(
        bold(newcomer.character.name),
        _in_brief(newcomer.character),
        dice_line(newcomer.strength_roll),
        *newcomer.steps,
    )
