"""All that a sheet stores. A new field goes last, with a default."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Annotated, Literal

from rules import limits
from rules.characters.effects import Effect
from rules.characters.memorised import tidy_spells, use_in_words
from rules.dice.notation import MOST_CHARACTERS
from rules.errors import Fix, Refusal
from rules.fields import Field
from rules.games.catalogue import GAMES, RACES, game_named
from rules.games.game import Condition, Game
from rules.inventory.coins import NO_COINS, Purse
from rules.inventory.items import MOVE, Item
from rules.limits import LEVEL
from rules.saves import Saves
from rules.scores import Score
from rules.text.names import clean_name, clean_reason, name_key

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
    return known if (known := name_key(race).replace(" ", "-")) in RACES else race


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
    """

    id: Annotated[int, Field(undo="never", files="none")]
    name: Annotated[str, Field("Name", check=clean_name, headers=("character", "character name"))]
    ruleset: Annotated[str, Field("Ruleset")]
    permanent: Annotated[Score | None, Field("Strength", key="strength", headers=("str",))] = None
    effects: Annotated[tuple[Effect, ...], Field("Effect", each="effect", files="json")] = ()
    player: Annotated[int | None, Field("Player", words="<@{}>".format)] = None
    npc: Annotated[bool, Field("NPC")] = False
    dexterity: Annotated[
        int | None, Field("Dexterity", limits.DEXTERITY, on_sheet=True, headers=("dex",))
    ] = None
    body: Annotated[int | None, Field("Body", limits.BODY, on_sheet=True)] = None
    hp: Annotated[int | None, Field("HP", limits.HP, headers=("hit points",))] = None
    max_hp: Annotated[
        int | None, Field("Maximum HP", limits.MAX_HP, headers=("maximum hp", "hp max"))
    ] = None
    class_name: Annotated[
        str | None, Field("Class", check=_short_text("A class"), on_sheet=True, key="class")
    ] = None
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
    level: Annotated[int | None, Field("Level", LEVEL, on_sheet=True, headers=("lvl",))] = None
    move: Annotated[int | None, Field("Move", MOVE, words="{} ft".format)] = None
    saves: Annotated[
        Saves | None, Field("Saves", check=Saves.check, on_sheet=True, headers=("saving throws",))
    ] = None
    gear: Annotated[tuple[Item, ...], Field("Gear", each="item", files="json")] = ()
    coins: Annotated[
        Purse, Field("Coins", words=lambda purse: str(purse or "none"), headers=("money",))
    ] = NO_COINS
    coin_game: Annotated[str | None, Field(check=game_named, files="json", sparse=True)] = None
    fled: Annotated[bool, Field(files="json", sparse=True)] = False
    race: Annotated[str | None, Field("Race", check=_race, on_sheet=True)] = None
    wisdom: Annotated[
        int | None, Field("Wisdom", limits.WISDOM, on_sheet=True, headers=("wis",))
    ] = None
    spells: Annotated[str | None, Field("Spells", check=tidy_spells, change_words=use_in_words)] = (
        None
    )

    @property
    def game(self) -> Game:
        return GAMES[self.ruleset]

    @property
    def conditions(self) -> dict[str, Condition]:
        return {name: self.game.conditions[name] for e in self.effects for name in e.conditions}
