"""A release's commands and options keep working. Optional ones may be added."""

from math import inf

import pytest

from rules.limits import NAME_LENGTH
from tests.released.interface import command_tree, recorded

# The changelog gives the length of text options, for which these releases stated none.
NO_LENGTH_STATED = {"max_length": NAME_LENGTH}


def broken_options(released, present):
    for name, was in released.items():
        now = present.get(name)
        if now is None or now["type"] != was["type"]:
            yield f"{name} is lost or retyped"
            continue
        for bound, sign in (("min", -1), ("max", 1)):
            for key in (f"{bound}_value", f"{bound}_length"):
                if sign * now.get(key, sign * inf) < sign * (NO_LENGTH_STATED | was).get(
                    key, sign * inf
                ):
                    yield f"{name} has a narrower {key}"
        if "choices" in now and not set(was.get("choices", [None])) <= set(now["choices"]):
            yield f"{name} has fewer choices"
    for name, now in present.items():
        if now.get("required") and not released.get(name, {}).get("required"):
            yield f"{name} has become required"


async def test_every_command_takes_what_it_took(game, release):
    present = command_tree(game.stage.bot)
    released = recorded(release, "commands")
    assert len(released) > 30
    assert [name for name in released if name not in present] == []
    assert [
        f"/{name}: {how}"
        for name, options in released.items()
        for how in broken_options(options, present[name])
    ] == []


@pytest.mark.parametrize(
    ("change", "breaks"),
    [
        ({"min_value": 0, "max_value": 10}, False),
        ({"min_value": 2}, True),
        ({"max_value": 8}, True),
        ({"max_length": 9}, True),
        ({"choices": [1]}, True),
        ({"required": True}, True),
        ({"type": 3}, True),
    ],
)
def test_what_counts_as_a_broken_option(change, breaks):
    was = {"type": 4, "min_value": 1, "max_value": 9}
    assert any(broken_options({"n": was}, {"n": was | change})) == breaks
