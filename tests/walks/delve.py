"""A seeded evening in the dungeon, mostly played from its card."""

from copy import deepcopy
from functools import partial

from bot.demo.transcript import menus
from tests.playing import ANYONE
from tests.replies import Shown
from tests.walks.evening import Evening, Step
from tests.walks.moves import DUNGEON

LIGHT_MENU, START = "Light…", "Start the fight"
SHARES = {"Next turn": 4, "Light": 3, "Listen": 1, "Search": 1, "Peek": 1, "Rest": 1, "Leave": 0.3}
SHARES |= {"End": 2, "Next": 1, "Monsters attack": 1}
RESTART = "/party"


def live_cards(game):
    """The public messages that have the controls of the dungeon or of a fight."""
    return [
        message
        for message in game.env.backend.messages[game.channel.id].values()
        for row in message.components
        for part in row["components"]
        if part.get("label") in ("Next turn", "End")
    ]


class Delve(Evening):
    """`is_stale` says whether the newest step uses a control that has been overtaken."""

    def __init__(self, game, seed, ruleset, twist=0, theme=DUNGEON):
        super().__init__(game, seed, ruleset, twist, theme)
        self.old_cards, self.offers, self.exported, self.is_stale = {}, {}, None, False
        self.waiting = None

    def next_step(self, table):
        step, self.waiting, self.is_stale = self.waiting, None, False
        step = step or self.deletion() or self.private_offer(table)
        step = step or self.mishap() or self.on_the_card(table) or self.any_step(table)
        self.last_player = step.player
        if step.move == "/import":
            return step._replace(play=partial(step.play, file=self.exported))
        return step._replace(play=self.export) if step.move.startswith("/export") else step

    async def export(self):
        reply = await self.game.gm("/export format:json")
        (self.exported,) = reply.files.items()
        return reply

    def deletion(self):
        asked = [one for one in self.last_player.sees(last=1) if "Delete" in one.buttons]
        return self.using(self.last_player, asked[0], "", "Delete") if asked else None

    def private_offer(self, table):
        """One that has just come is often taken, and now and then an earlier one is."""
        player, new = self.last_player, None
        for shown in player.sees(last=3):
            labels = menus(shown.message).get(LIGHT_MENU)
            if (labels or START in shown.buttons) and shown.message.id not in self.offers:
                offer = (LIGHT_MENU, self.random.choice(labels)) if labels else ("", START)
                new = self.offers[shown.message.id] = (player, shown, *offer)
        if new:
            self.used[kind := new[2] or START] += 1
            if kind == START and self.used[kind] % 8 == 0 and table.encounter:
                self.waiting = self.using(*new)
                return self.typing(f"/monster forget name:{table.encounter.name}")
            if self.used[kind] % 3 == 1 or (kind == LIGHT_MENU and self.used[kind] % 3):
                return self.using(*new)
        left = [one for one in self.offers.values() if one[3] in one[1].buttons + one[1].options]
        if left and self.random.random() < 0.04:
            self.is_stale = True
            newest = {one[2]: one for one in left}
            return self.using(*self.random.choice([*newest.values(), *left[-3:]]))
        return None

    def mishap(self):
        """A restart, or a click on an earlier card whose last edit never arrived."""
        game, luck, live = self.game, self.random.random(), live_cards(self.game)
        for one in live:
            self.old_cards[one.id] = one, deepcopy(one.components), deepcopy(one.embeds)
        if luck < 0.02:
            return Step(game.gm, f"GM restarts the bot and types {RESTART}", RESTART, self.restart)
        old = [one for one in self.old_cards.values() if one[0] not in live]
        if luck > 0.1 or not old:
            return None
        message, *as_it_was = self.random.choice(old[-3:])
        message.components, message.embeds = deepcopy(as_it_was)
        self.is_stale = True
        step = self.pressing(game.show(message))
        return step._replace(play=partial(self.refusal_first, step.play))

    async def refusal_first(self, play):
        """A refused click also redraws its card, which would pass for the answer."""
        reply = await play()
        if refusals := [one for one in reply.messages if Shown(self.game, [one]).refusal]:
            reply.edited += [one for one in reply.messages if not one.ephemeral]
            reply.messages = refusals
        return reply

    async def restart(self):
        await self.game.restart()
        return await self.game.gm(RESTART)

    def on_the_card(self, table):
        cards = live_cards(self.game)
        if self.random.random() > 0.5:
            return None
        if cards and (table.fight or table.crawl):
            return self.pressing(self.game.show(cards[-1]))
        return self.typing("/explore")

    def typing(self, line):
        gm = self.game.gm
        return Step(gm, f"GM types {line}", line, partial(gm, line, pinging=ANYONE))

    def pressing(self, card):
        """The control that is furthest behind its share, and seldom by the wrong person."""
        game, random = self.game, self.random
        label = min(
            (one for one in SHARES if one in card.buttons),
            key=lambda one: (self.used[one] + random.random()) / SHARES[one],
        )
        self.used[label] += 1
        players = [game.ann, game.bob]
        if label == "Light":
            player = [game.gm, *players][self.used[label] % 3]
        elif (label in ("Listen", "Search")) != (random.random() < 0.12):
            player = random.choice(players)
        else:
            player = game.gm
        return self.using(player, card, "", label)

    def control_for(self, player, table):
        """The live card has its own share of the steps."""
        labels = ("Undo", "Redo", "Peek", "Reveal", "Try too", "Approve")
        offered = [
            (shown, "", label)
            for shown in player.sees(last=4)
            for label in shown.buttons
            if label in labels
            and "Next turn" not in shown.buttons
            and self.random.random() < self.appetite(player, label)
        ]
        return self.random.choice(offered) if offered else None

    def words(self):
        return super().words() | {
            "light": ["torch", "candle", "light"],
            "often": ["5 in 6 every turn", "50% every 2 turns"],
            "slow": [20 + 10 * self.twist],
            "exported": [""] * bool(self.exported),
        }

    def people(self, player, table):
        people = super().people(player, table)
        return people | {
            "companion": [one.name for one in table.party],
            # Both players keep a character, or little more would happen.
            "doomed": people["spare"] + people["monster"],
        }
