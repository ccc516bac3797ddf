"""The conditions that begin and end by themselves, with wounds, healing, attacks and rounds."""

from collections.abc import Container, Iterable, Iterator

from rules.characters.character import Character
from rules.characters.effects import Effect
from rules.characters.inventory import remove_item
from rules.combat.attacks import Attack
from rules.fights.turns import in_fight
from rules.modifiers import Modifier
from rules.table.table import Table

# With so many saves due against one danger, another would hardly matter.
MOST_THREATS = 10


def following_wounds(
    before: Table, after: Table, *, restoring: bool = False, moved_since: Container[int] = ()
) -> list[Character]:
    """Those whose conditions follow from a change to the table, as they should now be.

    It goes by the HP that players know, so a secret wound does nothing until it is revealed.
    In `restoring` what was stored, it only ends what can no longer hold. A wound is new only to
    those whose HP have `moved_since`, and who so come to a state that they were never in.
    """
    ids, fighting, changed = after.new_ids(), in_fight(after), []
    left_the_fight = in_fight(before) - fighting
    if before.characters is after.characters and not left_the_fight:
        return []
    for id_, one in after.characters.items():
        old = before.characters.get(id_)
        if old is one and id_ not in left_the_fight:
            continue
        new, is_dying = one, id_ in fighting and one.apparent.status == "dying"
        moved = _hp_moved(old, one) if old else 0
        if restoring:
            moved = min(moved, 0) if id_ in moved_since else 0
        if moved:
            new = new.following("healing" if moved > 0 else "damage")
        if id_ in left_the_fight and not restoring:
            new = new.following("peace")
        if is_dying and moved < 0:
            new = _dying(new, ids)
        if not is_dying and (over := tuple(e for e in new.effects if e.kind == "dying")):
            new = new.without(over)
        if new is not one:
            changed.append(new)
    return changed


def following_attacks(table: Table, attacks: Iterable[Attack], *, secret: bool) -> list[Character]:
    """Attackers who are now seen or have less to shoot, and victims who have a save to make."""
    ids, changed = table.new_ids(), dict[int, Character]()

    def now(one: Character) -> Character:
        return changed.get(one.id) or table.characters[one.id]

    for attack in attacks:
        if attack.attacker and attack.attacker.effects:
            changed[attack.attacker.id] = now(attack.attacker).following("attack")
        if attack.attacker and attack.shot:
            shooter = now(attack.attacker)
            stack = next(item for item in shooter.gear if item.id == attack.shot.id)
            changed[shooter.id] = remove_item(shooter, stack, 1)[0]
        for against, bonus in attack.saves_due if attack.target and not secret else ():
            assert attack.target
            victim = now(attack.target)
            if victim.apparent.lives and len(victim.effects_named(against)) < MOST_THREATS:
                modifiers = (Modifier(against, bonus),) if bonus else ()
                threat = Effect(next(ids), against, "threat", modifiers)
                changed[victim.id] = victim.with_effect_if_room(threat)
    return [one for one in changed.values() if one is not table.characters[one.id]]


def after_a_round(table: Table) -> Table:
    """Those in the fight bleed, for as long as they stand or are dying."""
    moved = []
    for one in table.undeleted(in_fight(table)):
        by = sum(condition.hp_a_round for condition in one.conditions.values())
        if by and one.hp is not None and one.apparent.lives:
            moved.append(one.with_hp(one.hp + by))
    return table.with_characters(*moved) if moved else table


def needs_binding(character: Character) -> bool:
    bleeds = character.effects and character.effects_ended_by("binding")
    return bool(bleeds) and character.apparent.lives


def _hp_moved(old: Character, new: Character) -> int:
    """A new maximum is neither a wound nor healing."""
    if old.max_hp != new.max_hp:
        return 0
    return (new.apparent.hp or 0) - (old.apparent.hp or 0)


def _dying(character: Character, ids: Iterator[int]) -> Character:
    for name, condition in character.game.conditions.items():
        if condition.of_the_dying and name not in character.conditions:
            character = character.with_effect_if_room(Effect(next(ids), name, "dying", (), (name,)))
    return character
