import shutil

import pytest

from tests.released.cast import HOUR, take_seats
from tests.released.interface import RELEASES, folder, recorded


@pytest.fixture(params=RELEASES)
def release(request):
    return request.param


@pytest.fixture
async def game(playing, first_run, database_path, release):
    """The campaign that the release recorded, a week later."""
    shutil.copy(folder(release) / "campaign.sqlite3", database_path)
    async with playing(database_path, first_run[1]) as game:
        take_seats(game)
        await game.env.settle()
        game.env.backend.advance_clock(7 * 24 * HOUR)
        yield game


@pytest.fixture
def old(game, release):
    """Finds a message that the release posted, by its name in the release's campaign."""
    backend, cards = game.env.backend, recorded(release, "cards")

    def post(id=None, **fields):
        message = backend.create_message(author_id=backend.bot_user.id, broadcast=False, **fields)
        if id:
            # A stored fight knows its card by the message's id, which SimCord lets nobody choose.
            channel = backend.messages[message.channel_id]
            channel[id] = channel.pop(message.id)
            message.id = id
        return message

    return lambda name: game.show(*(post(**message) for message in cards[name]))
