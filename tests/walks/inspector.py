"""Whatever a table does in an evening, these things hold after each command and click."""

import re
from collections import Counter
from dataclasses import fields
from fractions import Fraction
from itertools import product

from data.history import newest
from data.tables import Place
from rules.characters.levels import careers_of
from rules.fights.turns import current_turn
from rules.inventory.coins import Purse
from rules.table.history import SHEET, THE_TABLE
from tests.playing import ANYONE
from tests.replies import Shown
from tests.walks.evening import BLIND_SKILLS, CAST, Evening
from tests.walks.moves import EVERYTHING, ORDINARY
from tests.walks.scene import HIDDEN_BUT_STRENGTH, assert_nothing_hidden

# Undo cannot make players forget an NPC, give back a d100 or an id, or unsend a message.
# Nor does it erase a blind check.
BEYOND_UNDO = {
    "seen",
    "d100_owed",
    "serial",
    "live_card",
    "hidden_channel",
    "characters",
    "blind_checks",
}
# These follow from the games' files.
BEYOND_UNDO |= {"games"}
TRIED_UNDOS = 0.3
# After one of these, /undo goes by what was done before it.
NO_ACTION = re.compile(
    r"/(?:sheet|party|history|export|secrets|undo|fight show|\w+ list)\b|Create|Peek|Previous|Undo"
    f"|{CAST}|Skills|Gear"
)
MAY_CHANGE_THE_WEALTH = re.compile(
    r"/coins (?!.* to:)|/undo|Undo|Redo|Delete|Class…|/gear .* (?:pay|price):"
)
BLIND = re.compile(rf"/(?:check what|groupcheck difficulty):(?:{'|'.join(BLIND_SKILLS)})(?!.*:no)")
# What a step's line of the log holds, if it got that far.
SIGNS = {
    "a purchase": "pay:True",
    "a sale": " price:",
    "a backstab": "backstab:True",
    "a fight's XP": "Award on The fight",
    "a treasure's XP": "Award on (?!The fight)",
}


def arrows(table):
    sheets = table.characters.values()
    return sum(item.count for sheet in sheets for item in sheet.gear if item.name == "arrow")


def players_xp(table):
    """The figures of XP that players may read, and that look like an NPC's numbers."""
    careers = [one for sheet in table.player_characters for one in careers_of(sheet)]
    figures = (n for c in careers for n in (c.xp, c.next_at or 0, (c.next_at or 0) - c.xp))
    return {f"{n:,}" for n in figures if 8000 <= n < 9000}


def wealth(table):
    """In gold, by each game's own rates."""
    purses = ((sheet.coinage.value, sheet.coins) for sheet in table.characters.values())
    return sum(Fraction(value(purse), value(Purse(gp=1))) for value, purse in purses)


def differing(one, other):
    """Each value that undo answers for and that the tables disagree on, by subject and field."""
    one, other = ({THE_TABLE: table, **table.characters} for table in (one, other))
    found = {(id_, SHEET): (one.get(id_), other.get(id_)) for id_ in one.keys() ^ other.keys()}
    for id_ in (id_ for id_ in one.keys() & other.keys() if one[id_] != other[id_]):
        for name in {field.name for field in fields(one[id_])} - BEYOND_UNDO:
            if getattr(one[id_], name) != getattr(other[id_], name):
                found[id_, name] = getattr(one[id_], name), getattr(other[id_], name)
    return found


def value_at(table, edit):
    record = table if edit.subject == THE_TABLE else table.characters.get(edit.subject)
    if edit.field == SHEET:
        return record
    value, (_, _, id_) = getattr(record, edit.declared.name), edit.field.partition(":")
    return next((item for item in value if item.id == int(id_)), None) if id_ else value


def kind_of(player, move, table):
    """A control's name, or who typed which command for whom: `GM /cast NPC secret`."""
    if not move.startswith("/"):
        return move
    named = re.search(r"character:(.*?)(?: \w+:|$)", move)
    sheet = named and table.by_key.get(named[1].casefold())
    who = "GM" if player.name == "GM" else "player"
    words = [who, move.split()[0], "spells" * ("spells:" in move)]
    words += ["NPC" * bool(sheet and sheet.npc), "secret" * ("secret:" in move)]
    return " ".join(filter(None, words))


class Inspector:
    def __init__(self, evening):
        self.evening, self.game = evening, evening.game
        self.table, self.newest_change = None, None
        self.done, self.refused, self.undone, self.pings = Counter(), Counter(), 0, 0
        self.log, self.seen_by_players, self.reached = [], [], Counter()
        self.commands, self.players_xp = Counter(), set()

    async def walk(self, steps, *, thorough=True):
        await self.evening.open()
        self.table, self.newest_change = await self.game.table(), (await self.history(1))[0]
        try:
            for _ in range(steps):
                before, sent = self.table, len(self.game.env.http_requests)
                player, doing, move, play, _, menu = step = self.evening.next_step(before)
                reply = await play()
                (self.refused if reply.refusal else self.done)[move] += 1
                if reply.wrote:
                    self.commands[kind_of(player, menu or move, before)] += 1
                await self.after(doing, reply, sent, thorough)
                if not reply.refusal:
                    self.note_what_was_reached(step, reply, before)
                if not MAY_CHANGE_THE_WEALTH.match(menu or move):
                    assert wealth(self.table) == wealth(before)
                    self.reached["a gift of coins"] += move.startswith("/coins") and reply.wrote
                    self.reached["another coinage"] += "worth" in reply.refusal
                if reply.wrote and await self.tried_its_guard(step, reply, before, thorough):
                    continue
                # The Undo on a revealed blow takes back the blow, not the Reveal.
                changed = reply.wrote and move != "Reveal" and differing(before, self.table)
                wanted = self.evening.random.random() < TRIED_UNDOS
                if wanted and changed and "Undo" in reply.buttons:
                    await self.undo_and_redo(self.card_of(step, reply), before, thorough)
                elif self.evening.random.random() < TRIED_UNDOS and self.was_an_action(
                    doing, menu or move, reply
                ):
                    await self.type_undo(player, before, thorough)
        except BaseException as error:
            error.add_note("\n".join(["The last steps:", *self.log[-12:]]))
            raise

    def note_what_was_reached(self, step, reply, before):
        fight, sheets = self.table.fight, self.table.characters.values()
        self.reached[kind_of(step.player, step.menu or step.move, before)] += 1
        self.reached.update(what for what, sign in SIGNS.items() if re.search(sign, step.doing))
        self.reached["two turns of surprise"] += bool(fight and fight.round < 0)
        self.reached["undead turned"] += any("turned" in sheet.conditions for sheet in sheets)
        if BLIND.match(step.move):
            self.reached["a blind roll"] += 1
            assert not re.search(r"1d\d+ \(|Success|Failure|succeed", self.seen_by_players[-1])

    async def tried_its_guard(self, step, reply, before, thorough):
        """Returns whether it left the table changed, so that the step cannot be simply undone."""

        async def then(doing, action):
            sent, answer = len(self.game.env.http_requests), await action
            await self.after(doing, answer, sent, thorough)
            return answer

        gm, player = self.game.gm, step.player
        if step.move == "Award":
            again = await then("GM clicks Award again", gm.click(step.shown, "Award"))
            assert "awarded already" in again.refusal
        if step.move == "Level up" and player is not gm:
            undone = await then(f"{player.name} clicks Undo", player.click(reply, "Undo"))
            assert "Only a GM" in undone.refusal
            self.reached["a level kept"] += 1
        shot = arrows(before) - arrows(self.table)
        if not (shot and step.move.startswith("/attack") and "Undo" in reply.buttons):
            return False
        if self.evening.random.random() < 0.5:
            return False
        second = await then(f"{step.doing} again", step.play())
        left = arrows(self.table)
        undone = await then("GM undoes the first shot", gm.click(reply, "Undo", pinging=ANYONE))
        assert arrows(self.table) == left + shot * undone.wrote
        self.reached["an earlier shot undone"] += second.wrote and undone.wrote
        return True

    async def after(self, doing, reply, sent, thorough):
        self.log.append(f"{doing} → {' '.join(reply.refusal.splitlines()) or reply.title}")
        before = self.table
        if reply.wrote:
            self.table = await self.game.table()
        self.check_what_players_see(doing, reply)
        if thorough:
            self.check_text(sent)
            self.check_pings(reply)
            if reply.wrote:
                await self.check_history(before)

    def check_what_players_see(self, doing, reply):
        gms_own = doing.startswith("GM")
        readable = [m for m in reply.messages if not (gms_own and m.ephemeral)]
        shown = Shown(self.game, readable + reply.edited)
        self.players_xp |= players_xp(self.table)
        assert_nothing_hidden(shown, doing, self.players_xp, hidden=HIDDEN_BUT_STRENGTH)
        # A link holds a message's id, which goes by the time at which it was sent.
        self.seen_by_players.append(re.sub(r"/channels/[0-9/]+", "", shown.everything))

    def check_text(self, sent):
        """Users' text is escaped wherever Discord reads markup."""
        for request in self.game.env.http_requests[sent:]:
            body = (request.json or {}).get("data") or request.json or {}
            texts = [body.get("content")]
            for embed in body.get("embeds") or ():
                texts += [embed.get("title"), embed.get("description")]
                texts += [
                    field[part] for field in embed.get("fields", ()) for part in ("name", "value")
                ]
            markup = re.sub(r"\\.|`[^`]*`", "", "\n".join(filter(None, texts)))
            assert str(self.evening.onlooker.id) not in re.findall(r"<@(\d+)>", markup), texts

    def check_pings(self, reply):
        """Only those whom a fight or a group check waits for, its GM, and an effect's asker."""
        if not reply.pinged:
            return
        self.pings += 1
        assert self.table.pings or "clicks Nudge" in self.log[-1]
        if re.search("asks for (a buff|an effect)", self.log[-1]):
            assert f"on {reply.pinged[0]} asks" in self.log[-1]
            assert len(reply.pinged) == 1
            return
        checks = [card for card in self.game.posted() if card.title.startswith("Group check")]
        about_a_check = "Group check" in self.log[-1] + reply.text
        assert about_a_check or self.table.fight
        if about_a_check:
            to_roll = "\n".join(card.text for card in checks)
            sheets = self.table.characters.values()
            awaited = [sheet for sheet in sheets if f"{sheet.name}: to roll" in to_roll]
        else:
            awaited = current_turn(self.table).awaited
        users = {sheet.borrower or sheet.player for sheet in awaited}
        players = {one.name for one in (self.game.ann, self.game.bob) if one.id in users}
        assert set(reply.pinged) <= {"GM", *players}

    async def check_history(self, before):
        """One change at most, which holds every difference, with the values of the sheets."""
        latest, earlier = await self.history(2)
        different = differing(before, self.table)
        if latest.id == self.newest_change.id:
            # What a revealed wound does to conditions joins the change of its attack.
            revealed = {id_ for id_, field in different if field == "unrevealed"}
            assert different.keys() <= set(product(revealed, ["unrevealed", "effects"]))
            return
        assert earlier.id == self.newest_change.id
        self.newest_change = latest
        for edit in latest.edits:
            assert (edit.before, edit.after) == (value_at(before, edit), value_at(self.table, edit))
        told = {(e.subject, SHEET if e.field == SHEET else e.declared.name) for e in latest.edits}
        assert set(different) == told

    def card_of(self, step, reply):
        """A pick also redraws its menu's card, which may have the Undo of an earlier change."""
        others = [one for one in reply.messages if step.menu and one.id != step.shown.message.id]
        return new if "Undo" in (new := Shown(self.game, others)).buttons else reply

    async def undo_and_redo(self, reply, before, thorough):
        after = self.table
        for label, expected in (("Undo", before), ("Redo", after)):
            sent = len(self.game.env.http_requests)
            reply = await self.game.gm.click(reply, label, pinging=ANYONE)
            await self.after(f"GM at once clicks {label}", reply, sent, thorough)
            assert not reply.refusal
            assert differing(self.table, expected) == {}
            if "Redo" not in reply.buttons:
                break
        self.undone += 1

    def was_an_action(self, doing, move, reply):
        return not (
            reply.refusal
            or NO_ACTION.match(move)
            or "Take up which weapon?" in reply.text
            or re.search("Next on (History|The|Not yet)", doing)
        )

    async def type_undo(self, player, before, thorough):
        """It takes back exactly what was just done, or else nothing."""
        after, sent = self.table, len(self.game.env.http_requests)
        reply = await player("/undo", pinging=ANYONE)
        await self.after(f"{player.name} at once types /undo", reply, sent, thorough)
        self.reached["an undo at once" if reply.wrote else "an undo that asks"] += not reply.refusal
        if not reply.wrote:
            assert reply.refusal or reply.buttons == ["Undo"]
            return
        # Only a GM's undo gives an action back.
        kept = set() if player is self.game.gm else {(THE_TABLE, "acted")}
        assert differing(self.table, before).keys() <= kept
        sent = len(self.game.env.http_requests)
        reply = await player.click(reply, "Redo", pinging=ANYONE)
        await self.after(f"{player.name} at once clicks Redo", reply, sent, thorough)
        assert differing(self.table, after) == {}

    async def history(self, count):
        database, place = self.game.stage.bot.database, Place(self.game.server.id, 0)
        return await newest(database, place, count, gm_only_too=True, untold_too=True)


def inspecting(*arguments):
    return Inspector(Evening(*arguments))


async def walk_twice(playing, first_run, path, seed, ruleset, steps, theme, make=inspecting):
    """The second time the NPCs have other numbers, and players must see no difference at all."""
    walks = []
    for twist in (0, 1):
        path.write_bytes(first_run[0])
        async with playing(path, first_run[1]) as game:
            walks.append(make(game, seed, ruleset, twist, theme))
            await walks[-1].walk(steps, thorough=not twist)
    first, second = walks
    for doing, one, other in zip(
        first.log, first.seen_by_players, second.seen_by_players, strict=True
    ):
        assert one == other, doing
    assert first.done.total() > 0.7 * steps, first.refused.most_common(10)
    assert first.undone > steps / 30
    assert first.pings
    reached = {"an undo at once", "an undo that asks"}
    reached |= {"a gift of coins", "another coinage"} if theme in (ORDINARY, EVERYTHING) else set()
    assert reached - set(+first.reached) == set()
    return first
