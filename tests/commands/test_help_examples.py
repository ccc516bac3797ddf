"""Each page of /help is played from top to bottom, by someone who has done only the first steps."""

import re

from bot.app.client import slash_commands
from bot.demo.parsing import split_line
from tests.commands.tables import exported

FOR_GMS = ("gm", "monsters", "fights", "files")
WHOLE_DICE = re.compile(r"[(\d x]*d[\d%F][^:]*")


def examples(game, page):
    """The commands in code spans, and the dice as rolls. One with no value is only being named."""
    (embed,) = page.message.embeds
    commands = slash_commands(game.stage.bot)
    for span in re.findall(r"`([^`]+)`", re.sub(r"(?s)```.*?```", "", embed.description)):
        if WHOLE_DICE.fullmatch(span):
            yield f"/roll dice:{span}"
        elif span.startswith("/") and not any(name.startswith(f"{span[1:]} ") for name in commands):
            typed = split_line(game.stage.bot, span)
            if any(typed.texts().values()) and typed.command.name != "odds":
                yield span


def is_for_a_gm(game, line, page):
    """The page must say so, and so must the description of the command or of an option."""
    typed = split_line(game.stage.bot, line)
    texts = [typed.command.description, *(typed.options[o].description for o in typed.texts())]
    return "GM" in page.text and any("GM" in text or "Manage" in text for text in texts)


def filled_in(line, names):
    return re.sub(r"<(\w+)>", lambda found: names[found[1]], line)


async def topics(reader):
    return await reader.suggestions("help", "topic")


async def test_every_example_works_for_its_reader(game, gm, ann, bob):
    game.roll_freely(1)
    first_steps = list(examples(game, await ann("/help")))
    assert len(first_steps) >= 3
    for line in first_steps:
        assert not (await ann(line)).refusal, line
    await ann("/character edit ruleset:osric max_hp:9 ac:5 weapon:1d6 saves:14")
    await bob("/character create Osk strength:9")
    await gm("/monster add Ogre: AC 5; HD 4; hp 99")
    await gm("/save spells character:Ogre")
    names, refused, played = {"who": "Tor", "friend": "Osk", "foe": "Ogre"}, [], 0
    with game.rewinding() as rewind:
        for topic in await topics(ann):
            page = await ann(f"/help {topic}")
            for line in examples(game, page):
                reader = gm if topic in FOR_GMS or is_for_a_gm(game, line, page) else ann
                if refusal := await reader.try_typing(filled_in(line, names)):
                    refused.append(f"/help {topic}: {reader.name} types {line}: {refusal}")
                played += 1
            rewind()
    assert not refused, "\n".join(refused)
    assert played > 40


async def test_no_example_harms_a_real_sheet_or_spends_a_turn(game, gm):
    """The reader is a GM who also plays, and so is forbidden nothing."""
    await gm("/character create Wren strength:9 ruleset:osric max_hp:30 ac:4 weapon:1d6 level:2")
    await gm("/buff strength 1 duration:1 round name:poison")
    await gm("/gear add long sword")
    await gm("/monster add 2 Goblins: AC 6; HD 1; hp 4; D 1-6")
    await gm("/monster add 2 Orcs: AC 5; HD 2; hp 9; D 1-6")
    await gm("/saved add name:fireball dice:10d6")
    await gm("/coins +99 gp")
    await gm("/fight start foes:Goblins", 6, 1)
    game.roll_freely(1)
    before, typed = await exported(gm), []
    for topic in await topics(gm):
        for line in examples(game, await gm(f"/help {topic}")):
            typed.append(line)
            if "Delete" in (reply := await gm(line)).buttons:
                await gm.click(reply, "Delete")
        assert await exported(gm) == before, topic
    assert "10d6" in (await gm("/saved list")).text
    assert any(line.startswith("/attack") for line in typed)
    assert any(line.startswith("/coins") and " to:" in line for line in typed)


async def test_any_commands_name_finds_its_page(game, ann):
    assert (await ann("/help attack")).text == (await ann("/help combat")).text
    assert (await ann("/help topic:/Gear add")).text == (await ann("/help gear")).text
    assert (await ann("/help atack")).advice == "/help topic:attack"
    assert "attack" in await ann.suggestions("help", "topic", "att")
    for name in slash_commands(game.stage.bot).keys() - {"help"}:
        page = await ann(f"/help topic:{name}")
        assert f"/{name.split()[0]}" in page.text, name
