"""A fight as its players find it in the channel."""

from rules.fights.turns import current_turn

PARTY_FIRST, MONSTERS_FIRST, TIED = (6, 1), (1, 6), (3, 3)
MISS = 2
HIT = 19
# Each of three monsters picks the first of two targets, and misses.
THREE_MISSES = (1, MISS) * 3
PLAYERS = ["Wren", "Tor"]
FOES = ["Goblin 1", "Goblin 2", "Ogre"]


class Scene:
    def __init__(self, game):
        self.game = game

    async def start(self, *faces, options="", pinging=()):
        await self.game.gm(f"/fight start foes:Goblin, Ogre {options}", *faces, pinging=pinging)
        return self.card

    @property
    def cards(self):
        """The messages that have a fight's controls."""
        return [shown for shown in self.game.posted() if "End" in shown.buttons]

    @property
    def card(self):
        (only,) = self.cards
        return only

    async def awaited(self):
        return [one.name for one in current_turn(await self.game.table()).awaited]

    async def newest_undo(self):
        """The id of an Undo button for the table's newest change, which a card's click has not."""
        rows = await self.game.stage.bot.database.rows("SELECT max(id) FROM changes", [])
        return f"undo:{rows[0][0]}"

    async def hp(self, *names):
        table = await self.game.table()
        return [table.by_key[name.casefold()].hp for name in names]


def line_of(shown, label):
    """What follows `label:` on a card, or "" if it has no such line."""
    start = f"{label}: "
    return next((line.removeprefix(start) for line in shown.lines if line.startswith(start)), "")


def id_of(shown, label):
    """A button's custom id, for a click that set out before the card changed."""
    rows = (row for message in shown.messages for row in message.components)
    parts = (part for row in rows for part in row["components"])
    return next(part["custom_id"] for part in parts if part.get("label") == label)
