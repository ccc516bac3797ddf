"""The limits that no command's option shows."""

from bot.features.monsters import TYPES_A_PASTE
from docs.make_reference.markdown import span, table
from rules import game_values, limits
from rules.characters import memorised, own_skills
from rules.combat.attacks import MOST_ATTACKS
from rules.combat.routines import MOST_STRIKES
from rules.dice import inline, notation
from rules.games import checking, files
from rules.inventory import coins, items
from rules.monsters.markup import MOST_LINES
from rules.monsters.monster_type import MONSTER_TYPES_A_TABLE
from rules.monsters.stat_line import PASTE_LENGTH
from rules.table import crawl_state, fight_state

_MOST = {
    "Tables on a server": limits.TABLES_A_SERVER,
    "Characters at a table": limits.CHARACTERS_A_TABLE,
    "Characters of one player": limits.CHARACTERS_A_PLAYER,
    "Effects on a character": limits.EFFECTS_A_CHARACTER,
    "Modifiers and conditions in an effect": limits.MODIFIERS_AN_EFFECT,
    "Modifiers and conditions at a table, besides Strength's": limits.MODIFIERS_A_TABLE,
    "Length of a table's races, skills and spell lists together": limits.LISTS_A_TABLE,
    "Different spells memorised": memorised.DIFFERENT_SPELLS,
    "A sheet's own skills": own_skills.MOST_SKILLS,
    "Different items on a character": items.ITEMS_A_CHARACTER,
    "Different items at a table": items.ITEMS_A_TABLE,
    "Length of an item's damage": items.DAMAGE_LENGTH,
    "Monster types at a table": MONSTER_TYPES_A_TABLE,
    "Stat blocks in one paste": TYPES_A_PASTE,
    "Lines in one paste": MOST_LINES,
    "Length of one paste": PASTE_LENGTH,
    "Attacks in a monster's routine": MOST_STRIKES,
    "Attacks in one command": MOST_ATTACKS,
    "Saved rolls of one user": limits.SAVED_ROLLS_A_USER,
    "Length of a roll": notation.MOST_CHARACTERS,
    "Dice in a roll, with repeats, rerolls and explosions": notation.MOST_DICE,
    "Sides of a die": notation.MOST_SIDES,
    "Digits in a number": notation.MOST_DIGITS,
    "Digits in a total": notation.MOST_TOTAL_DIGITS,
    "Depth of brackets": notation.MOST_BRACKETS,
    "Repeats of a roll": notation.MOST_REPEATS,
    "Rolls joined by `;`": notation.MOST_PARTS,
    "Rolls in a sentence": inline.MOST_INLINE_ROLLS,
    "Length of a sentence's rolls together": inline.MOST_INLINE_CHARACTERS,
    "A table's own games": files.GAMES_A_TABLE,
    "Length of a game's file": files.FILE_LENGTH,
    "Length of a game's name": files.GAME_NAME_LENGTH,
    "Length of a text in a game's file": game_values.TEXT_LENGTH,
    "Entries of one kind in a game": game_values.MOST_ENTRIES,
    "Values in a list in a game's file": game_values.MOST_LISTED,
    "Names of items in a game": checking.MOST_SPELLINGS,
    "Values in a game": checking.MOST_VALUES,
}
_RANGES = [
    *(one for one in vars(limits).values() if isinstance(one, limits.Bounds)),
    memorised.COPIES,
    items.ITEM_COUNT,
    coins.COIN_COUNT,
    crawl_state.WANDERERS,
    fight_state.ROUNDS,
]


def limit_tables() -> list[str]:
    ranges = ([one.what.rstrip(","), span(one.least, one.most)] for one in _RANGES)
    return [
        table(["What", "At most"], ([what, f"{most:,}"] for what, most in _MOST.items())),
        table(["Number", "Range"], ranges),
    ]
