"""What the party does from the dungeon's card."""

from dataclasses import dataclass

from bot.core.context import Context, changing
from bot.core.results import NewsOnly, Private
from bot.features.checks import next_to_try
from bot.features.dungeon_card import require_current
from bot.features.gm_notes import note_blind_checks
from bot.features.skill_checks import able_to_try
from rules.characters.character import Character
from rules.errors import Fix, Refusal
from rules.inventory.items import Item
from rules.skills.names import key_in
from rules.skills.targets import roll_skill, target_of
from rules.table.crawl import checks_this_turn
from rules.table.lights import flames_of, fuel_of, is_in_its_last_turn, lit
from rules.text.names import capitalised, listed

_NOT_HERE = "You have no character in the party."


@dataclass(frozen=True, slots=True)
class LightChoice:
    """`value` stands for it in a menu."""

    value: str
    bearer: str
    light: str
    fuel: Item


class LightAsked(Private):
    card: str
    choices: tuple[LightChoice, ...]


@changing
def light(context: Context, card: str, picked: str | None = None) -> LightAsked | NewsOnly:
    """It asks where there is a choice, or where a second tap might otherwise light another."""
    require_current(context, card)
    table, bearers = context.table, _bearers(context)
    burning = {one.id: words for one in bearers if (words := _still_burning(one, table.clock))}
    choices = {
        LightChoice(f"{one.id}:{name}", one.name, name, fuel): one
        for one in bearers
        if one.id not in burning
        for name, fuel in fuel_of(one).items()
        if picked in (None, f"{one.id}:{name}")
    }
    if not choices and burning:
        raise Refusal(f"Still burning: {listed(burning.values())}. Nothing was lit.")
    if not choices:
        raise Refusal("That is no longer in the gear.") if picked else _nothing_to_light(bearers)
    if picked is None and (burning or len(choices) > 1):
        context.action = False
        return LightAsked(card, tuple(choices))
    ((choice, bearer),) = choices.items()
    context.require_able(bearer)
    context.put(lit(table, bearer, choice.light))
    return NewsOnly()


@changing
def try_skill(context: Context, card: str, key: str) -> NewsOnly:
    """The card says who tried, and only a GM can read the roll."""
    require_current(context, card)
    table, skill = context.table, capitalised(key)
    if context.is_gm and not any(map(context.plays, table.characters.values())):
        raise Refusal(
            "That is for the players. To roll for one, type the check.",
            Fix("check", what=key, character="party"),
        )
    names = {one.name for one in checks_this_turn(table) if key_in(table.game, one.skill) == key}
    tried = {one.id: "may again next turn" for one in context.known if one.name in names}
    here = table.known_party_ids
    roller = next_to_try(context, tried, lambda c: c.id in here and bool(target_of(c, skill)))
    if roller.id not in here:
        raise Refusal(_NOT_HERE, Fix("party"))
    target = target_of(able_to_try(context, [roller], skill)[0], skill)
    assert target
    note_blind_checks(context, skill, "", [(roller, roll_skill(target, context.dice))], seen=False)
    return NewsOnly()


def _bearers(context: Context) -> list[Character]:
    """A GM who plays nobody lights for anyone. An NPC's gear is the GM's, even if it is lent."""
    party = [one for one in context.table.known_party if context.is_gm or not one.npc]
    own = [one for one in party if context.plays(one) or one.npc]
    if context.is_gm and not any(map(context.plays, party)):
        own = party
    if not own:
        raise Refusal(_NOT_HERE, Fix("party"))
    return [one for one in own if not one.apparent.down] or own


def _still_burning(bearer: Character, clock: int) -> str:
    """A light in its last turn does not count, so that the next can be lit in time."""
    flames = (one for one in flames_of(bearer) if not is_in_its_last_turn(one, clock))
    return next((f"{bearer.name}'s {one.name}" for one in flames), "")


def _nothing_to_light(bearers: list[Character]) -> Refusal:
    lights = bearers[0].game.dungeon.lights.values()
    needed = [f"{one.needs} with {one.burns}" if one.needs else one.burns for one in lights]
    who = f"{listed(one.name for one in bearers)} {'has' if len(bearers) == 1 else 'have'}"
    return Refusal(
        f"{who} no {listed(needed, 'and no') or 'light'}.",
        Fix("gear list", character=bearers[0].name),
    )
