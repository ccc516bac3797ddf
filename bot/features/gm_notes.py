"""What only a GM learns in a dungeon: blind checks, and wandering monsters."""

from collections.abc import Iterator, Sequence
from zlib import crc32

from bot.core.context import Context, changing
from bot.core.results import GmOnly
from bot.features.dungeon_card import require_current
from rules.characters.character import Character, SheetChange
from rules.errors import Fix
from rules.skills.targets import SkillRoll
from rules.table import crawl
from rules.table.clock import Advanced
from rules.table.crawl_state import BlindCheck, Encounter
from rules.table.wandering import WanderingChecks


class GmNotes(GmOnly):
    """`checks` are those of the `turn`. `altered` has the NPCs whose effects ran out.

    `slower` is the NPC who is slower than the pace on the card, with their own.
    """

    table_id: int
    turn: int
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

    def checks() -> Iterator[BlindCheck]:
        for one, roll in rolls:
            if one.known_to_players:
                yield BlindCheck(
                    *(context.caller.interaction, turn, one.name, skill),
                    *(roll.target.dice, roll.faces, roll.target.number, roll.target.working),
                    reason=reason or None,
                    seen=seen,
                )

    context.table = crawl.with_blind_checks(table, checks())


def pass_time(context: Context, passed: Advanced, *, npcs_too: bool = False) -> None:
    """Take the later table, and tell the GM in private what the channel must not learn.

    With `npcs_too`, that includes the NPCs' effects that ended.
    """
    turn, context.table = context.table.dungeon_turn, passed.table
    if turn is None or passed.table.fight:
        return
    is_over = turn != passed.table.dungeon_turn
    unseen = tuple(one for one in passed.table.blind_checks if is_over and not one.seen)
    if unseen:
        context.table = crawl.with_checks_seen(passed.table, lambda _: True)
    altered = tuple(one for one in passed.events if one.npc and npcs_too)
    if unseen or altered or passed.wandering:
        met = passed.wandering.encounter if passed.wandering else None
        context.afterwards = GmNotes(
            context.place.table_id, turn, unseen, met, passed.wandering, altered
        )


@changing
def peek(context: Context, card: str) -> GmNotes:
    require_current(context, card)
    context.require_gm("peek at blind checks", Fix("help", topic="dungeon"))
    table, context.action = context.table, False
    turn, checks = table.dungeon_turn or 0, tuple(crawl.checks_this_turn(table))
    context.table = crawl.with_checks_seen(table, lambda one: one.turn == turn)
    feet, setters = crawl.slowest(table.party)
    slower = (setters[0].name, feet or 0) if setters and all(c.npc for c in setters) else None
    return GmNotes(context.place.table_id, turn, checks, table.encounter, slower=slower)
