"""THAC0 and saving throws in the percentile game, as the Zingor sheet app transcribes them."""

from rules.levels import Progression

_CLERIC_THAC0 = {1: 20, 3: 19, 4: 18, 6: 17, 7: 16, 9: 15, 10: 14, 12: 13, 13: 12, 15: 11}
_FIGHTER_THAC0 = {
    1: 20,
    2: 19,
    3: 18,
    4: 17,
    5: 16,
    6: 15,
    7: 14,
    8: 13,
    9: 12,
    11: 11,
    12: 10,
    14: 9,
    15: 8,
}
_MAGE_THAC0 = {1: 21, 3: 20, 6: 19, 8: 18, 10: 17, 12: 16, 14: 15, 16: 14}
_THIEF_THAC0 = {1: 21, 3: 20, 5: 19, 7: 18, 9: 17, 10: 16, 12: 15, 13: 14, 15: 13}
_ASSASSIN_THAC0 = {1: 20, 2: 19, 4: 18, 5: 17, 6: 16, 7: 15, 9: 14, 10: 13, 11: 12, 12: 11, 14: 10}
_BARD_THAC0 = {1: 21, 2: 20, 5: 19, 6: 18, 8: 17, 10: 16, 12: 15, 14: 14, 16: 13}
_DRUID_THAC0 = {1: 20, 3: 19, 5: 18, 7: 17, 8: 16, 10: 15, 11: 14, 13: 13, 15: 12}
_MONK_THAC0 = {
    1: 20,
    2: 19,
    4: 18,
    5: 17,
    7: 16,
    8: 15,
    9: 14,
    10: 13,
    11: 12,
    13: 11,
    14: 10,
    16: 9,
}

_CLERIC_SAVES = {
    1: (12, 11, 13, 14, 15, 15),
    5: (11, 10, 12, 13, 14, 14),
    9: (9, 8, 10, 11, 12, 12),
    14: (8, 7, 9, 10, 11, 11),
    19: (7, 6, 8, 9, 10, 10),
}
_FIGHTER_SAVES = {
    1: (15, 15, 16, 15, 17, 15),
    4: (14, 14, 15, 13, 16, 14),
    8: (12, 13, 13, 12, 14, 12),
    11: (11, 12, 11, 10, 13, 11),
    16: (9, 10, 10, 9, 11, 9),
}
_MAGE_SAVES = {
    1: (14, 12, 12, 11, 15, 12),
    5: (13, 11, 10, 9, 13, 10),
    9: (11, 10, 8, 7, 11, 8),
    13: (10, 9, 6, 5, 9, 6),
    18: (8, 8, 4, 3, 7, 4),
}
_THIEF_SAVES = {
    1: (13, 12, 14, 14, 16, 15),
    7: (12, 11, 13, 12, 15, 13),
    12: (11, 10, 12, 10, 14, 11),
    16: (10, 9, 11, 8, 13, 9),
    20: (9, 8, 10, 6, 12, 7),
}

PROGRESSIONS = {
    "assassin": Progression(_ASSASSIN_THAC0, _THIEF_SAVES),
    "bard": Progression(_BARD_THAC0, _FIGHTER_SAVES),
    "cleric": Progression(_CLERIC_THAC0, _CLERIC_SAVES),
    "druid": Progression(_DRUID_THAC0, _CLERIC_SAVES),
    "fighter": Progression(_FIGHTER_THAC0, _FIGHTER_SAVES),
    "illusionist": Progression(_MAGE_THAC0, _MAGE_SAVES),
    "mage": Progression(_MAGE_THAC0, _MAGE_SAVES),
    "monk": Progression(_MONK_THAC0, _MAGE_SAVES),
    "paladin": Progression(_FIGHTER_THAC0, _CLERIC_SAVES),
    "ranger": Progression(_FIGHTER_THAC0, _FIGHTER_SAVES),
    "thief": Progression(_THIEF_THAC0, _THIEF_SAVES),
}
