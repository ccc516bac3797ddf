"""Making characters."""

from dataclasses import dataclass, field, replace

from bot.core.advice import about
from bot.core.amounts import score_or_dice
from bot.core.moves import changing
from bot.core.outcome import Altered, OfOneSheet, Outcome
from bot.core.seat import Seat
from bot.play.characters.details import (
    Details,
    Player,
    check_players_top,
    unused,
    with_details,
    with_saved_weapon,
)
from data.aside import MANY_SHEETS, aside
from rules import limits
from rules.catalogue import RACES, ruleset_named
from rules.character import Character, check_new_name
from rules.dice import Result
from rules.names import clean_name, match_name
from rules.plurals import numbered_names
from rules.refusal import Refusal
from rules.score import PLAIN_18
from rules.table import implied_ruleset


@dataclass(frozen=True, slots=True, kw_only=True)
class Recipe:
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
class Newcomer:
    character: Character
    strength_roll: Result | None
    steps: tuple[str, ...]
    hp_roll: Result | None


@dataclass(frozen=True)
class Created(Outcome):
    """The ruleset was `guessed` if nothing that was typed, and no setting, chose it."""

    table_id: int
    newcomers: tuple[Newcomer, ...]
    guessed: bool

    def for_players(self) -> "Created | None":
        return None if self.newcomers[0].character.npc else self


@dataclass(frozen=True)
class PercentileRolled(OfOneSheet):
    pass


@changing
async def create(seat: Seat, recipe: Recipe) -> Created:
    recipe = _permitted(seat, recipe)
    recipe = replace(recipe, details=await with_saved_weapon(seat, None, recipe.details))
    with about("name", "Tor"):
        names = [clean_name(recipe.name)]
        check_new_name(names[0])
        if recipe.count is not None:
            names = numbered_names(names[0], recipe.count, (one.key for one in seat.known))
    named = list(zip(seat.new_ids(), names, strict=False))
    newcomers = await aside(
        lambda: tuple(_newcomer(seat, recipe, id_, name) for id_, name in named),
        when=len(named) > MANY_SHEETS,
    )
    characters = [newcomer.character for newcomer in newcomers]
    seat.put(*characters)
    implied = implied_ruleset(
        characters[0].permanent,
        percentile_hint=recipe.hints_at_adnd,
        body=recipe.details.get("body"),
    )
    guessed = not (recipe.ruleset or implied or seat.table.ruleset)
    return Created(seat.place.table_id, newcomers, guessed, by=seat.by(*characters))


@changing
def roll_d100(seat: Seat, table_id: int, character_id: int) -> PercentileRolled:
    before = seat.on_button(table_id, character_id)
    seat.require_ownership(before)
    if not before.may_roll_d100:
        raise Refusal(
            f"{before.name} has no d100 to roll: it was rolled, the score has changed, or their "
            "first class earns none.",
            f"/sheet character:{before.name}",
        )
    after = replace(before.with_permanent(before.game.roll_d100(seat.dice)), d100_owed=False)
    seat.put(after)
    return PercentileRolled(Altered(before, after), by=seat.by(after))


def _permitted(seat: Seat, recipe: Recipe) -> Recipe:
    """The recipe with its owner and race settled."""
    limits.COUNT.check(recipe.count)
    caller, several = seat.caller, (recipe.count or 1) > 1
    npc = recipe.count is not None if recipe.npc is None else recipe.npc
    if npc or several:
        seat.require_gm("create NPCs")
    if recipe.player and recipe.player.id != caller.user:
        seat.require_gm("create a character for someone else")
    if several and not npc:
        raise Refusal("Only NPCs come several at once.", "npc:True")
    if npc and recipe.player:
        raise Refusal("An NPC cannot belong to a player.", "player:")
    player = None if npc else recipe.player or Player(caller.user, caller.name)
    race = recipe.race and match_name(recipe.race, RACES, "race")
    return replace(recipe, npc=npc, player=player, race=race)


def _newcomer(seat: Seat, recipe: Recipe, id_: int, name: str) -> Newcomer:
    with about("strength", "12"):
        score, strength_roll = score_or_dice(recipe.strength, seat.dice)
        game = ruleset_named(
            recipe.ruleset
            or seat.table.ruleset_for(
                score,
                percentile_hint=recipe.hints_at_adnd,
                body=recipe.details.get("body"),
                npc=bool(recipe.npc),
            )
        )
        game.check_score(score)
    steps: tuple[str, ...] = ()
    d100_owed = score == PLAIN_18
    if strength_roll or recipe.rolled:
        class_name = recipe.details.get("class_name")
        origin = game.origin(score, recipe.race, recipe.mature, seat.dice, class_name)
        score, steps, d100_owed = origin.score, origin.steps, origin.d100_owed
    elif recipe.race or recipe.mature:
        steps = ("A typed score is final, so race and age were left out. rolled:True adds them.",)
    character = Character(
        id=id_,
        name=name,
        ruleset=game.name,
        permanent=score,
        player=recipe.player.id if recipe.player else None,
        player_name=recipe.player.fit_name if recipe.player else None,
        npc=bool(recipe.npc),
        chosen=id_,
        d100_owed=d100_owed,
    )
    with about("strength", "12"):
        check_players_top(seat, character)
    character, hp_roll = with_details(seat, character, recipe.details)
    return Newcomer(character, strength_roll, (*steps, *unused(character, recipe.details)), hp_roll)
