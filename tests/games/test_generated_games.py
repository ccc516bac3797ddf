"""Any game's file is either refused with its causes, or plays every command and button."""

from collections import Counter
from random import Random

import pytest

from rules.errors import Refusal
from rules.games.game import Game
from rules.games.keys import types_of
from tests.games.conftest import games_of, upload_game
from tests.games.generating import FRACTIONS, NUMBERS, TEXTS, accepted_file, any_file, as_toml
from tests.playing import ANYONE
from tests.replies import Shown
from tests.walks.moves import LEFT_OUT
from tests.walks.options import commands

ABILITIES = "abilities:dex 18 con 3 int 18 wis 18 cha 3"
OPENING = [
    ("gm", "/setup player_buffs:allow"),
    ("ann", f"/character create Ida strength:{{score}} class:{{class}} level:7 {ABILITIES}"),
    ("ann", "/character edit race:{race} max_hp:90 weight:1 spells:{spell}"),
    ("ann", "/character edit spells:none"),
    ("bob", "/character roll Tor race:{race}"),
    ("bob", "/character roll Pip"),
    ("gm", "/character create Bron strength:18 rolled:True mature:True race:{race} npc:True"),
    ("bob", "/character create Osk strength:{score} class:{class} ruleset:homebrew body:3"),
    ("gm", "/monster add 3 Ghouls: AC 6; HD 2; D 1-3/1-6; SA paralysis, poison; Size L"),
    ("gm", "/monster add Warlock: AC -9; HD 30+3; D by weapon; Save F3; ML 2"),
    ("gm", "/coins +9000 gp character:party"),
    ("ann", "/gear add item:{item}, 9 torches, 9 arrows, long bow"),
]
MOVES = [
    *["/cast {spell} character:Ida target:{anyone}", "/cast {spell} character:Warlock target:Ida"],
    *["/cast {spell} character:Warlock target:Ghouls", "/check what:{skill} character:{anyone}"],
    *["/effect {condition} character:{anyone} duration:2 rounds", "/sheet {anyone}"],
    *["/gear add item:{item} character:Ida", "/attack {anyone} character:Ida weapon:{held}"],
    *["/attack party character:Ghouls", "/attack Warlock character:Osk"],
    *["/attack Ghoul 1 character:Ida backstab:True", "/damage target:Warlock character:Ida"],
    *["/strcheck doors character:Ida", "/strcheck bars character:Osk", "/groupcheck doors"],
    *["/groupcheck {skill}", "/check reaction character:Ida", "/contest Osk character:Ida"],
    *["/save poison character:{anyone}", "/hp =0 character:Osk", "/hp full character:party"],
    *["/xp +900000", "/coins -3 sp character:Ida", "/carry 400 character:Ida", "/gear list Ida"],
    *["/gear add item:{item} character:Ida pay:True", "/gear give item:torch to:Osk character:Ida"],
    *["/gear drop item:arrow character:Ida price:1 gp", "/buff strength 9 character:Ida"],
    *["/buff spell level:3 character:Ida", "/buff item score:{score} name:belt character:Osk"],
    *["/drain 30 character:Osk", "/buff end all character:Osk", "/adjust +1 character:Ida"],
    *["/fight start foes:Ghouls surprise:roll", "/fight add Warlock", "/fight remove Ghoul 3"],
    *["/fight show", "/advance 3 rounds", "/fight end", "/explore monsters:1d2 Ghouls"],
    *["/advance 7 turns", "/rest", "/rest days:40", "/party", "/history", "/undo", "/secrets"],
    *["/help homebrew", "/export format:json", "/export format:game", "/monster list"],
    *["/character list", "/character lend Osk to:@Ann", "/character delete Tor"],
]
# These read nothing of a game.
ASIDE = {"roll", "saved add", "saved list", "character use", "monster forget", "import", *LEFT_OUT}
NOT_PRESSED = ("Remove", "Delete", "Leave", "End", "Create", "Undo")


class Names(dict):
    """A name from the game for each pair of braces, mostly one that its own file gave."""

    def __init__(self, file, random):
        self.file, self.random, self.game = file, random, games_of(as_toml(file))["homebrew"]

    def __missing__(self, word):
        if word == "score":
            return self.game.strength.highest_for_players
        if word == "anyone":
            return self.random.choice(["Ida", "Osk", "Ghoul 1", "Warlock"])
        if word == "held":
            return self.last
        section = {"class": "classes", "item": "equipment"}.get(word, f"{word}s")
        own = [*self.file.get(section, ())] * 20
        self.last = self.random.choice([*own, *getattr(self.game, section)] or ["elf"])
        return self.last


async def play(game, file, random):
    """`Game.watch` fails at any crash, or message that Discord would refuse."""
    names, done = Names(file, random), Counter()
    await game.gm.click(await upload_game(game.gm, as_toml(file)), "Play it")
    moves = [("gm", move) for move in [*MOVES[:8] * 2, *MOVES]]
    for who, move in [*OPENING, *moves]:
        reply = await getattr(game, who)(move.format_map(names), pinging=ANYONE)
        done[move.split()[0]] += not reply.refusal
        for _ in range(2):
            reply = await use_a_control(game, reply, random, done)
    return done


async def use_a_control(game, reply, random, done):
    """One of the answer's, or else of the channel's last card, by whoever may."""
    has_controls = reply.options or set(reply.buttons) - {"Undo"}
    shown = reply if has_controls else next(iter(game.posted(last=1)), reply)
    shown = Shown(game, [one for one in shown.messages if not one.ephemeral])
    labels = [one for one in shown.buttons if not one.startswith(NOT_PRESSED)]
    picks = bool(shown.options) and random.random() < 0.6
    label = random.choice(shown.options if picks else labels or [""])
    for player in (game.ann, game.gm) if label else ():
        reply = await (player.pick if picks else player.click)(shown, label, pinging=ANYONE)
        if not reply.refusal:
            done["controls"] += 1
            break
    return reply


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(24))
async def test_an_accepted_game_plays(game, seed):
    game.roll_freely(seed)
    done = await play(game, accepted_file(seed), Random(seed))
    assert done.total() > len(MOVES), done


async def test_the_moves_have_every_command_that_reads_a_game(game):
    moves = [f"{move} " for move in [*MOVES, *(move for _, move in OPENING)]]
    typed = {name for name in commands(game) if any(m.startswith(f"/{name} ") for m in moves)}
    assert commands(game).keys() - typed <= ASIDE


@pytest.mark.slow
def test_the_accepted_files_give_every_part_of_a_game():
    given = {key for seed in range(24) for key, value in accepted_file(seed).items() if value != {}}
    assert types_of(Game).keys() - given == set()


def spoilt(value, random):
    """With one value somewhere in it of another type, or one key misspelt."""
    if isinstance(value, dict) and value and random.random() < 0.9:
        key = random.choice(list(value))
        if random.random() < 0.1:
            return {(k[1:] if k == key else k): one for k, one in value.items()}
        return value | {key: spoilt(value[key], random)}
    if isinstance(value, list) and value and random.random() < 0.7:
        return [spoilt(value[0], random), *value[1:]]
    return random.choice([[], {}, [[]], {"extends": 1}, True, "", *NUMBERS, *FRACTIONS, *TEXTS])


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(5))
def test_a_file_with_values_of_any_type_is_accepted_or_refused(seed):
    random, file, causes = Random(seed), any_file(seed), set()
    for _ in range(8):
        for key in random.sample(sorted(file.keys() - {"name", "extends"}), 6):
            file[key] = spoilt(file[key], random)
        with pytest.raises(Refusal) as refused:
            games_of(as_toml(file))
        causes |= {line.partition(": ")[2][:12] for line in refused.value.cause.splitlines()}
    assert "This must be" in causes
