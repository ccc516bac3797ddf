"""What someone attacks with: an item, a routine on their sheet, or dice that were typed."""

from dataclasses import dataclass, replace

from rules.characters.character import Character
from rules.combat.routines import Routine, Strike, read_routines, require_dice, spell_routines
from rules.errors import Fix, Refusal, Remedy, quoted
from rules.inventory.items import Item
from rules.limits import LOOKUP_LENGTH
from rules.text.names import listed, name_key
from rules.text.plurals import singular


@dataclass(frozen=True, slots=True)
class Weapon:
    """With no weapon at all, the routine is one strike that has no dice."""

    routine: Routine
    item: Item | None = None

    @property
    def deals_damage(self) -> bool:
        return any(strike.dice for strike in self.routine.strikes)

    def is_ranged(self, asked: bool) -> bool:
        return asked or (self.item is not None and self.item.kind == "missile")


UNARMED = Weapon(Routine((Strike(None),)))


def choose_weapon(attacker: Character | None, weapon: str | None, damage: str | None) -> Weapon:
    """`weapon` names an item or a routine. `damage` takes the place of its dice."""
    if damage and attacker and not weapon and attacker.weapon_named(damage):
        weapon, damage = damage, None
    if damage:
        routines = read_routines(damage)
        if weapon and (routine := _routine_named(routines, weapon)):
            return Weapon(require_dice(routine))
        item = _named(attacker, weapon).item if attacker and weapon else None
        return Weapon(require_dice(routines[0]), item)
    if attacker is None:
        return UNARMED
    held = _named(attacker, weapon) if weapon else _default(attacker)
    if held is UNARMED:
        return held
    try:
        return replace(held, routine=require_dice(held.routine))
    except Refusal as refusal:
        if weapon:
            raise Refusal(f"No dice are set for {quoted(weapon)}. Give them too.", "1d8") from None
        raise _unreadable(attacker, held.item, refusal) from None


def has_attacks(character: Character) -> bool:
    """A monster has only the attacks in its stat line. Anyone else can roll to hit unarmed."""
    return not character.monster or character.default_weapon is not None


def weapon_names(attacker: Character) -> list[str]:
    """What `weapon` can name, for suggestions."""
    try:
        routines = _on_sheet(attacker)
    except Refusal:
        routines = ()
    named = (r.name or spell_routines([r]) for r in routines if not r.strikes[0].lacks_dice)
    names = [*named, *(item.name for item in attacker.weapons)]
    return list(dict.fromkeys(name for name in names if len(name) <= LOOKUP_LENGTH))


def _default(attacker: Character) -> Weapon:
    weapon = attacker.default_weapon
    if isinstance(weapon, Item):
        return _with_item(attacker, weapon)
    return UNARMED if weapon is None else Weapon(_on_sheet(attacker)[0])


def _named(attacker: Character, typed: str) -> Weapon:
    if item := attacker.weapon_named(typed):
        return _with_item(attacker, item)
    matches = [item for item in attacker.weapons if name_key(typed) in name_key(item.name)]
    if len(matches) == 1:
        return _with_item(attacker, matches[0])
    if not matches and (routine := _routine_named(_on_sheet(attacker), typed)):
        return Weapon(routine)
    # Anyone who may attack for an NPC may also read its sheet.
    names = [item.name for item in matches] or weapon_names(attacker)
    choice = f" Pick {listed(names, 'or')}." if names else " Give the dice, or add it to the gear."
    many = "several weapons" if matches else "no weapon"
    raise Refusal(
        f"{attacker.name} has {many} named {quoted(typed)}.{choice}",
        Fix(weapon=names[0]) if names else Fix(Remedy.ADD_GEAR, item="long sword"),
    )


def _routine_named(routines: tuple[Routine, ...], typed: str) -> Routine | None:
    wanted = singular(name_key(typed))
    for routine in routines:
        names = (routine.name, spell_routines([routine]), routine.strikes[0].dice or "")
        if wanted in (singular(name_key(name)) for name in names):
            return routine
    matches = [routine for routine in routines if wanted in name_key(spell_routines([routine]))]
    return matches[0] if wanted and matches else None


def _with_item(attacker: Character, item: Item) -> Weapon:
    try:
        return Weapon(read_routines(item.damage or "")[0], item)
    except Refusal as refusal:
        raise _unreadable(attacker, item, refusal) from None


def _on_sheet(attacker: Character) -> tuple[Routine, ...]:
    weapon = attacker.default_weapon
    try:
        return read_routines(weapon) if isinstance(weapon, str) else ()
    except Refusal as refusal:
        raise _unreadable(attacker, None, refusal) from None


def _unreadable(attacker: Character, item: Item | None, refusal: Refusal) -> Refusal:
    fix = (
        Fix(Remedy.ADD_GEAR, item=item.name, damage="1d8", character=attacker.name)
        if item
        else Fix(Remedy.EDIT_SHEET, character=attacker.name, weapon="1d8")
    )
    what = item.name if item else "weapon"
    return Refusal(f"{attacker.name}'s {what} cannot be rolled. {refusal.cause}", fix)
