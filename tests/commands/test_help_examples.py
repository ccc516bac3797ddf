"""Each page of /help is played from top to bottom, by someone who has done only the first steps."""

import re

from bot.demo.typed import slash_commands, split_line

FOR_GMS = ("gm", "monsters", "fights")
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


async def test_every_example_works_for_its_reader(game, gm, ann):
    game.roll_freely(1)
    first_steps = list(examples(game, await ann("/help")))
    assert len(first_steps) >= 3
    for line in first_steps:
        assert not (await ann(line)).refusal, line
    (topic,) = slash_commands(game.stage.bot)["help"].parameters
    refused, played = [], 0
    with game.rewinding() as rewind:
        for choice in topic.choices:
            page = await ann(f"/help {choice.value}")
            for line in examples(game, page):
                reader = gm if choice.value in FOR_GMS or is_for_a_gm(game, line, page) else ann
                if refusal := await reader.try_typing(line):
                    refused.append(f"/help {choice.value}: {reader.name} types {line}: {refusal}")
                played += 1
            rewind()
    assert not refused, "\n".join(refused)
    assert played > 40
