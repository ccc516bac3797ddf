"""A player tries every command, option, suggestion and button, on what is hers and what is not."""

import pytest
from discord import AppCommandOptionType, ComponentType

from bot.demo.transcript import controls
from tests.playing import ANYONE
from tests.walks.options import commands, names_characters, values
from tests.walks.scene import HIDDEN, assert_nothing_hidden, not_anns, set_the_scene

FOR_GMS = {
    *("adjust", "advance", "buff end", "buff item", "drain", "export", "groupcheck", "import"),
    *("explore", "fight add", "fight end", "fight remove", "fight start"),
    *("monster add", "monster forget", "monster list", "rest", "secrets", "setup", "xp"),
    *("character create count", "character create npc", "character create player"),
    "character edit player",
}
NOT_IN_THE_GAME = {
    "2d10": {"attack ac", "buff spell", "carry"},
    "bx": {"attack difficulty", "check difficulty", "buff spell"},
    "osric": {"attack difficulty", "check difficulty"},
    "percentile": {"attack difficulty", "check difficulty"},
}
# What a command, or one of its options, needs beside the required options.
NEEDED = {"character edit": "max_hp", "character lend": "to", "damage save": "target"}
FITTING_NAMES = {"character": "Osk", "target": "Ogre"}
OTHER_NAMES = [
    pytest.param(["Ogre", "Lurke", "Imps"], id="NPCs"),
    pytest.param(
        ["ogr", "Ogra", "Fridayma", "Strange", "Troll", "Shad", "fallen", "Wren", "party"],
        id="the rest",
    ),
]


class Walk:
    """Each attempt starts from the same table, so that none spoils the next.

    Whatever a refusal tells her to try, she tries, and it must work.
    """

    def __init__(self, game, rewind, guarded):
        self.game, self.rewind, self.guarded = game, rewind, guarded
        self.followed, self.bad_advice = set(), []

    def fitting(self, command, option):
        if names_characters(command, option):
            return [FITTING_NAMES.get(option.display_name, "Wren")]
        return values(self.game, command, option)

    def least(self, command, beside=""):
        needed = NEEDED.get(f"{command.qualified_name} {beside}") or NEEDED.get(
            command.qualified_name
        )
        return {
            option.display_name: self.fitting(command, option)[0]
            for option in command.parameters
            if option.required or option.name == needed
        }

    async def attempt(self, command, options):
        """Returns the refusal, if any."""
        line = f"/{command.qualified_name}"
        reply = await self.game.ann(line, **options, pinging=ANYONE)
        refusal = reply.refusal
        assert_nothing_hidden(reply, (line, options), options.values())
        advice = reply.advice
        await self.try_controls(reply, changed=await self.check(reply.wrote))
        await self.follow_advice(advice, f"{line} {options}")
        return refusal

    async def follow_advice(self, advice, after):
        if advice and advice not in self.followed:
            self.followed.add(advice)
            if refusal := await self.game.ann.try_typing(advice):
                self.bad_advice.append(f"{after} advises {advice}, which gets: {refusal}")
            await self.check(changed=True)
            self.rewind()

    async def try_controls(self, shown, *, changed=False):
        ann = self.game.ann
        for act, labels in ((ann.click, shown.buttons), (ann.pick, shown.options)):
            for label in labels:
                if label in shown.buttons + shown.options:
                    reply = await act(shown, label, pinging=ANYONE)
                    assert_nothing_hidden(reply, f"{label} on {shown}")
                    changed |= await self.check(reply.wrote)
        if changed:
            self.rewind()

    async def check(self, changed):
        if changed:
            assert not_anns(await self.game.table()) == self.guarded
        return changed


@pytest.fixture
async def posted(game, ruleset):
    game.show_setup_to_everyone()
    replies = await set_the_scene(game, ruleset)
    if ruleset == "bx":
        # Bless takes level 4, at which a fighter's XP would pass for a hidden number.
        await game.ann("/character edit class:C/MU/T level:4")
    return replies


@pytest.fixture
async def walk(game, posted):
    with game.rewinding() as rewind:
        yield (walk := Walk(game, rewind, not_anns(await game.table())))
    assert not walk.bad_advice, "\n".join(walk.bad_advice)
    for shown in game.ann.sees():
        assert_nothing_hidden(shown, "The channel", ["Lurker"] if shown.refusal else [])


@pytest.mark.parametrize("ruleset", ["2d10", "percentile", "osric", "bx"])
async def test_all_that_a_player_may_do_succeeds_and_the_rest_is_refused(game, walk, ruleset):
    refused = {}
    for name, command in commands(game).items():
        if refusal := await walk.attempt(command, walk.least(command)):
            refused[name] = refusal
            continue
        for option in (option for option in command.parameters if not option.required):
            least = walk.least(command, option.name)
            refusals = [
                await walk.attempt(command, least | {option.display_name: value})
                for value in walk.fitting(command, option)
            ]
            if all(refusals):
                refused[f"{name} {option.display_name}"] = refusals[0]
    expected = FOR_GMS | NOT_IN_THE_GAME[ruleset]
    assert {what: why for what, why in refused.items() if what not in expected} == {}
    assert expected - set(refused) == set(), "a player was allowed these"
    # The fight alone would get it refused.
    assert "Only a GM" in refused["rest"]


@pytest.mark.parametrize("ruleset", ["percentile"])
@pytest.mark.parametrize("names", OTHER_NAMES)
async def test_naming_others_shows_no_secret_and_changes_nothing_of_theirs(game, walk, names):
    for command in commands(game).values():
        for option in command.parameters:
            if names_characters(command, option):
                for name in names:
                    options = walk.least(command) | {option.display_name: name}
                    refusal = await walk.attempt(command, options)
                    # She may ask for an effect on an NPC, which changes nothing until a GM agrees.
                    asks = command.qualified_name == "effect"
                    if (option.display_name, name) == ("character", "Ogre"):
                        assert bool(refusal) != asks, (command.qualified_name, options)


@pytest.fixture
async def lent(gm, posted):
    assert not (await gm("/character lend Ogre to:@Ann")).refusal


@pytest.mark.parametrize("ruleset", ["osric"])
async def test_a_lent_npcs_numbers_stay_secret_from_its_borrower(game, ann, lent, walk):
    allowed = set()
    for name, command in commands(game).items():
        if any(option.name == "character" for option in command.parameters):
            options = walk.least(command) | {"character": "Ogre"}
            options |= {"target": "Imp 1"} if name == "attack" else {}
            allowed |= set() if await walk.attempt(command, options) else {name}
    for what in ("dex", "dig", "listen", "system shock", "reaction", "open locks", "skulk"):
        await walk.attempt(commands(game)["check"], {"what": what, "character": "Ogre"})
    assert not HIDDEN.search(" ".join(await ann.suggestions("check", "what", character="Ogre")))
    assert allowed == {"attack", "check", "contest", "effect", "save", "strcheck"}


@pytest.mark.parametrize("ruleset", ["osric"])
async def test_a_borrowers_near_miss_is_not_answered_from_the_npcs_sheet(ann, lent):
    lines = ["/attack weapon:horad", "/damage weapon:horad", "/cast spell:bloodlsut"]
    lines += ["/gear drop item:horad", "/gear give item:horad to:Osk", "/check what:skluking"]
    told = {line: (await ann(f"{line} character:Ogre")).everything for line in lines}
    assert {line: text for line, text in told.items() if HIDDEN.search(text)} == {}


@pytest.mark.parametrize("ruleset", ["osric"])
async def test_the_gms_buttons_give_nothing_to_an_npcs_borrower(lent, walk, posted):
    await press_the_gms_buttons(walk, posted)


async def press_the_gms_buttons(walk, posted):
    """A button checks who clicked it, and does not count on its card being private."""
    for message in (message for reply in posted for message in reply.messages):
        for button in controls(message, ComponentType.button):
            pressed = await walk.game.ann.press(button["custom_id"], pinging=ANYONE)
            assert_nothing_hidden(pressed, button)
            if await walk.check(pressed.wrote):
                walk.rewind()


@pytest.mark.parametrize("ruleset", ["osric"])
async def test_suggestions_and_the_gms_buttons_give_nothing_away(game, ann, walk, posted):
    for name, command in commands(game).items():
        has_character = any(option.name == "character" for option in command.parameters)
        for option in command.parameters:
            if option.autocomplete and option.type is AppCommandOptionType.string:
                about = has_character and option.name != "character"
                for filled in ({}, {"character": "Ogre"})[: 1 + about]:
                    suggested = await ann.suggestions(name, option.display_name, **filled)
                    assert not HIDDEN.search(" ".join(suggested)), (name, option.name, suggested)
    for shown in game.posted():
        await walk.try_controls(shown)
    await press_the_gms_buttons(walk, posted)


@pytest.fixture
async def underground(game, gm, ann, posted):
    """The GM's replies, once a Shade has wandered by and a blind check is still unseen."""
    await gm("/fight end")
    await gm("/character edit Lurker in_party:yes move:10")
    await gm("/effect lantern character:Lurker")
    replies = [await gm("/explore wandering:5 in 6 every turn monsters:Shade front:Lurker, Wren")]
    replies.append(await gm.click(replies[-1], "Next turn"))
    await ann.click(replies[-1], "Listen")
    replies.append(await gm.click(replies[-1], "Peek"))
    await game.bob.click(replies[1], "Search")
    assert {"Shade", "ft away", "slows the party"} <= set(HIDDEN.findall(replies[-1].private))
    return replies


@pytest.mark.parametrize("ruleset", ["osric"])
async def test_nor_does_a_dungeon(game, ann, underground, walk):
    assert {"Next turn", "Start the fight"} <= {one for r in underground for one in r.buttons}
    await press_the_gms_buttons(walk, underground)
    for name in ("history", "party", "undo", "explore"):
        await walk.attempt(commands(game)[name], {})
    for option in ("wandering", "front"):
        assert not HIDDEN.search(" ".join(await ann.suggestions("explore", option)))


async def test_an_npc_is_listed_once_it_has_appeared(gm, ann):
    await ann("/character create Tor strength:10")
    await gm("/character create Ogre strength:18/00 npc:True max_hp:19")
    assert "Ogre" not in (await ann("/party")).text
    assert await ann.suggestions("attack", "target") == ["Tor"]
    assert "Ogre" not in (await ann("/damage 1d4 target:Og")).refusal
    await gm("/strcheck 12 character:Ogre", 1, 1)
    assert (await ann("/party")).lines[-1] == "Ogre · NPC"
    assert await ann.suggestions("attack", "target") == ["Ogre", "Tor"]
