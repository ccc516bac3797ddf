"""The games that a table can play, and which is meant where nobody has named one."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cached_property
from itertools import chain
from pathlib import Path
from typing import Any

from rules.errors import Fix, Refusal, Remedy, quoted
from rules.games.checking import check_game
from rules.games.files import GAMES_A_TABLE, GameFile, parse_toml
from rules.games.game import Condition, Game
from rules.games.keys import Mistakes, TooManyMistakes
from rules.games.reading import EXTENDS, did_you_mean, read_game
from rules.scores import Score
from rules.text.names import listed, name_key

# Games are offered and guessed in this order. Any others follow.
_FIRST = ("2d10", "percentile", "osric")
DEFAULT_RULESET = _FIRST[0]


class Games(Mapping[str, Game]):
    """By name: the shipped games, and then a table's `own`.

    A shipped game is read when it is first needed. A table's own are read at once, so that their
    mistakes are refused. Files that are `trusted` were checked when they came in.
    """

    def __init__(
        self, new: Sequence[GameFile], shipped: "Games | None" = None, *, trusted: bool = False
    ) -> None:
        self.own = () if shipped is None else tuple(new)
        self._shipped, self._trusted = shipped, trusted
        # A later release may ship a game of a name that a table has used. The table keeps its own.
        self._new = {file.name: file for file in new}
        others = {} if shipped is None else shipped.files
        self.files: dict[str, GameFile] = {
            name: file for name, file in others.items() if name not in self._new
        } | self._new
        self.already_read: dict[str, Game] = {}
        for file in self.own if trusted else new:
            self._read(file.name, ())

    def __getitem__(self, name: str) -> Game:
        if game := self.already_read.get(name):
            return game
        if name not in self.files:
            raise Refusal(f"{quoted(name)} is not a ruleset: use {listed(self, 'or', most=12)}.")
        return self._read(name, ())

    def get(self, name: str, default: Any = None, /) -> Any:
        return self[name] if name in self.files else default

    def __contains__(self, name: object) -> bool:
        return name in self.files

    def __iter__(self) -> Iterator[str]:
        return iter(self.files)

    def __len__(self) -> int:
        return len(self.files)

    def _read(self, name: str, children: tuple[str, ...]) -> Game:
        """A game is read after the one that it extends. The `children` are waiting for it."""
        if name in self.already_read:
            return self.already_read[name]
        if self._shipped is not None and name not in self._new:
            return self.already_read.setdefault(name, self._shipped[name])
        file, mistakes = parse_toml(self.files[name].text) | {"name": name}, Mistakes(name)
        parent = name_key(str(file[EXTENDS])) if EXTENDS in file else None
        if parent in (*children, name):
            mistakes.add((EXTENDS,), f"That would go round in a circle, back to {parent}.")
        elif parent is not None and parent not in self.files:
            hint = did_you_mean(parent, self.files)
            mistakes.add((EXTENDS,), f"This table has no game named {quoted(parent)}.{hint}")
        else:
            inherited = None if parent is None else self._read(parent, (*children, name))
            with suppress(TooManyMistakes):
                game = read_game(file, inherited, mistakes)
                if not self._trusted:
                    shipped = self._shipped or self.already_read | {name: game}
                    check_game(game, inherited, shipped, mistakes)
        if mistakes.lines:
            raise mistakes.refusal()
        # Another thread may have read it meanwhile.
        return self.already_read.setdefault(name, game)

    def named(self, text: str) -> Game:
        return self[key if (key := name_key(text)) in self else text]

    def condition(self, name: str) -> Condition | None:
        """Of any game, since a spell of one may be cast on a character or monster of another."""
        return next((one.conditions[name] for one in self.values() if name in one.conditions), None)

    @cached_property
    def races(self) -> list[str]:
        return list(dict.fromkeys(race for game in self.values() for race in game.races))

    @cached_property
    def classes(self) -> list[str]:
        return sorted({name for game in self.values() for name in game.classes})


def _shipped_files() -> Iterable[GameFile]:
    paths = {path.stem: path for path in Path(__file__).parent.glob("*.toml")}
    for name in dict.fromkeys([*_FIRST, *sorted(paths)]):
        yield GameFile(0, name, paths[name].read_text("utf-8"))


GAMES = Games(list(_shipped_files()), trusted=True)


def default_game() -> Game:
    return GAMES[DEFAULT_RULESET]


def games_with(own: Sequence[GameFile], *, trusted: bool = False) -> Games:
    """Refuses files that cannot be played."""
    if len(own) > GAMES_A_TABLE:
        raise Refusal(
            f"A table can have {GAMES_A_TABLE} games of its own. To remove one, export it and "
            "click Remove.",
            Fix(Remedy.EXPORT, format="game", ruleset=own[0].name),
        )
    names = [file.name for file in own]
    for name in names:
        if name in GAMES and not trusted:
            raise Refusal(f"name: {name} is a shipped game. Give yours a name of its own.")
        if names.count(name) > 1:
            raise Refusal(f"This table already has a game named {name}.")
    return Games(own, GAMES, trusted=trusted) if own else GAMES


def monster_game(game: Game | None = None) -> Game:
    """The game whose rules this game's monsters use."""
    game = game or default_game()
    return GAMES[game.monsters.game] if game.monsters.game else game


def game_for_rolling(played: Game | None, *, has_race: bool) -> Game:
    """The table's game if it will do, or else the first that starts a character off with gold."""
    if played and (played.races or not has_race):
        return played
    return next(g for g in GAMES.values() if any(c.starting_gold for c in g.classes.values()))


def implied_game(
    score: Score | None, *, percentile_hint: bool, body: int | None, played: Game | None = None
) -> str | None:
    """The game that a new sheet implies, if any: the table's own, or else the first that fits.

    A hint is a race, an age or a THAC0.
    """
    games = chain([played] if played else [], GAMES.values())
    if score and score.percentile:
        return next(game.name for game in games if game.has_percentile)
    if percentile_hint:
        return next(game.name for game in games if game.attack or game.races)
    return None if body is None else next(game.name for game in games if game.hit_points)
