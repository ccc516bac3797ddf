"""What only a GM learns in a dungeon: blind checks, and wandering monsters."""

from collections.abc import Sequence
from zlib import crc32

from bot.core.context import Context, changing
from bot.core.results import GmOnly
from bot.features.dungeon_card import require_current
from rules.characters.character import Character, SheetChange
from rules.errors import Fix
from rules.skills.targets import SkillRoll
from rules.table import crawl
from rules.table.crawl_state import PART_LENGTH, WORKING_PARTS, BlindCheck, Encounter
from rules.table.wandering import WanderingChecks
from rules.text.printed import shortened


class GmNotes(GmOnly):
    """`altered` has the NPCs whose effects ran out.

    `slower` is the NPC who is slower than the pace on the card, with their own.
    """

    table_id: int
    checks: tuple[BlindCheck, ...]
    encounter: Encounter | None
    wandering: WanderingChecks | None = None
    altered: tuple[SheetChange, ...] = ()
    slower: tuple[str, int] | None = None


def encounter_id(encounter: Encounter) -> int:
    """So that the button of one that was undone starts no other."""
    return crc32(repr(encounter).encode())


def note_blind_checks(
    context: Context,
    skill: str,
    reason: str,
    rolls: Sequence[tuple[Character, SkillRoll]],
    *,
    seen: bool,
) -> None:
    """Keep them for the dungeon's card, if that is the one in play."""
    table = context.table
    if (turn := table.dungeon_turn) is None or table.fight:
        return

    checks = (
        BlindCheck(
            id=context.caller.interaction,
            turn=turn,
            name=one.name,
            skill=skill,
            dice=roll.target.dice,
            faces=roll.faces,
            needed=roll.target.number,
            working=tuple(shortened(p, PART_LENGTH) for p in roll.target.working[:WORKING_PARTS]),
            reason=reason or None,
            seen=seen,
        )
        for one, roll in rolls
        if one.known_to_players
    )
    context.table = crawl.with_blind_checks(table, checks)


def tell_the_gm(
    context: Context, wandering: WanderingChecks | None = None, events: Sequence[SheetChange] = ()
) -> None:
    """In private, once the handler has changed the table: what the channel must not learn.

    That includes the blind checks that no GM has seen, if their turn's card has gone.
    """
    table, turn = context.table, context.before.dungeon_turn
    if turn is None:
        return
    has_gone = bool(table.fight) or table.dungeon_turn != turn
    unseen = tuple(c for c in table.blind_checks if has_gone and c.turn <= turn and not c.seen)
    if unseen:
        context.table = crawl.with_checks_seen(table, lambda check: check.turn <= turn)
    altered = tuple(one for one in events if one.npc)
    if unseen or altered or wandering:
        met = wandering.encounter if wandering else None
        context.afterwards = GmNotes(context.place.table_id, unseen, met, wandering, altered)


@changing
def peek(context: Context, card: str) -> GmNotes:
    require_current(context, card)
    context.require_gm("peek at blind checks", Fix("help", topic="dungeon"))
    table, context.action = context.table, False
    turn, checks = table.dungeon_turn, tuple(crawl.checks_this_turn(table))
    context.table = crawl.with_checks_seen(table, lambda one: one.turn == turn)
    feet, setters = crawl.slowest(table.party)
    slower = (setters[0].name, feet or 0) if setters and all(c.npc for c in setters) else None
    return GmNotes(context.place.table_id, checks, table.encounter, slower=slower)
