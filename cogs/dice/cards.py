"""Plain rolls, saved rolls and odds, with their buttons."""

from collections.abc import Sequence
from itertools import compress

from bot.client import Interaction
from bot.odds import Odds
from bot.play.dice import rolls, saved_rolls
from bot.play.dice.rolls import Rolled
from bot.play.dice.saved_rolls import RollRemoved, RollSaved, SavedRolls
from bot.text import bold, clip, code, escape, units
from cogs.kit.actions import action
from cogs.kit.answering import answer
from cogs.kit.cards import Button, Card, File, card_of, dotted, verdict_colour
from cogs.kit.phrases import PHONE_LINE
from rules.dice import Result, render
from rules.dice.notation import Pool
from rules.dice.prose import Prose
from rules.dice.spoilers import HIDDEN, stretches
from rules.names import listed

_ROOM = 4000
# With a label, comments and twenty totals, these leave room for every roll's line.
_PROSE_ROOM = 1800
_COMMENTS_LENGTH = 500


@action("roll")
async def roll_again(interaction: Interaction, length: int, text: str) -> None:
    await answer(interaction, rolls.roll_again(text[:length], text[length:]))


@action("stored")
async def roll_stored(interaction: Interaction, post_id: int) -> None:
    await answer(interaction, rolls.roll_stored(post_id))


@action("putback")
async def put_back(interaction: Interaction, post_id: int) -> None:
    await answer(interaction, saved_rolls.put_back(post_id))


@card_of.register
def rolled(shown: Rolled) -> Card:
    results = [result for roll in shown.rolls for result in roll]
    veiled = shown.prose.hidden if shown.prose else [False]
    hidden = [hide for roll, hide in zip(shown.rolls, veiled, strict=True) for _ in roll]
    above, below = [escape(shown.label)], []
    if shown.prose:
        above.append(_sentence(shown.prose, shown.rolls))
        comments = clip(escape(dotted(*shown.comments)), _COMMENTS_LENGTH)
        below = [_spoiler(comments, any(compress(veiled, shown.comments))), _unrolled(shown.prose)]
    else:
        above += map(escape, shown.comments)
    below.append(shown.link and f"From {shown.link}")
    room = _ROOM - sum(map(units, above + below)) - len("||||") * sum(hidden)
    working = map(_spoiler, render(results, room, escape), hidden)
    again = roll_again.id(len(shown.dice), shown.dice + shown.label) if shown.is_short else ""
    again = roll_stored.id(shown.post) if shown.post else again
    return Card(
        _title(results, hidden),
        [*above, *working, *below],
        verdict_colour(results[0].success if hidden == [False] else None),
        buttons=[Button("Again", again)] if again else [],
    )


@card_of.register
def roll_saved(shown: RollSaved) -> Card:
    was = f"It was {code(shown.replaced)}." if shown.replaced else ""
    lines = [code(shown.dice), was, f"Roll it with {code(f'/roll dice:{shown.name}')}"]
    return Card(f"Saved {shown.name}", lines)


@card_of.register
def roll_removed(shown: RollRemoved) -> Card:
    lines = [f"It was {code(shown.dice)}."]
    if shown.needed_by:
        lines.append(f"Without it, {escape(listed(shown.needed_by))} cannot be rolled.")
    back = Button("Put it back", put_back.id(shown.post))
    return Card(f"Removed {shown.name}", lines, buttons=[back])


@card_of.register
def all_saved(shown: SavedRolls) -> Card:
    lines = [f"{bold(name)}: {code(dice)}" for name, dice in shown.rolls]
    none = [f"None yet. Try {code('/saved add name:fireball dice:8d6')}"]
    return Card("Your saved rolls", lines or none)


def odds_card(odds: Odds, name: str) -> Card:
    first, *others = odds.parts
    in_title = not others and len(first.notation) <= PHONE_LINE
    lines = [escape(name)]
    for part in odds.parts:
        lines += ["" if in_title else bold(part.notation), *map(escape, part.lines)]
    title = f"Odds of {first.notation}" if in_title else "Odds"
    return Card(title, lines, files=[File("odds.png", odds.chart, clip(odds.alt_text, 1024))])


def _title(results: Sequence[Result], hidden: Sequence[bool]) -> str:
    if any(hidden):
        pairs = zip(results, hidden, strict=True)
        return ", ".join("Spoiler" if hide else _total(result) for result, hide in pairs)
    first, *others = results
    term = first.part.term
    if not others and first.success is None and isinstance(term, Pool) and term.hits:
        return f"{first.total} success{'' if first.total == 1 else 'es'}"
    return _totals(results)


def _totals(results: Sequence[Result]) -> str:
    return ", ".join(map(_total, results))


def _total(result: Result) -> str:
    if result.success is None:
        return str(result.total)
    return f"{'Success' if result.success else 'Failure'} ({result.total})"


def _sentence(prose: Prose, results: Sequence[Sequence[Result]]) -> str:
    """A long message keeps the words nearest to its rolls."""
    veils, most = prose.veils, max(map(len, prose.words))
    words = list(map(_veiled, prose.words, veils))
    while sum(map(units, words)) > _PROSE_ROOM:
        most = most * 3 // 4
        pairs = zip(prose.words, veils, strict=True)
        words = [_veiled(_ends_of(piece, most), _ends_of(veil, most)) for piece, veil in pairs]
    totals = map(_spoiler, (f"**{_totals(roll)}**" for roll in results), prose.hidden)
    # Two totals that touch would read as one number.
    words[1:-1] = [piece or " " for piece in words[1:-1]]
    # Spoilers that touch become one.
    return (words[0] + "".join(map(str.__add__, totals, words[1:]))).replace("||||", "")


def _veiled(words: str, veil: str) -> str:
    return "".join(_spoiler(escape(text), hide) for text, hide in stretches(words, veil))


def _spoiler(markdown: str, hide: bool) -> str:
    return f"||{markdown}||" if hide else markdown


def _ends_of(words: str, most: int) -> str:
    return words if len(words) <= most else f"{words[: most // 2]}…{words[-(most // 2) :]}"


def _unrolled(prose: Prose) -> str:
    if not (unrolled := prose.unrolled):
        return ""
    shown = listed((code(clip(text, 20)) for text in unrolled), most=5)
    hide = any(HIDDEN in veil for veil in prose.veils)
    return f"Not rolled, being outside {code('[[ ]]')}: {_spoiler(shown, hide)}"
