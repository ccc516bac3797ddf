"""A seeded crawl keeps an evening's invariants, and always has one card to play from."""

import re

import pytest

from tests.walks.delve import LIGHT_MENU, RESTART, START, Delve, live_cards
from tests.walks.inspector import Inspector, differing, walk_twice
from tests.walks.moves import DUNGEON

LIGHTS = ("torch", "lantern", "candle", "light")
BRIEFLY = {
    *("Next turn", "Light", LIGHT_MENU, "Listen", "Peek", "Rest", START, "End", "GM /explore"),
    *("a stale control refused", "a turn undone", "a light", "the dark", "an earlier turn's card"),
}
AT_LENGTH = {
    *("Search", "Leave", "GM /advance", "GM /rest", "GM /fight", "GM /monster", "GM /import"),
    *("Delete", "a blind roll", "a restart", "a stale control that works", "a fight undone"),
    *("a crawl brought back", "a forgotten wanderer", "an NPC's light"),
    *("a stale encounter", "a stale menu"),
}


class CardInspector(Inspector):
    is_unchanged = True

    async def after(self, doing, reply, sent, thorough):
        before = self.table
        await super().after(doing, reply, sent, thorough)
        self.check_the_card()
        self.is_unchanged = not differing(before, self.table)
        table, reached = self.table, self.reached
        if re.search("clicks (Listen|Search)", doing):
            assert not re.search(r"1d\d+ \(|Success|Failure|succeed", self.seen_by_players[-1])
        if turn := re.search(r"clicks .* on Turn ([\d,]+)$", doing):
            is_over = before.fight or int(turn[1].replace(",", "")) != before.dungeon_turn
            assert reply.refusal or not is_over
            reached["an earlier turn's card"] += bool(is_over and before.crawl and not before.fight)
        if re.search("/undo|clicks Undo", doing):
            reached["a turn undone"] += (table.dungeon_turn or 0) < (before.dungeon_turn or 0)
            reached["a fight undone"] += bool(table.crawl and before.fight and not table.fight)
        if self.evening.is_stale and "at once" not in doing:
            reached[f"a stale control {'refused' if reply.refusal else 'that works'}"] += 1
            reached["a stale encounter"] += START in doing and bool(reply.refusal)
            reached["a stale menu"] += "on Light which?" in doing and bool(reply.refusal)
        reached["a restart"] += doing.endswith(f"bot and types {RESTART}")
        reached["a crawl brought back"] += "/import" in doing and table.clock < before.clock
        reached["a forgotten wanderer"] += "has forgotten" in reply.text

    def check_the_card(self):
        table, cards = self.table, live_cards(self.game)
        if not (table.crawl or table.fight):
            assert cards == []
            return
        assert [one.id for one in cards] == [table.live_card.message]
        card = self.game.show(*cards)
        assert card.message.id >= max(self.evening.old_cards, default=0)
        assert ("End" in card.buttons) == bool(table.fight)
        if table.fight:
            assert re.match(
                "Surprise" if table.fight.is_surprise else rf"Round {table.fight.round}\b",
                card.title,
            )
            return
        assert card.title == f"Turn {(table.clock - table.crawl.began) // 600 + 1:,}"
        known = [one for one in table.party if one.known_to_players]
        lights = [(one, each.name) for one in known for each in one.effects if each.name in LIGHTS]
        assert ("in the dark" in card.text) == (not lights)
        for bearer, name in lights:
            assert f"{bearer.name}'s {name}" in card.text
            self.reached["an NPC's light" if bearer.npc else "a light"] += 1
        self.reached["the dark"] += not lights

    def was_an_action(self, doing, move, reply):
        """A question is none, and nor is posting the card again."""
        idle = "Light which?" in reply.text or (move.startswith("/explore") and self.is_unchanged)
        return not idle and super().was_an_action(doing, move, reply)


def inspecting(*arguments):
    return CardInspector(Delve(*arguments))


async def test_a_crawl(game):
    walk = inspecting(game, 1, "osric")
    await walk.walk(90)
    assert BRIEFLY - set(+walk.reached) == set()


@pytest.mark.parametrize(("seed", "ruleset"), [(2, "osric"), (3, "percentile"), (2, "bx")])
async def test_a_long_crawl(playing, first_run, database_path, seed, ruleset):
    walk = await walk_twice(
        playing, first_run, database_path, seed, ruleset, 600, DUNGEON, inspecting
    )
    assert (BRIEFLY | AT_LENGTH) - set(+walk.reached) == set()
