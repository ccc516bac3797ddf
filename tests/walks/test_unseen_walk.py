"""Each step of an evening is tried with and without an NPC whom the players have not met."""

import re
from collections import Counter
from copy import deepcopy
from dataclasses import replace
from functools import partial

import pytest

from data.tables import Place
from rules.characters.character import Character
from rules.characters.effects import Effect
from rules.game_time import TURN
from rules.inventory.coins import Purse
from rules.inventory.items import Item
from rules.scores import Score
from tests.fights.scene import id_of
from tests.heroes import on_strength
from tests.hosting.looking import store
from tests.playing import ANYONE
from tests.replies import Shown
from tests.walks.delve import LIGHT_MENU, START, Delve
from tests.walks.evening import CAST, OPEN_SKILLS, TARGETS, Evening
from tests.walks.moves import MAGIC, WHOLE_CHARACTERS

# These bring the whole party before the players' eyes.
SHOWS_THE_PARTY = re.compile(
    rf"/(?:attack|groupcheck|fight start|check what:(?:{'|'.join(OPEN_SKILLS)}) character:party)"
    f"|{START}"
)


def unseen_npc(step, table, is_gms):
    """In the party, hurt, spent, about to lose effects, and with any name that a player picks."""
    picked = re.match(r"/character (?:create|edit).* name:(\S+)", step.move)
    return Character(
        id=(id_ := table.serial + 1),
        name=picked[1] if picked and not is_gms else "Shade",
        ruleset="2d10",
        permanent=Score(17),
        npc=True,
        in_party="no" if is_gms and SHOWS_THE_PARTY.match(step.move) else "yes",
        hp=3,
        max_hp=9,
        coins=Purse(gp=900),
        spells="bloodlust (1 used)",
        effects=(
            on_strength(id_ + 1, "bloodlust", "buff", 1, ends_at=table.clock + 1),
            Effect(id_ + 2, "prone", "effect", (), ("prone",), table.clock + 1),
        ),
    )


def with_unseen_npc(table, npc):
    return table.with_characters(npc)


def with_the_dungeons_secrets(table, npc):
    """The NPC is slow, in front and bears lights, and every check goes the other way or is none."""
    ids = table.with_characters(npc).new_ids()
    lights = (
        Effect(next(ids), name, "effect", (), ends_at=table.clock + turns * TURN)
        for name, turns in (("torch", 1), ("lantern", 24))
    )
    npc = replace(npc, ruleset="osric", move=10, in_front=True, effects=(*npc.effects, *lights))
    npc = replace(npc, gear=(Item(next(ids), "torch", count=3),))
    wandering = "none" if table.dungeon_turn and table.dungeon_turn % 2 else "6 in 6 every turn"
    return table.with_characters(npc).with_values(wandering=wandering)


async def pick_from_a_copy(game, step, rows):
    backend = game.env.backend
    copy = backend.create_message(
        game.channel.id, backend.bot_user.id, components=deepcopy(rows), broadcast=False
    )
    return await step.player.pick(game.show(copy), step.move, pinging=ANYONE)


def repeatable(game, step):
    """A rewind does not bring back a control that the first try has taken off its card."""
    if step.menu:
        rows = deepcopy(step.shown.message.components)
        return step._replace(play=partial(pick_from_a_copy, game, step, rows))
    if step.shown:
        press = partial(step.player.press, id_of(step.shown, step.move), pinging=ANYONE)
        return step._replace(play=press)
    return step


async def what_players_see(game, step, seed):
    game.roll_freely(seed)
    reply = await step.play()
    readable = [m for m in reply.messages if not (step.player is game.gm and m.ephemeral)]
    texts = (Shown(game, some).everything for some in (readable, reply.edited))
    return *(re.sub(r"https://\S+", "", text) for text in texts), reply.pinged


async def compared(game, evening, steps, with_secrets=with_unseen_npc):
    """Returns how often each kind of step gave players something to read."""
    tried = Counter()
    await evening.open()
    for number in range(steps):
        table = await game.table()
        step = repeatable(game, evening.next_step(table))
        npc, seen = unseen_npc(step, table, step.player is game.gm), []
        with game.rewinding() as rewind:
            for variant in (with_secrets(table, npc), table):
                await store(game.stage.bot.database, Place(game.server.id, 0), variant)
                recent = deepcopy(game.stage.bot.recent)
                seen.append(await what_players_see(game, step, number))
                game.stage.bot.recent = recent
                rewind()
        assert seen[0] == seen[1], step.doing
        if seen[0][0] and not seen[0][0].startswith("Not done"):
            tried.update(namesake=npc.name != "Shade", party=":party" in step.move)
            tried[step.menu or step.move.split()[0]] += 1
        await step.play()
    return tried


@pytest.mark.parametrize(
    ("seed", "ruleset", "steps"),
    [(8, "osric", 130), (6, "percentile", 500)],
)
async def test_players_messages_are_the_same_either_way(game, seed, ruleset, steps):
    tried = await compared(game, Evening(game, seed, ruleset), steps)
    assert min(tried["namesake"], tried["party"]) > 1, tried


@pytest.mark.parametrize(("seed", "steps"), [(2, 130), (3, 500)])
async def test_so_are_those_of_effects_spells_and_rests(game, seed, steps):
    tried = await compared(game, Evening(game, seed, "osric", theme=MAGIC), steps)
    assert {"party", "/effect", "/cast", "/rest", CAST, TARGETS, "Bind", "Save"} - set(
        +tried
    ) == set()


async def test_so_are_those_of_checks_treasure_and_experience(game):
    tried = await compared(game, Evening(game, 3, "osric", theme=WHOLE_CHARACTERS), 400)
    assert {"party", "/check", "/xp", "/coins", "Award", "Level"} - set(+tried) == set()


@pytest.mark.parametrize(("seed", "steps"), [(1, 35), (2, 400)])
async def test_so_are_the_dungeons_whatever_wanders_and_whoever_bears_a_light(game, seed, steps):
    tried = await compared(game, Delve(game, seed, "osric"), steps, with_the_dungeons_secrets)
    reached = {"Next", "Light", "Listen", "/explore"}
    if steps > 100:
        reached |= {
            LIGHT_MENU,
            "Rest",
            "Search",
            "Start",
            "End",
            "Leave",
            "/advance",
            "/rest",
            "/check",
        }
    assert reached - set(+tried) == set()
