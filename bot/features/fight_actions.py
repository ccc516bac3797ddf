"""What the combatants do from the card."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.core.context import Seat
from bot.core.handlers import changing, reading
from bot.core.naming import in_a_word
from bot.core.results import BehindTheScreen, Bulletin, Outcome
from bot.features.attacks import MANY_PAIRS, Struck, land, struck
from bot.features.fight_card import turn_on
from rules.characters.character import Character
from rules.combat.attacks import Exchange, attack
from rules.combat.weapons import UNARMED, arms_of
from rules.errors import Refusal
from rules.fights.rounds import group_of, passing
from rules.fights.turns import Turn, feigning, members, other_side, sides_of, standing, why_unable
from rules.monsters.morale import Morale, roll_morale
from rules.table.fight import SIDES
from rules.text.names import listed, name_key

# In a menu's value, before an id: whoever of that one's group still stands.
ANY_OF_GROUP = "g"


@dataclass(frozen=True, slots=True)
class Nerve:
    who: str
    morale: Morale


@dataclass(frozen=True)
class MoraleRolled(BehindTheScreen):
    groups: tuple[Nerve, ...]


@dataclass(frozen=True)
class MonstersActed(Outcome):
    """Players read the blows on the turn's card."""

    working: Struck | None

    def for_players(self) -> Bulletin:
        return Bulletin()


@changing
def strike(seat: Seat, card: str, picked: str) -> Bulletin:
    own, sides = _own(seat, turn_on(seat, card)), sides_of(seat.table)
    target = _target(seat, picked)
    attacker = next((one for one in own if sides[one.id] != sides[target.id]), None)
    if attacker is None:
        raise Refusal(f"{target.name} is on your side. To strike all the same, type it.", "/attack")
    if not _is_armed(attacker):
        raise Refusal(
            f"{attacker.name} has no weapon. It is still your turn: set one, and pick again.",
            f"/character edit character:{attacker.name} weapon:1d8",
        )
    land(seat, _exchange(seat, [attacker], [target]))
    return Bulletin()


@changing
def done(seat: Seat, card: str) -> Bulletin:
    actor = _own(seat, turn_on(seat, card))[0]
    seat.table, seat.reason = passing(seat.table, [actor]), actor.name
    return Bulletin()


@changing
async def monsters_attack(seat: Seat, card: str) -> MonstersActed:
    turn = turn_on(seat, card)
    seat.require_gm("have the monsters attack", "/help topic:fights")
    npcs = [one for one in turn.awaited if one.npc]
    if not npcs:
        raise Refusal("Every NPC of this turn has acted, so nothing was changed.")
    return await seat.work(lambda: _npcs_attack(seat, npcs), heavy=len(npcs) > MANY_PAIRS)


def _npcs_attack(seat: Seat, npcs: Sequence[Character]) -> MonstersActed:
    up, sides = [one for one in npcs if not one.helpless], sides_of(seat.table)
    armed = {one.id for one in up if _can_strike(one)}
    exchanges = []
    for side in SIDES:
        attackers = [one for one in up if one.id in armed and sides[one.id] == side]
        targets = [one for one in members(seat.table, other_side(side)) if not one.down]
        if attackers and targets:
            exchanges.append(_exchange(seat, attackers, targets))
            land(seat, exchanges[-1])
    if armed and not exchanges:
        raise Refusal("Nobody is left standing for them to attack. Press Next, or End.")
    struck_ids = {mark.id for mark in set(seat.table.acted).difference(seat.before.acted)}
    seat.table = passing(seat.table, [one for one in npcs if one.id not in struck_ids])
    blows = tuple(blow for exchange in exchanges for blow in exchange.blows)
    idle = tuple(one for exchange in exchanges for one in exchange.idle)
    felled = tuple(one for exchange in exchanges for one in exchange.feigning)
    seat.leave_out("At Strength 0", [one for one in npcs if one.helpless], secret=True)
    unarmed = [one for one in up if one.id not in armed]
    seat.leave_out("No attack that can be rolled", unarmed, secret=True)
    whole = Exchange(blows, wounded=(), idle=idle, feigning=felled)
    return MonstersActed(struck(seat, whole) if blows else None)


@reading
def morale(seat: Seat, card: str) -> MoraleRolled:
    turn_on(seat, card)
    seat.require_gm("roll morale", "/help topic:fights")
    groups: dict[str, list[Character]] = {}
    for foe in members(seat.table, "monsters"):
        if foe.npc and not foe.down:
            groups.setdefault(name_key(group_of(foe)), []).append(foe)
    if not groups:
        raise Refusal("No monster is left standing.")
    rolls = (Nerve(in_a_word(group), roll_morale(group[0], seat.dice)) for group in groups.values())
    return MoraleRolled(tuple(rolls))


def _own(seat: Seat, turn: Turn) -> list[Character]:
    """The caller's combatants who have yet to act. A GM also plays those who have no player."""
    unowned = (one for one in turn.awaited if seat.is_gm and not (one.npc or one.player))
    if own := [one for one in turn.awaited if seat.plays(one)] or list(unowned):
        return own
    played = [one for side in SIDES for one in members(seat.table, side) if seat.plays(one)]
    if not played and seat.is_gm:
        raise Refusal("That is for the players. To strike for one, type the attack.", "/attack")
    if not played:
        raise Refusal("You have no character in this fight. A GM can add one.")
    in_turn = {place.id for place in turn.places}
    theirs = [one.apparent for one in played if one.id in in_turn]
    if not theirs:
        raise Refusal(f"It is not the turn of {listed((one.name for one in played), 'or')}.")
    states = ((one.name, why_unable(seat.table, one)) for one in theirs)
    causes = (f"{name} is {why}." if why else f"{name} has had this turn." for name, why in states)
    raise Refusal(" ".join(causes))


def _target(seat: Seat, picked: str) -> Character:
    id_ = int(picked.removeprefix(ANY_OF_GROUP))
    places = {place.id: (place.side, name_key(place.group)) for place in seat.table.combatants}
    for one in standing(seat.table, places[id_][0]) if id_ in places else ():
        if one.id == id_ or (picked.startswith(ANY_OF_GROUP) and places[one.id] == places[id_]):
            return one
    raise Refusal("That foe is down or gone already. It is still your turn: pick another.")


def _exchange(seat: Seat, attackers: Sequence[Character], targets: Sequence[Character]) -> Exchange:
    return attack(
        attackers,
        targets,
        seat.dice,
        decisive=seat.table.decisive,
        by_gm=seat.is_gm,
        feigning=feigning(seat.table, attackers),
    )


def _is_armed(character: Character) -> bool:
    """Refuses a weapon that cannot be read, with the fix."""
    return arms_of(character, weapon=None, damage=None) is not UNARMED


def _can_strike(npc: Character) -> bool:
    try:
        return _is_armed(npc)
    except Refusal:
        return False
