"""Programs written against a release keep working. Optional things may be added."""

import dataclasses
from importlib import import_module
from math import inf

import pytest

from tests.released.interface import command_tree, describe, describe_member, recorded

LIMITS = ("rules.limits", "rules.dice.limits")
# The text of patterns and labels is free to change.
WORDING = ("rules.dice.grammar", "rules.check")


def broken_options(released, present):
    for name, was in released.items():
        now = present.get(name)
        if now is None or now["type"] != was["type"]:
            yield f"{name} is lost or retyped"
            continue
        for bound, sign in (("min", -1), ("max", 1)):
            for key in (f"{bound}_value", f"{bound}_length"):
                if sign * now.get(key, sign * inf) < sign * was.get(key, sign * inf):
                    yield f"{name} has a narrower {key}"
        if "choices" in now and not set(was.get("choices", [None])) <= set(now["choices"]):
            yield f"{name} has fewer choices"
    for name, now in present.items():
        if now.get("required") and not released.get(name, {}).get("required"):
            yield f"{name} has become required"


def broken_calls(released, present):
    in_order = [[p.rstrip("=") for p in one if p[0] != "*"] for one in (released, present)]
    if in_order[1][: len(in_order[0])] != in_order[0]:
        yield f"the order was {released} and is {present}"
    was, now = ({p.strip("*="): p for p in one} for one in (released, present))
    yield from (f"{name} is lost" for name in was if name not in now)
    for name, parameter in now.items():
        optional = parameter.endswith("=") or "..." in parameter
        if not optional and was.get(name, "=").endswith("="):
            yield f"{name} has become required"


def broken_name(module, thing, was):
    now = describe(thing)
    if "parameters" in was:
        yield from broken_calls(was["parameters"], now["parameters"])
    if "span" in was and not thing.least <= was["span"][0] <= was["span"][1] <= thing.most:
        yield "is narrower"
    if "value" in was and module not in WORDING:
        kept = thing >= was["value"] if module in LIMITS else thing == was["value"]
        if not kept:
            yield f"was {was['value']!r} and is {thing!r}"
    if "members" in was:
        if added := set(now["abstract"]) - set(was["abstract"]):
            yield f"a subclass must now define {sorted(added)}"
        fields = dataclasses.fields(thing) if dataclasses.is_dataclass(thing) else ()
        for name, member in was["members"].items():
            if not hasattr(thing, name) and name not in (field.name for field in fields):
                yield f"{name} is lost"
            elif "parameters" in member:
                present = describe_member(thing, name).get("parameters", [])
                yield from (f"{name}: {how}" for how in broken_calls(member["parameters"], present))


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


def test_every_public_name_of_the_rules_is_used_as_it_was():
    broken = []
    for full_name, was in recorded("1.0", "rules").items():
        module, name = full_name.split(":")
        if hasattr(import_module(module), name):
            thing = getattr(import_module(module), name)
            broken += [f"{full_name}: {how}" for how in broken_name(module, thing, was)]
        else:
            broken.append(f"{full_name} is lost")
    assert not broken, "\n".join(broken)


@pytest.mark.parametrize(
    ("present", "breaks"),
    [
        (["a", "b=", "c=", "*key=", "*more="], False),
        (["a=", "b=", "key="], False),
        (["b=", "a=", "*key="], True),
        (["a", "*b=", "*key="], True),
        (["a", "b", "*key="], True),
        (["a", "b=", "*key=", "*more"], True),
        (["a", "b="], True),
    ],
)
def test_what_counts_as_a_broken_call(present, breaks):
    assert any(broken_calls(["a", "b=", "*key="], present)) == breaks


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
