"""A crawl as its players find it in the channel."""

NOTHING = 6
# The check, the pick of two, 2d4 goblins, 2d6 for the distance, and their reaction.
THREE_GOBLINS = (1, 1, 1, 2, 3, 4, 10)
# Their hit points, nobody's surprise, and the party's initiative.
THEIR_FIGHT = (4, 4, 4, 6, 6, 6, 1)
EVERY_TURN = "wandering:1 in 6 every turn monsters:2d4 Goblins, Ogre"


class Delve:
    def __init__(self, game):
        self.game = game

    @property
    def cards(self):
        """The messages that have the dungeon's controls."""
        return [shown for shown in self.game.posted() if "Next turn" in shown.buttons]

    @property
    def card(self):
        (only,) = self.cards
        return only

    @property
    def fight_card(self):
        (only,) = (shown for shown in self.game.posted() if "End" in shown.buttons)
        return only

    async def next_turn(self, *faces):
        return await self.game.gm.click(self.card, "Next turn", *faces)

    async def turns(self, count):
        for _ in range(count):
            await self.next_turn()

    async def gear(self, name):
        return [str(item) for item in (await self.game.sheet(name)).gear]


async def gather(game):
    """Ann's fighter with torches, Bob's thief with a lantern, and two monster types."""
    await game.gm("/setup ruleset:osric")
    await game.ann("/character create Tor strength:17 class:fighter max_hp:20 weapon:1d8")
    await game.ann("/gear add chain mail, 2 torches")
    await game.bob("/character create Wren strength:11 class:thief max_hp:9 weapon:1d6")
    await game.bob("/gear add lantern, 2 oil")
    await game.gm("/monster add Goblin: AC 6; HD 1; #AT 1; D 1-6", 4)
    await game.gm("/monster add Ogre: AC 5; HD 4+1; hp 19; #AT 1; D 1-10")
    return Delve(game)
