"""The command that a refusal suggests: what was typed, corrected, or else a page of /help."""

from typing import NamedTuple

import discord
from discord.app_commands import Command

from bot.app.client import Interaction, SlashCommand, slash_commands
from bot.core.context import Context, load_context
from bot.core.naming import exactly, several
from cogs.ui.interactions import caller_of
from data.errors import StorageTrouble
from rules.dice.comments import StrayOption
from rules.dice.inline import without_options
from rules.errors import FixKeepingOptions, Refusal, Remedy, StrayWords, Typo, if_valid, quoted
from rules.game_time import parse_time
from rules.text.names import one_line

Options = dict[str, str]

GM_ONLY = "GM:"

_COMMANDS: dict[Remedy | str, str] = {
    Remedy.ADD_GEAR: "gear add",
    Remedy.DELETE_CHARACTER: "character delete",
    Remedy.EDIT_SHEET: "character edit",
    Remedy.EXPORT: "export",
    Remedy.FORGET_MONSTER_TYPE: "monster forget",
    Remedy.READ_HELP: "help",
    Remedy.ROLL: "roll",
    Remedy.ROLL_A_SAVE: "save",
    Remedy.SAVE_ROLL: "saved add",
    Remedy.SEE_FIGHT: "fight show",
    Remedy.SEE_GEAR: "gear list",
    Remedy.SEE_MONSTER_TYPES: "monster list",
    Remedy.SEE_PARTY: "party",
    Remedy.SEE_SAVED_ROLLS: "saved list",
    Remedy.SEE_SHEET: "sheet",
    Remedy.SET_STRENGTH: "adjust",
    Remedy.START_FIGHT: "fight start",
}
_FOR_A_FRIEND = ("sheet", "history", "gear list", "buff strength", "buff spell")
_LONGEST = 600
_DICE_OPTIONS = ("dice", "damage")
# Only these change nothing, so only they can take sample dice.
_PLAIN_DICE = ("roll", "odds")


class Advice(NamedTuple):
    command: SlashCommand
    options: Options

    def __str__(self) -> str:
        return " ".join([f"/{self.command.qualified_name}", *map(":".join, self.options.items())])


async def advice_for(interaction: Interaction, refusal: Refusal) -> str:
    command = interaction.command
    topic = command.extras.get("help") if command else None
    if not isinstance(command, Command) and refusal.example:
        topic = "dice"
    try:
        context = await load_context(caller_of(interaction), needs_table=False)
    except (Refusal, StorageTrouble):
        return ""
    for advice in (_corrected(interaction, context, refusal), _other_command(interaction, refusal)):
        if advice and _may_run(context, advice):
            return str(advice)
    return f"/help topic:{topic}" if topic else ""


def _corrected(interaction: Interaction, context: Context, refusal: Refusal) -> Advice | None:
    """What was typed, with only the part at fault changed."""
    command, typed, fix = interaction.command, _typed(interaction), refusal.fix
    if not isinstance(command, Command):
        return None
    if any(len(typed.get(option, "")) > _LONGEST for option in _DICE_OPTIONS):
        return None
    kept, strays = _split_strays(typed)
    if isinstance(fix, FixKeepingOptions):
        if not (command := _command_named(interaction, fix.command)):
            return None
        kept["dice"] = kept.pop("damage", "")
        options = {key: text for key, text in kept.items() if key in _names(command)} | fix.options
    elif isinstance(refusal, StrayOption) and strays:
        options = kept
        if strays.keys() - _names(command) and command.name == "roll" and "d20" not in kept["dice"]:
            command = _command_named(interaction, "damage") or command
    elif fixed := _without_typo(context, command, kept, refusal) or _sample(command, kept, refusal):
        options = kept | fixed
    else:
        return None
    # The secret option itself counts for more than a word among the dice.
    if "secret" in strays:
        strays["secret"] = options.get("secret") or _secrecy(interaction, command, strays["secret"])
    advice = Advice(command, {key: text for key, text in (options | strays).items() if text})
    required = {option.display_name for option in command.parameters if option.required}
    fits = len(str(advice)) <= _LONGEST and str(advice).isprintable()
    is_new = advice != (interaction.command, typed)
    is_whole = required <= advice.options.keys() <= _names(command)
    return advice if fits and is_new and is_whole else None


def _other_command(interaction: Interaction, refusal: Refusal) -> Advice | None:
    """It must not make a secret roll a public one."""
    if not (refusal.fix and (command := _command_named(interaction, refusal.fix.command))):
        return None
    typed = _typed(interaction)
    options = {} if isinstance(refusal.fix, FixKeepingOptions) else dict(refusal.fix.options)
    wanted = _split_strays(typed)[1].get("secret")
    secret = typed.get("secret") or (wanted and _secrecy(interaction, command, wanted))
    if secret and "secret" in _names(command):
        options["secret"] = secret
    return Advice(command, options)


def _may_run(context: Context, advice: Advice) -> bool:
    """A player is not sent to a GM's command or another's sheet, nor a DM to a server's command."""
    command, options = advice
    if context.caller.server is None:
        return (command.root_parent or command).allowed_contexts is not None
    if context.is_gm:
        return True
    name, named = command.qualified_name, exactly(context, options.get("character", ""))
    if named and name == "character edit":
        return context.owns(named)
    if named and not context.plays(named):
        heals = name == "hp" and options.get("change", "").startswith("+")
        return not named.npc and (heals or name in _FOR_A_FRIEND)
    return not command.description.startswith(GM_ONLY)


def _command_named(interaction: Interaction, name: Remedy | str) -> SlashCommand | None:
    """None if it is not loaded."""
    return slash_commands(interaction.client).get(_COMMANDS.get(name) or str(name))


def _split_strays(typed: Options) -> tuple[Options, Options]:
    """Returns the options, and the strays: options that were typed inside the dice by mistake."""
    for option in _DICE_OPTIONS:
        if option in typed:
            text, strays = without_options(one_line(typed[option]))
            return typed | {option: text}, strays
    return dict(typed), {}


def _secrecy(interaction: Interaction, command: SlashCommand, wanted: str) -> str:
    """A player has `me` only on /roll, and only a server has a GM."""
    if command.name != "roll":
        return "gm"
    return wanted if caller_of(interaction).server else "me"


def _without_typo(
    context: Context, command: SlashCommand, typed: Options, refusal: Refusal
) -> Options:
    if not isinstance(refusal, Typo):
        return {}
    holding = [key for key, text in typed.items() if refusal.correct(text) != text]
    if not holding:
        return {}
    option = min(holding, key=lambda key: (key in ("label", "reason"), len(typed[key])))
    fixed = {option: refusal.correct(typed[option])}
    if isinstance(refusal, StrayWords):
        fixed |= _placed(context, refusal.words, _names(command) - typed.keys())
    return fixed


def _placed(context: Context, words: str, free: set[str]) -> Options:
    """Put words after an amount in the option that they fit. Dropping a name would hit another."""
    lead, _, rest = words.partition(" ")
    who = rest if rest and lead.lower() in ("to", "on", "for", "from") else words
    option = "to" if lead.lower() == "to" and "to" in free else "character"
    if option in free:
        try:
            several(context, who)
        except Typo as typo:
            return {option: typo.correct(who)}
        except Refusal:
            pass
        else:
            return {option: who}
    if "duration" in free and (time := if_valid(parse_time, words.removeprefix("for "))):
        return {"duration": time}
    return {option: words for option in ("name", "reason") if option in free}


def _sample(command: SlashCommand, typed: Options, refusal: Refusal) -> Options:
    if refusal.fix:
        return {} if refusal.fix.command else refusal.fix.options
    if isinstance(refusal, StrayOption):
        return {}
    if refusal.example and command.name in _PLAIN_DICE and "[[" not in typed["dice"]:
        return {"dice": refusal.example}
    if "difficulty" in typed and quoted(typed["difficulty"]) in refusal.cause:
        return {"difficulty": "12"}
    return {}


def _names(command: SlashCommand) -> set[str]:
    return {option.display_name for option in command.parameters}


def _typed(interaction: Interaction) -> Options:
    return {option: _as_typed(value) for option, value in interaction.namespace}


def _as_typed(value: object) -> str:
    if isinstance(value, discord.User | discord.Member | discord.Role):
        return f"@{value.name}"
    return "" if isinstance(value, discord.Attachment) else str(value)
