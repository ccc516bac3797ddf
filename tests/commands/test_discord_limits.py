"""The largest commands and cards. The harness holds each message to Discord's limits."""

import re

import pytest
from discord import AppCommandOptionType, AppCommandType

from bot.app.client import slash_commands
from cogs.help import written_pages
from rules.games.catalogue import GAMES
from rules.limits import CHARACTERS_A_PLAYER, CHARACTERS_A_TABLE
from rules.text.printed import units
from tests.playing import ANYONE
from tests.replies import Shown

NAMES_A_THING = {"character", "target", "who", "foes", "difficulty", "table", "time", "duration"}


def check_declaration(declared):
    """Returns the characters that count toward a command's total."""
    assert re.fullmatch(r"[a-z0-9_-]{1,32}", declared["name"])
    assert 1 <= units(declared["description"]) <= 100
    assert declared["description"] != "…"
    options, choices = declared.get("options", []), declared.get("choices", [])
    assert max(len(options), len(choices)) <= 25
    assert not (choices and declared.get("autocomplete"))
    required = [option.get("required", False) for option in options]
    assert required == sorted(required, reverse=True)
    texts = [declared["name"], declared["description"]]
    texts += [str(choice[part]) for choice in choices for part in ("name", "value")]
    assert max(map(units, texts)) <= 100
    return sum(map(units, texts)) + sum(map(check_declaration, options))


async def test_the_command_tree_is_within_discords_limits(game):
    bot = game.stage.bot
    assert 15 < len(bot.tree.get_commands()) <= 100
    for command in bot.tree.get_commands(type=AppCommandType.chat_input):
        assert check_declaration(command.to_dict(bot.tree)) <= 8000
    in_menus = bot.tree.get_commands(type=AppCommandType.message)
    assert 1 <= len(in_menus) <= 5
    assert max(units(command.name) for command in in_menus) <= 32
    assert not any([bot.intents.members, bot.intents.presences, bot.intents.message_content])


async def test_each_command_points_to_a_real_page_and_suggests_the_things_it_names(game):
    for command in slash_commands(game.stage.bot).values():
        assert command.extras.get("help") in (None, *written_pages(has_all_commands=True))
        for option in command.parameters:
            # An attack's difficulty is a plain number: it has no doors or bars to name.
            if (command.name, option.name) == ("attack", "difficulty"):
                assert option.type is AppCommandOptionType.integer
            elif option.name in NAMES_A_THING:
                assert option.type is AppCommandOptionType.string
                assert option.autocomplete


async def test_every_help_page_fits_and_is_private(ann):
    topics = [*written_pages(has_all_commands=True), *GAMES]
    for line in ["/help", *(f"/help {topic}" for topic in topics)]:
        reply = await ann.at(None)(line)
        assert reply.private
        assert not reply.message.attachments


def assert_fits(reply):
    """The harness has measured it. It must be the answer, and not a refusal."""
    assert reply.messages
    assert not reply.refusal


@pytest.fixture(params=["*", pytest.param("🗡", marks=pytest.mark.slow)])
def letter(request):
    """One that is doubled by escaping, and one that Discord counts twice."""
    return request.param


@pytest.mark.slow
async def test_a_full_table_with_the_longest_names(game, gm, ann, letter):
    game.roll_freely(1)
    reason = letter * 200
    players = [game.join(f"{letter * 30}{n}") for n in range(40)]
    for number, player in enumerate(players):
        await player(f"/character create {letter * 37}p{number:02} strength:18/64 max_hp:9999")
    npcs = CHARACTERS_A_TABLE - len(players)
    assert_fits(await gm(f"/character create {letter * 36} strength:3d6 count:{npcs} max_hp:9"))
    assert "500 characters" in (await gm("/character create One more strength:9")).refusal
    for _ in range(CHARACTERS_A_PLAYER // 3):
        assert_fits(await gm(f"/drain 1 character:party duration:1 round name:{letter * 40}"))
        await gm(f"/adjust +1 character:{letter * 37}p00 reason:{reason}")
    for line in ("/hp -1 character:party", "/advance 1 round", "/undo", "/history"):
        assert_fits(await gm(line))
    assert_fits(await ann("/history"))

    crowd = f"{letter * 36} 1-129"
    check = await gm(f"/groupcheck 12 reason:{reason} who:party,{crowd}")
    await players[-1].click(check, "Roll")
    assert_fits(await gm.click(check, "Roll the rest"))
    assert sum(map(int, re.findall(r"\d+", check.title))) == 40 + 129

    both, listed = await gm("/party"), 0
    for party in (Shown(game, [message]) for message in both.messages):
        while True:
            assert_fits(party)
            listed += party.text.count(" · Str ")
            if "Next" not in party.buttons:
                break
            await gm.click(party, "Next")
    assert listed == CHARACTERS_A_TABLE
    assert len(await gm.suggestions("sheet", "character", letter)) == 25


@pytest.fixture
async def horde(game, gm, letter):
    """Thirty players against 120 monsters with three attacks. Returns the players and the name."""
    game.roll_freely(1)
    players = [game.join(f"{letter * 30}{n}") for n in range(30)]
    sheet = "strength:18/64 ruleset:osric max_hp:9999 ac:5 class:fighter level:9 weapon:1d8"
    for number, player in enumerate(players):
        await player(f"/character create {letter * 37}p{number:02} {sheet}")
    name = f"{letter * 35}m"
    stats = f"AC 9; HD 9; hp 900 each; #AT 3; D 1-4/1-4/1-8 + poison; ML 9; SA {'x' * 150}"
    assert_fits(await gm(f"/monster add stats:{stats} count:120 name:{name}"))
    return players, name


async def test_blows_and_saves_of_a_horde(gm, horde):
    (player, *_), name = horde
    for line in (
        f"/attack target:party character:{name}",
        f"/save breath character:{name}, party",
        f"/hp -1 character:{name}",
        "/undo",
        "/coins +9001 gp character:party",
        "/history",
    ):
        assert_fits(await gm(line))
    assert_fits(await player(f"/damage 6d6 target:{name} save:spells"))
    assert_fits(await gm.click(await gm(f"/character delete {name}"), "Delete"))


@pytest.mark.slow
@pytest.mark.parametrize("initiative", ["sides", "each"])
async def test_a_fight_with_a_horde(game, gm, horde, initiative):
    players, name = horde
    assert_fits(await gm(f"/fight start foes:{name} initiative:{initiative}"))
    used = set()
    while len(used) < 5:
        card = next(shown for shown in reversed(game.posted()) if "End" in shown.buttons)
        if card.options and "Attack" not in used:
            nudged = await gm.click(card, "Nudge", pinging=ANYONE)
            awaited = [player for player in players if player.name in nudged.pinged]
            assert len(awaited) == (len(players) if initiative == "sides" else 1)
            for player in awaited:
                assert_fits(await player.pick(card, card.options[0]))
            used |= {"Nudge", "Attack"}
        else:
            label = next(
                label
                for label in ("Monsters attack", "Morale", "Next")
                if label in card.buttons and (label == "Next" or label not in used)
            )
            assert_fits(await gm.click(card, label))
            used.add(label)
    for line in ("/fight show", "/fight end", "/undo", "/history"):
        assert_fits(await gm(line))


async def test_a_full_pack_and_many_kinds(gm, ann, bob, letter):
    for player, end in ((ann, "a"), (bob, "b")):
        await player(f"/character create {letter * 39}{end} strength:18/64 ruleset:osric")
    for number in range(50):
        item = f"{letter * 38}{number:02}"
        assert_fits(await ann(f"/gear add item:{item} count:9 pounds:9.75 damage:2d4+1 to_hit:3"))
    for line in ("/gear list", "/sheet", f"/gear give item:{item} to:{letter * 39}b", "/history"):
        assert_fits(await ann(line))
    assert len(await ann.suggestions("attack", "weapon")) == 25
    rows = "".join(f"{letter * 37}{n:03},5,3+1,1-6/1-6/2-12\n" for n in range(60))
    assert_fits(await gm("/import", file=("all.csv", f"name,AC,HD,damage\n{rows}".encode())))
    assert_fits(await gm("/monster list"))
