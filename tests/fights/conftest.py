import pytest

from tests.fights.scene import Scene


@pytest.fixture
async def scene(game, gm, ann, bob):
    """Ann's Wren and Bob's Tor, with two goblins and an ogre waiting."""
    sheet = "strength:10 ruleset:osric thac0:20 ac:5 weapon:1d6"
    await ann(f"/character create Wren {sheet} max_hp:9")
    await bob(f"/character create Tor {sheet} max_hp:30")
    await gm("/monster add 2 Goblins: AC 6; HD 1-1; hp 4 each; #AT 1; D 1-6; ML 7")
    await gm("/monster add Ogre (AC 5; HD 4+1; hp 19; #AT 1; D 1-10)")
    return Scene(game)
