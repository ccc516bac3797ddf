"""The command that a refusal suggests: what was typed, mended, or else a page of /help."""

from discord.app_commands import Command

from bot.client import Interaction
from bot.core.advice import AS_TYPED, OPTION
from bot.core.naming import exactly
from bot.core.seat import Seat, take_seat
from cogs.kit.callers import caller_of
from cogs.kit.retyping import as_secret_as_typed, command_in, options_in, retyped
from data.errors import StorageTrouble
from rules.refusal import Refusal

GM_ONLY = "GM:"
_FOR_A_FRIEND = ("sheet", "history", "gear list", "buff strength", "buff spell")


async def advice_for(interaction: Interaction, refusal: Refusal) -> str:
    command = interaction.command
    topic = command.extras.get("help") if command else None
    is_about_dice = refusal.example and not (
        refusal.example[0] == "/" or OPTION.match(refusal.example)
    )
    if not isinstance(command, Command) and is_about_dice:
        topic = "dice"
    page = f"/help topic:{topic}" if topic else ""
    try:
        seat = await take_seat(caller_of(interaction), needs_table=False)
    except (Refusal, StorageTrouble):
        return ""
    mended = retyped(interaction, seat, refusal) if isinstance(command, Command) else ""
    given = as_secret_as_typed(interaction, refusal.example.partition(AS_TYPED)[0])
    return next((line for line in (mended, given) if _may_run(interaction, seat, line)), page)


def _may_run(interaction: Interaction, seat: Seat, advice: str) -> bool:
    """A player is not sent to a GM's command or another's sheet, nor a DM to a server's command."""
    command = command_in(interaction, advice)
    if command is None:
        return False
    if seat.caller.server is None:
        return (command.root_parent or command).allowed_contexts is not None
    if seat.is_gm:
        return True
    name, options = command.qualified_name, options_in(advice)
    named = exactly(seat, options.get("character", ""))
    if named and name == "character edit":
        return seat.owns(named)
    if named and not seat.plays(named):
        heals = name == "hp" and options.get("change", "").startswith("+")
        return not named.npc and (heals or name in _FOR_A_FRIEND)
    return not command.description.startswith(GM_ONLY)
