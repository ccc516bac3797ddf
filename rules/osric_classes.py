"""THAC0 and saving throws in the osric game. The figures are OSRIC's."""

from rules.levels import Progression

_CLERIC_THAC0 = {1: 20, 4: 18, 7: 16, 10: 14, 13: 12, 16: 10, 19: 9}
_FIGHTER_THAC0 = {level: 21 - level for level in range(21)}
_MAGE_THAC0 = {1: 21, 6: 19, 11: 17, 16: 15, 21: 13}
_THIEF_THAC0 = {1: 21, 5: 19, 9: 16, 13: 14, 17: 12, 21: 10}
_ASSASSIN_THAC0 = {1: 21, 5: 19, 9: 16, 13: 14}
_DRUID_THAC0 = {1: 20, 4: 18, 7: 16, 10: 14, 13: 12}
_PALADIN_THAC0 = {level: 21 - level for level in range(1, 21)}

_CLERIC_SAVES = {
    1: (10, 10, 13, 14, 16, 15),
    4: (9, 9, 12, 13, 15, 14),
    7: (7, 7, 10, 11, 13, 12),
    10: (6, 6, 9, 10, 12, 11),
    13: (5, 5, 8, 9, 11, 10),
    16: (4, 4, 7, 8, 10, 9),
    19: (2, 2, 5, 6, 8, 7),
}
_FIGHTER_SAVES = {
    0: (16, 16, 17, 18, 20, 19),
    1: (14, 14, 15, 16, 17, 17),
    3: (13, 13, 14, 15, 16, 16),
    5: (11, 11, 12, 13, 13, 14),
    7: (10, 10, 11, 12, 12, 13),
    9: (8, 8, 9, 10, 9, 11),
    11: (7, 7, 8, 9, 8, 10),
    13: (5, 5, 6, 7, 5, 8),
    15: (4, 4, 5, 6, 4, 7),
    17: (3, 3, 4, 5, 4, 6),
    19: (2, 2, 3, 4, 3, 5),
}
_MAGE_SAVES = {
    1: (14, 14, 13, 11, 15, 12),
    6: (13, 13, 11, 9, 13, 10),
    11: (11, 11, 9, 7, 11, 8),
    16: (10, 10, 7, 5, 9, 6),
    21: (8, 8, 5, 3, 7, 4),
}
_THIEF_SAVES = {
    1: (13, 13, 12, 14, 16, 15),
    5: (12, 12, 11, 12, 15, 13),
    9: (11, 11, 10, 10, 14, 11),
    13: (10, 10, 9, 8, 13, 9),
    17: (9, 9, 8, 6, 12, 7),
    21: (8, 8, 7, 4, 11, 5),
}
_ASSASSIN_SAVES = {
    1: (13, 13, 12, 14, 16, 15),
    5: (12, 12, 11, 12, 15, 13),
    9: (11, 11, 10, 10, 14, 11),
    13: (10, 10, 9, 8, 13, 9),
}
_DRUID_SAVES = {
    1: (10, 10, 13, 14, 16, 15),
    4: (9, 9, 12, 13, 15, 14),
    7: (7, 7, 10, 11, 13, 12),
    10: (6, 6, 9, 10, 12, 11),
    13: (5, 5, 8, 9, 11, 10),
}
_PALADIN_SAVES = {
    1: (12, 12, 13, 14, 15, 15),
    3: (11, 11, 12, 13, 14, 14),
    5: (9, 9, 10, 11, 11, 12),
    7: (8, 8, 9, 10, 10, 11),
    9: (6, 6, 7, 8, 7, 9),
    11: (5, 5, 6, 7, 6, 8),
    13: (3, 3, 4, 5, 3, 6),
    15: (2, 2, 3, 4, 2, 5),
    17: (2, 2, 2, 3, 2, 4),
    19: (2, 2, 2, 2, 2, 3),
}
_RANGER_SAVES = {level: saves for level, saves in _FIGHTER_SAVES.items() if level}

PROGRESSIONS = {
    "assassin": Progression(_ASSASSIN_THAC0, _ASSASSIN_SAVES),
    "cleric": Progression(_CLERIC_THAC0, _CLERIC_SAVES),
    "druid": Progression(_DRUID_THAC0, _DRUID_SAVES),
    "fighter": Progression(_FIGHTER_THAC0, _FIGHTER_SAVES),
    "illusionist": Progression(_MAGE_THAC0, _MAGE_SAVES),
    "mage": Progression(_MAGE_THAC0, _MAGE_SAVES),
    "paladin": Progression(_PALADIN_THAC0, _PALADIN_SAVES),
    "ranger": Progression(_PALADIN_THAC0, _RANGER_SAVES),
    "thief": Progression(_THIEF_THAC0, _THIEF_SAVES),
}
