"""Saving throws."""

from dataclasses import dataclass
from typing import Annotated

from bot.core.context import Context, reading
from bot.core.naming import several
from bot.core.results import Result
from rules.characters.character import Character
from rules.characters.figures import figure
from rules.checks import SavingThrow, roll_save
from rules.errors import about
from rules.saves import SaveKind
from rules.table.visibility import OPEN, PublicCharacter


@dataclass(frozen=True, slots=True)
class SaveResult:
    """Players are not shown an NPC's `throw`."""

    who: Character | PublicCharacter
    success: Annotated[bool, OPEN]
    throw: SavingThrow | None = None


class SavesRolled(Result):
    against: SaveKind
    saves: tuple[SaveResult, ...]


@reading
def save(context: Context, against: SaveKind, character: str | None, *, bonus: int) -> SavesRolled:
    with about("character"):
        named = several(context, character, "target")
    for one in named:
        context.require_control(one)
    lacking = {one.id: one for one in named if figure(one, against).base is None}
    context.leave_out("No such saving throw", [*lacking.values()], secret=True)
    # If all lack it, rolling for the first is refused with advice on how to set it.
    saves = [one for one in named if one.id not in lacking] or named
    throws = [(one, roll_save(one, against, context.dice, bonus)) for one in saves]
    return SavesRolled(
        against,
        tuple(SaveResult(one, throw.success, throw) for one, throw in throws),
        by=context.by(*saves),
    )
