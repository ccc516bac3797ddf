import shutil

import pytest

from tests.released.cast import HOUR, take_seats
from tests.released.interface import FOLDER, recorded


@pytest.fixture
async def game(playing, first_run, database_path):
    """The campaign that release 1.0 recorded, a week later."""
    shutil.copy(FOLDER / "campaign.sqlite3", database_path)
    async with playing(database_path, first_run[1]) as game:
        take_seats(game)
        await game.env.settle()
        game.env.backend.advance_clock(7 * 24 * HOUR)
        yield game


@pytest.fixture
def old(game):
    """Finds a message that release 1.0 posted, by its name in `record.py`."""
    backend, cards = game.env.backend, recorded("cards")

    def post(message):
        return backend.create_message(author_id=backend.bot_user.id, broadcast=False, **message)

    return lambda name: game.show(*map(post, cards[name]))
