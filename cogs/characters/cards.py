"""Cards for sheets, lists of characters, and changes to them."""

from collections.abc import Callable, Iterator, Set
from dataclasses import replace

from bot.core.cards import Button, Card, Colour
from bot.core.naming import short_names
from bot.core.results import PartyMoves
from bot.features import character_editing as editing
from bot.features.character_creation import Created, CreatedCharacter, PercentileRolled
from bot.features.sheets import Party, Roster, SheetShown
from bot.text import bold, clip, code, escape
from cogs.characters import commands
from cogs.ui import phrases
from cogs.ui.cards import Addition, addition_for, card_of, dotted, page_buttons
from cogs.ui.lists import truncated
from rules.characters.character import Character
from rules.characters.descriptions import sheet_figures
from rules.characters.figures import figure
from rules.characters.memorised import Memorised
from rules.fields import declared
from rules.modifiers import Stat
from rules.saves import SAVE_KINDS
from rules.spells.casters import slots_of
from rules.table.table import MAIN
from rules.table.visibility import Known, PublicCharacter
from rules.text.names import listed

PAGE = 20
_LISTED_FIRST = ("race", "class_name", "level")
_EFFECTS_A_LINE = 90
# Only this many ids fit in a custom id.
_KEPT_AT_ONCE = 10


@card_of.register
def sheet(shown: SheetShown) -> Card:
    character = shown.character
    effects = [
        f"• {phrases.effect_named(effect)}, {phrases.time_left(effect, shown.clock, shown.round)}"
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
    title = "The party" if shown.table_name == MAIN else f"The party at {shown.table_name}"

    def tag(one: Known) -> str:
        return dotted("fled" if one.id in shown.fled else "", _effects(one, shown))

    return _paged(title, commands.turn_party.id, shown, tag)


def _effects(member: Character | PublicCharacter, shown: Party) -> str:
    if isinstance(member, PublicCharacter):
        return ", ".join(member.conditions)
    parts = []
    for effect in sorted(member.effects, key=lambda one: not one.conditions):
        time = phrases.short_time(effect, shown.clock, shown.round)
        name = f"{effect.name} save due" if effect.kind == "threat" else effect.name
        parts.append(escape(listed(effect.conditions) or name) + (time and f" ({time})"))
    return truncated(parts, _EFFECTS_A_LINE, ", ")


@card_of.register
def roster(shown: Roster) -> Card:
    def tag(one: Known) -> str:
        return "active" if one.id == shown.active else ""

    return _paged("Characters you can act for", commands.turn_roster.id, shown, tag)


def sheet_lines(character: Character, *, without: str = "") -> list[str]:
    """`without` is the label of a figure to leave out."""

    is_modified = figure(character, "strength").parts
    permanent = f" (permanent {character.permanent})" if is_modified else ""
    saves, gear = character.saves_in_use, [item.name for item in character.gear]
    return [
        f"**Strength {character.strength}**{permanent}" if character.has_strength else "",
        *(
            phrases.fitted(*(f"{name} {words}" for name, words in row.items() if name != without))
            for row in sheet_figures(character)
        ),
        phrases.hit_points(character),
        phrases.fitted(*_details(character)),
        f"Saves: {saves}" if saves else "",
        *_magic(character),
        f"Gear: {escape(listed(gear, most=6))}" if gear else "",
        f"Coins: {character.coins}" if character.coins else "",
        escape(character.note or ""),
        *character.strength_notes,
        "" if character.monster else _role(character),
    ]


def _magic(character: Character) -> Iterator[str]:
    slots = slots_of(character)
    for whose, numbers in slots.items():
        label = f"{whose.capitalize()} spells" if len(slots) > 1 else "Spells"
        yield f"{label} a day, by level: {' / '.join(map(str, numbers))}"
    if spells := character.memorised:
        left = [str(Memorised(one.name, one.left)) for one in spells if one.left]
        used = [str(Memorised(one.name, one.used)) for one in spells if one.used]
        yield f"Memorised: {escape(', '.join(left) or 'none left')}"
        yield f"Used: {escape(', '.join(used))}" if used else ""


def d100_button(table_id: int, character: Character) -> list[Button]:
    if not character.may_roll_d100:
        return []
    return [Button("Roll d100", commands.roll_d100.id(table_id, character.id), "primary")]


def _details(character: Character) -> list[str]:
    """Figures are shown with their modifiers. The saves have a line of their own."""
    stats: tuple[Stat, ...] = ("dexterity", "body", "wisdom", "thac0", "ac")
    instead = {str(stat): figure(character, stat).value for stat in stats} | {"saves": None}
    fields = sorted(declared(Character).items(), key=lambda pair: pair[0] not in _LISTED_FIRST)
    return [
        f"{one.field.label} {escape(clip(one.field.words(value), 100))}"
        for name, one in fields
        if one.field.on_sheet and (value := instead.get(name, getattr(character, name))) is not None
    ]


def _role(character: Character) -> str:
    if character.npc:
        return "Monster" if character.monster else "NPC"
    if character.borrower:
        return f"Lent to {escape(character.borrower_name or 'another player')}"
    return "" if character.player else "No player yet"


def _paged(
    title: str, button_id: Callable[[int], str], shown: Party | Roster, tag: Callable[[Known], str]
) -> Card:
    """`tag` gives the words to add to a member's line."""
    pages = -(-len(shown.members) // PAGE)
    page = min(shown.page, pages - 1)
    members = shown.members[page * PAGE : (page + 1) * PAGE]
    return Card(
        title,
        [dotted(_line(member, shown.in_party), tag(member)) for member in members],
        footer=f"Page {page + 1} of {pages}" if pages > 1 else "",
        buttons=page_buttons(button_id, page, more=page + 1 < pages),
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
        phrases.hit_points(member),
        member.encumbrance.pace if member.encumbrance.slowed else "",
        _role(member),
        ally if member.player is None else "" if ally else "not in the party",
    )


@card_of.register
def created(shown: Created) -> Card:
    first, *others = shown.created
    character = first.character
    footer, ruleset = f"Ruleset {character.ruleset}", ""
    if shown.guessed:
        ruleset = f"{footer}, by default. Change it with {code('/character edit ruleset:')}"
        footer = ""
    if others:
        lines = [*map(_one_of_several, shown.created), ruleset]
        return Card(f"{len(shown.created)} NPCs created", lines, Colour.GOOD, footer)
    lines = [
        *sheet_lines(character, without="Load"),
        f"Played by {escape(character.player_name)}" if character.player_name and shown.by else "",
        phrases.dice_line(first.strength_roll, "Strength"),
        *first.steps,
        phrases.dice_line(first.hp_roll, "Hit points"),
        *character.warnings,
        "If this 18 was rolled, it earns a d100." if character.may_roll_d100 else "",
        ruleset,
    ]
    buttons = d100_button(shown.table_id, character)
    return Card(f"{character.name} created", lines, Colour.GOOD, footer, buttons=buttons)


@card_of.register
def percentile_rolled(shown: PercentileRolled) -> Card:
    before, after = shown.altered.before, shown.altered.after
    lines = [
        f"1d100 ({after.base.percentile}) = **{after.base}**",
        phrases.figures_moved(shown.altered),
    ]
    return Card(f"{after.name}: Strength {before.base} → {after.base}", lines, Colour.GOOD)


@card_of.register
def edited(shown: editing.Edited) -> Card:
    before, after = shown.altered.before, shown.altered.after
    if not shown.edits:
        return Card(
            f"{after.name} is unchanged",
            ["The sheet already says that.", *map(escape, shown.notes)],
        )
    derived = before.thac0 == after.thac0 and before.thac0_in_use != after.thac0_in_use
    saves = _saves_changed(before, after)
    lines = [
        *phrases.edits_in_words(
            edit for edit in shown.edits if not (saves and edit.field == "saves")
        ),
        saves,
        f"THAC0 {before.thac0_in_use} → {after.thac0_in_use}" if derived else "",
        phrases.dice_line(shown.hp_roll, "Hit points"),
        *map(escape, shown.notes),
        *after.warnings,
    ]
    return Card(f"{after.name} edited", lines, buttons=d100_button(shown.table_id, after))


@card_of.register
def switched(shown: editing.Switched) -> Card:
    return Card(f"Now playing {shown.character.name}", [_in_brief(shown.character)])


@card_of.register
def deletion_asked(shown: editing.DeletionAsked) -> Card:
    buttons = [
        Button("Delete", commands.decide_deletion.id(shown.post_id, 1), "danger"),
        Button("Cancel", commands.decide_deletion.id(shown.post_id, 0)),
    ]
    lines = ["Nothing is deleted until you press Delete.", *_each(shown.characters)]
    return Card(f"Delete {short_names(shown.characters)}?", lines, Colour.WAITING, buttons=buttons)


@card_of.register
def deleted(shown: editing.Deleted) -> Card:
    return Card(f"{short_names(shown.characters)} deleted", _each(shown.characters), Colour.BAD)


@card_of.register
def deletion_cancelled(shown: editing.DeletionCancelled) -> Card:
    return Card("Nobody was deleted")


@card_of.register
def lent(shown: editing.Lent) -> Card:
    if shown.borrower is None:
        return Card(f"{shown.name} is no longer lent")
    borrower = shown.borrower.usable_name or "another player"
    line = f"{escape(borrower)} now acts for {escape(shown.name)} too, in checks and fights."
    buttons = [Button("Take back", commands.take_back.id(shown.table_id, shown.character_id))]
    if not shown.in_party:
        line = f"{escape(shown.name)} is not in the party, so sits out group checks and fights."
        keep = commands.keep_in_party.id(shown.table_id, str(shown.character_id))
        buttons.append(Button("Keep in party", keep))
    return Card(f"{shown.name} is lent to {borrower}", [line], buttons=buttons)


@card_of.register
def kept(shown: editing.Kept) -> Card:
    return Card(f"Kept in the party: {listed(shown.names)}")


@addition_for.register
def party_moves(news: PartyMoves) -> Addition:
    benched = [one.name for one in news.benched]
    messages = (
        (news.joined, "joins the party", "join the party"),
        (news.activated, "is now active", "are now active"),
        (news.left, "leaves the party", "leave the party"),
        (benched, "is benched, and out of the party", "are benched, and out of the party"),
    )
    lines = [
        f"{escape(listed(names))} {many if names[1:] else one}."
        for names, one, many in messages
        if names
    ]
    ids = ",".join(str(one.id) for one in news.benched[:_KEPT_AT_ONCE])
    keep = Button("Keep in party", commands.keep_in_party.id(news.table_id, ids))
    return Addition(lines, [keep] if ids else [])


def _saves_changed(before: Character, after: Character) -> str:
    """As they are typed or come from a class and level, whatever effects there are."""
    was, now = (replace(one, effects=()).saves_in_use for one in (before, after))
    changed = [
        f"{kind} {phrases.moved(was.against(kind), now.against(kind) or 'none')}"
        for kind in SAVE_KINDS
        if was.against(kind) != now.against(kind)
    ]
    return f"Saves: {', '.join(changed)}" if changed else ""


def _each(characters: tuple[Character, ...]) -> list[str]:
    several = len(characters) > 1
    return [
        dotted(bold(c.name) if several else "", _in_brief(c), phrases.carried(c))
        for c in characters
    ]


def _in_brief(character: Character) -> str:
    return dotted(
        f"Strength {character.strength}" if character.permanent else "",
        phrases.hit_points(character),
    )


def _one_of_several(new: CreatedCharacter) -> str:
    roll = phrases.dice_line(new.strength_roll)
    return dotted(bold(new.character.name), _in_brief(new.character), roll, *new.steps)
