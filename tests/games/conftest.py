from pathlib import Path

import pytest

from rules.games.catalogue import GAME_FILES, GAMES, read_games


@pytest.fixture(scope="session")
def with_ironhold():
    return read_games([*GAME_FILES, Path(__file__).with_name("ironhold.toml")])


@pytest.fixture
def ironhold(with_ironhold, monkeypatch):
    """As if its file were beside the others."""
    monkeypatch.setitem(GAMES, "ironhold", with_ironhold["ironhold"])
    return GAMES["ironhold"]
