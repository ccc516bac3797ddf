import pytest


@pytest.fixture
async def tor(ann):
    """Ann's 2d10 character."""
    await ann("/character create Tor strength:10 dexterity:11 body:3", 4, 7, 2)


@pytest.fixture
async def brannoc(bob):
    """Bob's percentile character."""
    await bob(
        "/character create Brannoc strength:18/64 max_hp:26 thac0:17 ac:4 weapon:1d8 weight:180"
    )


@pytest.fixture
async def ogre(gm):
    """An NPC whom the players have met."""
    await gm("/character create Ogre strength:18/00 npc:True max_hp:19 ac:5 thac0:15 weapon:1d10")
    await gm("/strcheck 12 character:Ogre", 1, 1)


@pytest.fixture
async def lurker(gm):
    """An NPC whom they have not."""
    await gm("/character create Lurker strength:17 npc:True max_hp:11 ac:6 thac0:18 weapon:1d6")
