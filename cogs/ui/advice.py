"""The command that a refusal suggests: what was typed, corrected, or else a page of /help."""

import re
from typing import Any

import discord
from discord.app_commands import Command

from bot.app.client import Interaction
from bot.core.advice import AS_TYPED, OPTION, if_valid
from bot.core.context import Context, load_context
from bot.core.naming import exactly, several
from cogs.ui.interactions import caller_of
from data.errors import StorageTrouble
from rules.dice.comments import StrayOption
from rules.dice.inline import without_options
from rules.errors import Refusal, StrayWords, Typo, quoted
from rules.game_time import parse_time
from rules.text.names import one_line

Slash = Command[Any, ..., Any]
Options = dict[str, str]

_LONGEST = 600
_DICE_BOXES = ("dice", "damage")
# Only these change nothing, so only they can take sample dice.
_PLAIN_DICE = ("roll", "odds")


def retyped(interaction: Interaction, context: Context, refusal: Refusal) -> str:
    """Empty if there is nothing to keep, or no telling what was meant."""
    command = interaction.command
    assert isinstance(command, Command)
    typed = _typed(interaction)
    if any(len(typed.get(box, "")) > _LONGEST for box in _DICE_BOXES):
        return ""
    kept, strays = _strays_taken(typed)
    if AS_TYPED in refusal.example:
        command = command_in(interaction, refusal.example) or command
        kept["dice"] = kept.pop("damage", "")
        options = {key: text for key, text in kept.items() if key in _names(command)}
        options |= options_in(refusal.example)
    elif isinstance(refusal, StrayOption) and strays:
        options = kept
        if strays.keys() - _names(command) and command.name == "roll" and "d20" not in kept["dice"]:
            command = command_in(interaction, "/damage") or command
    elif mended := _slip_mended(context, command, kept, refusal) or _sample(command, kept, refusal):
        options = kept | mended
    else:
        return ""
    if "secret" in strays:
        strays["secret"] = _possible_secrecy(interaction, command, strays["secret"])
    options = {key: text for key, text in (options | strays | _secrecy(options)).items() if text}
    line = " ".join([f"/{command.qualified_name}", *map(":".join, options.items())])
    required = {option.display_name for option in command.parameters if option.required}
    fits = len(line) <= _LONGEST and line.isprintable()
    is_new = options != typed or command is not interaction.command
    return line if fits and is_new and required <= options.keys() <= _names(command) else ""


def as_secret_as_typed(interaction: Interaction, line: str) -> str:
    """A whole command that is given as advice must not make a secret roll a public one."""
    command = command_in(interaction, line)
    typed = _typed(interaction)
    if not (command and "secret" in _names(command)):
        return line
    if "secret" in typed:
        return f"{line} secret:{typed['secret']}"
    wish = _strays_taken(typed)[1].get("secret")
    return f"{line} secret:{_possible_secrecy(interaction, command, wish)}" if wish else line


def command_in(interaction: Interaction, line: str) -> Slash | None:
    commands = (c for c in interaction.client.tree.walk_commands() if isinstance(c, Command))
    return next((c for c in commands if f"{line} ".startswith(f"/{c.qualified_name} ")), None)


def options_in(line: str) -> Options:
    _, *parts = re.split(r" ([a-z_0-9]+):", line)
    return dict(zip(parts[::2], parts[1::2], strict=True))


def _strays_taken(typed: Options) -> tuple[Options, Options]:
    """Whatever the fault, advice that lost a wish for secrecy would lead to a roll in public."""
    for box in _DICE_BOXES:
        if box in typed:
            text, strays = without_options(one_line(typed[box]))
            return typed | {box: text}, strays
    return dict(typed), {}


def _possible_secrecy(interaction: Interaction, command: Slash, wish: str) -> str:
    """A player has `me` only on /roll, and only a server has a GM."""
    if command.name != "roll":
        return "gm"
    return wish if caller_of(interaction).server else "me"


def _secrecy(options: Options) -> Options:
    """The option itself counts for more than a word among the dice."""
    return {"secret": options["secret"]} if "secret" in options else {}


def _slip_mended(context: Context, command: Slash, typed: Options, refusal: Refusal) -> Options:
    if not isinstance(refusal, Typo):
        return {}
    holding = [key for key, text in typed.items() if refusal.mend(text) != text]
    if not holding:
        return {}
    option = min(holding, key=lambda key: (key in ("label", "reason"), len(typed[key])))
    mended = {option: refusal.mend(typed[option])}
    if isinstance(refusal, StrayWords):
        mended |= _placed(context, refusal.words, _names(command) - typed.keys())
    return mended


def _placed(context: Context, words: str, free: set[str]) -> Options:
    """Words after an amount, in the option that they fit. To drop a name would strike another."""
    lead, _, rest = words.partition(" ")
    who = rest if rest and lead.lower() in ("to", "on", "for", "from") else words
    option = "to" if lead.lower() == "to" and "to" in free else "character"
    if option in free:
        try:
            several(context, who)
        except Typo as slip:
            return {option: slip.mend(who)}
        except Refusal:
            pass
        else:
            return {option: who}
    if "duration" in free and (time := if_valid(parse_time, words.removeprefix("for "))):
        return {"duration": time}
    return {option: words for option in ("name", "reason") if option in free}


def _sample(command: Slash, typed: Options, refusal: Refusal) -> Options:
    example = refusal.example
    if OPTION.match(example):
        return options_in(f" {example}")
    if example.startswith("/") or isinstance(refusal, StrayOption):
        return {}
    if example and command.name in _PLAIN_DICE and "[[" not in typed["dice"]:
        return {"dice": example}
    if "difficulty" in typed and quoted(typed["difficulty"]) in refusal.cause:
        return {"difficulty": "12"}
    return {}


def _names(command: Slash) -> set[str]:
    return {option.display_name for option in command.parameters}


def _typed(interaction: Interaction) -> Options:
    return {option: _as_typed(value) for option, value in interaction.namespace}


def _as_typed(value: object) -> str:
    if isinstance(value, discord.User | discord.Member | discord.Role):
        return f"@{value.name}"
    return "" if isinstance(value, discord.Attachment) else str(value)


GM_ONLY = "GM:"
_FOR_A_FRIEND = ("sheet", "history", "gear list", "buff strength", "buff spell")


async def advice_for(interaction: Interaction, refusal: Refusal) -> str:
    command = interaction.command
    topic = command.extras.get("help") if command else None
    is_about_dice = refusal.example and not (
        refusal.example[0] == "/" or OPTION.match(refusal.example)
    )
    if not isinstance(command, Command) and is_about_dice:
        topic = "dice"
    page = f"/help topic:{topic}" if topic else ""
    try:
        context = await load_context(caller_of(interaction), needs_table=False)
    except (Refusal, StorageTrouble):
        return ""
    mended = retyped(interaction, context, refusal) if isinstance(command, Command) else ""
    given = as_secret_as_typed(interaction, refusal.example.partition(AS_TYPED)[0])
    return next((line for line in (mended, given) if _may_run(interaction, context, line)), page)


def _may_run(interaction: Interaction, context: Context, advice: str) -> bool:
    """A player is not sent to a GM's command or another's sheet, nor a DM to a server's command."""
    command = command_in(interaction, advice)
    if command is None:
        return False
    if context.caller.server is None:
        return (command.root_parent or command).allowed_contexts is not None
    if context.is_gm:
        return True
    name, options = command.qualified_name, options_in(advice)
    named = exactly(context, options.get("character", ""))
    if named and name == "character edit":
        return context.owns(named)
    if named and not context.plays(named):
        heals = name == "hp" and options.get("change", "").startswith("+")
        return not named.npc and (heals or name in _FOR_A_FRIEND)
    return not command.description.startswith(GM_ONLY)
