"""Ending effects by name."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from bot.core.caller import Caller
from bot.core.moves import changing
from bot.core.naming import several
from bot.core.outcome import Altered, Outcome, players_only
from bot.core.seat import Seat, take_seat
from rules.character import Character
from rules.effects import EVERY_EFFECT
from rules.names import listed, match_name, name_key, suggest_names
from rules.refusal import Refusal


@dataclass(frozen=True)
class Ended(Outcome):
    altered: tuple[Altered, ...]

    def for_players(self) -> "Ended | None":
        altered = players_only(self.altered)
        return replace(self, altered=altered) if altered else None


@changing
def end(seat: Seat, name: str, character: str | None) -> Ended:
    seat.require_gm("end an effect")
    is_all = name_key(name) == EVERY_EFFECT
    if character is None and not is_all:
        targets: Sequence[Character] = [_bearer(seat, name)]
    else:
        targets = several(seat, character)
    who = listed([target.name for target in targets])
    names = {effect.name for target in targets for effect in target.effects}
    if not names:
        raise Refusal(f"There is no effect on {who}.", "/party")
    look = f"/sheet character:{targets[0].name}" if len(targets) == 1 else "/party"
    if not is_all:
        name = match_name(name, sorted(names), f"effect on {who}", look, whole=True)
    altered = tuple(
        Altered(target, target.without(ending))
        for target in targets
        if (ending := target.effects_named(name))
    )
    if not altered:
        raise Refusal(
            f"There are only items on {who}, and “{EVERY_EFFECT}” spares items. End one by name.",
            look,
        )
    characters = [one.after for one in altered]
    seat.put(*characters)
    return Ended(altered, by=seat.by(*characters))


async def suggest(caller: Caller, typed: str, character: str | None) -> list[str]:
    seat = await take_seat(caller)
    seat.require_gm("end an effect")
    bearers = several(seat, character) if character else seat.known
    names = dict.fromkeys(effect.name for bearer in bearers for effect in bearer.effects)
    return suggest_names(typed, [EVERY_EFFECT, *names])


def _bearer(seat: Seat, name: str) -> Character:
    """With nobody named: the caller's own character if they have it, else the only one who does."""
    names = sorted({effect.name for character in seat.known for effect in character.effects})
    name = match_name(name, names, "effect at this table", "/party", whole=True)
    bearers = [character for character in seat.known if character.effects_named(name)]
    if (own := seat.table.active.get(seat.caller.user)) in bearers:
        return own
    if len(bearers) > 1:
        who = listed([character.name for character in bearers])
        raise Refusal(
            f"{who} have that effect. Say who, with the character option.",
            f"character:{bearers[0].name}",
        )
    return bearers[0]
