"""The pages of /help for the games, gear and carrying."""

from itertools import groupby

from cogs.kit.help_pages import help_page
from rules.catalogue import RULESETS
from rules.check import Check
from rules.ruleset import Ruleset
from rules.score import Score

_LADDER = sorted([*map(Score, range(3, 26)), *(Score(18, n) for n in range(1, 101))])


def _strength_table(game: Ruleset) -> str:
    """A line for each score at which the figures change."""

    def row(score: Score) -> str:
        doors, bars = (Check(score, feat, (), game.name).needed for feat in ("doors", "bars"))
        return f"{game.to_hit_bonus(score):>+3}{game.damage_bonus(score):>+5}{doors:>5}/6{bars:>5}%"

    lines = [f"{next(scores)!s:<6}{figures}" for figures, scores in groupby(_LADDER, row)]
    return "\n".join(["```", "From  Hit  Dmg  Doors  Bars", *lines, "```"])


help_page(
    "2d10",
    "The 2d10 game",
    [
        "- **Damage:** melee and unarmed blows add a third of Strength, rounded down.",
        "- **Hit points:** a d10 for each point of Body, plus Strength.",
        "- **Movement:** the average of Strength and Dexterity, times 10 feet a round.",
        "- **Feats:** opening a door is a Challenging check, and bending bars Very Difficult.",
        "The game has no attack roll here. When the GM calls a hit, roll the damage.",
        "**Ruling:** scores run from 1 to 30. Checks, damage and movement follow current "
        "Strength. Maximum HP follows only a permanent change, point for point.",
    ],
)
help_page(
    "percentile",
    "The percentile game",
    [
        "A variant of AD&D. Each row holds until the next. 18/00 means 100.",
        _strength_table(RULESETS["percentile"]),
        "**The ladder:** a point takes 18 to 18/01, then adds ten to the percentile as far as "
        "18/00, then gives 19. So 18/64 + 6 is 20.",
        "**Ruling:** going down, 19 becomes 18/00, 18/10 or less becomes 18, and 18 becomes "
        "17. Permanent scores run from 3 to 25. Under 3 the row for 3 is used. Doors and bars "
        "are as in osric.",
    ],
)
help_page(
    "osric",
    "The osric game",
    [
        "First edition AD&D by the book, with OSRIC's figures. Each row holds until the next.",
        _strength_table(RULESETS["osric"]),
        "- **A class and a level** give THAC0 and saving throws.",
        "- **To hit:** reach THAC0 minus AC. A 20 serves for six ACs in a row.",
        "- **Missiles** take Dexterity to hit. Strength adds only to a thrown weapon's damage.",
        "- **The spell** gives 1d6 points, and 1 more to a fighter, paladin or ranger, for 6 "
        "turns a level.",
        "- **A round** is a minute. A player's character is dying at 0 HP and dead at -10.",
        "**Ruling:** the rows from 20 are AD&D's later ones. Race and age lift no rolled score "
        "past 18.",
    ],
)
help_page(
    "gear",
    "Gear and coins",
    [
        "- `/gear add item:long sword character:<who>` fills in the weight and damage. Any other "
        "name works too, with its `pounds`.",
        "- `/gear give item:long sword to:<friend>` hands it over, and **/gear drop** drops it. "
        "Both take a `count`.",
        "- `/coins change:+900 gp character:<who>` gains coins. `-3 sp` pays, and takes change.",
        "- `/coins change:50 gp to:<friend>` is a gift. With `party` there, it is shared.",
        "- `/gear list` shows it all, and how much more can be carried.",
        "An item with damage is a weapon. An attack uses the one on the sheet, or else the first "
        "in the gear.",
        "A GM splits treasure by giving `party` as the `character`.",
    ],
)
help_page(
    "carrying",
    "Carrying",
    [
        "A load is gear, coins, and the pounds of everything else, which `/carry` sets. It is "
        "weighed against current Strength, and any card that slows or frees someone says so.",
        "**osric:** Strength gives an allowance. Up to 35 lb past it moves 120 ft, 70 lb 90 ft, "
        "105 lb 60 ft and 150 lb 30 ft. More cannot move. Armour sets a top speed, and small "
        "folk have `move:90` on the sheet.",
        "**percentile** (**Extra**): Strength and the `weight` on the sheet give the most that "
        "can be carried: 165 lb for Strength 13 at 180 lb. The first fifth of that is free. Each "
        "further fifth, even begun, costs one of 5 action points. Past it nobody moves.",
        "**2d10:** a load is weighed, and costs nothing.",
    ],
)
