"""Every spell of a game is cast by a player and by a monster, at friend and foe."""

import pytest

from rules.games.catalogue import GAMES
from tests.replies import Shown
from tests.walks.scene import HIDDEN, MONSTER, assert_nothing_hidden, not_anns, set_the_scene

SPELLS = GAMES["osric"].spells
# Each has a verdict of its own on a player's spell, which players are not told the cause of.
WEAK = {"Gnat": "HD 1+1", "Zombie": "HD 2", "Elf": "HD 1"}
CAUSES = ["undead", "resist", "saved", "too many", "too strong", "1d20"]


@pytest.fixture
async def rewind(game, gm, ann):
    await set_the_scene(game, "osric")
    await ann("/character edit class:cleric/druid/illusionist/mage level:12")
    for name, hit_dice in WEAK.items():
        await gm(f"/monster add {name}: {MONSTER.replace('HD 37', hit_dice)}")
    await gm("/character edit Zombie saves:1")
    assert not (await gm(f"/fight add who:{', '.join(WEAK)}")).refusal
    with game.rewinding() as rewind:
        yield rewind


def in_public(game, reply):
    return Shown(game, [one for one in reply.messages if not one.ephemeral] + reply.edited)


async def all_that_tells_of(game, cast):
    """Its cards, the fight's, the lists that players may ask for, and the card of its undoing."""
    told = [in_public(game, cast).everything]
    if "Reveal" in cast.buttons:
        cast = await game.gm.click(cast, "Reveal")
        told.append(in_public(game, cast).everything)
    told += [(await game.ann(line)).everything for line in ("/party", "/history")]
    if "Undo" in cast.buttons:
        told.append(in_public(game, await game.gm.click(cast, "Undo")).everything)
    return "\n".join(told)


@pytest.mark.parametrize(
    "targets",
    [
        ["Imp 1", "Gnat, Zombie, Elf", "Wren"],
        ["Ogre", "Zombie", "Elf", "Lurke"],
    ],
    ids=["some", "the rest"],
)
async def test_a_players_spell_tells_nothing_and_keeps_to_what_is_hers(game, ann, rewind, targets):
    guarded, cast = not_anns(await game.table()), set()
    for spell in SPELLS:
        for target in targets:
            reply = await ann(line := f"/cast {spell} target:{target}")
            assert_nothing_hidden(reply, line)
            if target != "Wren":
                told = reply.text.replace(spell, "")
                assert [cause for cause in CAUSES if cause in told] == [], reply
            if reply.wrote:
                cast.add(spell)
                assert not_anns(await game.table()) == guarded, line
                assert_nothing_hidden(in_public(game, reply), line)
                rewind()
    assert set(SPELLS) - cast <= {"strength"}


@pytest.mark.parametrize(
    ("target", "secret"),
    [
        ("Osk", False),
        ("Gnat", False),
        ("Ogre", True),
        ("Osk", True),
    ],
)
async def test_a_monsters_spell_shows_its_level_only_to_the_gm(game, gm, rewind, target, secret):
    # A gnat has no Strength to raise.
    for spell in (one for one in SPELLS if (one, target) != ("strength", "Gnat")):
        reply = await gm(f"/cast {spell} character:Imp 1 target:{target}{' secret:gm' * secret}")
        assert "Caster level 37" in reply.private, reply
        told = await all_that_tells_of(game, reply)
        assert not HIDDEN.search(told), told
        # Players know a spell that falls on them, as prayer does whoever it is cast on.
        assert (f"Imp 1 casts {spell}" in told) == (target == "Osk" or spell == "prayer"), told
        rewind()
