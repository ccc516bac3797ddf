"""The step from random bytes to faces."""

from collections import Counter
from io import BytesIO

import pytest

from bot.app.client import system_dice
from rules.dice import FairDice


def faces_from(numbers, width, count, sides):
    stream = BytesIO(b"".join(number.to_bytes(width) for number in numbers))

    def random_bytes(size):
        drawn = stream.read(size)
        assert len(drawn) == size, "more bytes were drawn than a fair roll needs"
        return drawn

    return FairDice(random_bytes).faces(count, sides)


@pytest.mark.parametrize(
    ("width", "all_sides"),
    [
        (1, range(1, 256)),
        (2, [10_000]),
        pytest.param(2, [256, 257, 1000, 4096, 9999], marks=pytest.mark.slow),
    ],
)
def test_every_face_comes_from_equally_many_byte_values(width, all_sides):
    # Twice over, so that a value which should be passed over is met wherever it lies.
    numbers = [*range(256**width)] * 2
    for sides in all_sides:
        each = 256**width // sides * 2
        faces = faces_from(numbers, width, each * sides, sides)
        assert Counter(faces) == dict.fromkeys(range(1, sides + 1), each), f"d{sides}"


def test_bytes_that_would_favour_low_faces_are_drawn_again():
    assert faces_from([252, 251, 255, 254, 0], 1, 2, 6) == [6, 1]
    assert faces_from([60_000, 59_999], 2, 1, 10_000) == [10_000]


def test_the_systems_dice_are_even_and_never_repeat_a_block():
    dice = system_dice()
    rolls = [tuple(dice.faces(50, 6)) for _ in range(600)]
    assert len(set(rolls)) == len(rolls)
    counts = Counter(face for roll in rolls for face in roll)
    # Ten standard deviations either side of 5,000.
    assert all(4350 < counts[face] < 5650 for face in range(1, 7))
