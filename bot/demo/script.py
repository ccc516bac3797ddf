"""The demo's game. A move is a command, or the label of a control on the latest card that has it.

A menu's first option is picked. The dice are real, so no move may depend on how one fell.
"""

GM, ONE, TWO = "GM", "Player1", "Player2"
TO_TRY = ["/strcheck 12", "/sheet", "/help"]

# Surprised monsters give the party the first turn, and there are too many for one blow to end it.
OPENING = [
    (GM, "/setup ruleset:osric"),
    (ONE, "/character create Brannoc strength:18/64 class:fighter level:4 max_hp:32 ac:4"),
    (ONE, "/gear add long sword"),
    (TWO, "/character create Wren strength:11 class:thief level:4 max_hp:18 ac:6 weapon:1d6"),
    (GM, "/monster add 6 Goblins: AC 6; HD 1-1; hp 4 each; #AT 1; D 1-6"),
    (GM, "/monster add Ogre (AC 5; HD 4+1; #AT 1; D 1-10)"),
    (ONE, "/strcheck 12 reason:force the gate"),
    (GM, "/fight start foes:Goblin, Ogre surprise:monsters"),
    (TWO, "Attack…"),
]
TO_ROUND_ONE = [(ONE, "Attack…"), (GM, "Next")]
# Played in the order that initiative gives.
ROUND_ONE = [(ONE, "Attack…"), (TWO, "Attack…"), (GM, "Monsters attack")]
AFTERMATH = [
    (GM, "/damage dice:6d6 target:Goblin, Ogre save:spells"),
    (GM, "/fight end"),
    (GM, "/hp full character:party"),
    (GM, "/groupcheck bars reason:lift the portcullis"),
    (ONE, "Roll"),
    (GM, "Roll the rest"),
    (ONE, "/buff strength 6 name:potion duration:2d4 turns"),
    (GM, "Approve"),
    (TWO, "/contest Brannoc reason:who carries the gold"),
    (TWO, "/coins +900 gp"),
    (GM, "/drain 12 character:Brannoc name:shadow"),
    (GM, "/undo"),
    (GM, "/advance 8 turns"),
    (TWO, "/roll I find [[2d6]] gems and [[3d6*10]] silver"),
    (TWO, "/odds 2d10<=12"),
    (ONE, "/sheet"),
]
