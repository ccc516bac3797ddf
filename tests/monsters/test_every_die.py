"""Every die in a stat line's attacks is rolled or named, whatever the style, and quickly."""

import random
import re
import time
from contextlib import suppress

import pytest

from rules.combat.routines import read_routines
from rules.errors import Refusal
from rules.monsters.blocks import blocks_of
from rules.monsters.stat_line import PASTE_LENGTH, read_stat_line

# Each {} is another die. None is 1d6, so a 1d6 that is rolled can only be the default.
ATTACKS = (
    *("bite ({})", "2 claws ({})", "2 × horn ({} + poison)", "{}", "{} tail", "sting {}", "kick"),
    *("gore ({} plus {} acid)", "tusk ({} or {})", "{} + {}/round", "fist +2 ({})", "gaze"),
    *("spit (blinds, {})", "hug ({} if both claws hit)", "{} (x2)", "net (holds, then {} a round)"),
)
JOINTS = (", ", "/", " or ", " and ", " + ", " ", "; ")
FIELDS = (
    *("Atk {0}", "{0}", "#AT 2; D {0}", "#AT 1; Dmg {0}", "Attacks: n/a; Damage: {0}"),
    *("Attacks: 2 claws, 1 bite; Damage: {0}", "MELEE: {0} MISSILE: {1}", "Atk {0}; D {1}"),
    *("#AT 0; D {0}", "#AT 1; SA {0}", f"D {{0}}; SD {'very ' * 45}tough; SA {{1}}"),
)
DIE = re.compile(r"[2-9]d[0-9]+")


def a_line(chance):
    dice = iter(chance.sample([f"{n}d{s}" for n in range(2, 10) for s in (4, 8, 10, 12)], 12))

    def attacks():
        some = chance.choices(ATTACKS, k=chance.randint(1, 3))
        text = some[0] + "".join(chance.choice(JOINTS) + one for one in some[1:])
        return re.sub(r"\{\}", lambda _: next(dice), text)

    return f"Newt: AC 7; HD 2; {chance.choice(FIELDS).format(attacks(), attacks())}; ML 7"


def test_every_die_is_rolled_or_named_and_the_default_never_stands_in():
    chance, read, with_spare_dice = random.Random(1), 0, 0
    for text in (a_line(chance) for _ in range(1000)):
        try:
            line = read_stat_line(text)
        except Refusal:
            continue
        one, printed = line.monster_type, set(DIE.findall(text))
        routines = read_routines(one.attacks) if one.attacks else ()
        rolled = " ".join(s.dice or "" for routine in routines for s in routine.strikes)
        spare = printed - set(DIE.findall(rolled))
        assert spare <= {*line.not_rolled, *DIE.findall(one.note or "")}, text
        assert not (printed and "1d6" in rolled), text
        read, with_spare_dice = read + 1, with_spare_dice + bool(spare)
    assert read > 600
    assert with_spare_dice > 200


RUNS = (
    *("x", "1", " ", "(", "[", ",", "x ", "1 ", "()", "1,", "1-", "1d", "+1", "/", "*", "|", "\n"),
    *(
        "A",
        "A ",
        "Aa ",
        "Aa: ",
        "AC ",
        "AC 1 ",
        "D 1d6 ",
        "claw/",
        "F1/",
        "x\n",
        "x\n\n",
        "hp 1\n\n",
    ),
    *(
        "elf ",
        "Aa\n\n",
        "1d6, ",
        "a (1d6) ",
        "; ",
        "_",
        "- ",
        "1hp, ",
        "a or ",
        "1x",
        "SW ",
        "save or ",
    ),
)
STARTS = ("", "Rat: AC 7; HD 1", "Rat: AC 7; HD 1; Atk ", "Rat: AC 7; HD 1; D ", "Rat: AC 7; hp ")


@pytest.mark.slow
@pytest.mark.parametrize("start", STARTS)
def test_the_worst_text_is_read_quickly(start):
    def seconds(text):
        began = time.process_time()
        with suppress(Refusal):
            for block in blocks_of(text, lambda _: False)[:1]:
                read_stat_line(block)
        return time.process_time() - began

    # The shorter is under the limit of an attack's length, and so is read as one.
    texts = {
        (run, length): (start + run * length)[: length - 12] + "; AC 7; HD 1"
        for run in RUNS
        for length in (400, PASTE_LENGTH)
    }
    assert [key for key, text in texts.items() if seconds(text) > 0.5] == []
