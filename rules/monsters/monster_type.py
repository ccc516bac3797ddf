"""A monster type that a table remembers, and the sheet that its monsters start with."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from rules import limits
from rules.characters.character import Character
from rules.combat.routines import check_damage
from rules.dice import parse_amount
from rules.errors import Fix, Refusal, Remedy
from rules.games.catalogue import GAMES, Games, monster_game
from rules.games.game import Game
from rules.monsters.by_hit_dice import fighting_level, thac0_by_hit_dice
from rules.monsters.classes import read_saves
from rules.monsters.hit_dice import HitDice, read_hit_dice
from rules.text.names import clean_name, match_name, name_key, one_line
from rules.text.plurals import by_spelling

MONSTER_TYPES_A_TABLE = 500
ATTACKS_LENGTH = 200
NOTE_LENGTH = 200
SAVES_LENGTH = 50
MOVE_LENGTH = 40
FIGURE_LENGTH = 20


@dataclass(frozen=True)
class MonsterType:
    """A stat line's figures. Without `hp` each monster rolls its own.

    Without `attacks` it makes none. `level` is for an NPC with a class instead of Hit Dice.
    `move` is as printed, since books measure it in many ways.
    """

    id: int
    name: str
    ac: int
    hit_dice: str | None = None
    hp: int | None = None
    attacks: str | None = None
    thac0: int | None = None
    saves: str | None = None
    morale: str | None = None
    note: str | None = None
    level: int | None = None
    large: bool = False
    xp: int | None = None
    xp_per_hp: int = 0
    move: str | None = None

    def __str__(self) -> str:
        return self.name

    @cached_property
    def key(self) -> str:
        return name_key(self.name)

    @property
    def effective_hit_dice(self) -> HitDice:
        """Its Hit Dice, or those that its level or its hit points are worth."""
        if self.hit_dice is not None:
            return read_hit_dice(self.hit_dice)
        if self.hp is None:
            raise Refusal(f"{self.name} needs Hit Dice or hit points.")
        return HitDice.from_hp(self.hp, level=self.level)

    def xp_with(self, hp: int) -> int | None:
        """As printed, for a monster of so many hit points."""
        return None if self.xp is None else min(self.xp + self.xp_per_hp * hp, limits.XP.most)

    def check(self) -> None:
        clean_name(self.name)
        limits.AC.check(self.ac)
        limits.MAX_HP.check(self.hp)
        limits.THAC0.check(self.thac0)
        limits.LEVEL.check(self.level)
        limits.XP.check(self.xp)
        limits.XP.check(self.xp_per_hp)
        for what, text, most in (
            ("Hit Dice", self.hit_dice, FIGURE_LENGTH),
            ("attacks", self.attacks, ATTACKS_LENGTH),
            ("saves", self.saves, SAVES_LENGTH),
            ("morale", self.morale, FIGURE_LENGTH),
            ("movement", self.move, MOVE_LENGTH),
            ("note", self.note, NOTE_LENGTH),
        ):
            if text is not None and not (name_key(text) and text == one_line(text)[:most]):
                raise Refusal(f"A monster's {what} must be one line of 1 to {most} characters.")
        parse_amount(self.effective_hit_dice.dice)
        if self.saves is not None:
            read_saves(self.saves, monster_game())
        if self.attacks is not None:
            check_damage(self.attacks)


def check_monster_types(monster_types: Sequence[MonsterType]) -> None:
    """Refuse too many types, or two with the same name."""
    if len(monster_types) > MONSTER_TYPES_A_TABLE:
        raise Refusal(
            f"A table can remember {MONSTER_TYPES_A_TABLE} monster types. Forget some first.",
            Fix(Remedy.FORGET_MONSTER_TYPE),
        )
    by_key = {one.key: one for one in monster_types}
    if twin := next((one for one in monster_types if by_key[one.key] is not one), None):
        raise Refusal(f"This table already has a monster type named {twin.name}.")


def find_monster_type(
    monster_types: Sequence[MonsterType], name: str, *, whole: bool = False
) -> MonsterType:
    """By its name, singular or plural, or by the start of that unless it must be `whole`."""
    by_name = {one.name: one for one in monster_types}
    found, fix = by_spelling(by_name.items())(name), Fix(Remedy.SEE_MONSTER_TYPES)
    return found or by_name[match_name(name, by_name, "monster type", fix, whole=whole)]


def sheet_of(
    monster_type: MonsterType, played: Game | None = None, games: Games = GAMES
) -> Character:
    """THAC0 and saves that are not printed follow its Hit Dice."""
    game = monster_game(played)
    hit_dice, printed = monster_type.effective_hit_dice, monster_type.thac0
    levels = {game.monsters.fight_as: fighting_level(hit_dice, game.monsters)}
    return Character(
        id=0,
        name=monster_type.name,
        ruleset=game.name,
        npc=True,
        monster=True,
        ac=monster_type.ac,
        hit_dice=monster_type.hit_dice,
        level=monster_type.level,
        weapon=monster_type.attacks,
        thac0=thac0_by_hit_dice(hit_dice, game) if printed is None else printed,
        saves=read_saves(monster_type.saves, game) if monster_type.saves else game.saves(levels),
        morale=monster_type.morale,
        note=monster_type.note,
        large=monster_type.large,
        games=games,
    )
