"""Autocomplete for the page's text box."""

from dataclasses import dataclass, field

from discord import AppCommandOptionType
from simcord import MemberActor

from bot.app.client import slash_commands
from bot.demo.parsing import TypedLine, fixed_values, split_at_amount, split_line
from bot.demo.simulation import Channel
from bot.demo.transcript import SCRIPT
from rules.errors import Refusal


@dataclass(frozen=True, slots=True)
class Completion:
    """`line` is the whole line after this completion is picked."""

    label: str
    line: str
    detail: str = ""


@dataclass(frozen=True, slots=True)
class Suggestions:
    """`rows` are commands or an option's values, and `chips` are options that could come next."""

    hint: str = ""
    rows: list[Completion] = field(default_factory=list)
    chips: list[Completion] = field(default_factory=list)
    takes_file: bool = False


async def suggestions_for(channel: Channel, member: MemberActor, line: str) -> Suggestions:
    if not line:
        examples = [Completion(example, example) for example in SCRIPT["examples"]]
        return Suggestions(chips=[*examples, Completion("All commands", "/")])
    if not line.startswith("/"):
        return Suggestions()
    try:
        typed = split_line(channel.simulation.bot, line)
    except Refusal:
        return _commands(channel, line)
    if not typed.bare and not typed.named:
        return _commands(channel, line)
    if not typed.options:
        return Suggestions(typed.command.description)
    return await _options(channel, member, typed, line)


def _commands(channel: Channel, line: str) -> Suggestions:
    begun = " ".join(line[1:].lower().split())
    commands = slash_commands(channel.simulation.bot)
    fitting = [name for name in commands if f" {begun}" in f" {name}"]
    rows = [
        Completion(
            label=f"/{name}",
            line=f"/{name} {_next_label(TypedLine(commands[name], '', []), beside='')}",
            detail=commands[name].description,
        )
        for name in sorted(fitting, key=lambda name: (not name.startswith(begun), name))
    ]
    return Suggestions("" if rows else "No command starts like that.", rows)


async def _options(
    channel: Channel, member: MemberActor, typed: TypedLine, line: str
) -> Suggestions:
    name, text = [*_bare_texts(typed).items(), *typed.named][-1]
    option, text = typed.options[name], text.lstrip()
    if option.autocomplete:
        texts = {name: text.strip() for name, text in typed.named} | {name: text.strip()}
        values = await channel.autocomplete(member, typed.command.qualified_name, name, texts=texts)
    else:
        everything = fixed_values(option, channel.simulation.things)
        values = {value: value for value in everything if text.strip().lower() in value.lower()}
    picked = text.endswith(" ") and text.strip() in values
    start, then = line.removesuffix(text), _next_label(typed, beside=name)
    files = [n for n, o in typed.options.items() if o.type is AppCommandOptionType.attachment]
    taken = {*dict(typed.named), *files, *_filled_by_bare_words(typed)}
    return Suggestions(
        hint=f"{name}: {option.description}",
        rows=[]
        if picked
        else [Completion(label, f"{start}{value} {then}") for value, label in values.items()],
        chips=_chips(typed, line, [name for name in typed.options if name not in taken]),
        takes_file=bool(files),
    )


def _chips(typed: TypedLine, line: str, names: list[str]) -> list[Completion]:
    start, _, word = line.rpartition(" ")
    begun = [name for name in names if word and name.startswith(word.lower())]
    start = start if begun else line.rstrip()
    return [
        Completion(f"{name}:", f"{start} {name}:", typed.options[name].description)
        for name in begun or names
    ]


def _bare_texts(typed: TypedLine) -> dict[str, str]:
    """The bare text by option. It all belongs to the first until an amount is typed."""
    texts = split_at_amount(typed.bare, typed.unnamed) or [typed.bare]
    return dict(zip(typed.unnamed, texts, strict=False))


def _filled_by_bare_words(typed: TypedLine) -> list[str]:
    return list(_bare_texts(typed)) if typed.bare.strip() else []


def _next_label(typed: TypedLine, *, beside: str) -> str:
    """The label of the next option that is required, or nothing."""
    given = {beside, *dict(typed.named), *_filled_by_bare_words(typed)}
    for name, option in typed.options.items():
        is_typed = option.type is not AppCommandOptionType.attachment
        if option.required and is_typed and name not in given:
            return f"{name}:"
    return ""
