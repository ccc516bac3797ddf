"""A game's classes, races and skills."""

from collections.abc import Mapping

from docs.make_reference.markdown import (
    facts,
    in_a_line,
    pairs,
    paragraphs,
    section,
    signed,
    span,
    steps_table,
    table,
)
from docs.make_reference.spells import modifiers
from rules.games.classes import CharacterClass, HitDie
from rules.games.game import Game
from rules.games.skills import Skill
from rules.modifiers import Ability, label_of
from rules.text.names import capitalised, counted


def classes(game: Game) -> str:
    return paragraphs(
        *(
            section(capitalised(name), _class_facts(one), _levels(game, name), level=3)
            for name, one in game.classes.items()
        )
    )


def _class_facts(one: CharacterClass) -> str:
    bonuses = (f"{b.percent:+}% with {_scores(b.needs) or 'any scores'}" for b in one.xp_bonus)
    return facts(
        {
            "Needs": _scores(one.minimums),
            "Hit dice": one.hit_dice and _hit_dice(one.hit_dice),
            "HP on each die, by Constitution": in_a_line(one.hp_by_constitution),
            "Modifiers": modifiers(one.modifiers),
            "Starting gold": one.starting_gold and f"`{one.starting_gold}`",
            "Rolls d100 for an 18": one.rolls_d100 and "yes",
            "XP bonus, the first that fits": "; ".join(bonuses),
            "XP for each level past the table": one.xp_a_level and f"{one.xp_a_level:,}",
            "Skills": one.skills and ", ".join(one.skills) + _lower(one.skills_lag),
            "Turns undead": one.turning_lag is not None and f"yes{_lower(one.turning_lag)}",
            "Bonus spells for Wisdom": one.has_bonus_spells and "yes",
        }
    )


def _hit_dice(dice: HitDie) -> str:
    first = f" ({dice.at_first} at level 1)" if dice.at_first > 1 else ""
    then = f", then {dice.then} HP a level" if dice.then else ""
    return f"d{dice.die}{first} up to level {dice.last_level}{then}"


def _lower(levels: int) -> str:
    return f", at {counted(levels, 'level')} lower" if levels else ""


def _levels(game: Game, name: str) -> str:
    """A row for each level, as far as the last at which a figure changes."""
    one = game.classes[name]
    extras = {"Attacks": one.melee_attacks, "Backstab ×": one.backstab, "Casts at": one.casts_at}
    tables = [one.thac0, one.attack_bonus, one.saves, *extras.values(), *one.slots.values()]
    last = max(len(one.xp), *(steps.starts[-1].points for steps in tables if steps))
    saves = list(game.named_saves(game.saves({name: 1})))
    headings = ["Level", "XP", "THAC0", *(f"Save vs {save}" for save in saves), *extras]
    rows = (
        [
            level,
            None if (xp := one.xp_for(level)) is None else f"{xp:,}",
            game.thac0({name: level}),
            *game.named_saves(game.saves({name: level})).values(),
            *(steps and steps.at(level) for steps in extras.values()),
            *(" ".join(map(str, slots.at(level))) for slots in one.slots.values()),
        ]
        for level in range(1, last + 1)
    )
    return table([*headings, *(f"{capitalised(whose)} spells" for whose in one.slots)], rows)


def races(game: Game) -> str:
    rows = (
        [
            name,
            _scores(one.rolled, "{} {:+}"),
            _scores(one.minimums),
            one.move and f"{one.move} ft",
            pairs(one.to_hit_with, "{} {:+}"),
            ", ".join(one.classes),
        ]
        for name, one in game.races.items()
    )
    headings = ["Race", "Rolled scores", "Needs", "Moves", "To hit with", "Classes, if not all"]
    bonuses = (
        steps_table(
            f"{capitalised(name)}, from {label_of(ability)}",
            {capitalised(label_of(stat)): signed(steps) for stat, steps in tables.items()},
        )
        for name, one in game.races.items()
        for ability, tables in one.abilities.items()
    )
    return paragraphs(table(headings, rows), *bonuses)


def skills(game: Game) -> str:
    trained = {skill for one in game.classes.values() for skill in one.skills}
    usable = {
        name: one
        for name, one in game.skills.items()
        if name in trained or one.untrained or not one.by_level
    }
    by_level = {capitalised(n): one.by_level for n, one in usable.items() if n in trained}
    headings = ["Skill", "Die", "Untrained", "By ability", "By race, if trained", "Kept within"]
    rows = ([name, *_skill_cells(one, name in trained)] for name, one in usable.items())
    return paragraphs(
        table([*headings, "Also called"], rows),
        steps_table("From level", by_level),
    )


def _skill_cells(one: Skill, is_trained: bool) -> list[object]:
    return [
        f"d{one.die}{', blind' if one.blind else ''}",
        pairs(one.untrained),
        "; ".join(
            f"{label_of(name)}: {in_a_line(steps)}" for name, steps in one.by_ability.items()
        ),
        pairs(one.by_race, "{} {:+}") if is_trained else None,
        span(*one.within) if is_trained and one.within else None,
        ", ".join(one.also_called),
    ]


def _scores(scores: Mapping[Ability, int], form: str = "{} {}") -> str:
    return pairs({label_of(ability): score for ability, score in scores.items()}, form)
