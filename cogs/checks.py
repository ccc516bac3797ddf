"""Strength checks and contests: commands and cards."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache

from discord import app_commands
from discord.ext import commands

from bot.app.client import Interaction
from bot.core.cards import Button, Card, Colour
from bot.core.context import Handler
from bot.core.results import View, Views
from bot.core.secret_rolls import Secrecy
from bot.features import checks, group_checks
from bot.text import bold, escape, linked, plain
from cogs.ui import options
from cogs.ui.actions import action
from cogs.ui.answering import answer, card_for, keep_current, publish, run_handler, show
from cogs.ui.cards import card_of, dotted, verdict_colour
from cogs.ui.interactions import clicked_link
from cogs.ui.phrases import fitted, tally, verdict_on
from data.errors import StorageTrouble
from rules.characters.character import Character
from rules.characters.descriptions import effects_on
from rules.checks import (
    EASIEST,
    HARDEST,
    Check,
    Difficulty,
    benchmark_name,
    difficulty_in_words,
    suggest_difficulties,
)
from rules.dice import percent
from rules.errors import Refusal
from rules.scores import Score
from rules.text.names import listed, name_key

_VALUES = dict(suggest_difficulties(""))


class Difficulties(options.Suggested):
    async def names(self, interaction: Interaction, typed: str) -> list[str]:
        """A typed number comes first, so that Enter on `2` never picks 12."""
        key = name_key(typed)
        if key.isdecimal():
            exact = [label for label, value in _VALUES.items() if value == key]
            return exact or [str(n) for n in range(HARDEST, EASIEST + 1) if str(n).startswith(key)]
        return [label for label, _ in suggest_difficulties(typed)]

    def choice(self, name: str) -> options.Suggestion:
        return app_commands.Choice(name=name, value=_VALUES.get(name, name))


DifficultyOption = app_commands.Transform[str, Difficulties()]


class CheckCommands(commands.Cog):
    @app_commands.command(extras=options.help_topic("check"))
    @options.described()
    async def strcheck(
        self,
        interaction: Interaction,
        difficulty: DifficultyOption,
        character: options.Controlled | None = None,
        reason: options.Reason | None = None,
        secret: Secrecy | None = None,
    ) -> None:
        """Roll 2d10 at or under both Strength and the difficulty, open a door or bend bars"""
        await answer(interaction, checks.strength_check(difficulty, character, reason), secret)

    @app_commands.command(extras=options.help_topic("check"))
    @options.described(
        who="Names or groups, with commas between them. The party if left out",
        hidden="Show dice and verdicts, but not the difficulty",
    )
    async def groupcheck(
        self,
        interaction: Interaction,
        difficulty: DifficultyOption,
        reason: options.Reason | None = None,
        who: options.SeveralControlled | None = None,
        hidden: bool = False,
    ) -> None:
        """GM: call one Strength check that each player rolls with a click"""
        await answer(interaction, group_checks.call(difficulty, reason, who, hidden))

    @app_commands.command(extras=options.help_topic("check"))
    @options.described(against="The other side")
    async def contest(
        self,
        interaction: Interaction,
        against: options.Anyone,
        character: options.Controlled | None = None,
        reason: options.Reason | None = None,
        secret: Secrecy | None = None,
    ) -> None:
        """Pit one Strength against another: arm-wrestling, a grapple, a held door"""
        await answer(interaction, checks.contest(against, character, reason), secret)


EXTRAORDINARY = "Extraordinary: it opens even a door held by magic"


@action("too")
async def try_too(
    interaction: Interaction,
    table_id: int,
    first_interaction: int,
    character_id: int,
    difficulty: str,
    has_reason: int,
) -> None:
    """A reason is too long for a button, so it is read back from the card's first line."""
    embeds = interaction.message.embeds if interaction.message and has_reason else []
    reason = plain((embeds[0].description or "").partition("\n")[0]) if embeds else ""
    first = checks.FirstTry(table_id, first_interaction, character_id)
    await answer(interaction, checks.try_too(first, difficulty, reason), resumable=True)


@card_of.register
def checked(shown: checks.Checked) -> Card:
    character, check, success = shown.character, shown.check, shown.check.success
    need, limit = _need_and_limit(check.strength, check.difficulty, check.ruleset)
    lines = [
        escape(shown.reason),
        f"{_faces_and_total(check.dice, check.faces)}, {need}",
        bold(EXTRAORDINARY) if check.extraordinary else "",
        limit,
        _with(effects_on(character, "strength")),
        *character.strength_notes,
    ]
    same = try_too.id(*shown.first, str(check.difficulty), int(bool(shown.reason)))
    return Card(
        verdict_on(character.name, success),
        lines,
        verdict_colour(success),
        buttons=() if character.npc else [Button("Try too", same)],
    )


@card_of.register
def verdict(shown: checks.Verdict) -> Card:
    title = verdict_on(shown.character.name, shown.success)
    return Card(title, [escape(shown.reason), "Strength check"], verdict_colour(shown.success))


@card_of.register
def contested(shown: checks.Contested) -> Card:
    names = [side.who.name for side in shown.sides]
    if shown.winner is None:
        title, success = f"A draw between {names[0]} and {names[1]}", None
    else:
        title, success = f"{names[shown.winner]} beats {names[1 - shown.winner]}", not shown.winner
    lines = [escape(shown.reason), *map(_effort, shown.sides)]
    if shown.unable:
        lines.append(f"Cannot resist: {escape(listed(one.name for one in shown.unable))}")
    if shown.by_score:
        lines.append("Equal margins, so the higher Strength wins")
    if shown.chances:
        shares = zip([*map(escape, names), "draw"], shown.chances, strict=True)
        parts = (f"{n} {percent(p, fine=True)}" for at, (n, p) in enumerate(shares) if p or at < 2)
        lines.append(f"Chance: {dotted(*parts)}")
    elif not any(side.effort for side in shown.sides):
        lines.append("Contest of Strength")
    return Card(title, lines, verdict_colour(success))


def _faces_and_total(dice: str, faces: Sequence[int]) -> str:
    return f"{dice} ({', '.join(map(str, faces))}) = **{sum(faces)}**"


def _with(effects: str) -> str:
    return effects and f"Strength includes {escape(effects)}"


def _needing(needed: int) -> str:
    return f"needed {needed} or less" if needed else "too weak to succeed"


def _effort(side: checks.Contestant) -> str:
    if side.effort is None:
        return ""
    effort, margin = side.effort, side.effort.margin
    how_far = f"{abs(margin)} {'under' if margin > 0 else 'over'}" if margin else "level with"
    roll = _faces_and_total("2d10", effort.faces)
    line = f"{escape(side.who.name)}: {roll}, {how_far} {_counted_strength(effort.strength)}"
    effects = effects_on(side.who, "strength") if isinstance(side.who, Character) else ""
    return f"{line}\n{_with(effects)}".strip()


@lru_cache(maxsize=1024)
def _need_and_limit(
    strength: Score, difficulty: Difficulty, ruleset: str | None
) -> tuple[str, str]:
    """The words that do not depend on the dice, which are most of a card's cost."""
    check = Check(strength, difficulty, (), ruleset)
    need = f"{_needing(check.needed)} ({percent(check.chance)})"
    if check.feat and check.number is None:
        return need, f"{check.feat} at Strength {strength}"
    return need, f"{check.feat}: {_limit(check)}" if check.feat else _limit(check)


def _limit(check: Check) -> str:
    difficulty = check.number or check.difficulty
    strength, against = _counted_strength(check.strength), difficulty_in_words(difficulty)
    if check.limit == "strength":
        return f"{strength} is the limit; {against}"
    if check.limit == "both":
        return fitted(f"{strength} and the difficulty are both the limit", against, joint="; ")
    name = benchmark_name(difficulty)
    limit = f"Difficulty {difficulty}{f' ({name})' if name else ''} is the limit"
    return fitted(limit, strength, joint="; ")


def _counted_strength(strength: Score) -> str:
    return f"Strength {strength}{' (counts as 18)' if strength.percentile else ''}"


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
    await keep_current(interaction, views, group_checks.reload(check.id))
    if check.report_to is None:
        return
    # A second click waits to learn whether the first one's message arrived.
    async with interaction.client.database.lock(("report", check.id)):
        views = await run_handler(interaction, group_checks.reload(check.id))
        if gm := (check := _public_check(views)).report_to:
            await publish(interaction, card_for(View(replace(check, pings=(gm,)))))
            with suppress(StorageTrouble):
                await run_handler(interaction, group_checks.mark_reported(check.id))


def _public_check(views: Views) -> group_checks.GroupCheck:
    assert views.public is not None
    assert isinstance(views.public.result, group_checks.GroupCheck)
    return views.public.result


@card_of.register
def group_check(shown: group_checks.GroupCheck) -> Card:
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
def nudged(shown: group_checks.Nudged) -> Card:
    lines = [escape(shown.reason), f"Press **Roll** on {linked('the group check', shown.link)}."]
    return Card(
        f"Waiting for {listed(shown.names, most=5)}", lines, Colour.WAITING, pings=shown.pings
    )


def _title(check: group_checks.GroupCheck) -> str:
    waiting = f"{check.waiting} to roll" if check.waiting else ""
    return f"{_TITLE}{dotted(_score(check), waiting) or 'ended, with nobody left to roll'}"


def _score(check: group_checks.GroupCheck) -> str:
    return tally([entry.success for entry in check.entries if entry.success is not None])


def _is_stale(title: str, check: group_checks.GroupCheck) -> bool:
    """Whether a card that still has its buttons lacks a roll, or its ending."""
    return not (check.waiting and title.startswith(_TITLE + _score(check)))


def _entry(entry: group_checks.Entry) -> str:
    """The roll has a line of its own, short enough not to wrap on a phone."""
    if entry.success is None:
        lent = f" (lent to {escape(entry.borrower_name)})" if entry.borrower_name else ""
        return f"{escape(entry.who.name)}: to roll{lent}"
    lines = [bold(verdict_on(entry.who.name, entry.success))]
    if roll := entry.roll:
        need = "" if roll.needed is None else f", {_needing(roll.needed)}"
        lines.append(_faces_and_total(roll.dice, roll.faces) + need)
        lines += [EXTRAORDINARY if roll.extraordinary else "", _with(roll.effects)]
    return "\n".join(filter(None, lines))
