import pytest

from tests.fights.scene import Scene

GOBLINS = "3 Goblins: AC 6; HD 1-1; hp 4 each; D 1-6"
GHOUL = "Ghoul: AC 6; HD 2; hp 12; #AT 2; D 1-3/1-6; SA paralysis"


@pytest.fixture
async def crypt(game, gm, ann, bob):
    """Ann's fighter, Bob's cleric and mage in one, and monsters whom they have not met."""
    await gm("/setup ruleset:osric")
    await ann("/character create Tor strength:17 class:fighter level:3 max_hp:20 ac:4 weapon:1d8")
    await bob("/character create Osk strength:9 class:C/MU level:5 max_hp:8 ac:10 weapon:1d4")
    await gm(f"/monster add {GOBLINS}")
    await gm(f"/monster add {GHOUL}")
    return Scene(game)


@pytest.fixture
async def fight(crypt, gm):
    """It is the party's turn."""
    await gm("/fight start foes:Goblins, Ghoul", 6, 1)
    return crypt
