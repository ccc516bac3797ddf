"""A row of a file, and the sheet that has its name if there is one, make a sheet."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from data.formats.contents import blaming
from data.formats.layout import delayed
from rules.belongings import check_same_worth
from rules.catalogue import MONSTER_GAME
from rules.character import Character, check_new_name
from rules.effects import Effect
from rules.fields import declared
from rules.monsters.kind import Kind
from rules.monsters.mustering import sheet_of
from rules.refusal import Refusal
from rules.score import PLAIN_18, Score
from rules.table import Table

Values = Mapping[str, Any]

_WORKED_OUT = {"permanent", "percentile", "ruleset", "hp", "active"}
# What undo would not put back, a file sets on a new character only.
_FOR_NEWCOMERS = {name for name, one in declared(Character).items() if one.field.undo == "never"}


def newcomer(given: Values, table: Table, ids: Iterator[int]) -> Character:
    """Unless the row says otherwise, Hit Dice mean an NPC, and one with no Strength a monster."""
    # An export, which has these for every sheet, may hold a name that is no longer given out.
    if not (given.get("ruleset") and {"npc", "dexterity", "weight"} <= given.keys()):
        with blaming("name"):
            check_new_name(given["name"])
    score = _score(given, known=None)
    npc = given.get("npc", bool(given.get("hit_dice")) and not given.get("player"))
    monster = given.get("monster", score is None and npc)
    hint = given.get("thac0") is not None
    usual = table.ruleset_for(score, percentile_hint=hint, body=given.get("body"), npc=npc)
    blank = Character(next(ids), given["name"], usual, score, npc=npc)
    if monster:
        blank = _as_monster(blank, given)
    only_now = {name: given[name] for name in _FOR_NEWCOMERS & given.keys()}
    return updated(replace(blank, **only_now), given, table.clock, ids)


def updated(old: Character, given: Values, clock: int, ids: Iterator[int]) -> Character:
    """Numbers are copied as they are, and what the row does not mention stays."""
    copied = {name: given[name] for name in given.keys() - _WORKED_OUT - _FOR_NEWCOMERS}
    if not given.get("npc", not given.get("player")):
        copied = {"npc": False, "monster": False} | copied
    if "effects" in copied:
        copied["effects"] = _effects(copied["effects"], clock)
    new = replace(
        old,
        permanent=_score(given, old.permanent),
        ruleset=given.get("ruleset") or old.ruleset,
        **with_ids(copied, old, ids),
    )
    new = _with_hit_points(new, given)
    if new.player != old.player:
        new = _handed_over(new, given, ids)
    new = _without_stray_names(new)
    if "coins" not in given:
        check_same_worth(old, new)
    with blaming("strength"):
        if new.permanent:
            new.game.check_score(new.permanent)
        elif not new.npc:
            raise Refusal("This is needed, except for an NPC.")
    new.check()
    return old if new == old else new


def with_ids(values: Values, record: Any, ids: Iterator[int]) -> dict[str, Any]:
    """A file's values for a record's fields, with an id for each item that they hold."""
    fields = declared(record.__class__)
    return {
        name: _numbered(value, getattr(record, name), ids) if fields[name].field.each else value
        for name, value in sorted(values.items())
    }


def _numbered(items: Sequence[Any], held: Sequence[Any], ids: Iterator[int]) -> tuple[Any, ...]:
    """Ids give the order, so items keep theirs up to the first one that is new or has moved."""

    def name(item: Any) -> object:
        return getattr(item, "name", None) or replace(item, id=0)

    remaining, numbered = iter(held), []
    for item in items:
        same = next((old for old in remaining if name(old) == name(item)), None)
        numbered.append(replace(item, id=same.id if same else next(ids)))
    return tuple(numbered)


def _as_monster(blank: Character, given: Values) -> Character:
    """Where a file has no word on THAC0 or saves, they follow the Hit Dice."""
    monster = replace(blank, npc=True, monster=True, ruleset=MONSTER_GAME.name)
    if not given.get("hit_dice") or {"thac0", "saves"} <= given.keys():
        return monster
    with blaming("hit_dice"):
        usual = sheet_of(Kind(id=0, name=blank.name, ac=0, hit_dice=given["hit_dice"]))
    return replace(monster, thac0=usual.thac0, saves=usual.saves)


def _effects(effects: Sequence[Effect], clock: int) -> tuple[Effect, ...]:
    for effect in effects:
        if (effect.kind == "item") != bool(effect.at_least) or (effect.at_least and effect.points):
            raise Refusal("effects: An item has at_least, and any other effect has points.")
    return delayed(effects, clock)


def _score(given: Values, known: Score | None) -> Score | None:
    """A spreadsheet has the percentile in a column of its own, which may be absent."""
    score: Score | None = given.get("permanent", known)
    percentile = given.get("percentile")
    if score is None and percentile:
        raise Refusal("strength: This is needed beside a percentile.")
    if score is None or percentile is None:
        unsaid = "percentile" not in given and score == PLAIN_18
        return known if unsaid and known and known.percentile else score
    with blaming("percentile"):
        if score.points != PLAIN_18.points:
            raise Refusal("Only an 18 has a percentile. Empty that cell.")
        if score.percentile not in (0, percentile):
            raise Refusal(f"Strength {score} and percentile {percentile} disagree.")
    return replace(score, percentile=percentile)


def _with_hit_points(character: Character, given: Values) -> Character:
    """Where only one of HP and maximum HP is known, it stands for both."""
    hp, most = given.get("hp", character.hp), character.max_hp
    if most is None and given.get("hp") is None:
        return replace(character, hp=None, unrevealed=())
    if most is None and hp < 1:
        raise Refusal(f"max_hp: This is needed for HP {hp}.")
    most = hp if most is None else most
    if (given.get("hp") or 0) > most:
        raise Refusal(f"hp: HP {hp} is over the maximum of {most}.")
    hp = most if hp is None else hp
    # As with /hp =, what is set outright is what everyone knows.
    unrevealed = character.unrevealed if hp == character.hp else ()
    return replace(character, max_hp=most, unrevealed=unrevealed).with_hp(hp)


def _handed_over(character: Character, given: Values, ids: Iterator[int]) -> Character:
    """It becomes its new player's active one, and a loan ends with its old owner."""
    return replace(
        character,
        chosen=character.chosen if character.player is None else next(ids),
        player_name=given.get("player_name"),
        borrower=given.get("borrower"),
    )


def _without_stray_names(character: Character) -> Character:
    """A user's name is kept only beside their id, by which /forget finds it."""
    return replace(
        character,
        player_name=character.player_name if character.player else None,
        borrower_name=character.borrower_name if character.borrower else None,
    )
