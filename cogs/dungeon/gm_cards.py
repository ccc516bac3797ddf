"""The dungeon's cards that only a GM sees."""

from collections.abc import Iterator
from itertools import groupby

from bot.core.cards import Button, Card, Colour
from bot.features.dungeon import Exploring
from bot.features.gm_notes import GmNotes, encounter_id
from bot.features.group_tally import Roll
from bot.text import bold, code, escape
from cogs.checks.phrases import faces_and_total, roll_lines
from cogs.dungeon import commands
from cogs.effects.cards import effects_over
from cogs.ui.cards import card_of, dotted
from cogs.ui.phrases import dice_line, verdict_on
from rules.table.crawl_state import BlindCheck, Encounter, Wanderer
from rules.table.wandering import WanderingChecks
from rules.text.names import counted, listed

_FACES_SHOWN = 12
_GIVE_A_LIST = f"To have the bot pick them, give {code('/explore')} its {code('monsters')}."


@card_of.register
def exploring(result: Exploring) -> Card:
    forgotten = escape(listed(dict.fromkeys(result.forgotten)))
    lines = [
        f"**Checks:** {result.frequency or 'none'}",
        f"**Monsters:** {escape(dotted(*map(str, result.wanderers)))}" * bool(result.wanderers),
        forgotten and f"This table has forgotten {forgotten}. Paste the stat line again.",
        _GIVE_A_LIST if result.frequency and not result.wanderers else "",
        f"For checks, give {code('/explore')} its {code('wandering')}." * (not result.frequency),
        "The dungeon's card comes when the fight is over." * result.is_in_a_fight,
    ]
    return Card("Wandering monsters", lines)


@card_of.register
def notes(result: GmNotes) -> Card:
    """The first part's heading is the title."""
    met, buttons = result.encounter, []
    (title, lines), *others = [*_parts(result)] or [("No blind checks this turn", [])]
    for heading, its_lines in others:
        lines += [f"\n{bold(heading)}", *its_lines]
    if result.slower:
        lines.append(f"{escape(result.slower[0])} slows the party to {result.slower[1]} ft.")
    if met and met.name:
        action = commands.start_the_fight.id(result.table_id, encounter_id(met))
        buttons.append(Button("Start the fight", action, "danger"))
    return Card(title, lines, Colour.BAD if met else Colour.PLAIN, buttons=buttons)


def _parts(result: GmNotes) -> Iterator[tuple[str, list[str]]]:
    if met := result.encounter:
        who = Wanderer(met.name, str(met.count)) if met.name else "A wandering monster"
        yield f"{who} in turn {met.turn:,}", [*_encounter(met, result.wandering)]
    elif result.wandering:
        yield "No wandering monster", [_checks_made(result.wandering)]
    for turn, checks in groupby(result.checks, lambda check: check.turn):
        yield f"Blind checks of turn {turn:,}", [*map(_blind_check, checks)]
    if result.altered:
        yield "Ended on NPCs", effects_over(result.altered)


def _encounter(met: Encounter, checks: WanderingChecks | None) -> Iterator[str]:
    yield bold(dotted(f"{met.feet} ft away", met.reaction or ""))
    yield "" if met.name else _GIVE_A_LIST
    if not (checks and (rolls := checks.rolls)):
        return
    yield _checks_made(checks)
    if rolls.entries > 1:
        yield f"Pick: {faces_and_total(f'1d{rolls.entries}', [rolls.pick])}"
    yield dice_line(rolls.number, "Number")
    yield dice_line(rolls.distance, "Distance")
    if roll := rolls.reaction:
        yield f"Reaction: {faces_and_total(roll.target.dice, roll.faces)}, {met.reaction}"


def _checks_made(checks: WanderingChecks) -> str:
    faces, often = checks.faces, checks.frequency
    shown = ", ".join([*["…"] * (len(faces) > _FACES_SHOWN), *map(str, faces[-_FACES_SHOWN:])])
    label = "Check" if len(faces) == 1 else counted(len(faces), "check")
    return f"{label}: 1d{often.sides} ({shown}), needed {often.chance} or less"


def _blind_check(check: BlindCheck) -> str:
    roll = Roll(check.dice, check.faces, check.needed, working=check.working)
    verdict = verdict_on(f"{check.name}, {check.skill.lower()}", sum(check.faces) <= check.needed)
    return "\n".join(filter(None, [bold(verdict), escape(check.reason or ""), *roll_lines(roll)]))
