"""A seeded fight through the real commands, judged only by what the channel is shown."""

import re
from collections import Counter
from random import Random

import pytest

from bot.demo.transcript import menus
from rules.fights.turns import current_turn, in_fight
from tests.fights.scene import Scene, line_of

# No total that a player may see is near the HP, and no player's die has 7 sides.
STATS = "AC 9; HD 3; hp 7000; THAC0 -23; Save 17; D 1d7"
MONSTERS_NUMBER = re.compile(
    r"\b[67]\d{3}\b|AC 9|THAC0 -23|d7|HD|(?:[Ss]ave|needed) 17|level 3|hex"
)
NPCS = ["Orc 1", "Orc 2", "Orc 3", "Troll", "Wolf"]
SPELLS = (
    "bless x20, hold person x20, magic missile x20, cure light wounds x20, sleep x20, knock x20"
)
DISABLING = {"asleep", "held", "paralysed"}
MEDDLING = [
    "/hp =0 character:",
    *["/hp full character:"] * 2,
    "/effect held duration:1 round character:",
    "/effect hex change:asleep, +1 morale duration:2 rounds character:",
]


class FightWalk:
    """It tallies each combatant's actions in a round, and who was fit to act all through it."""

    def __init__(self, game, seed):
        self.game, self.gm, self.random, self.scene = game, game.gm, Random(seed), Scene(game)
        self.players = {"Wren": game.ann, "Tor": game.bob, "Osk": game.join("Cy")}
        self.reached = Counter()
        game.roll_freely(seed)

    async def begin(self, initiative):
        sheet = "strength:10 ruleset:osric max_hp:200 ac:5 thac0:-9 weapon:1d6"
        for name, player in self.players.items():
            await player(f"/character create {name} {sheet} class:cleric/mage level:5")
            await player(f"/character edit spells:{SPELLS}")
        for who in ("3 Orcs", "Troll", "Wolf"):
            await self.gm(f"/monster add {who}: {STATS}{'; SA paralysis' * (who == 'Troll')}")
        await self.gm(f"/fight start foes:Orcs, Troll initiative:{initiative}")
        await self.look()
        self.new_round()

    async def look(self):
        self.table = await self.game.table()
        self.awaited = [one.name for one in current_turn(self.table).awaited]
        self.here = [self.table.characters[id_] for id_ in in_fight(self.table)]
        self.unable = {one.name for one in self.here if DISABLING & one.conditions.keys()}
        self.fit = {one.name for one in self.here if not one.down} - self.unable

    def new_round(self):
        self.actions, self.attacks = Counter(), []
        self.owed = set(self.fit)

    async def acted(self, names):
        self.actions.update(names)
        assert max(self.actions.values()) == 1, self.actions
        self.attacks.append((names, await self.scene.newest_undo()))

    async def act(self):
        card = self.scene.card
        if not self.awaited:
            assert self.owed <= set(+self.actions)
            await self.gm.click(card, "Next")
            await self.look()
            self.new_round()
            self.reached["rounds"] += 1
            return
        names = [name := self.random.choice(self.awaited)]
        if name in NPCS:
            if (await self.gm.click(card, "Monsters attack")).refusal:
                await self.gm(f"/attack character:{name}")
            else:
                names = [one for one in self.awaited if one in NPCS]
        elif not await self.play(name, card):
            return
        await self.acted(names)

    async def play(self, name, card):
        """Returns whether it was their action, which a saving throw is not."""
        player, offered = self.players[name], menus(card.message)
        if self.table.by_key[name.casefold()].threats:
            assert (await player.click(card, "Save")).wrote
            self.reached["saves"] += 1
            return False
        # One who fell in a tied turn may still strike, and do nothing else.
        stands = name in self.fit
        if stands and "Bind" in card.buttons:
            assert (await player.click(card, "Bind")).wrote
            self.reached["binds"] += 1
        elif stands and self.random.random() < 0.4:
            return await self.cast(player, card)
        elif "Attack…" in offered and self.random.random() < 0.7:
            await player.pick(card, self.random.choice(offered["Attack…"]))
        else:
            await player("/attack target:Troll")
        return True

    async def cast(self, player, card):
        """The menu has the spells of all who are awaited, and a player may pick only their own."""
        asked = await player.pick(card, self.random.choice(menus(card.message)["Cast…"]))
        targets = menus(asked.messages[-1]).get("Targets…")
        assert not asked.wrote
        assert not MONSTERS_NUMBER.search(asked.everything), asked
        if not targets:
            assert re.search(
                "not of a character whom you can act for|Nobody is left", asked.private
            )
            return False
        assert (await player.pick(asked, self.random.choice(targets))).wrote
        self.reached["spells"] += 1
        return True

    async def act_again(self):
        """Whoever has acted is refused, whatever has been done to them since."""
        done = [name for name in +self.actions if name in self.players]
        if done and (card := self.scene.card).options:
            assert (
                await self.players[self.random.choice(done)].pick(card, card.options[0])
            ).refusal
            self.reached["refusals"] += 1

    async def undo(self):
        if self.attacks:
            names, undo = self.attacks.pop(self.random.randrange(len(self.attacks)))
            by = self.random.choice([self.gm, self.players.get(names[0], self.gm)])
            if not (await by.press(undo)).refusal:
                self.actions.subtract(names if by is self.gm else ())
                self.reached["undos"] += 1

    async def fell(self):
        """So that someone bleeds while a friend can still act."""
        if len(fit := sorted(self.fit & self.players.keys())) > 1:
            assert not (await self.gm(f"/hp =0 character:{self.random.choice(fit)}")).refusal

    async def meddle(self):
        name = self.random.choice([*NPCS, *self.players])
        move = "remove" if name in [one.name for one in self.here] else "add"
        verb = self.random.choice([*MEDDLING, f"/fight {move} "])
        if "paralysed" in self.table.by_key[name.casefold()].conditions:
            verb = "/buff end all character:"
        elif name in self.players:
            # A player may read the label of their own effect.
            verb = verb.replace("hex", "nap")
        assert not (await self.gm(f"{verb}{name}")).refusal
        self.reached[verb.replace("nap", "hex")] += 1

    async def step(self):
        moves = [self.act, self.meddle, self.undo, self.act_again, self.fell]
        await self.random.choices(moves, [6, 3, 1, 3, 0.6])[0]()
        await self.look()
        self.owed &= self.fit
        assert self.unable.isdisjoint(self.awaited)
        self.reached["passed over"] += bool(self.unable)
        listed = line_of(self.scene.card, "To act")
        assert bool(listed) == bool(self.awaited)
        assert all((name in listed) == (name in self.awaited) for name in self.players)
        for shown in self.game.posted(last=4):
            assert not MONSTERS_NUMBER.search(shown.everything), shown


async def walked(game, seed, initiative, steps):
    walk = FightWalk(game, seed)
    await walk.begin(initiative)
    for _ in range(steps):
        await walk.step()
    return walk.reached


@pytest.mark.slow
@pytest.mark.parametrize("initiative", ["sides", "each"])
async def test_everyone_standing_acts_once_a_round_and_no_number_shows(game, initiative):
    reached = await walked(game, 1, initiative, steps=60)
    assert reached["rounds"] > 1
    assert {"undos", "spells", "passed over"} - set(+reached) == set()


@pytest.mark.slow
@pytest.mark.parametrize("initiative", ["sides", "each"])
@pytest.mark.parametrize("seed", [2, 3])
async def test_longer_walks(game, seed, initiative):
    reached = await walked(game, seed, initiative, steps=200)
    moves = {"rounds", "undos", "refusals", "spells", "saves", "binds", "passed over"}
    assert {*moves, *MEDDLING, "/fight add ", "/fight remove "} - set(+reached) == set()
