"""What follows from a sheet, in the words that cards use."""

from rules.characters.character import Character
from rules.characters.figures import figure
from rules.games.game import FEATS, FeatDie, feat_rule
from rules.inventory.items import rounded_up
from rules.modifiers import Stat


def bonuses(character: Character) -> dict[str, str]:
    """The figures that Strength moves, by label. A load's movement is not among them."""
    game = character.game
    labels: dict[Stat, str] = {"to_hit": "To hit"} if game.attack else {}
    labels["damage"] = "Damage"
    found = {label: f"{figure(character, stat).value:+}" for stat, label in labels.items()}
    move = None if game.uses_move else figure(character, "move").value
    return found if move is None else found | {"Movement": f"{move} ft"}


def strength_figures(character: Character) -> dict[str, str]:
    """The bonuses, and the feats that have a die of their own in the game, by label."""
    if not character.has_strength:
        return {}
    rules = {
        feat: feat_rule(character.game, feat, character.strength) for feat in character.game.feats
    }
    dice = {FEATS[feat]: str(rule) for feat, rule in rules.items() if isinstance(rule, FeatDie)}
    return bonuses(character) | dice


def sheet_figures(character: Character) -> dict[str, str]:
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
