"""Creating, editing, switching, lending and deleting characters."""

from bot.core.news import PartyMoves
from bot.play.characters.creation import Created, Newcomer, PercentileRolled
from bot.play.characters.deletion import Deleted, DeletionAsked, Spared
from bot.play.characters.editing import Edited, Switched
from bot.play.characters.party import Kept, Lent
from bot.text import bold, code, escape
from cogs.characters.commands import decide_deletion, keep_in_party, take_back
from cogs.characters.sheets import d100_button, sheet_lines
from cogs.kit.cards import Addition, Button, Card, Colour, addition_for, card_of, dotted
from cogs.kit.edits import edits_in_words
from cogs.kit.phrases import carried, dice_line, figures_moved, hit_points, moved
from rules.character import Character
from rules.names import listed
from rules.saves import SAVE_KINDS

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
def spared(shown: Spared) -> Card:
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
    benched = [figure.name for figure in news.benched]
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
    ids = ",".join(str(figure.id) for figure in news.benched[:_KEPT_AT_ONCE])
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


def _one_of_several(newcomer: Newcomer) -> str:
    return dotted(
        bold(newcomer.character.name),
        _in_brief(newcomer.character),
        dice_line(newcomer.strength_roll),
        *newcomer.steps,
    )
