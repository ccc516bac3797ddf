"""The fight's card: what it shows, which message it is, and whom it may ping."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from operator import attrgetter
from zlib import crc32

from bot.core.cards import players_of, require_nudge_cooldown
from bot.core.context import Context, changing, reading
from bot.core.results import NewsOnly, Receipt, Result
from rules.characters.character import Character
from rules.combat.summaries import AttackSummary
from rules.errors import Fix, Refusal
from rules.fights.rounds import attacks_in
from rules.fights.turns import (
    TIE,
    Turn,
    cached_on_table,
    current_turn,
    fight_at,
    in_fight,
    members,
    other_side,
    sides_of,
    taken,
    turns,
)
from rules.table.fight import SIDES, Fight, PostedTurn, Side, TurnKey
from rules.table.table import Table
from rules.table.visibility import PublicCharacter
from rules.text.plurals import plural

_SHOWN = attrgetter("fight", "combatants", "acted", "passed", "attack_log", "pings")


@dataclass(frozen=True)
class OnTheFightCard(Result):
    """Only a GM is answered. Players read what happened on the fight's card."""

    def for_players(self) -> NewsOnly:
        return NewsOnly()


@dataclass(frozen=True, slots=True)
class Health:
    """All that a fight's cards say of a player's character."""

    id: int
    name: str
    hp: int | None
    max_hp: int | None
    status: str

    @property
    def down(self) -> bool:
        return bool(self.status)


Known = Health | PublicCharacter


@dataclass(frozen=True, slots=True)
class Heading:
    """`whose` is a side, a tie, or else the `name` of those who have the turn.

    `fight` is there while it is still that round. The first turn that is played `opens` it.
    """

    round: int
    whose: str = ""
    name: str = ""
    fight: Fight | None = None
    opens: bool = False


@dataclass(frozen=True)
class CurrentTurn(Result):
    """The current turn. `card` ties its controls to it, and `order` is by the d20, if any."""

    heading: Heading
    order: tuple[tuple[str, int], ...]
    awaited: tuple[Known, ...]
    party: tuple[Known, ...]
    foes: tuple[Known, ...]
    targets: tuple[Known, ...]
    blows: tuple[AttackSummary, ...]
    has_players: bool
    has_npcs: bool
    by_post: bool
    card: str = ""


@dataclass(frozen=True)
class PastTurn(Result):
    """A card that has no controls left. One that is `superseded` was posted afresh."""

    heading: Heading
    blows: tuple[AttackSummary, ...]
    superseded: bool = False


def known(character: Character) -> Known:
    if character.npc:
        return PublicCharacter.of(character)
    sheet = character.apparent
    return Health(sheet.id, sheet.name, sheet.hp, sheet.max_hp, sheet.status)


def looks_the_same(before: Table, after: Table) -> bool:
    """Whether a change leaves the card as it is. Most do, so this draws nothing."""
    if _SHOWN(before) != _SHOWN(after) or in_fight(before) != in_fight(after):
        return False
    sheets = ((before.characters[id_], after.characters[id_]) for id_ in in_fight(after))
    changed = ((old, new) for old, new in sheets if old is not new)
    return all((known(old), old.helpless) == (known(new), new.helpless) for old, new in changed)


def card_id(context: Context, turn: TurnKey) -> str:
    """A name could overrun a custom id, so its checksum stands for it."""
    return f"{context.place.table_id}.{turn.fight}.{turn.round}.{crc32(turn.name.encode())}"


def turn_on(context: Context, card: str) -> Turn:
    """The turn that a click is for, if it is the current one."""
    table_id, fight, _, _ = map(int, card.split("."))
    context.require_table(table_id)
    if context.table.fight is None or context.table.fight.id != fight:
        raise Refusal("That fight is over, so nothing was changed.")
    turn = current_turn(context.table)
    if card_id(context, turn.key) != card:
        raise Refusal("That card's turn is over, so nothing was changed.", Fix("fight show"))
    return turn


def board(context: Context) -> CurrentTurn:
    return replace(_board(context.table), card=card_id(context, current_turn(context.table).key))


@cached_on_table
def _board(table: Table) -> CurrentTurn:
    turn, order, here, sides = current_turn(table), turns(table), in_fight(table), sides_of(table)
    roster = {side: tuple(map(known, members(table, side))) for side in SIDES}
    own = [table.characters[place.id] for place in turn.places if place.id in here]
    facing: set[Side] = {other_side(sides[one.id]) for one in turn.awaited if not one.npc}
    rolled = [each for each in order if any(place.id in here for place in each.places)]
    by_d20 = fight_at(table).initiative == "each" and turn.key.name not in SIDES
    return CurrentTurn(
        heading=_heading(table, turn.key, order),
        order=tuple((_name(table, t), t.places[0].d20 or 0) for t in rolled) if by_d20 else (),
        awaited=tuple(map(known, turn.awaited)),
        party=roster["party"],
        foes=roster["monsters"],
        targets=tuple(c for side in SIDES if side in facing for c in roster[side] if not c.down),
        blows=tuple(attacks_in(table, turn.key)),
        has_players=any(not one.npc for one in own),
        has_npcs=any(one.npc for one in own),
        by_post=table.pings,
    )


def past_turn(context: Context, card: str, *, superseded: bool = False) -> PastTurn:
    table = context.table
    _, fight, round_, _ = map(int, card.split("."))
    order = turns(table) if table.fight else ()
    names = {
        TIE,
        *SIDES,
        *(one.key.name for one in order),
        *(v.turn.name for v in table.attack_log),
    }
    keys = (TurnKey(fight, round_, name) for name in names)
    key = next((key for key in keys if card_id(context, key) == card), TurnKey(fight, round_, ""))
    return PastTurn(_heading(table, key, order), tuple(attacks_in(table, key)), superseded)


def _heading(table: Table, key: TurnKey, order: Sequence[Turn]) -> Heading:
    whose, _, group = key.name.partition(" ")
    if group:
        whose, group = "", next((_name(table, t) for t in order if t.key.name == key.name), group)
    keys = [turn.key for turn in order]
    if key not in keys:
        return Heading(key.round, whose, group)
    opens = not taken(table, order[: keys.index(key)])
    return Heading(key.round, whose, group, table.fight, opens)


def _name(table: Table, turn: Turn) -> str:
    first, *others = turn.places
    alone = None if others else table.characters.get(first.id)
    return alone.name if alone else plural(first.group) if others else first.group


@dataclass(frozen=True)
class Reminder(Result):
    """With no `names`, it is a GM whom the fight waits for."""

    names: tuple[str, ...]
    link: str
    pings: tuple[int, ...]


@reading
def look(context: Context, card: str, message: int | None = None) -> CurrentTurn | PastTurn:
    """What a card should now show. Given its `message`, only the newest keeps its controls."""
    table, posted = context.table, context.table.fight_card
    context.require_table(int(card.partition(".")[0]))
    if table.fight is None or card_id(context, current_turn(table).key) != card:
        return past_turn(context, card)
    if message and posted and (posted.message or 0) > message:
        return past_turn(context, card, superseded=True)
    return board(context)


@changing
def note_card(context: Context, turn: TurnKey, *, channel: int, message: int | None) -> Receipt:
    """Posting a turn afresh does not let it nudge again."""
    old = context.table.fight_card or PostedTurn(channel)
    gm_user = old.gm_user or (context.caller.user if context.is_gm else None)
    kept = old if old.turn == turn else PostedTurn(channel, turn=turn)
    posted = replace(kept, channel=channel, message=message, gm_user=gm_user)
    return _noted(context, posted)


@changing
def note_gm_told(context: Context) -> Receipt:
    posted = context.table.fight_card
    return _noted(context, posted and replace(posted, gm_told=True))


@changing
def forget_card(context: Context) -> Receipt:
    return _noted(context, context.table.fight_card if context.table.fight else None)


def _noted(context: Context, posted: PostedTurn | None) -> Receipt:
    context.action = False
    if posted != context.table.fight_card:
        context.table = context.table.with_values(fight_card=posted)
    return Receipt()


@changing
def nudge(context: Context, card: str, *, channel: int, link: str) -> Reminder:
    turn, now = turn_on(context, card), context.caller.at
    posted = context.table.fight_card or PostedTurn(channel)
    require_nudge_cooldown(posted.nudged_at, now)
    shown = reminder(context, turn, link)
    if not shown.pings:
        raise Refusal("No player is awaited. The fight waits for a GM.")
    context.table = context.table.with_values(fight_card=replace(posted, nudged_at=now))
    return replace(shown, by=context.caller.name)


def reminder(context: Context, turn: Turn, link: str) -> Reminder:
    names = tuple(one.name for one in turn.awaited if one.player or one.borrower)
    return Reminder(names, link, awaited_users(context, turn))


def awaited_users(context: Context, turn: Turn) -> tuple[int, ...]:
    """The fight's GM is awaited for NPCs and the next round, unless they are the caller."""
    posted = context.table.fight_card
    gm = posted.gm_user if posted and posted.gm_user != context.caller.user else None
    needs_gm = not turn.awaited or any(not (one.player or one.borrower) for one in turn.awaited)
    return (*players_of(turn.awaited), *([gm] if gm and needs_gm else []))
