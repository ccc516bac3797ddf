"""What follows from a sheet, in the words that cards use."""

from rules.characters.character import Character
from rules.feats import FEATS, FeatDie
from rules.inventory.items import rounded_up


def strength_figures(character: Character) -> dict[str, str]:
    """The bonuses, and the feats that have a die of their own in the game, by label."""
    if not character.has_strength:
        return {}
    feats = {label: character.game.feat(feat, character.strength) for feat, label in FEATS.items()}
    dice = {label: str(rule) for label, rule in feats.items() if isinstance(rule, FeatDie)}
    return character.statistics | dice


def figures(character: Character) -> dict[str, str]:
    """The bonuses, feats, load and movement, by label, as far as the game has them."""
    load, found = character.encumbrance, strength_figures(character)
    if load.weight or load.most is not None:
        found["Load"] = load.summary
    if load.movement is not None:
        found["Movement"] = f"{load.movement} ft"
    return found


def load_news(before: Character | None, after: Character) -> str | None:
    """What the table must hear when a change slows someone, frees them, or alters how much."""
    was, now = before.encumbrance if before else None, after.encumbrance
    carried = f"load {rounded_up(now.weight)}"
    if not now.slowed:
        freed = (
            f"{after.name} is no longer slowed: {', '.join(filter(None, (now.allows, carried)))}"
        )
        return freed if was and was.slowed else None
    if was and was.pace == now.pace:
        return None
    if now.stuck:
        return f"{after.name} is overloaded and cannot move: {carried}"
    return f"{after.name} is slowed: {now.allows}, {carried}"
