"""Every text that a user can type has a length, which Discord is told and the bot checks."""

import pytest
from discord import AppCommandOptionType, ComponentType

from bot.app.client import slash_commands
from tests.released.interface import command_tree
from tests.walks.options import names_characters, values

# Discord's own most is 6,000, which states nothing.
LONGEST = 4000


def text_options(game):
    """Those that are typed, as Discord is told of them."""
    for command, options in command_tree(game.stage.bot).items():
        for name, option in options.items():
            if option["type"] == AppCommandOptionType.string.value and "choices" not in option:
                yield command, name, option.get("max_length")


@pytest.fixture
def unchecked(monkeypatch):
    """SimCord holds text to its declared length, as Discord's own apps do. Others need not."""
    import simcord.interactions

    checked = simcord.interactions.validate_option_value

    def lax(command, option, value):
        return checked(command, {k: v for k, v in option.items() if k != "max_length"}, value)

    monkeypatch.setattr(simcord.interactions, "validate_option_value", lax)


async def test_every_text_option_has_a_length(game):
    options = list(text_options(game))
    assert len(options) > 70
    assert [one for one in options if not (one[2] and one[2] <= LONGEST)] == []


async def test_longer_text_is_refused_unread_and_gets_no_suggestions(game, gm, unchecked):
    await gm("/character create Tor strength:10")
    for name, option, most in text_options(game):
        command = slash_commands(game.stage.bot)[name]
        needed = {
            one.display_name: "Tor"
            if names_characters(command, one)
            else values(game, command, one)[0]
            for one in command.parameters
            if one.required
        }
        reply = await gm(f"/{name}", **needed | {option: "x" * most + "1"})
        assert f"“{option}” can have {most:,} characters" in reply.refusal, (name, option)
    assert await gm.suggestions("hp", "character", "To".ljust(2000)) == ["Tor"]
    assert await gm.suggestions("hp", "character", "To".ljust(2001)) == []


async def test_a_long_name_is_refused_at_a_table_of_many_groups(gm, unchecked):
    for letter in "abcdefghijklmnopqrst":
        await gm(f"/character create name:G{letter} 1 strength:9 npc:True")
    for length, cause in ((5999, "can have 2,000"), (1999, "no character named")):
        assert cause in (await gm("/hp +1", character="x" * length + "1")).refusal


async def test_every_box_of_the_form_has_a_length(ann):
    form = (await ann.click(await ann("/sheet"), "Create")).result.modal
    inputs = [row["component"] for row in form["components"]]
    boxes = [box for box in inputs if box["type"] == ComponentType.text_input.value]
    assert [box.get("max_length") for box in boxes] == [40, 100]
