"""Records that no feature has, to show that a new one hides its secrets without asking to."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Annotated, Any, NamedTuple

import pytest

from rules.characters.character import Character
from rules.characters.sheet import Wound
from rules.monsters.monster_type import MonsterType
from rules.table.history import Edit
from rules.table.table import Table
from rules.table.visibility import OPEN, PublicCharacter, visible
from tests.heroes import hero

TOR = hero(hp=3, max_hp=9, unrevealed=(Wound(5, 6, 4),))
SEEMS = replace(TOR, hp=7, unrevealed=())
OGRE = replace(hero(npc=True, hp=0, max_hp=19), id=2, name="Ogre")


@dataclass(frozen=True)
class Listened:
    who: Character | PublicCharacter
    heard: Annotated[bool, OPEN]
    needed: int | None = None


class Torch(NamedTuple):
    holder: Character
    turns: int


@dataclass(frozen=True)
class Note:
    text: str
    gm_only: bool


@dataclass(frozen=True)
class Crawl:
    torches: tuple[Torch, ...]
    by_room: Mapping[str, Listened] | None = None
    note: Note | None = None
    anything: Any = None


def test_a_players_character_loses_its_secret_wounds_at_any_depth():
    assert visible(Crawl((Torch(TOR, 6),))) == Crawl((Torch(SEEMS, 6),))


def test_an_npc_takes_its_record_out_of_a_list_and_an_emptied_list_hides_all():
    assert visible(Crawl((Torch(OGRE, 2), Torch(SEEMS, 6)))) == Crawl((Torch(SEEMS, 6),))
    assert visible(Crawl((Torch(OGRE, 2),))) is None


def test_a_named_npc_keeps_only_what_is_open():
    named, ogre = [], PublicCharacter(2, "Ogre", down=True)
    shown = visible(
        Crawl((), {"a": Listened(OGRE, True, 15), "b": Listened(TOR, False, 10)}), named
    )
    assert shown.by_room == {"a": Listened(ogre, True), "b": Listened(SEEMS, False, 10)}
    assert named == [ogre]


def test_a_hidden_record_names_nobody():
    named = []
    assert visible([Crawl((Torch(OGRE, 2),), {"a": Listened(OGRE, True)}), 1], named) == [1]
    assert named == []


@pytest.mark.parametrize(
    "secret", [OGRE, [OGRE], MonsterType(3, "Imp", 7, "1"), Edit(2, "Ogre", True, "ac", 5, 4)]
)
def test_a_secret_is_found_where_no_type_promises_one(secret):
    assert visible(Crawl((), anything=secret)) == Crawl(())


def test_a_record_can_say_that_it_is_a_gms():
    assert visible(Crawl((), note=Note("a trap", gm_only=True))).note is None
    assert visible(Crawl((), note=Note("a door", gm_only=False))).note.text == "a door"


def test_a_table_keeps_only_the_players_characters():
    table = (
        Table().with_characters(TOR, OGRE).with_values(monster_types=(MonsterType(3, "Imp", 7),))
    )
    shown = visible(table)
    assert (shown.characters, shown.monster_types) == ({1: SEEMS}, ())


@dataclass(frozen=True)
class Room:
    guard: Character | None = None
    beyond: "Room | None" = None


def test_a_record_is_looked_through_where_it_holds_its_own_type():
    assert visible(Room(SEEMS, beyond=Room(OGRE))) == Room(SEEMS, beyond=Room())
