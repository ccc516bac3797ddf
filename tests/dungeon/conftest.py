import pytest

from tests.dungeon.delve import gather


@pytest.fixture
async def outside(game):
    return await gather(game)


@pytest.fixture
async def delve(outside, gm):
    """It is turn 1, and no monsters wander."""
    await gm("/explore wandering:none")
    return outside
