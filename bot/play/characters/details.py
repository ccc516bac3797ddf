"""The parts of a sheet that creating and editing both take, by the names of their fields."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from typing import Any

from bot.core.advice import about
from bot.core.amounts import with_saved_rolls
from bot.core.seat import Seat
from rules.character import Character
from rules.dice import Result
from rules.equipment import listed_item
from rules.fields import declared
from rules.names import listed, name_key, one_line
from rules.refusal import Refusal, quoted
from rules.routines import check_damage
from rules.saves import Saves, parse_saves

NOTHING = "none"
Details = Mapping[str, Any]


@dataclass(frozen=True, slots=True)
class Player:
    id: int
    name: str

    @property
    def fit_name(self) -> str | None:
        """A display name can be all invisible letters."""
        return one_line(self.name) if name_key(one_line(self.name)) else None


async def with_saved_weapon(seat: Seat, character: Character | None, details: Details) -> Details:
    """An item's name comes before a saved roll's."""
    text = details.get("weapon")
    if text is None or name_key(text) == NOTHING or (character and character.weapon_named(text)):
        return details
    with about("weapon", "1d8"):
        return {**details, "weapon": await with_saved_rolls(seat.caller, text)}


def with_details(
    seat: Seat, character: Character, details: Details
) -> tuple[Character, Result | None]:
    """The character with those details, and the hit points that its Body rolled if it had none."""
    values = {name: _value(character, name, given) for name, given in details.items()}
    max_hp, body = values.pop("max_hp", None), values.get("body")
    character = replace(character.with_d100_settled(), **values).with_d100_settled()
    if max_hp is not None:
        return character.with_max_hp(max_hp), None
    if body is None or character.max_hp is not None:
        return character, None
    roll = character.game.roll_hit_points(character.base, body, seat.dice)
    return character.with_max_hp(roll.total) if roll else character, roll


def unused(character: Character, details: Details) -> list[str]:
    """What was given, and does nothing for this character."""
    game = character.game
    derives = game.thac0(character.class_name, character.level) is not None
    unknown = listed(map(quoted, game.unknown_classes(character.class_name)), "or")
    notes = {
        "body": character.max_hp is None
        and f"Body rolls no hit points in the {game.name} game. Give max_hp instead.",
        "move": not game.uses_move and f"The {game.name} game makes no use of move.",
        "level": not derives
        and "This level gives no THAC0 or saves: that takes a known class in an AD&D game.",
    }
    found = [note for name, note in notes.items() if note and name in details]
    if derives and unknown and not {"class_name", "level"}.isdisjoint(details):
        found.append(f"The {game.name} game has no class {unknown}, so THAC0 and saves ignore it.")
    return found


def check_players_top(seat: Seat, character: Character) -> None:
    game, score = character.game, character.permanent
    if score is None:
        return
    game.check_score(score)
    if score.points > game.highest_for_players and not seat.is_gm:
        raise Refusal(
            f"Only a GM can make a character with Strength over {game.highest_for_players} in "
            f"the {game.name} game, and this one would have {score}."
        )


def _weapon(character: Character, text: str) -> str:
    if item := character.weapon_named(text):
        return item.name
    if item := listed_item(text):
        raise Refusal(
            f"{character.name} has no {item.name} in their gear. Add it there, or give its dice.",
            f"weapon:{item.damage or '1d8'}",
        )
    check_damage(text)
    return text


def _saves(character: Character, text: str) -> Saves:
    return parse_saves(text).over(character.saves or Saves())


# The fields whose text is more than text, each with a sample where one can do no harm.
_READERS: dict[str, tuple[Callable[[Character, str], object], str]] = {
    "weapon": (_weapon, "1d8"),
    "saves": (_saves, ""),
}


def _value(character: Character, name: str, given: Any) -> Any:
    field = declared(Character)[name].field
    if not isinstance(given, str):
        return given
    if name_key(given) == NOTHING:
        return None
    read, sample = _READERS.get(name, (lambda _, text: text, ""))
    with about(field.key or name, sample):
        value = read(character, one_line(given))
        if field.check:
            field.check(value)
    return value
