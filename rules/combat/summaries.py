"""All that players may know of a blow, in values that can be stored."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from rules.checks import SavingThrow
from rules.combat.attacks import Attack, AttackRoll, DamageRoll, Withheld
from rules.dice import working
from rules.modifiers import FigurePart

WORKING_LENGTH = 70


@dataclass(frozen=True, slots=True)
class AttackSummary:
    """`to_hit`, `damage` and `save` are the working, and are empty where the dice are an NPC's.

    With no `hit` either way, a blow that was `aimed` waits for the GM's call, and any other is
    damage alone. A trap has no attacker's name.
    """

    attacker: str
    target: str | None = None
    aimed: bool = False
    hit: bool | None = None
    dealt: int | None = None
    felled: bool = False
    withheld: Withheld | None = None
    natural: int | None = None
    best_ac: int | None = None
    saved: bool | None = None
    to_hit: str = ""
    damage: str = ""
    save: str = ""

    @property
    def applied(self) -> bool:
        """Whether it took HP from its target."""
        return bool(self.target and self.dealt and not self.withheld)


def summarise(blow: Attack, *, by_gm: bool = False) -> AttackSummary:
    """A GM sees the dice of NPCs too, and who is down from a blow that is not yet revealed."""
    attacker, found, target = blow.attacker, blow.found, blow.target
    in_the_open = by_gm or not (attacker and attacker.npc)
    attack = blow.attack if in_the_open else None
    # Until the GM calls the hit, an NPC's damage is only one of its dice.
    undecided = blow.attack is not None and blow.hit is None
    seems_felled = bool(found and target and target.apparent.down and not found.apparent.down)
    save = blow.save if by_gm or not (target and target.npc) else None
    return AttackSummary(
        attacker=attacker.name if attacker else "",
        target=target.name if target else None,
        aimed=blow.attack is not None,
        hit=blow.hit,
        dealt=None if undecided and not in_the_open else blow.dealt,
        felled=blow.felled if by_gm else seems_felled,
        withheld=blow.withheld,
        natural=attack.face if attack and attack.natural else None,
        best_ac=attack.best_ac if attack else None,
        saved=blow.save.success if blow.save else None,
        to_hit=attack_working(attack) if attack else "",
        damage=damage_working(blow.damage) if blow.damage and in_the_open else "",
        save=save_working(save) if save else "",
    )


def headline(blow: AttackSummary) -> str:
    """Who did what to whom, as plain text."""
    whom = f" {blow.target}" if blow.target else ""
    dealt = "" if blow.dealt is None else f" for {blow.dealt}"
    if blow.hit is not None:
        return f"{blow.attacker} {'hits' if blow.hit else 'misses'}{whom}{dealt}"
    if blow.best_ac is not None:
        at = f" attacks{whom} and" if whom else ""
        return f"{blow.attacker}{at} would hit AC {blow.best_ac}"
    if blow.aimed or blow.dealt is None:
        return f"{blow.attacker} attacks{whom}"
    if not blow.attacker:
        return f"{blow.target} takes {blow.dealt} damage" if whom else f"{blow.dealt} damage"
    verb = "rolls" if blow.withheld or not whom else "deals"
    to = whom and f" {'against' if blow.withheld else 'to'}{whom}"
    return f"{blow.attacker} {verb} {blow.dealt} damage{to}"


def attack_working(attack: AttackRoll) -> str:
    return f"1d20 ({attack.face}){added(attack.parts)} = {attack.total}"


def save_working(save: SavingThrow) -> str:
    return f"1d20 ({save.face}){added(save.parts)} = {save.total}"


def damage_working(damage: DamageRoll) -> str:
    """Without tags, so that it holds no text of a user's."""
    rolled = working(damage.roll, WORKING_LENGTH, lambda _tag: "").replace(" []", "")
    raised = "" if damage.sum == damage.total else f"{damage.sum}, so "
    return f"{rolled}{added(damage.parts)} = {raised}{damage.total}"


def added(parts: Iterable[FigurePart], escape: Callable[[str], str] | None = None) -> str:
    """Such as ` + 2 - 4`. Given a way to `escape` their names, it names the temporary ones."""
    return "".join(
        f" {'+' if part.amount > 0 else '-'} {abs(part.amount)}"
        + (f" {escape(part.source)}" if escape and part.temporary else "")
        for part in parts
        if part.amount
    )
