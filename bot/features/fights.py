"""What a GM does to run a fight: start it, say who is in it, move it on and end it."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import ClassVar, Self

from bot.core.advice import about
from bot.core.context import Seat
from bot.core.handlers import changing
from bot.core.naming import in_a_word, namesakes, party, several
from bot.core.pipeline import mark_seen
from bot.core.posts import keep, post_here
from bot.core.results import Altered, Bulletin, Figure, LeftOut, Outcome, Public
from bot.features.character_editing import Deleted, deleted
from bot.features.clock import effects_ended
from bot.features.fight_card import Known, known, turn_on
from rules.characters.character import Character
from rules.errors import Refusal
from rules.fights import rounds
from rules.fights.rounds import Surprise
from rules.fights.turns import fight_at, fled, in_fight, members, sides_of
from rules.table.fight import SIDES, Initiative, PostedTurn, Side
from rules.text.names import listed


@dataclass(frozen=True)
class Begun(Outcome):
    """Players read the turn's card. `namesake` is one whom an exact name did not bring."""

    namesake: str | None

    def for_players(self) -> Bulletin:
        return Bulletin()


@dataclass(frozen=True)
class Joined(Public):
    who: str
    party: tuple[Known, ...]
    foes: tuple[Known, ...]

    def figures(self) -> Iterable[Figure]:
        return [one for one in self.party + self.foes if isinstance(one, Figure)]


@dataclass(frozen=True)
class Left(Public):
    who: str
    leaving: tuple[Known, ...]


@dataclass(frozen=True)
class RoundBegun(Outcome):
    """The turn's card names what ended on the players' characters. `altered` has the NPCs."""

    altered: tuple[Altered, ...]

    def for_players(self) -> Bulletin:
        return Bulletin()


@changing
def start(
    seat: Seat, foes: str, *, initiative: Initiative, surprise: Surprise | None, channel: int
) -> Begun:
    seat.require_gm("start a fight")
    rounds.require_peace(seat.table)
    with about("foes"):
        named = several(seat, foes, "joining")
    if all(foe.apparent.down for foe in named):
        other = _namesake(seat, named)
        cause = f"Down already: {listed(foe.name for foe in named)}."
        raise Refusal(cause, f"foes:{other}" if other else "/party")
    against = {foe.id for foe in named}
    table = rounds.started(
        seat.table,
        seat.dice,
        party=[member for member in party(seat) if member.id not in against],
        foes=named,
        initiative=initiative,
        surprise=surprise,
    )
    seat.table = table.with_values(fight_card=PostedTurn(channel, gm_user=seat.caller.user))
    seat.reason = f"against {in_a_word(named)}"
    mark_seen(seat, in_fight(seat.table))
    return Begun(_namesake(seat, named))


@changing
def add(seat: Seat, who: str, side: Side | None) -> Joined:
    """Giving the `side` of someone who is in the fight has them change sides."""
    seat.require_gm("add to a fight")
    fight_at(seat.table)
    with about("who"):
        named = several(seat, who, "joining")
    here, sides = in_fight(seat.table), sides_of(seat.table)
    new = [c for c in named if c.id not in here or side not in (None, sides[c.id])]
    if not new:
        names = listed(one.name for one in named)
        waiting = _namesake(seat, named)
        advice = f"/fight add who:{waiting}" if waiting else "/fight show"
        others = (f" {n.why}: {listed(n.names)}." for n in seat.news if isinstance(n, LeftOut))
        raise Refusal(f"Already in the fight: {names}.{''.join(others)}", advice)
    by_side = {
        each: [one for one in new if (side or sides.get(one.id) or _usual_side(one)) == each]
        for each in SIDES
    }
    seat.table = rounds.joined(seat.table, by_side, seat.dice)
    seat.reason = in_a_word(new)
    return Joined(
        who=seat.reason,
        party=tuple(map(known, by_side["party"])),
        foes=tuple(map(known, by_side["monsters"])),
    )


@changing
def remove(seat: Seat, who: str) -> Left:
    seat.require_gm("take someone out of a fight")
    fight_at(seat.table)
    with about("who"):
        named = several(seat, who, "target")
    here = in_fight(seat.table)
    leaving = [one for one in named if one.id in here]
    if not leaving:
        raise Refusal(f"Not in the fight: {listed(one.name for one in named)}.", "/fight show")
    seat.table = rounds.removed(seat.table, leaving)
    seat.reason = in_a_word(leaving)
    return Left(seat.reason, tuple(map(known, leaving)))


@changing
def next_turn(seat: Seat, card: str) -> RoundBegun | Bulletin:
    turn_on(seat, card)
    seat.require_gm("end a turn or begin a round", "/help topic:fights")
    seat.table = rounds.after_next(seat.table, seat.dice)
    npcs = tuple(one for one in effects_ended(seat) if one.npc)
    return RoundBegun(npcs) if npcs else Bulletin()


def _namesake(seat: Seat, named: Iterable[Character]) -> str | None:
    here = in_fight(seat.table)
    return next((one.name for one in namesakes(seat, named) if one.id not in here), None)


def _usual_side(character: Character) -> Side:
    return "monsters" if character.npc and character.in_party != "yes" else "party"


@dataclass(frozen=True, slots=True)
class Survivors:
    """The monsters of the other side whose sheets outlasted a fight."""

    kind: ClassVar[str] = "survivors"
    ids: tuple[int, ...]


@dataclass(frozen=True)
class Summary(Outcome):
    """`loot` holds the fallen NPCs who carry anything. `rest` is the post of its `Survivors`."""

    rounds: int
    party: tuple[Known, ...]
    foes: tuple[Known, ...]
    down: tuple[Figure, ...]
    deleted: tuple[Figure, ...]
    fled: tuple[Figure, ...]
    loot: tuple[Character, ...]
    rest: int | None

    def for_players(self) -> Self:
        return replace(self, loot=())


@changing
def end(seat: Seat, card: str | None = None) -> Summary:
    if card:
        turn_on(seat, card)
    seat.require_gm("end a fight")
    table = seat.table
    seat.table = rounds.ended(table)
    npcs, sides = [one for one in rounds.took_part(table) if one.npc], sides_of(table)
    kept = [one for one in npcs if one.id in seat.table.characters]
    rest = tuple(one.id for one in kept if one.monster and sides[one.id] == "monsters")
    return Summary(
        rounds=fight_at(table).round,
        party=tuple(map(known, members(table, "party"))),
        foes=tuple(map(known, members(table, "monsters"))),
        down=tuple(Figure.of(one) for one in kept if one.apparent.down),
        deleted=tuple(Figure.of(one) for one in npcs if one.id not in seat.table.characters),
        fled=tuple(Figure.of(one) for one in kept if one.id in fled(table)),
        loot=tuple(one for one in kept if one.down and one.carries_anything),
        rest=keep(seat, Survivors(rest)).id if rest else None,
    )


@changing
async def clear_the_rest(seat: Seat, post_id: int) -> Deleted:
    """It spares any who have since joined a fight or the party, and all who carry anything."""
    ids = (await post_here(seat.caller, Survivors, post_id)).body.ids
    seat.require_gm("clear monsters away")
    here, busy = seat.table.characters, in_fight(seat.table) | seat.table.party_ids
    rest = [here[id_] for id_ in ids if id_ in here and here[id_].monster and id_ not in busy]
    laden = [one for one in rest if one.carries_anything]
    if not rest:
        raise Refusal("No monster of that fight is left to clear.", "/party")
    if len(laden) == len(rest):
        raise Refusal(
            f"Those who carry anything are kept: {listed(one.name for one in laden)}. "
            "Take their things, or delete them by name.",
            f"/gear list character:{laden[0].name}",
        )
    seat.leave_out("Carrying something", laden, secret=True)
    return deleted(seat, [one for one in rest if not one.carries_anything])
