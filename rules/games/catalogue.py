"""The games that the bot knows."""

from rules.errors import Refusal, quoted
from rules.games.game import Game
from rules.osric import Osric
from rules.percentile import Percentile
from rules.text.names import listed, name_key
from rules.two_d10 import TwoD10

GAMES: dict[str, Game] = {game.name: game for game in (TwoD10(), Percentile(), Osric())}
DEFAULT_GAME = GAMES[TwoD10.name]
MONSTER_GAME = GAMES[Osric.name]
RACES = tuple(dict.fromkeys(race for game in GAMES.values() for race in game.races))
CLASSES = tuple(sorted({name for game in GAMES.values() for name in game.progressions}))


def game_named(text: str) -> Game:
    try:
        return GAMES[name_key(text)]
    except KeyError:
        raise Refusal(f"{quoted(text)} is not a ruleset: use {listed(GAMES, 'or')}.") from None


def hinted_ruleset(table_game: str | None) -> str:
    """The game that an 18/xx, a race or a THAC0 means: the table's own, if it has such things."""
    return table_game if table_game and GAMES[table_game].has_percentile else Percentile.name


def attack_game(target_game: Game | None) -> Game:
    """The game by which a monster attacks someone."""
    return target_game if target_game and target_game.has_attack_roll else MONSTER_GAME
