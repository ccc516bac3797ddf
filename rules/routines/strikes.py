"""What damage means once it is read, and the one spelling in which it is written back."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import groupby

STRIKES_A_ROUTINE = 20
NO_DAMAGE = "no damage"


@dataclass(frozen=True, slots=True)
class Strike:
    """One attack. `dice` is None where only a name is given. A `rider` is a note, never a sum."""

    dice: str | None
    name: str = ""
    rider: str = ""

    @property
    def is_harmless(self) -> bool:
        """Whether it is meant to have no dice: `tentacle (no damage, paralysis)`."""
        return self.dice is None and self.rider.lower().startswith(NO_DAMAGE)

    @property
    def lacks_dice(self) -> bool:
        return self.dice is None and not self.is_harmless


@dataclass(frozen=True, slots=True)
class Routine:
    """All the attacks of one round."""

    strikes: tuple[Strike, ...]

    @property
    def name(self) -> str:
        return "/".join(dict.fromkeys(strike.name for strike in self.strikes if strike.name))


def spell_routines(routines: Iterable[Routine]) -> str:
    """Text that reads back as the same routines."""
    return " or ".join(
        " / ".join(_spell(strike, len(list(same))) for strike, same in groupby(routine.strikes))
        for routine in routines
    )


def _spell(strike: Strike, times: int) -> str:
    count = f"{times} × " if times > 1 else ""
    if strike.dice is None:
        return f"{count}{strike.name}" + (f" ({strike.rider})" if strike.rider else "")
    damage = f"{strike.dice} ({strike.rider})" if strike.rider else strike.dice
    if strike.name:
        return f"{count}{strike.name} ({strike.dice})" + damage.removeprefix(strike.dice)
    # Without brackets, a slash before a number or within the dice could be read two ways.
    bracketed = "/" in strike.dice or strike.dice.isdecimal()
    return count + (f"({damage})" if bracketed else damage)
