"""Lines of markdown that several features share."""

from collections.abc import Mapping, Sequence

from bot.core.outcome import Altered
from bot.text import escape, plain
from cogs.kit.cards import dotted
from rules.character import Character
from rules.clock import rough_time
from rules.dice import Result, working
from rules.effects import Effect
from rules.feats import FEATS
from rules.names import listed
from rules.sheet import strength_figures

WORKING_LENGTH = 900
# About as many letters as a phone shows on one line of a card.
PHONE_LINE = 48


def fitted(*parts: str, joint: str = " · ") -> str:
    """As many parts to a line as fit a phone, which would otherwise break in the middle of one."""
    lines: list[str] = []
    for part in filter(None, parts):
        if lines and len(plain(lines[-1] + joint + part)) <= PHONE_LINE:
            lines[-1] += joint + part
        else:
            lines.append(part)
    return "\n".join(lines)


def dice_line(roll: Result | None, label: str = "") -> str:
    """`dice (faces) = total`, or nothing where no die was rolled."""
    if roll is None or not roll.rolled:
        return ""
    line = f"{working(roll, WORKING_LENGTH, escape)} = **{roll.total}**"
    return f"{label}: {line}" if label else line


def moved(before: object, after: object) -> str:
    return f"{after}" if before in (after, None) else f"{before} → {after}"


def strength_moved(altered: Altered) -> str:
    before = altered.before.strength if altered.before.has_strength else None
    after = altered.after.strength
    return f"Strength stays {after}" if before == after else f"Strength {moved(before, after)}"


def figures_moved(altered: Altered) -> str:
    """The bonuses, and those feats whose odds have changed."""
    before, after = strength_figures(altered.before), strength_figures(altered.after)
    words = {
        label: moved(before.get(label), now)
        for label, now in after.items()
        if label not in FEATS.values() or before.get(label) != now
    }
    return "\n".join(filter(None, figure_lines(altered.after, words)))


def figure_lines(character: Character, words: Mapping[str, str]) -> list[str]:
    """The bonuses, the feats and the rest, each from a new line."""
    lines: list[list[str]] = [[], [], []]
    bonuses = character.statistics
    for label, value in words.items():
        lines[0 if label in bonuses else 1 if label in FEATS.values() else 2].append(
            f"{label} {value}"
        )
    return [fitted(*line) for line in lines]


def hit_points(character: Character) -> str:
    if character.hp is None:
        return ""
    return ", ".join(filter(None, [f"HP {character.hp}/{character.max_hp}", character.plight]))


def carried(character: Character) -> str:
    """Coins, gear and magic items in a few words, or nothing."""
    worn = (effect.name for effect in character.effects if effect.kind == "item")
    besides = character.load and f"{character.load:,} lb besides"
    things = filter(None, [character.coins, *character.gear, *worn, besides])
    return escape(listed(map(str, things), most=6))


def verdict_on(name: str, success: bool) -> str:
    return f"{name}: {'Success' if success else 'Failure'}"


def tally(verdicts: Sequence[bool]) -> str:
    counts = {"succeeded": verdicts.count(True), "failed": verdicts.count(False)}
    return dotted(*(f"{count} {word}" for word, count in counts.items() if count))


def time_left(effect: Effect, clock: int, round_seconds: int) -> str:
    if effect.ends_at is None:
        return "until ended"
    return f"{rough_time(effect.ends_at - clock, round_seconds)} left"


def game_time(clock: int, round_seconds: int) -> str:
    return f"Game clock: {rough_time(clock, round_seconds) if clock else 'not started'}"
