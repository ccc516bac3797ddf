"""The pieces of JSON that Discord sends."""

import itertools
import time
from collections.abc import Iterator
from typing import Any

Json = dict[str, Any]

APP_ID = "100000000000000001"
MANAGE_SERVER = 32
EVERYDAY_PERMISSIONS = 0x8000CC00
COMMAND, CLICK, AUTOCOMPLETE, SUBMIT = 2, 3, 4, 5
ROW, BUTTON, MENU, TEXT_BOX = 1, 2, 3, 4
_DISCORD_EPOCH = 1_420_070_400

_serial = itertools.count()


def snowflake(seconds_ago: float = 0) -> str:
    """An id, which holds the time when it was made."""
    made = int((time.time() - seconds_ago - _DISCORD_EPOCH) * 1000)
    return str(made << 22 | next(_serial) % (1 << 22))


def user(user_id: str, name: str) -> Json:
    return {"id": user_id, "username": name, "discriminator": "0", "avatar": None}


def channel(channel_id: str) -> Json:
    return {"id": channel_id, "type": 0, "name": "table", "position": 0}


def components(holder: Json) -> Iterator[Json]:
    """Every component of a message or form, however deep."""
    inner = [holder["component"]] if "component" in holder else holder.get("components") or []
    for component in inner:
        yield component
        yield from components(component)


def filled_in(part: Json, typed: Iterator[str]) -> Json:
    """A part of a form as it is submitted. Once `typed` runs out, a box keeps what it held."""
    sent = {key: part[key] for key in ("type", "custom_id") if key in part}
    if "components" in part:
        return sent | {"components": [filled_in(inner, typed) for inner in part["components"]]}
    if "component" in part:
        return sent | {"component": filled_in(part["component"], typed)}
    if part["type"] == TEXT_BOX:
        return sent | {"value": next(typed, part.get("value") or "")}
    return sent | {"values": [o["value"] for o in part.get("options", []) if o.get("default")]}


def command_data(declared: Json, path: list[str], options: Json, focused: str = "") -> Json:
    """A use of a command, checked against what the bot itself declared."""
    data: Json = {"id": declared["id"], "name": declared["name"], "type": 1}
    node = data
    for name in path:
        declared = _option(declared, name)
        node["options"] = [{"name": name, "type": declared["type"]}]
        node = node["options"][0]
    node["options"] = [
        {"name": name, "type": _option(declared, name)["type"], "value": value}
        | ({"focused": True} if name == focused else {})
        for name, value in options.items()
    ]
    return data


def _option(declared: Json, name: str) -> Json:
    for option in declared.get("options", []):
        if option["name"] == name:
            return dict(option)
    raise LookupError(f"{declared['name']} has no option {name!r}")
