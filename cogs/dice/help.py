"""Its pages of /help."""

from cogs.kit.help_pages import help_page

help_page(
    "dice",
    "Dice",
    [
        "- `2d6+3`, `d%`, `4dF`, `(1d8+2)*2`, `6d6*1.5`",
        "- `4d6k3` keeps the highest three; `4d6d1` drops the lowest",
        "- `d20+3 adv`, `d20 dis`",
        "- `3d6!` explodes; `2d6ro<3` rerolls once; `2d6rr1` until clear",
        "- `4d6mi2`, `4d6ma5` bound each die",
        "- `2d10<=12` tests the total; `6d10t7` counts dice of 7 or more",
        "- `6x4d6k3` repeats; `d20+2; 1d8+3` rolls both",
        "- `1d8[slashing]+2d6[fire]` tags dice; `1d6 # words` adds a comment",
        "`/roll I swing [[1d20+5]] for [[1d8+2]]` rolls inside a sentence. For a message that is "
        "already posted, choose Apps, then **Roll its dice**.",
        "`/saved add name:spark dice:2d6` names a roll. The name then stands wherever dice "
        "can: `/roll spark+2`.",
        "**From Avrae:** `kh3`, `pl1`, `ro`, `rr`, `mi` and `adv` work. Write `!rr 6` as `6x`.",
        "**From Dice Maiden:** `k3`, `d1`, `ie`, `ir`, `t7` and `6 4d6` work. `e` chains.",
        "**From Roll20:** `kh3`, `dl1` and `!` work. `<` and `>` are strict, and test the "
        "total: count with `t`.",
        "`/odds 2d6>=7` gives exact odds, and `/roll d20 secret:me` hides a roll until you "
        "reveal it.",
    ],
)
