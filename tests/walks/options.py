"""Every command in the tree, with a value that it should accept for each of its options."""

import pytest
from discord import AppCommandOptionType

from bot.app.client import slash_commands
from rules.games.catalogue import GAMES

# Options that name characters. A walk fills them itself.
NAMING = {"character", "target", "who", "foes", "to", "against", "front"}
# By an option's name, or by its command's and its own. Choices and flags need no entry.
VALUES = {
    "abilities": ["dex 14 con 15 int 9 wis 10 cha 8", "3d6"],
    "ac": [5],
    "body": [2],
    "bonus": [1, 30],
    "change": ["-1", "+1d4", "=3"],
    "class": ["fighter", "F2/T3"],
    "count": [2],
    "damage": ["1d6"],
    "dexterity": [12],
    "dice": ["1d4"],
    "difficulty": ["12"],
    "duration": ["2 rounds"],
    "file": [("party.csv", b"name,strength\nOgre,3")],
    "gm_role": ["@Referee"],
    "item": ["Dagger"],
    "label": ["luck"],
    "level": [2],
    "max_hp": [20],
    "move": [90],
    "name": ["Zed"],
    "save": ["spells"],
    "saves": ["poison 14, wands 16"],
    "player": ["@Bob"],
    "points": ["1"],
    "pounds": [3],
    "reason": ["the door"],
    "score": ["19"],
    "stats": ["Rat: AC 7; HD 1"],
    "strength": ["12"],
    "table": ["main"],
    "thac0": [18],
    "time": ["1 round"],
    "to_hit": [1],
    "topic": ["attack"],
    "weapon": ["1d6"],
    "weight": [170],
    "what": ["str", "listen"],
    "price": ["2 gp"],
    "skills": ["Athletics 12, swim 60%, track 2 in 6"],
    "days": [2],
    "race": ["elf"],
    "ruleset": list(GAMES),
    "spell": ["bless", "magic missile", "knock"],
    "spells": ["sleep x2, bless"],
    "wandering": ["1 in 6 every 2 turns", "none"],
    "monsters": ["2d4 Imps"],
    ("effect", "change"): ["+1 to hit"],
    ("effect", "name"): ["prone"],
    ("adjust", "strength"): ["+1", "-1"],
    ("buff end", "name"): ["all"],
    ("attack", "difficulty"): [9],
    ("character roll", "dice"): ["2d4+10"],
    ("xp", "change"): ["+100"],
    ("attack", "weapon"): ["Dagger"],
    ("coins", "change"): ["+2 gp", "-3 sp"],
    ("damage", "weapon"): ["Dagger"],
    ("monster forget", "name"): ["Imp"],
    ("save", "against"): ["poison"],
    ("saved remove", "name"): ["fireball"],
}


def commands(game):
    """But for /odds, which reads no table and starts a process."""
    return {name: one for name, one in slash_commands(game.stage.bot).items() if name != "odds"}


def names_characters(command, option):
    is_text = option.type is AppCommandOptionType.string
    return (
        is_text
        and option.display_name in NAMING
        and not (option.choices or (command.qualified_name, option.name) in VALUES)
    )


def values(game, command, option):
    name = option.display_name
    if option.choices:
        return [choice.value for choice in option.choices]
    if option.type is AppCommandOptionType.boolean:
        return [True]
    if name == "to" and option.type is AppCommandOptionType.user:
        name = "player"
    found = VALUES.get((command.qualified_name, name)) or VALUES.get(name)
    if not found:
        pytest.fail(
            f"The walks need a value for /{command.qualified_name} {name}. "
            "Add one that it accepts to VALUES in tests/walks/options.py."
        )
    return [game.stage.things.get(value, value) for value in found]
