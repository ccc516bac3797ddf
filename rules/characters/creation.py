"""What race, age and the d100 make of a new character's rolled Strength."""

from typing import NamedTuple

from rules.dice import Dice
from rules.games.game import Game
from rules.scores import PLAIN_18, Score
from rules.text.names import listed


class NewStrength(NamedTuple):
    """`d100_owed` leaves an 18 the d100 that it has not rolled, should its class earn one."""

    score: Score
    steps: tuple[str, ...] = ()
    d100_owed: bool = False


def new_strength(
    game: Game,
    rolled: Score,
    race: str | None,
    mature: bool,
    dice: Dice,
    class_name: str | None = None,
) -> NewStrength:
    if game.strength.creation is None:
        unused = (f"Race and age change nothing in the {game.name} game.",)
        return NewStrength(rolled, unused if race or mature else ())
    changes = {"Mature": game.strength.mature if mature else 0}
    if race and race in game.races:
        changes = {race.capitalize(): game.races[race].rolled.get("strength", 0)} | changes
    changes = {cause: points for cause, points in changes.items() if points}
    if game.strength.creation == "d100 first":
        return _d100_first(game, rolled, changes, dice)
    return _d100_by_class(game, rolled, changes, dice, class_name)


def roll_d100(dice: Dice) -> Score:
    return Score(18, dice.faces(1, 100)[0])


def _d100_first(game: Game, score: Score, changes: dict[str, int], dice: Dice) -> NewStrength:
    """Any natural 18 rolls. Race and age then move it on the ladder."""
    steps = []
    if score == PLAIN_18:
        score = roll_d100(dice)
        steps.append(f"Natural 18: 1d100 ({score.percentile}) = {score}")
    for cause, points in changes.items():
        climb = game.climb(score, points, permanent=True)
        steps.append(f"{cause} {points:+}: {score} → {climb.end}{', the limit' * bool(climb.lost)}")
        score = climb.end
    return NewStrength(score, tuple(steps))


def _d100_by_class(
    game: Game, score: Score, changes: dict[str, int], dice: Dice, class_name: str | None
) -> NewStrength:
    """Race and age lift no score past 18. Then an 18 rolls, if its class does."""
    steps = []
    for cause, points in changes.items():
        moved = min(Score(max(score.points + points, game.strength.lowest)), max(score, PLAIN_18))
        steps.append(f"{cause} {points:+}: {score} → {moved}{', the limit' * (moved == score)}")
        score = moved
    if score == PLAIN_18 and class_name and game.earns_d100(class_name):
        score = roll_d100(dice)
        steps.append(f"Exceptional 18: 1d100 ({score.percentile}) = {score}")
    elif score == PLAIN_18:
        rollers = listed((name for name, one in game.classes.items() if one.rolls_d100), "or")
        steps.append(f"Only a {rollers} rolls d100 for an 18.")
    return NewStrength(score, tuple(steps), d100_owed=score == PLAIN_18)
