"""Creating characters, and setting the sheet fields that editing shares."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from bot.core.amounts import check_amount, score_or_dice, with_saved_rolls
from bot.core.context import Context, changing
from bot.core.results import Result, SheetChanged
from data.threads import Workload
from rules import limits
from rules.characters import abilities, creation, levels
from rules.characters.abilities import RolledAbility
from rules.characters.character import Character, SheetChange, check_new_name
from rules.characters.figures import filled_in
from rules.combat.routines import check_damage
from rules.dice import RollResult, bounds_of, roll_amount
from rules.errors import Fix, Refusal, about, quoted
from rules.fields import declared
from rules.games.catalogue import implied_game
from rules.games.game import Game
from rules.modifiers import label_of
from rules.saves import Saves, parse_saves
from rules.scores import PLAIN_18
from rules.spells.casters import list_warnings
from rules.text.names import clean_name, listed, match_name, name_key, one_line, race_key
from rules.text.plurals import numbered_names

NOTHING = "none"
Details = Mapping[str, Any]


@dataclass(frozen=True, slots=True)
class Player:
    id: int
    name: str

    @property
    def usable_name(self) -> str | None:
        """A display name can be all invisible letters."""
        return one_line(self.name) if name_key(one_line(self.name)) else None


async def with_saved_weapon(
    context: Context, character: Character | None, details: Details
) -> Details:
    """Expands saved rolls in the weapon, unless it names an item that the character holds."""
    text = details.get("weapon")
    if text is None or name_key(text) == NOTHING or (character and character.weapon_named(text)):
        return details
    with about("weapon", "1d8"):
        return {**details, "weapon": await with_saved_rolls(context.caller, text)}


class DetailRolls(NamedTuple):
    """The dice that a sheet's details called for. Hit points come from Body, or from a class."""

    abilities: tuple[RolledAbility, ...] = ()
    hit_points: RollResult | levels.HitPointRoll | None = None


def with_details(
    context: Context, character: Character, details: Details
) -> tuple[Character, DetailRolls]:
    """Giving a Body rolls the first hit points."""
    fields = {name: given for name, given in details.items() if name != "abilities"}
    values = {name: _parse_detail(character, name, given) for name, given in fields.items()}
    max_hp, rolled = values.pop("max_hp", None), tuple[RolledAbility, ...]()
    if values.get("ac") is not None:
        values["ac"] = character.game.descending_ac(values["ac"])
    if "weapon" in values:
        values["in_hand"] = None
    after = replace(character.with_d100_settled(), **values).with_d100_settled()
    if "abilities" in details:
        with about("abilities"):
            scores, rolled = _abilities(context, after, details)
        after = replace(after, **scores)
    if typed := values.keys() & {"class_name", "level"}:
        after = levels.with_typed_levels(character, after, typed)
    if max_hp is not None:
        return after.with_max_hp(max_hp), DetailRolls(rolled)
    rules, has_new_body = after.game.hit_points, "body" in values or after.body != character.body
    if not (has_new_body and rules) or after.max_hp is not None:
        return after, DetailRolls(rolled)
    dice = filled_in(rules.dice, replace(after, permanent=after.base, effects=()))
    roll = roll_amount(dice, context.dice) if dice else None
    return after.with_max_hp(roll.total) if roll else after, DetailRolls(rolled, roll)


def _abilities(
    context: Context, character: Character, details: Details
) -> tuple[dict[str, Any], tuple[RolledAbility, ...]]:
    """The fields that `abilities` sets, and its rolls. An ability's own option beats the dice."""
    text, game = details["abilities"], character.game
    if name_key(text) == NOTHING:
        return {one: None for one in game.rolled_abilities if one not in (*details, "strength")}, ()
    if re.match(r"\(?[0-9]+ ?d[0-9]|d[0-9]+$", name_key(text)):
        check_ability_dice(text, game)
        rolled = abilities.roll_abilities(game, character.known_race, text, context.dice)
        kept = tuple(one for one in rolled if one.ability not in details)
        return {one.ability: one.score for one in kept}, kept
    scores = abilities.parse_abilities(text)
    if scores.pop("strength", character.score_in("strength")) != character.score_in("strength"):
        raise Refusal(
            "Leave Strength out of abilities. A new character has an option for it, and after that "
            "only a GM changes it.",
            abilities.EXAMPLE,
        )
    for ability, score in scores.items():
        if details.get(ability, score) != score:
            raise Refusal(f"That gives two scores for {label_of(ability)}.", Fix(**{ability: ""}))
    return {str(ability): score for ability, score in scores.items()}, ()


def check_ability_dice(text: str, game: Game) -> None:
    """Every roll must give a score that a player may have."""
    check_amount(text)
    least, most = bounds_of(text)
    lowest, highest = game.strength.lowest, game.strength.highest_for_players
    if not lowest <= least < most <= highest:
        raise Refusal(
            f"{quoted(text)} cannot roll a score. Give dice that stay within {lowest} to "
            f"{highest}, such as 3d6 or 4d6kh3."
        )


def unused_notes(character: Character, details: Details) -> list[str]:
    """Notes about options that have no effect on this character, or not the plain one."""
    game = character.game
    derives = bool(character.levels)
    unknown = listed(map(quoted, game.unknown_classes(character.class_name)), "or")
    notes = {
        "ac": game.ascending_note(details.get("ac", 0)),
        "body": character.max_hp is None
        and f"Body rolls no hit points in the {game.name} game. Give max_hp instead.",
        "move": not game.uses_move and f"The {game.name} game makes no use of move.",
        "race": character.race
        and not character.known_race
        and game.races
        and f"The {game.name} game does not know that race, so it changes nothing.",
        "level": not derives
        and "This level gives no THAC0 or saves: that takes a class that its game knows.",
    }
    found = [note for name, note in notes.items() if note and name in details]
    if derives and unknown and not {"class_name", "level"}.isdisjoint(details):
        found.append(f"The {game.name} game has no class {unknown}, so THAC0 and saves ignore it.")
    if not {"race", "abilities"}.isdisjoint(details) and (race := character.known_race):
        found += [
            f"A {race}'s bonuses go by {label_of(ability)}, which is not set."
            for ability in game.races[race].abilities
            if character.score_in(ability) is None
        ]
    if not {"spells", "class_name", "level", "abilities"}.isdisjoint(details):
        found += list_warnings(character)
    no_rule = [one.name for one in character.memorised if one.name not in game.spells]
    if no_rule and "spells" in details:
        found.append(f"Only announced when cast, for the GM to rule on: {listed(no_rule)}.")
    return found


def check_strength_limit(context: Context, character: Character) -> None:
    game, score = character.game, character.permanent
    if score is None:
        return
    game.check_score(score)
    if score.points > (top := game.strength.highest_for_players) and not context.is_gm:
        raise Refusal(
            f"Only a GM can make a character with Strength over {top} in "
            f"the {game.name} game, and this one would have {score}."
        )


def _weapon(character: Character, text: str) -> str:
    if item := character.weapon_named(text):
        return item.name
    if item := character.game.equipment_list.find(text):
        raise Refusal(
            f"{character.name} has no {item.name} in their gear. Add it there, or give its dice.",
            Fix(weapon=item.damage or "1d8"),
        )
    check_damage(text)
    return text


def _parse_detail(character: Character, name: str, given: Any) -> Any:
    if not isinstance(given, str):
        return given
    if name_key(given) == NOTHING:
        return None
    field, text = declared(Character)[name].field, one_line(given)
    with about(field.key or name, "1d8" if name == "weapon" else ""):
        if name == "saves":
            return parse_saves(text).over(character.saves or Saves())
        return field.checked(_weapon(character, text) if name == "weapon" else text)


@dataclass(frozen=True, slots=True)
class NewCharacter:
    """The options of /character create."""

    name: str
    strength: str
    ruleset: str | None = None
    details: Details = field(default_factory=dict)
    rolled: bool = False
    race: str | None = None
    mature: bool = False
    player: Player | None = None
    npc: bool | None = None
    count: int | None = None

    @property
    def hints_at_adnd(self) -> bool:
        return bool(self.race or self.mature) or "thac0" in self.details


@dataclass(frozen=True, slots=True)
class CreatedCharacter:
    character: Character
    strength_roll: RollResult | None
    steps: tuple[str, ...]
    rolls: DetailRolls


class Created(Result):
    """The ruleset is `guessed` if neither the options nor the table's setting chose it."""

    table_id: int
    created: tuple[CreatedCharacter, ...]
    guessed: bool


class PercentileRolled(SheetChanged):
    pass


@changing
async def create(context: Context, options: NewCharacter) -> Created:
    options = checked(context, options)
    options = replace(options, details=await with_saved_weapon(context, None, options.details))
    with about("name", "Tor"):
        names = [clean_name(options.name)]
        check_new_name(names[0])
        if options.count is not None:
            names = numbered_names(names[0], options.count, (one.key for one in context.known))
    named = list(zip(context.table.new_ids(), names, strict=False))
    created = await context.work(
        lambda: tuple(create_one(context, options, id_, name) for id_, name in named),
        Workload(sheets=len(named)),
    )
    characters = [one.character for one in created]
    context.put(*characters)
    score, body = characters[0].permanent, options.details.get("body")
    implied = implied_game(score, percentile_hint=options.hints_at_adnd, body=body)
    guessed = not (options.ruleset or implied or context.table.ruleset)
    return Created(context.place.table_id, created, guessed, by=context.by(*characters))


@changing
def roll_d100(context: Context, table_id: int, character_id: int) -> PercentileRolled:
    before = context.on_button(table_id, character_id)
    context.require_ownership(before)
    if not before.may_roll_d100:
        raise Refusal(
            f"{before.name} has no d100 to roll: it was rolled, the score has changed, or their "
            "first class earns none.",
            Fix("sheet", character=before.name),
        )
    after = replace(before.with_permanent(creation.roll_d100(context.dice)), d100_owed=False)
    context.put(after)
    return PercentileRolled(SheetChange(before, after), by=context.by(after))


def checked(context: Context, options: NewCharacter) -> NewCharacter:
    """Checks what the caller may create, and fills in `npc`, `player`, `race` and `ruleset`."""
    limits.COUNT.check(options.count)
    caller, several = context.caller, (options.count or 1) > 1
    npc = options.count is not None if options.npc is None else options.npc
    if npc or several:
        context.require_gm("create NPCs")
    if options.player and options.player.id != caller.user:
        context.require_gm("create a character for someone else")
    if several and not npc:
        raise Refusal("Only NPCs come several at once.", Fix(npc="True"))
    if npc and options.player:
        raise Refusal("An NPC cannot belong to a player.", Fix(player=""))
    player = None if npc else options.player or Player(caller.user, caller.name)
    with about("race"):
        race = options.race and match_name(
            race_key(options.race), context.table.games.races, "race"
        )
    details = {**options.details, "race": race} if race else options.details
    with about("ruleset"):
        ruleset = options.ruleset and context.table.games.named(options.ruleset).name
    return replace(options, npc=npc, player=player, race=race, details=details, ruleset=ruleset)


def create_one(context: Context, options: NewCharacter, id_: int, name: str) -> CreatedCharacter:
    body, npc = options.details.get("body"), bool(options.npc)
    with about("strength", "12"):
        score, strength_roll = score_or_dice(options.strength, context.dice)
        ruleset = options.ruleset or context.table.ruleset_for(
            score, percentile_hint=options.hints_at_adnd, body=body, npc=npc
        )
        game = context.table.games[ruleset]
        game.check_score(score)
    steps: tuple[str, ...] = ()
    d100_owed = score == PLAIN_18
    if strength_roll or options.rolled:
        class_name = options.details.get("class_name")
        origin = creation.new_strength(
            game, score, options.race, options.mature, context.dice, class_name
        )
        score, steps, d100_owed = origin.score, origin.steps, origin.d100_owed
    elif options.mature or "strength" in game.racial_changes(options.race):
        steps = ("A typed score is final, so race and age leave it be. rolled:True adds them.",)
    character = Character(
        id=id_,
        name=name,
        ruleset=game.name,
        permanent=score,
        player=options.player.id if options.player else None,
        player_name=options.player.usable_name if options.player else None,
        npc=npc,
        chosen=id_,
        d100_owed=d100_owed,
        games=context.table.games,
    )
    with about("strength", "12"):
        check_strength_limit(context, character)
    character, rolls = with_details(context, character, options.details)
    if character.level is None and game.classes_in(character.class_name):
        character = replace(character, level=1)
    if character.max_hp is None and (hit_points := levels.roll_hit_points(character, context.dice)):
        character = character.with_max_hp(hit_points.total)
        rolls = rolls._replace(hit_points=hit_points)
    steps += tuple(unused_notes(character, options.details))
    return CreatedCharacter(character, strength_roll, steps, rolls)
