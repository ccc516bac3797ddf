"""All that a sheet stores. A new field goes last, with a default."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property, lru_cache, partial
from typing import Annotated, Literal

from rules import limits
from rules.characters.effects import Effect
from rules.characters.experience import Experience, xp_in_words
from rules.characters.memorised import tidy_spells, use_in_words
from rules.characters.own_skills import OwnSkill, read_skills, tidy_skills
from rules.dice.notation import MOST_CHARACTERS
from rules.errors import Fix, Refusal
from rules.fields import DERIVED, Field
from rules.games.catalogue import GAMES, Games
from rules.games.class_levels import levels_in
from rules.games.game import Condition, Game
from rules.inventory.coins import NO_COINS, Purse
from rules.inventory.items import MOVE, Item
from rules.limits import LEVEL
from rules.modifiers import Ability
from rules.saves import Saves
from rules.scores import Score
from rules.text.names import clean_name, clean_reason, name_key, race_key
from rules.text.plurals import singular

InParty = Literal["yes", "no", "auto"]
# The fields that hold a user's id. Each has another beside it for their name.
USER_IDS = ("player", "borrower")


@dataclass(frozen=True, slots=True)
class Wound:
    """HP lost to a secret roll that has not been revealed."""

    id: int
    secret: int
    hp: int


def _short_text(what: str) -> Callable[[str], str]:
    return partial(clean_name, what=what)


def _race(text: str) -> str:
    """A race that no game knows is kept all the same, and changes nothing."""
    race = clean_name(text, "A race")
    known = race_key(race)
    return known if any(known in game.races for game in GAMES.values()) else race


@lru_cache(maxsize=1024)
def words_of(text: str) -> tuple[str, ...]:
    """Each in the singular, to find what kind of creature a name or a race speaks of."""
    return tuple(map(singular, re.findall(r"[^\W\d]+(?:-[^\W\d]+)?", name_key(text))))


@lru_cache(maxsize=1024)
def _race_keys(text: str) -> tuple[str, ...]:
    return race_key(text), *words_of(text)


def _check_ran_out(names: tuple[str, ...]) -> None:
    limits.KINDS_OF_AMMUNITION.check(len(names))
    for name in names:
        clean_name(name, "An item's name")


def _check_weapon(text: str) -> None:
    """Only its length: damage that cannot be read is refused when it is rolled."""
    if not 0 < len(text) <= MOST_CHARACTERS:
        raise Refusal(f"A weapon has 1 to {MOST_CHARACTERS} characters.", Fix(weapon="1d8"))


# Without slots, so many fields make a sheet four times the size.
@dataclass(frozen=True, slots=True)
class Sheet:
    """With no `player` a character is an NPC, or waits for a GM to hand it to someone.

    A player's active character is the one with the highest `chosen`. An NPC is `seen` once it has
    appeared in a public message. A `monster` is an NPC whose damage is final. `load` is the pounds
    carried besides `gear` and `coins`. `thac0` and `saves` are those typed, which beat the level's.
    `coin_game` is the game whose coins a monster holds. One that has `fled` left an earlier fight.
    With classes at different levels, `class_name` has each one's, and `level` is the highest. With
    no `xp`, each class is at the start of its level. `xp_value` is what a stat line printed.
    `ran_out` names the ammunition that they have had, and then had none of. An item `in_hand` is
    used in place of the `weapon`. Its table hands it the `games` that are played there.
    """

    id: Annotated[int, Field(undo="never", files="none")]
    name: Annotated[str, Field("Name", check=clean_name, headers=("character", "character name"))]
    ruleset: Annotated[str, Field("Ruleset")]
    permanent: Annotated[Score | None, Field("Strength", key="strength", headers=("str",))] = None
    effects: Annotated[tuple[Effect, ...], Field("Effect", each="effect", files="json")] = ()
    player: Annotated[int | None, Field("Player", words="<@{}>".format)] = None
    npc: Annotated[bool, Field("NPC")] = False
    dexterity: Annotated[int | None, Field("Dexterity", limits.DEXTERITY, headers=("dex",))] = None
    body: Annotated[int | None, Field("Body", limits.BODY)] = None
    hp: Annotated[int | None, Field("HP", limits.HP, headers=("hit points",))] = None
    max_hp: Annotated[
        int | None, Field("Maximum HP", limits.MAX_HP, headers=("maximum hp", "hp max"))
    ] = None
    class_name: Annotated[str | None, Field("Class", check=_short_text("A class"), key="class")] = (
        None
    )
    thac0: Annotated[
        int | None, Field("THAC0", limits.THAC0, on_sheet=True, headers=("thaco",))
    ] = None
    ac: Annotated[int | None, Field("AC", limits.AC, on_sheet=True)] = None
    weapon: Annotated[str | None, Field("Weapon", check=_check_weapon, on_sheet=True)] = None
    weight: Annotated[
        int | None, Field("Weight", limits.WEIGHT, words="{} lb".format, on_sheet=True)
    ] = None
    load: Annotated[
        int | None, Field("Other load", limits.LOAD, words="{} lb".format, files="json")
    ] = None
    chosen: Annotated[int, Field(files="none")] = 0
    # Undo cannot make players forget an NPC, and does not give a d100 back.
    seen: Annotated[bool, Field(undo="never", files="json")] = False
    d100_owed: Annotated[bool, Field(undo="never", files="json")] = False
    player_name: Annotated[
        str | None, Field("Player", check=_short_text("A player's name"), files="json")
    ] = None
    in_party: Annotated[InParty, Field("In the party")] = "auto"
    borrower: Annotated[int | None, Field(files="json")] = None
    borrower_name: Annotated[
        str | None, Field("Lent to", check=_short_text("A player's name"), files="json")
    ] = None
    monster: Annotated[bool, Field("Monster")] = False
    hit_dice: Annotated[
        str | None, Field("HD", check=_short_text("Hit Dice"), on_sheet=True, headers=("hd",))
    ] = None
    morale: Annotated[
        str | None, Field("Morale", check=_short_text("Morale"), on_sheet=True, headers=("ml",))
    ] = None
    note: Annotated[str | None, Field("Note", check=partial(clean_reason, what="A note"))] = None
    unrevealed: Annotated[tuple[Wound, ...], Field(each="wound", undo="lenient", files="none")] = ()
    level: Annotated[int | None, Field("Level", LEVEL, headers=("lvl",))] = None
    move: Annotated[int | None, Field("Move", MOVE, words="{} ft".format)] = None
    saves: Annotated[
        Saves | None, Field("Saves", check=Saves.check, headers=("saving throws",))
    ] = None
    gear: Annotated[tuple[Item, ...], Field("Gear", each="item", files="json")] = ()
    coins: Annotated[
        Purse, Field("Coins", words=lambda purse: str(purse or "none"), headers=("money",))
    ] = NO_COINS
    coin_game: Annotated[str | None, Field(files="json", sparse=True)] = None
    fled: Annotated[bool, Field(files="json", sparse=True)] = False
    race: Annotated[str | None, Field("Race", check=_race)] = None
    wisdom: Annotated[int | None, Field("Wisdom", limits.ABILITY, headers=("wis",))] = None
    spells: Annotated[str | None, Field("Spells", check=tidy_spells, change_words=use_in_words)] = (
        None
    )
    constitution: Annotated[int | None, Field("Constitution", limits.ABILITY, headers=("con",))] = (
        None
    )
    intelligence: Annotated[int | None, Field("Intelligence", limits.ABILITY, headers=("int",))] = (
        None
    )
    charisma: Annotated[int | None, Field("Charisma", limits.ABILITY, headers=("cha", "chr"))] = (
        None
    )
    xp: Annotated[
        Experience | None,
        Field(
            "XP", check=Experience.check, change_words=xp_in_words, headers=("exp", "experience")
        ),
    ] = None
    skills: Annotated[str | None, Field("Skills", check=tidy_skills)] = None
    xp_value: Annotated[int | None, Field("XP value", limits.XP, on_sheet=True)] = None
    large: Annotated[bool, Field("Large")] = False
    ran_out: Annotated[
        tuple[str, ...], Field(check=_check_ran_out, undo="lenient", files="json")
    ] = ()
    in_hand: Annotated[
        str | None, Field("In hand", check=_short_text("An item's name"), files="json")
    ] = None
    in_front: Annotated[bool, Field("In front", files="json", sparse=True)] = False
    games: Annotated[Games, DERIVED] = field(
        default_factory=lambda: GAMES, compare=False, repr=False
    )

    # Every sheet is a `Character`, which has the `__dict__` that these two need.
    @cached_property
    def game(self) -> Game:
        return self.games[self.ruleset]

    @cached_property
    def known_scores(self) -> dict[Ability, Score | int | None]:
        """Where `current_score` keeps what it has worked out."""
        return {}

    @property
    def levels(self) -> Mapping[str, int]:
        """By each class that its game knows."""
        return levels_in(self.game, self.class_name, self.level)

    @property
    def highest_level(self) -> int | None:
        return max(self.levels.values(), default=None) if self.level is None else self.level

    @property
    def known_race(self) -> str | None:
        """The game's race in such as `wood elf`. A monster with none goes by its name."""
        text = self.race or (self.name if self.monster else "")
        return next((key for key in _race_keys(text) if key in self.game.races), None)

    def score_in(self, ability: Ability) -> int | None:
        """The permanent score. Any 18/xx is 18."""
        if ability == "strength":
            return self.permanent.points if self.permanent else None
        score: int | None = getattr(self, ability)
        return score

    def lacking(self, minimums: Mapping[Ability, int]) -> dict[Ability, int]:
        """Those of the minimums that a score is under, or is not set for."""
        return {one: n for one, n in minimums.items() if (self.score_in(one) or 0) < n}

    @property
    def own_skills(self) -> Mapping[str, OwnSkill]:
        return read_skills(self.skills) if self.skills else {}

    @property
    def conditions(self) -> dict[str, Condition]:
        names = (name for effect in self.effects for name in effect.conditions)
        return {name: found for name in names if (found := self.condition(name))}

    def condition(self, name: str) -> Condition | None:
        """As its own game has it, or else another at its table."""
        return self.game.conditions.get(name) or self.games.condition(name)
