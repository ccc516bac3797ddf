"""What players may know. Every card that a player sees is drawn from a value that passed here.

`visible` looks through any record, so a new feature hides its secrets without asking to:

- A player's character is shown without the damage that is still secret, or an effect's secret end.
- An NPC is hidden. A field whose type allows a `PublicCharacter` shows that instead, and then its
  record keeps only the fields that are marked `OPEN`.
- A monster type, an NPC's edit, and any record whose `gm_only` is true are hidden.
- What is hidden is dropped from a list, and leaves a field at its default. If that empties a field
  which has no default, the whole record is hidden.
"""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import MISSING, dataclass, field, fields, is_dataclass, replace
from enum import Enum
from functools import cache
from typing import Any, NamedTuple, Self, TypeVar, get_args, get_origin, get_type_hints

from rules.characters.character import Character
from rules.characters.effects import Effect
from rules.fields import defaults_of
from rules.monsters.monster_type import MonsterType
from rules.table.history import HP, SHEET, Edit

T = TypeVar("T")

# As in `Annotated[bool, OPEN]`.
OPEN = "players may know this of an NPC"

_HIDDEN = object()


@dataclass(frozen=True, slots=True)
class PublicCharacter:
    """All that a player may know of an NPC."""

    id: int
    name: str
    down: bool = False
    conditions: tuple[str, ...] = field(default=(), compare=False)

    @classmethod
    def of(cls, character: Character) -> Self:
        down = character.apparent.down
        return cls(character.id, character.name, down, () if down else (*character.conditions,))


# Anyone, as a reader may know them.
Known = Character | PublicCharacter


class HiddenHp(Enum):
    """Stands for HP that players may not know, in an edit that they see."""

    LOWER = 0
    HIGHER = 1


def visible(value: T, named: list[PublicCharacter] | None = None) -> T | None:
    """The value as players may know it, if at all. Whom it names in public is added to `named`."""
    found: list[PublicCharacter] = []
    shown: T = _visible(value, found)
    if shown is _HIDDEN:
        return None
    if named is not None:
        named += dict.fromkeys(found)
    return shown


def visible_edits(edits: Iterable[Edit], *, hp_is_public: bool = False) -> Iterator[Edit]:
    """HP reads as it seemed at the time. Of an NPC, at most the loss or gain of some is told."""
    for edit in edits:
        if seemed := edit.apparent_hp:
            edit = replace(edit, before=seemed[0], after=seemed[1], apparent_hp=None)
        if not edit.is_listed or edit.before == edit.after:
            continue
        if edit.field == SHEET and not edit.npc:
            before, after = (sheet and sheet.apparent for sheet in (edit.before, edit.after))
            yield replace(edit, before=before, after=after)
        elif not edit.npc:
            yield edit
        elif edit.field == HP and hp_is_public:
            after = HiddenHp.LOWER if (edit.after or 0) < (edit.before or 0) else HiddenHp.HIGHER
            yield replace(edit, npc=False, before=None, after=after)


def _visible(value: Any, named: list[PublicCharacter], allows_public: bool = False) -> Any:
    if isinstance(value, Character):
        if not value.npc:
            return _as_told(value.apparent)
        if not allows_public:
            return _HIDDEN
        value = PublicCharacter.of(value)
    if isinstance(value, PublicCharacter):
        named.append(value)
        return value
    if isinstance(value, Effect):
        return replace(value, ends_at=None) if value.secret_end else value
    if isinstance(value, Edit):
        return next(visible_edits([value]), _HIDDEN)
    if isinstance(value, MonsterType) or getattr(value, "gm_only", False):
        return _HIDDEN
    if _is_record(value.__class__):
        return _visible_record(value, named)
    if isinstance(value, Mapping):
        kept = {k: one for k, v in value.items() if (one := _visible(v, named)) is not _HIDDEN}
        return kept if kept or not value else _HIDDEN
    if isinstance(value, tuple | list | set | frozenset):
        rest = [
            one for item in value if (one := _visible(item, named, allows_public)) is not _HIDDEN
        ]
        return type(value)(rest) if rest or not value else _HIDDEN
    return value


def _as_told(character: Character) -> Character:
    if not any(effect.secret_end for effect in character.effects):
        return character
    return replace(character, effects=_visible(character.effects, []))


def _visible_record(record: Any, named: list[PublicCharacter]) -> Any:
    changes, start, is_of_an_npc = {}, len(named), False
    for one in _fields_to_check(record.__class__):
        value = getattr(record, one.name)
        if (shown := _visible(value, named, one.allows_public)) is not value:
            changes[one.name] = shown
            is_of_an_npc |= isinstance(shown, PublicCharacter)
    if not changes:
        return record
    if is_of_an_npc:
        closed = (
            f.name for f in _fields(record.__class__).values() if not (f.is_open or f.allows_public)
        )
        changes |= dict.fromkeys(closed, _HIDDEN)
    for name, shown in changes.items():
        changes[name] = _fields(record.__class__)[name].default if shown is _HIDDEN else shown
        if changes[name] is MISSING:
            del named[start:]
            return _HIDDEN
    return record._replace(**changes) if isinstance(record, tuple) else replace(record, **changes)  # type: ignore[attr-defined]


class _Field(NamedTuple):
    name: str
    types: frozenset[Any]
    default: Any
    is_open: bool
    allows_public: bool


@cache
def _is_record(type_: Any) -> bool:
    return isinstance(type_, type) and (is_dataclass(type_) or hasattr(type_, "_fields"))


@cache
def _fields(record: Any) -> dict[str, _Field]:
    defaults = defaults_of(record) if is_dataclass(record) else record._field_defaults
    hints, found = get_type_hints(record, include_extras=True), {}
    for name in getattr(record, "_fields", None) or [one.name for one in fields(record)]:
        types, default = frozenset(_types_in(hints[name])), defaults.get(name, MISSING)
        found[name] = _Field(name, types, default, OPEN in types, PublicCharacter in types)
    return found


@cache
def _fields_to_check(record: Any) -> list[_Field]:
    """Only those whose type can hold a secret, so that a plain roll costs nothing."""
    return [one for one in _fields(record).values() if _can_hold_a_secret(one.types, set())]


def _can_hold_a_secret(types: Iterable[Any], met: set[Any]) -> bool:
    for type_ in types:
        if type_ in (Character, PublicCharacter, MonsterType, Effect, Edit, Any, object):
            return True
        if isinstance(type_, TypeVar) or hasattr(type_, "gm_only"):
            return True
        if _is_record(type_) and type_ not in met:
            met.add(type_)
            inner = [t for one in _fields(type_).values() for t in one.types]
            if "gm_only" in _fields(type_) or _can_hold_a_secret(
                inner + type_.__subclasses__(), met
            ):
                return True
    return False


def _types_in(hint: Any) -> Iterator[Any]:
    """Such as `tuple`, `Character` and `None`, for `tuple[Character, ...] | None`."""
    yield get_origin(hint) or hint
    for argument in get_args(hint):
        if not isinstance(argument, list):
            yield from _types_in(argument)
