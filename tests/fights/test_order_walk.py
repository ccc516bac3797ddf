"""Whatever befalls a fight, nobody loses a turn or takes two."""

import random
from collections import Counter

import pytest

from rules.characters.character import Character
from rules.characters.effects import Effect
from rules.combat.attacks import make_attacks
from rules.dice import FairDice
from rules.fights import rounds
from rules.fights.conditions import following_wounds
from rules.fights.rounds import after_next, pass_turn, record_attacks, record_deed
from rules.fights.turns import current_turn, in_fight
from rules.scores import Score
from rules.table.history import edits_between, restored
from rules.table.table import Table

SHEET = {"ruleset": "osric", "hp": 6, "max_hp": 6, "ac": 7, "weapon": "1d6"}
MONSTERS = ["Goblin 1", "Goblin 2", "Goblin 3", "Orc 1", "Orc 2", "Ogre", "Wolf"]
DISABLING = {"asleep", "held", "stunned"}


class OrderWalk:
    """Keeps its own tally of actions, and of who has been fit to act all through the round."""

    def __init__(self, seed, initiative):
        self.random = random.Random(seed)
        self.dice = FairDice(self.random.randbytes)
        party = [Character(n, f"P{n}", permanent=Score(10), player=n, **SHEET) for n in range(1, 5)]
        foes = [
            Character(n, name, npc=True, monster=True, **SHEET)
            for n, name in enumerate(MONSTERS, 5)
        ]
        table = Table().with_characters(*party, *foes)
        self.table = rounds.start(
            table, self.dice, party=party, foes=foes[:4], initiative=initiative, surprise="roll"
        )
        self.reached = Counter()
        self.begin_round()

    def begin_round(self):
        self.actions, self.attacks, self.owed = Counter(), [], self.fit()

    def fit(self):
        here = self.table.undeleted(in_fight(self.table))
        return {one.id for one in here if not one.down and DISABLING.isdisjoint(one.conditions)}

    def anyone(self):
        return self.random.choice(list(self.table.characters.values()))

    def bewitched(self, target):
        name, table = self.random.choice([*sorted(DISABLING), "asleep", "slow"]), self.table
        ends_at = table.clock + self.random.randint(1, 2) * table.round
        return target.with_effect(
            Effect(next(table.new_ids()), name, "spell", (), (name,), ends_at)
        )

    def act(self):
        waiting, before = current_turn(self.table).awaited, self.table
        if not waiting:
            return self.next_round()
        actor = self.random.choice(waiting)
        assert actor.id in self.fit() or before.fight.tied
        assert DISABLING.isdisjoint(actor.conditions)
        self.actions[actor.id] += 1
        assert self.actions[actor.id] == 1
        if self.random.random() < 0.2:
            self.table = pass_turn(before, [actor])
        elif self.random.random() < 0.25:
            after = before.with_characters(self.bewitched(self.anyone()))
            self.table = record_deed(before, after, actor, "casts a spell")
            self.attacks.append((actor.id, edits_between(before, self.table)))
            self.reached["spells"] += 1
        else:
            results = make_attacks([actor], [self.anyone()], self.dice)
            after = before.with_characters(*results.wounded)
            following = following_wounds(before, after)
            self.reached["wakings"] += any(
                "asleep" in after.characters[c.id].conditions for c in following
            )
            after = after.with_characters(*following)
            self.table = record_attacks(before, after, results.attacks, str)
            self.attacks.append((actor.id, edits_between(before, self.table)))
        return None

    def next_round(self):
        if self.table.fight.round:
            assert self.owed <= set(+self.actions)
            self.reached["rounds"] += 1
            self.reached["ties"] += self.table.fight.tied
        self.table = after_next(self.table, self.dice).table
        self.begin_round()

    def undo(self):
        if self.attacks:
            actor, edits = self.attacks.pop(self.random.randrange(len(self.attacks)))
            by_gm = self.random.random() < 0.5
            allowed = [e for e in edits if by_gm or e.declared.field.undo != "gm"]
            self.table = restored(self.table, allowed)
            self.actions[actor] -= by_gm
            self.reached["undos"] += 1

    def meddle(self):
        one, table = self.anyone(), self.table
        turn = current_turn(table)
        if self.random.random() < 0.25:
            changed = one.without(one.effects) if one.effects else self.bewitched(one)
            self.table = table.with_characters(changed)
            self.reached["conditions"] += 1
        elif self.random.random() < 0.6:
            self.table = table.with_characters(one.with_hp(self.random.choice([0, 6, 6])))
        elif one.id in in_fight(table):
            self.table = rounds.remove(table, [one])
        else:
            self.table = rounds.join(table, {"monsters" if one.npc else "party": [one]}, self.dice)
            assert current_turn(self.table).key == turn.key or not turn.awaited
            self.reached["joins"] += 1
        # Nobody else's action comes or goes, though a turn that they waited behind may have ended.
        if others := {c.id for c in turn.awaited} - {one.id}:
            now = current_turn(self.table)
            assert others <= {c.id for c in now.awaited} or [c.id for c in now.awaited] == [one.id]

    def step(self):
        self.random.choices([self.act, self.meddle, self.undo], [6, 3, 1])[0]()
        self.owed &= self.fit()


@pytest.mark.parametrize("initiative", ["sides", "each"])
def test_everyone_standing_acts_once_a_round(initiative):
    reached = Counter()
    for seed in range(6):
        walk = OrderWalk(seed, initiative)
        for _ in range(200):
            walk.step()
        reached += walk.reached
    assert min(reached["rounds"], reached["undos"], reached["joins"]) > 20
    assert min(reached["spells"], reached["conditions"]) > 20
    assert reached["wakings"]
    assert bool(reached["ties"]) == (initiative == "sides")
