"""What a GM does to run a fight: begin it, say who is in it, and move it on."""

from collections.abc import Iterable
from dataclasses import dataclass

from bot.core.advice import about
from bot.core.moves import changing
from bot.core.naming import in_a_word, namesakes, party, several
from bot.core.news import LeftOut
from bot.core.outcome import Altered, Figure, Outcome, Public
from bot.core.playing import mark_seen
from bot.core.seat import Seat
from bot.core.views import Bulletin
from bot.play.fights.board import Known, known, turn_on
from bot.play.strength.game_time import effects_ended
from rules.character import Character
from rules.fights import joining, rounds
from rules.fights.rounds import Surprise
from rules.fights.state import SIDES, Initiative, PostedTurn, Side
from rules.fights.turns import fight_at, in_fight, sides_of
from rules.names import listed
from rules.refusal import Refusal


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
    seat.table = joining.joined(seat.table, by_side, seat.dice)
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
    seat.table = joining.removed(seat.table, leaving)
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
