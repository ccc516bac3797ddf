"""What follows from a sheet, in the words that cards use."""

from rules.characters.character import Character
from rules.characters.figures import figure
from rules.games.game import FEATS, FeatDie, feat_rule
from rules.inventory.items import rounded_up

# From each label to its words.
Figures = dict[str, str]


def sheet_figures(character: Character) -> tuple[Figures, Figures, Figures]:
    """The bonuses, the feats that have a die of their own, and the load, as the game has them."""
    game, load = character.game, character.encumbrance
    bonuses, feats, carrying = Figures(), Figures(), Figures()
    if character.has_strength:
        if game.attack:
            bonuses["To hit"] = f"{figure(character, 'to_hit').value:+}"
        bonuses["Damage"] = f"{figure(character, 'damage').value:+}"
        if not game.uses_move and (move := figure(character, "move").value) is not None:
            bonuses["Movement"] = f"{move} ft"
        rules = {FEATS[feat]: feat_rule(game, feat, character.strength) for feat in game.feats}
        feats = {label: str(rule) for label, rule in rules.items() if isinstance(rule, FeatDie)}
    if load.weight or load.most is not None:
        carrying["Load"] = load.summary
    if load.movement is not None:
        carrying["Movement"] = f"{load.movement} ft"
    return bonuses, feats, carrying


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
