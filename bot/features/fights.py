"""What a GM does to run a fight: start it, say who is in it, go to the next turn and end it."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import ClassVar

from bot.core.context import Context, changing
from bot.core.naming import exactly, numbered_like, party, several, short_names
from bot.core.pipeline import mark_seen
from bot.core.posts import post_for_button, store_post
from bot.core.results import LeftOut, NewsOnly, Result
from bot.features.character_editing import Deleted, deleted
from bot.features.experience import offer_award
from bot.features.fight_card import OnTheFightCard, clicked_turn, known
from bot.features.gm_notes import tell_the_gm
from rules.characters.character import Character, SheetChange
from rules.errors import Fix, Refusal, about
from rules.fights import rounds
from rules.fights.rounds import Surprise
from rules.fights.turns import fight_at, fled, in_fight, members, sides_of
from rules.games.dungeon import NONE
from rules.monsters.xp import xp_for
from rules.table.crawl import after_a_fight, with_marching_order
from rules.table.fight_state import SIDES, Initiative, PostedTurn, Side
from rules.table.table import Table
from rules.table.visibility import Known, PublicCharacter
from rules.text.names import listed, name_key


class FightStarted(OnTheFightCard):
    """`namesake` was left out because another has the exact name, as Goblin 2 is by Goblin."""

    namesake: str | None


class Joined(Result):
    who: str
    party: tuple[Known, ...]
    foes: tuple[Known, ...]


class Left(Result):
    who: str
    leaving: tuple[Known, ...]


class RoundStarted(OnTheFightCard):
    """The turn's card names what ended on the players' characters. `altered` has the NPCs."""

    altered: tuple[SheetChange, ...]


@changing
def start(
    context: Context,
    foes: str,
    *,
    initiative: Initiative,
    surprise: Surprise | None,
    front: str | None,
    channel: int,
) -> FightStarted:
    context.require_gm("start a fight")
    rounds.require_no_fight(context.table)
    with about("foes"):
        named = several(context, foes, "joining")
    if all(foe.apparent.down for foe in named):
        other = _namesake(context, named)
        cause = f"Down already: {listed(foe.name for foe in named)}."
        raise Refusal(cause, Fix(foes=other) if other else Fix("party"))
    set_front(context, front)
    begin_fight(context, named, initiative=initiative, surprise=surprise, channel=channel)
    return FightStarted(_namesake(context, named))


def begin_fight(
    context: Context,
    foes: Sequence[Character],
    *,
    initiative: Initiative,
    surprise: Surprise | None,
    channel: int,
) -> None:
    against = {foe.id for foe in foes}
    table = rounds.start(
        context.table,
        context.dice,
        party=[member for member in party(context) if member.id not in against],
        foes=context.table.undeleted(foe.id for foe in foes),
        initiative=initiative,
        surprise=surprise,
    )
    # The dungeon's card is remembered until the fight's has taken its place.
    posted = replace(table.live_card or PostedTurn(channel), gm_user=context.caller.user)
    context.table = table.with_values(live_card=posted, encounter=None)
    tell_the_gm(context)
    context.reason = f"against {short_names(foes)}"
    mark_seen(context, in_fight(context.table))


def set_front(context: Context, text: str | None) -> None:
    """The marching order stays as it is if nothing was typed."""
    if text is None:
        return
    with about("front"):
        is_none = name_key(text) == NONE and not exactly(context, text)
        front = () if is_none else several(context, text)
        party_ids = context.table.party_ids
        if others := [one.name for one in front if one.id not in party_ids]:
            raise Refusal(f"Not in the party, so not in front: {listed(others)}.", Fix("party"))
    context.table = with_marching_order(context.table, front)


@changing
def add(context: Context, who: str, side: Side | None) -> Joined:
    """Giving the `side` of someone who is in the fight has them change sides."""
    context.require_gm("add to a fight")
    fight_at(context.table)
    with about("who"):
        named = several(context, who, "joining")
    here, sides = in_fight(context.table), sides_of(context.table)
    new = [c for c in named if c.id not in here or side not in (None, sides[c.id])]
    if not new:
        names = listed(one.name for one in named)
        waiting = _namesake(context, named)
        advice = Fix("fight add", who=waiting) if waiting else Fix("fight show")
        others = (f" {n.why}: {listed(n.names)}." for n in context.news if isinstance(n, LeftOut))
        raise Refusal(f"Already in the fight: {names}.{''.join(others)}", advice)
    by_side = {
        each: [one for one in new if (side or sides.get(one.id) or _usual_side(one)) == each]
        for each in SIDES
    }
    context.table = rounds.join(context.table, by_side, context.dice)
    context.reason = short_names(new)
    allies, foes = (tuple(map(known, by_side[each])) for each in SIDES)
    return Joined(context.reason, allies, foes)


@changing
def remove(context: Context, who: str) -> Left:
    context.require_gm("take someone out of a fight")
    fight_at(context.table)
    with about("who"):
        named = several(context, who, "target")
    here = in_fight(context.table)
    leaving = [one for one in named if one.id in here]
    if not leaving:
        raise Refusal(f"Not in the fight: {listed(one.name for one in named)}.", Fix("fight show"))
    context.table = rounds.remove(context.table, leaving)
    context.reason = short_names(leaving)
    return Left(context.reason, tuple(map(known, leaving)))


@changing
def next_turn(context: Context, card: str) -> RoundStarted | NewsOnly:
    clicked_turn(context, card)
    context.require_gm("end a turn or begin a round", Fix("help", topic="fights"))
    context.table, events, _ = rounds.after_next(context.table, context.dice)
    npcs = tuple(one for one in events if one.npc)
    return RoundStarted(npcs) if npcs else NewsOnly()


def _namesake(context: Context, named: Iterable[Character]) -> str | None:
    here = in_fight(context.table)
    return next((one.name for one in numbered_like(context, named) if one.id not in here), None)


def _usual_side(character: Character) -> Side:
    return "monsters" if character.npc and character.in_party != "yes" else "party"


@dataclass(frozen=True, slots=True)
class Survivors:
    """The enemy monsters who were not deleted when a fight ended."""

    kind: ClassVar[str] = "survivors"
    ids: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class XpEarned:
    """What each group of the defeated is worth."""

    gm_only: ClassVar[bool] = True
    groups: tuple[tuple[str, int], ...]


class FightEnded(Result):
    """`loot` holds the fallen NPCs who carry anything. `rest` is the post of its `Survivors`.

    `beaten` are the foes who stand, but cannot fight. `award` is the post that gives the XP.
    """

    rounds: int
    party: tuple[Known, ...]
    foes: tuple[Known, ...]
    down: tuple[PublicCharacter, ...]
    deleted: tuple[PublicCharacter, ...]
    fled: tuple[PublicCharacter, ...]
    beaten: tuple[Known, ...]
    rest: int | None
    loot: tuple[Character, ...] = ()
    earned: XpEarned | None = None
    award: int | None = None


@changing
def end(context: Context, card: str | None = None) -> FightEnded:
    if card:
        clicked_turn(context, card)
    context.require_gm("end a fight")
    table = context.table
    context.table, events, _ = after_a_fight(rounds.end(table), context.dice)
    tell_the_gm(context, events=events)
    npcs, sides = [one for one in rounds.took_part(table) if one.npc], sides_of(table)
    kept = [one for one in npcs if one.id in context.table.characters]
    gone = [one for one in npcs if one.id not in context.table.characters]
    rest = tuple(one.id for one in kept if one.monster and sides[one.id] == "monsters")
    foes = members(table, "monsters")
    beaten = {one.id for one in foes if not (one.can_fight or one.apparent.down)}
    earned, award = _earnings(context, table)
    return FightEnded(
        earned=earned,
        award=award,
        rounds=fight_at(table).round,
        party=tuple(map(known, members(table, "party"))),
        foes=tuple(known(one) for one in foes if one.id not in beaten),
        beaten=tuple(known(one) for one in foes if one.id in beaten),
        down=tuple(PublicCharacter.of(one) for one in kept if one.apparent.down),
        deleted=tuple(map(PublicCharacter.of, gone)),
        fled=tuple(PublicCharacter.of(one) for one in kept if one.id in fled(table)),
        loot=tuple(one for one in kept if one.down and one.carries_anything),
        rest=store_post(context, Survivors(rest)).id if rest else None,
    )


def _earnings(context: Context, table: Table) -> tuple[XpEarned | None, int | None]:
    """The defeated are the foes who are down, or who stayed and cannot fight."""
    sides, here, party = sides_of(table), in_fight(table), table.party_ids
    groups, winners = defaultdict(list), []
    for one in rounds.took_part(table):
        if sides[one.id] == "party":
            winners += [one] * (one.id in party or not one.npc)
        elif one.npc and (one.apparent.down or (one.id in here and not one.can_fight)):
            groups[rounds.group_of(one)].append(one)
    worth = tuple((short_names(some), sum(map(xp_for, some))) for some in groups.values())
    reason = f"for {short_names([one for some in groups.values() for one in some])}"
    award = offer_award(context, sum(xp for _, xp in worth), winners, reason)
    return XpEarned(worth) if award else None, award


@changing
async def clear_the_rest(context: Context, post_id: int) -> Deleted:
    """It keeps any who have since joined a fight or the party, and all who carry anything."""
    ids = (await post_for_button(context.caller, Survivors, post_id)).body.ids
    context.require_gm("clear monsters away")
    busy = in_fight(context.table) | context.table.party_ids
    rest = [one for one in context.table.undeleted(ids) if one.monster and one.id not in busy]
    carrying = [one for one in rest if one.carries_anything]
    if not rest:
        raise Refusal("No monster of that fight is left to clear.", Fix("party"))
    if len(carrying) == len(rest):
        raise Refusal(
            f"Those who carry anything are kept: {listed(one.name for one in carrying)}. "
            "Take their things, or delete them by name.",
            Fix("gear list", character=carrying[0].name),
        )
    context.leave_out("Carrying something", carrying, secret=True)
    return deleted(context, [one for one in rest if not one.carries_anything])
