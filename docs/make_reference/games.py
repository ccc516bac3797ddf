"""A page of tables for one game."""

from collections.abc import Callable
from importlib.resources import files
from itertools import takewhile
from typing import Any

from docs.make_reference.classes import classes, races, skills
from docs.make_reference.markdown import (
    anchor,
    facts,
    paragraphs,
    section,
    signed,
    span,
    steps_table,
    table,
)
from docs.make_reference.spells import modifiers, spells, turning
from rules.characters.descriptions import rule_of
from rules.game_time import clock_time
from rules.games.catalogue import GAMES
from rules.games.game import FEATS, FeatByDie, Game, feat_rule
from rules.inventory.encumbrance import ByActionPoints, ByAllowance
from rules.modifiers import ABILITIES, Ability, label_of
from rules.scores import Steps
from rules.text.names import capitalised


def game_page(game: Game) -> str:
    sections = {title: _body(game, part, title) for title, part in _PARTS.items()}
    return paragraphs(
        f"# The {game.name} game",
        " · ".join(f"[{title}]({anchor(title)})" for title, body in sections.items() if body),
        paragraphs(*game.help),
        f"{_opening_comment(game)} See the [rulings and credit](../rules.md).",
        *(section(title, body) for title, body in sections.items()),
    )


def _body(game: Game, part: Callable[[Game], str], title: str) -> str:
    """What is inherited unchanged is only linked to."""
    body, parent = part(game), game.extends
    if body and parent and body == part(GAMES[parent]):
        return f"The same as in [{parent}]({parent}.md{anchor(title)})."
    return body


def _opening_comment(game: Game) -> str:
    """A game's file starts by saying where its figures are from."""
    lines = files("rules.games").joinpath(f"{game.name}.toml").read_text("utf-8").splitlines()
    return " ".join(line[2:] for line in takewhile(lambda line: line.startswith("# "), lines))


def _strength(game: Game) -> str:
    columns = _modifier_columns(game, "strength")
    if isinstance(game.load, ByAllowance) and game.load.allowance:
        columns["Allowance, lb"] = signed(game.load.allowance)
    if isinstance(game.load, ByActionPoints):
        columns[f"Most carried by someone of {game.load.body_weight} lb"] = game.load.maximum
    by_check = {}
    for feat, rule in game.feats.items():
        if isinstance(rule, FeatByDie):
            starts = rule.needs.starts + (rule.extraordinary.starts if rule.extraordinary else ())
            starts = tuple(sorted(set(starts)))
            columns[FEATS[feat]] = Steps(starts, tuple(feat_rule(game, feat, s) for s in starts))
        else:
            by_check[FEATS[feat]] = f"a check at difficulty {rule.difficulty}"
    scores = {"Permanent scores": span(game.strength.lowest, game.strength.highest)}
    return paragraphs(steps_table("From", columns), facts(scores | by_check))


def _modifier_columns(game: Game, ability: Ability) -> dict[str, Steps[Any]]:
    tables = game.abilities.get(ability, {})
    return {capitalised(label_of(stat)): signed(steps) for stat, steps in tables.items()}


def _other_abilities(game: Game) -> str:
    columns = {one: _modifier_columns(game, one) for one in ABILITIES if one != "strength"}
    if game.hp_by_constitution and game.classes:
        columns["constitution"]["HP on each hit die"] = signed(game.hp_by_constitution)
    if bonus := game.bonus_spells:
        slots = tuple(", ".join(map(str, row)) for row in bonus.values)
        columns["wisdom"]["Bonus spells, by spell level"] = Steps(bonus.starts, slots)
    return paragraphs(*(steps_table(f"From {label_of(a)}", one) for a, one in columns.items()))


def _reactions(game: Game) -> str:
    if not (rules := game.reaction):
        return ""
    return paragraphs(
        steps_table(f"{rules.dice}, from", {"Reaction": rules.bands}),
        steps_table("From Charisma", {"Added to the roll": signed(rules.by_charisma)}),
    )


def _conditions(game: Game) -> str:
    rows = ([n, rule_of(one), ", ".join(one.also_called)] for n, one in game.conditions.items())
    return table(["Condition", "Rule", "Also called"], rows)


def _monsters(game: Game) -> str:
    rules = game.monsters
    if rules.game:
        return f"They play by the rules of [{rules.game}]({rules.game}.md#monsters)."
    plus = "the next row, or the table for a plus" if rules.xp_with_a_plus else "the next row"
    lines = {
        "Fight as": rules.fight_as,
        "Morale, if none is printed": rules.usual_morale,
        "Undead": ", ".join(rules.undead),
        "Hit Dice with a plus use": rules.plus_counts and plus,
    }
    attacks = {"Attack bonus": rules.attack_bonus, "THAC0": rules.thac0}
    return paragraphs(
        facts(lines),
        steps_table("From Hit Dice", attacks),
        _xp_table("From Hit Dice", rules.xp),
        _xp_table("From Hit Dice with a plus", rules.xp_with_a_plus),
    )


def _xp_table(heading: str, xp: Steps[tuple[int, int, int]] | None) -> str:
    rows = zip(xp.starts, xp.values, strict=True) if xp else ()
    return table(
        [heading, "XP", "For each hit point", "For each special ability"],
        ([start, *(f"{number:,}" if number else None for number in row)] for start, row in rows),
    )


def _combat(game: Game) -> str:
    return facts(
        {
            "AC with no armour": game.base.get("ac"),
            "A backstab's bonus to hit": game.backstab_to_hit,
            "A player's character is dead at": game.dead_at is not None and f"{game.dead_at} HP",
        }
    )


def _time(game: Game) -> str:
    dungeon = game.dungeon
    lines = {
        "A round": clock_time(game.round_seconds),
        "A night's rest": game.rest.night,
        "HP healed by a day's rest": game.rest.hp_a_day,
        "Rest that heals fully": game.rest.heals_fully_after,
        "Wandering monsters": dungeon.wandering,
        "Their distance in feet": f"`{dungeon.distance}`",
        "Turns before a rest is due": dungeon.turns_before_rest,
        "Other effects that give light": ", ".join(dungeon.other_lights),
    }
    lights = ([name, one.burns, one.lasts] for name, one in dungeon.lights.items())
    return paragraphs(facts(lines), table(["Light", "Uses up", "Lasts"], lights))


def _coins(game: Game) -> str:
    rows = ([name, coin.value, coin.ounces] for name, coin in game.coinage.coins.items())
    return table(["Coin", "Worth in cp", "Ounces"], rows)


def _equipment(game: Game) -> str:
    headings = ["Item", "Cost", "Pounds", "Kind", "Damage", "To large foes", "Shots a round"]
    rows = (
        [
            f"{name} ×{one.per}" if one.per > 1 else name,
            one.cost,
            one.pounds,
            one.kind,
            one.damage,
            one.damage_to_large,
            one.shots if one.shots != 1 else None,
            modifiers(one.modifiers),
            one.max_move and f"{one.max_move} ft",
        ]
        for name, one in game.equipment.items()
    )
    return table([*headings, "Gives", "Top speed"], rows)


_PARTS: dict[str, Callable[[Game], str]] = {
    "Strength": _strength,
    "Load": lambda game: game.load.help if game.load else "",
    "Other abilities": _other_abilities,
    "Combat": _combat,
    "Classes": classes,
    "Races": races,
    "Skills": skills,
    "Reactions": _reactions,
    "Conditions": _conditions,
    "Spells": spells,
    "Turning undead": turning,
    "Monsters": _monsters,
    "Time and the dungeon": _time,
    "Coins": _coins,
    "Equipment": _equipment,
}
