"""The keys of a game's file, from the types that the bot reads it by."""

from collections.abc import Iterator, Mapping
from dataclasses import MISSING, Field, fields
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

from docs.make_reference.markdown import facts, paragraphs, section, span, table
from rules.game_time import parse_duration, parse_time
from rules.game_values import Names, dice_between
from rules.games.game import Game
from rules.games.keys import types_of
from rules.limits import Bounds
from rules.modifiers import Ability, Stat
from rules.saves import SaveKind
from rules.scores import Steps
from rules.text.names import capitalised, listed

_PLAIN = {bool: "true or false", int: "whole number", float: "number", str: "text"}
# Choices that many keys share are listed once.
_SHARED = {Ability: "ability", SaveKind: "saving throw", Stat: "modifier"}


def keys_page() -> str:
    return paragraphs(
        "# The keys of a game's file",
        "[House rules](../house-rules.md#what-the-keys-mean) says what they mean.",
        facts({capitalised(name): _choices(type_) for type_, name in _SHARED.items()}),
        *_sections(Game, ""),
    )


def _sections(record: Any, path: str, remark: str = "") -> Iterator[str]:
    """A table of its keys, and then one for each section inside it."""
    types = types_of(record)
    rows = ([f"`{one.name}`", _words(types[one.name]), _default(one)] for one in fields(record))
    yield section(
        f"`[{path}]`{remark}" if path else "Above the first heading",
        table(["Key", "Holds", "If not given or inherited"], rows),
    )
    for name, type_ in types.items():
        forms = _records_in(type_, f"{path}.{name}".lstrip("."))
        for at, (inner, inner_path) in enumerate(forms):
            yield from _sections(inner, inner_path, ", another form" if at else "")


def _records_in(type_: Any, path: str) -> Iterator[tuple[Any, str]]:
    if types_of(type_):
        yield type_, path
    elif get_origin(type_) is Annotated:
        yield from _records_in(get_args(type_)[0], path)
    else:
        for inner in get_args(type_):
            yield from _records_in(inner, path + ".<name>" * (get_origin(type_) is Mapping))


def _default(key: Field[Any]) -> str:
    if key.default is MISSING and key.default_factory is MISSING:
        return "Required"
    is_plain = isinstance(key.default, int | str) and key.default != ""
    return f"`{str(key.default).lower()}`" if is_plain else ""


def _words(type_: Any) -> str:
    origin, inner = get_origin(type_), get_args(type_)
    if origin is Annotated:
        return next(filter(None, map(_note_in_words, inner[1:])), "") or _words(inner[0])
    if origin in (Union, UnionType):
        return " or ".join(dict.fromkeys(_words(one) for one in inner if one is not NoneType))
    if origin is Literal:
        return _SHARED.get(type_) or _choices(type_)
    if origin is tuple:
        count = "" if inner[-1] is Ellipsis else f" of {len(inner)}"
        return f"list{count}: {_words(inner[0])}"
    if origin is Steps:
        return f"table of figures: {_words(inner[0])}"
    if origin is Mapping:
        names = _words(inner[0]).replace(_PLAIN[str], "name")
        return f"by {names}: {_words(inner[1])}"
    return "section" if types_of(type_) else _PLAIN[type_]


def _choices(type_: Any) -> str:
    choices = [f"`{choice}`" for choice in get_args(type_)]
    return listed(choices, "or", most=len(choices))


def _note_in_words(note: object) -> str:
    if isinstance(note, Bounds):
        return span(note.least, note.most)
    if isinstance(note, Names):
        return f"name from {listed((f'`{one}`' for one in note.sections), 'or')}"
    if getattr(note, "__qualname__", "").startswith(dice_between.__name__):
        return "dice or a number, in quotes"
    return "time" if note in (parse_time, parse_duration) else ""
