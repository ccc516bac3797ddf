"""Editing a sheet, and switching between one's characters."""

from dataclasses import dataclass, replace

from bot.core.advice import about
from bot.core.moves import changing
from bot.core.naming import acting_for, find
from bot.core.outcome import Altered, OfOneSheet, Public
from bot.core.seat import Seat
from bot.play.characters.details import (
    Details,
    Player,
    check_players_top,
    unused,
    with_details,
    with_saved_weapon,
)
from rules.belongings import check_same_worth
from rules.catalogue import ruleset_named
from rules.changes import Edit
from rules.character import Character, check_new_name
from rules.dice import Result
from rules.fields import differences
from rules.names import clean_name
from rules.refusal import Refusal


@dataclass(frozen=True)
class Edited(OfOneSheet):
    table_id: int
    hp_roll: Result | None
    notes: tuple[str, ...]

    @property
    def edits(self) -> list[Edit]:
        before, after = self.altered.before, self.altered.after
        return [Edit(after.id, after.name, False, *found) for found in differences(before, after)]


@dataclass(frozen=True)
class Switched(Public):
    character: Character


@changing
async def edit(
    seat: Seat,
    character: str | None,
    details: Details,
    *,
    name: str | None,
    ruleset: str | None,
    player: Player | None,
) -> Edited:
    before = after = acting_for(seat, character)
    seat.require_ownership(before)
    if not details and (name, ruleset, player) == (None, None, None):
        raise Refusal("Add an option to say what to change.", "/help topic:characters")
    if name is not None:
        with about("name"):
            after = replace(after, name=clean_name(name))
            check_new_name(name)
    if ruleset is not None and ruleset_named(ruleset) is not before.game:
        with about("ruleset"):
            after = _in_another_game(seat, after, ruleset)
    if player and player.id != before.player:
        after = _handed_over(seat, after, player)
    after, hp_roll = with_details(seat, after, await with_saved_weapon(seat, before, details))
    if (
        before.class_name is None
        and after.permanent
        and after.permanent.percentile
        and after.forfeits_d100
    ):
        seat.require_gm(f"make someone with Strength {after.base} a {after.class_name}")
    seat.put(after)
    notes = tuple(unused(after, details))
    if before.may_roll_d100 and not after.d100_owed:
        notes += ("This class earns no d100, so the 18 stays plain, whatever class follows.",)
    return Edited(Altered(before, after), seat.place.table_id, hp_roll, notes, by=seat.by(before))


@changing
def use(seat: Seat, character: str) -> Switched:
    wanted = find(seat, character)
    if seat.plays(wanted) and not seat.owns(wanted):
        raise Refusal(
            f"{wanted.name} is only lent to you. Act for them with the character option.",
            f"/strcheck difficulty:12 character:{wanted.name}",
        )
    if not seat.owns(wanted):
        raise Refusal(
            f"{wanted.name} is not your character. A GM can hand one over with "
            "/character edit, and acts for anyone with the character option.",
            "/party",
        )
    if seat.table.active[seat.caller.user] is not wanted:
        seat.put(wanted := replace(wanted, chosen=next(seat.new_ids())))
    return Switched(wanted.apparent)


def _in_another_game(seat: Seat, before: Character, ruleset: str) -> Character:
    after = replace(before, ruleset=ruleset_named(ruleset).name)
    check_players_top(seat, after)
    after.check()
    check_same_worth(before, after)
    if before.has_strength and after.strength != before.strength:
        seat.require_gm("change the ruleset while effects would give another Strength")
    return after


def _handed_over(seat: Seat, character: Character, player: Player) -> Character:
    seat.require_gm("hand a character over")
    return replace(
        character,
        player=player.id,
        player_name=player.fit_name,
        borrower=None,
        borrower_name=None,
        npc=False,
        monster=False,
        chosen=next(seat.new_ids()),
    )
