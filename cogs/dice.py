"""Plain rolls, saved rolls and odds, which need no character: commands and cards."""

from collections.abc import Sequence
from itertools import compress

import discord
from discord import app_commands
from discord.ext import commands

from bot.app.client import Interaction
from bot.app.incoming import name_emoji
from bot.core.cards import Button, Card, File
from bot.core.secret_rolls import Secrecy
from bot.features import rolls, saved_rolls
from bot.odds.worker import Odds, OddsWorker
from bot.text import bold, clip, code, escape
from cogs.ui import options
from cogs.ui.actions import action
from cogs.ui.answering import answer
from cogs.ui.cards import card_of, dotted, verdict_colour
from cogs.ui.interactions import caller_of
from cogs.ui.messages import send, think
from cogs.ui.options import Suggested, described, help_topic
from cogs.ui.phrases import PHONE_LINE
from rules.dice import RollResult, inline, render
from rules.dice.notation import MOST_CHARACTERS, Pool
from rules.text.names import listed
from rules.text.printed import units

_ROOM = 4000
# With a label, comments and twenty totals, these leave room for every roll's line.
_SENTENCE_ROOM = 1800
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
def rolled(shown: rolls.Rolled) -> Card:
    results = [result for roll in shown.rolls for result in roll]
    hidden_rolls = shown.sentence.hidden if shown.sentence else [False]
    hidden = [hide for roll, hide in zip(shown.rolls, hidden_rolls, strict=True) for _ in roll]
    above, below = [escape(shown.label)], []
    if shown.sentence:
        above.append(_sentence(shown.sentence, shown.rolls))
        comments = clip(escape(dotted(*shown.comments)), _COMMENTS_LENGTH)
        below = [
            _spoiler(comments, any(compress(hidden_rolls, shown.comments))),
            _unrolled(shown.sentence),
        ]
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
def roll_saved(shown: saved_rolls.RollSaved) -> Card:
    was = f"It was {code(shown.replaced)}." if shown.replaced else ""
    lines = [code(shown.dice), was, f"Roll it with {code(f'/roll dice:{shown.name}')}"]
    return Card(f"Saved {shown.name}", lines)


@card_of.register
def roll_removed(shown: saved_rolls.RollRemoved) -> Card:
    lines = [f"It was {code(shown.dice)}."]
    if shown.needed_by:
        lines.append(f"Without it, {escape(listed(shown.needed_by))} cannot be rolled.")
    back = Button("Put it back", put_back.id(shown.post))
    return Card(f"Removed {shown.name}", lines, buttons=[back])


@card_of.register
def all_saved(shown: saved_rolls.SavedRolls) -> Card:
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


def _title(results: Sequence[RollResult], hidden: Sequence[bool]) -> str:
    if any(hidden):
        pairs = zip(results, hidden, strict=True)
        return ", ".join("Spoiler" if hide else _total(result) for result, hide in pairs)
    first, *others = results
    term = first.part.term
    if not others and first.success is None and isinstance(term, Pool) and term.hits:
        return f"{first.total} success{'' if first.total == 1 else 'es'}"
    return _totals(results)


def _totals(results: Sequence[RollResult]) -> str:
    return ", ".join(map(_total, results))


def _total(result: RollResult) -> str:
    if result.success is None:
        return str(result.total)
    return f"{'Success' if result.success else 'Failure'} ({result.total})"


def _sentence(sentence: inline.Sentence, results: Sequence[Sequence[RollResult]]) -> str:
    """A long message keeps the words nearest to its rolls."""
    masks, most = sentence.masks, max(map(len, sentence.words))
    words = list(map(_with_spoilers, sentence.words, masks))
    while sum(map(units, words)) > _SENTENCE_ROOM:
        most = most * 3 // 4
        pairs = zip(sentence.words, masks, strict=True)
        words = [
            _with_spoilers(_ends_of(piece, most), _ends_of(mask, most)) for piece, mask in pairs
        ]
    totals = map(_spoiler, (f"**{_totals(roll)}**" for roll in results), sentence.hidden)
    # Two totals that touch would read as one number.
    words[1:-1] = [piece or " " for piece in words[1:-1]]
    # Spoilers that touch become one.
    return (words[0] + "".join(map(str.__add__, totals, words[1:]))).replace("||||", "")


def _with_spoilers(words: str, mask: str) -> str:
    return "".join(
        _spoiler(escape(text), hide) for text, hide in inline.split_at_spoilers(words, mask)
    )


def _spoiler(markdown: str, hide: bool) -> str:
    return f"||{markdown}||" if hide else markdown


def _ends_of(words: str, most: int) -> str:
    return words if len(words) <= most else f"{words[: most // 2]}…{words[-(most // 2) :]}"


def _unrolled(sentence: inline.Sentence) -> str:
    if not (unrolled := sentence.unrolled):
        return ""
    shown = listed((code(clip(text, 20)) for text in unrolled), most=5)
    hide = any(inline.HIDDEN in mask for mask in sentence.masks)
    return f"Not rolled, being outside {code('[[ ]]')}: {_spoiler(shown, hide)}"


DiceOrSaved = app_commands.Transform[str, Suggested(saved_rolls.suggest_dice, MOST_CHARACTERS)]
DiceOrSentence = app_commands.Transform[
    str, Suggested(saved_rolls.suggest_dice, inline.MOST_SENTENCE_CHARACTERS)
]
SavedName = app_commands.Transform[str, Suggested(saved_rolls.suggest_name)]
_DICE = "Such as 2d6+3, 4d6k3, d20+5 adv, or a saved roll's name"


class DiceCommands(commands.Cog):
    saved = options.also_in_dms(
        app_commands.Group(name="saved", description="Your named rolls, on every server")
    )

    def __init__(self) -> None:
        self._worker = OddsWorker()

    async def cog_unload(self) -> None:
        await self._worker.close()

    @app_commands.command(extras=help_topic("dice"))
    @options.also_in_dms
    @described(dice=f"{_DICE}. In a sentence: I swing [[1d20+5]]", label="What the roll is for")
    async def roll(
        self,
        interaction: Interaction,
        dice: DiceOrSentence,
        label: options.Reason | None = None,
        secret: Secrecy | None = None,
    ) -> None:
        """Roll any dice"""
        await answer(interaction, rolls.roll_dice(dice, label, secret=bool(secret)), secret)

    @app_commands.command(extras=help_topic("dice"))
    @options.also_in_dms
    @described(dice=_DICE)
    async def odds(self, interaction: Interaction, dice: DiceOrSaved) -> None:
        """Work out a roll's exact odds, with a chart"""
        caller = caller_of(interaction)
        meant, name = await saved_rolls.expand_dice(caller, inline.without_brackets(dice))
        with interaction.client.slow_work.lock(caller):
            await think(interaction, private=False)
            odds = await self._worker.ask(meant, server=caller.server or caller.user)
        await send(interaction, odds_card(odds, name), private=False)

    @saved.command(extras=help_topic("dice"))
    @described(name="What to call it", dice="Such as 8d6")
    async def add(
        self, interaction: Interaction, name: options.Name, dice: options.TypedDice
    ) -> None:
        """Save a roll under a name"""
        await answer(interaction, saved_rolls.add(name, dice))

    @saved.command(extras=help_topic("dice"))
    @described(name="One of your saved rolls")
    async def remove(self, interaction: Interaction, name: SavedName) -> None:
        """Remove a saved roll"""
        await answer(interaction, saved_rolls.remove(name))

    @saved.command(name="list", extras=help_topic("dice"))
    async def list_all(self, interaction: Interaction) -> None:
        """List your saved rolls"""
        await answer(interaction, saved_rolls.list_all())


@options.also_in_dms
async def roll_its_dice(interaction: Interaction, message: discord.Message) -> None:
    # A mention would otherwise come out as a number.
    text = name_emoji(message.clean_content)
    await answer(interaction, rolls.roll_message(text, message.author.id, message.jump_url))
