"""Reads the games' files, and says which game is meant where nobody has named one."""

import tomllib
from collections.abc import Callable, Mapping
from importlib.resources import files
from typing import Any, get_args

import cattrs

from rules.errors import Refusal, quoted
from rules.games.game import Game
from rules.scores import Score, Steps, parse_score
from rules.text.names import listed, name_key

Toml = dict[str, Any]

# Games are offered and guessed in this order. Any others follow.
_FIRST = ("2d10", "percentile", "osric")
_NEVER_INHERITED = ("summary", "help")

_converter = cattrs.Converter(forbid_extra_keys=True)


@_converter.register_structure_hook_factory(lambda type_: getattr(type_, "__origin__", 0) is Steps)
def _steps_reader(type_: Any) -> Callable[[Toml, Any], Steps[Any]]:
    def read(rows: Toml, _: Any) -> Steps[Any]:
        starts, values = zip(*sorted((parse_score(k), v) for k, v in rows.items()), strict=True)
        return Steps(starts, tuple(_converter.structure(v, get_args(type_)[0]) for v in values))

    return read


def read_game(text: str) -> Game:
    """A game's file, which may extend one of those that ship."""
    return _structured(tomllib.loads(text), _shipped_files())


def _shipped_files() -> dict[str, Toml]:
    paths = (path for path in files(__package__).iterdir() if path.name.endswith(".toml"))
    found = {(file := tomllib.loads(path.read_text("utf-8")))["name"]: file for path in paths}
    return {name: found[name] for name in (*_FIRST, *sorted(found))}


def _structured(file: Toml, others: Mapping[str, Toml]) -> Game:
    try:
        return _converter.structure(_extended(file, others), Game)
    except cattrs.BaseValidationError as error:
        raise Refusal("\n".join(cattrs.transform_error(error, file.get("name", "$")))) from None


def _extended(file: Toml, others: Mapping[str, Toml]) -> Toml:
    """With all that it does not give, and is not `without`, taken from the game that it extends."""
    own = {key: value for key, value in file.items() if key not in ("extends", "without")}
    if "extends" not in file:
        return own
    parent = _extended(others[file["extends"]], others)
    dropped = (*_NEVER_INHERITED, *file.get("without", ()))
    return _merged({key: value for key, value in parent.items() if key not in dropped}, own, 1)


def _merged(parent: Toml, own: Toml, depth: int) -> Toml:
    """Tables are merged `depth` levels down. Any under that, such as a class, is replaced."""
    merged = parent | own
    for key in parent.keys() & own.keys():
        if depth and isinstance(parent[key], dict) and isinstance(own[key], dict):
            # Each ability has several tables, and a file may replace just one.
            merged[key] = _merged(parent[key], own[key], int(key == "abilities"))
    return merged


def _shipped_games() -> dict[str, Game]:
    shipped = _shipped_files()
    return {name: _structured(file, shipped) for name, file in shipped.items()}


GAMES = _shipped_games()
DEFAULT_GAME = GAMES[_FIRST[0]]
RACES = tuple(dict.fromkeys(race for game in GAMES.values() for race in game.races))
CLASSES = tuple(sorted({name for game in GAMES.values() for name in game.classes}))


def game_named(text: str) -> Game:
    try:
        return GAMES[name_key(text)]
    except KeyError:
        raise Refusal(f"{quoted(text)} is not a ruleset: use {listed(GAMES, 'or')}.") from None


def monster_game(game: Game = DEFAULT_GAME) -> Game:
    """The game of the monsters that are met in that one."""
    return GAMES[game.monsters.game] if game.monsters.game else game


def implied_game(
    score: Score | None, *, percentile_hint: bool, body: int | None, table_game: str | None = None
) -> str | None:
    """The game that a new sheet gives away, if any: the table's own, or else the first that fits.

    A hint is a race, an age or a THAC0.
    """
    games = [GAMES[table_game], *GAMES.values()] if table_game else GAMES.values()
    if percentile_hint or (score and score.percentile):
        return next(game.name for game in games if game.has_percentile)
    return None if body is None else next(game.name for game in games if game.hit_points)
