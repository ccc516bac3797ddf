"""Parses a command as it is written in the docs, such as `/buff strength 6 character:Tor`."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from discord import AppCommandOptionType
from discord.app_commands import Parameter
from simcord import MemberActor, RoleHandle

from bot.app.client import Bendbars, SlashCommand, slash_commands
from rules.dice.grammar import ADVANTAGE
from rules.errors import Refusal, quoted
from rules.text.names import nearest
from rules.text.printed import plain

_LABEL = re.compile(r"(?<=\s)([A-Za-z_]+):(?=\S)")
_AMOUNT_OPTIONS = ("dice", "strength", "score")
_DICE = r"\(*\d*d(?:[\d%]|f?(?![\w'’]))"
_AMOUNT = re.compile(rf"{_DICE}|\(*\d+(?!\d|st|nd|rd|th)")
# Text that may be part of the dice, not of the name: "sneak sword + 2d6" or "bow adv 1d20".
_NOTATION = re.compile(
    rf"(?<!\S){_DICE}|[+*/×;#<>=]|\s-|-\s|\s(?:{ADVANTAGE}|plus|minus|and|x|vs)\s+$"
)


_MENTION_TYPES = {AppCommandOptionType.user: MemberActor, AppCommandOptionType.role: RoleHandle}
_NUMBER_TYPES = {
    AppCommandOptionType.integer: (int, "a whole number"),
    AppCommandOptionType.number: (float, "a number"),
}


@dataclass(frozen=True, slots=True)
class TypedLine:
    """A command line. `bare` is the text before the first `name:`, and `named` the rest."""

    command: SlashCommand
    bare: str
    named: list[tuple[str, str]]

    @property
    def options(self) -> dict[str, Parameter]:
        return {option.display_name: option for option in self.command.parameters}

    @property
    def unnamed(self) -> list[str]:
        """The options that bare text fills: the remaining required ones, or else the first."""
        left = [name for name in self.options if name not in dict(self.named)]
        return [name for name in left if self.options[name].required] or left[:1]

    def texts(self) -> dict[str, str]:
        given = [*zip(self.unnamed, self._bare_texts(), strict=False), *self.named]
        return {name: text.strip(" ") for name, text in given}

    def _bare_texts(self) -> list[str]:
        bare, options, command = self.bare.strip(), self.unnamed, self.command.qualified_name
        if not bare:
            return []
        if not options:
            raise Refusal(f"/{command} has no use for {quoted(bare)}.")
        if len(options) == 1:
            return [bare]
        if texts := split_at_amount(bare, options) or _one_word_each(bare, options):
            return texts
        labels = " ".join(f"{name}:…" for name in options)
        raise Refusal(f"It is unclear how {quoted(bare)} divides. Write /{command} {labels}")


def read_command(bot: Bendbars, line: str, things: Mapping[str, Any]) -> tuple[str, dict[str, Any]]:
    """The command's name and options. `things` are the users, roles and files that it may name."""
    typed = split_line(bot, line)
    options = {
        name: _value(typed.options[name], text, things) for name, text in typed.texts().items()
    }
    return typed.command.qualified_name, options


def split_line(bot: Bendbars, line: str) -> TypedLine:
    commands = slash_commands(bot)
    for name, command in commands.items():
        if start := re.match(rf"/? *{name.replace(' ', ' +')}(?!\S)", line, re.IGNORECASE):
            names = "|".join(option.display_name for option in command.parameters) or "(?!)"
            # A phone may capitalise `Secret:me`, but "Name: Ogre" is part of a pasted text.
            label = rf"\s((?:{names})(?=:)|(?ai:{names})(?=:\S)):"
            bare, *named = re.split(label, line[start.end() :])
            labels = map(str.lower, named[::2])
            return TypedLine(command, bare, list(zip(labels, named[1::2], strict=True)))
    raise _no_such_command(line.removeprefix("/").lower().split(), list(commands))


def fixed_values(option: Parameter, things: Mapping[str, Any]) -> dict[str, Any]:
    """An option's possible values, keyed by how they are typed. Empty if it takes any text."""
    if option.type is AppCommandOptionType.boolean:
        return {"True": True, "False": False}
    if mention_type := _MENTION_TYPES.get(option.type):
        return {name: thing for name, thing in things.items() if isinstance(thing, mention_type)}
    return {str(choice.value): choice.value for choice in option.choices}


def _value(option: Parameter, text: str, things: Mapping[str, Any]) -> Any:
    name = option.display_name
    if values := fixed_values(option, things):
        spellings = {choice.name: choice.value for choice in option.choices} | values
        for spelling, value in spellings.items():
            if spelling.casefold().removeprefix("@") == text.casefold().removeprefix("@"):
                return value
        raise Refusal(f"{name} cannot be {quoted(text)}. It is one of: {', '.join(values)}.")
    if option.type is AppCommandOptionType.string:
        return text
    if option.type in _NUMBER_TYPES:
        read, kind = _NUMBER_TYPES[option.type]
        try:
            return read(text)
        except ValueError:
            raise Refusal(f"{name} must be {kind}, not {quoted(text)}.") from None
    if text not in things:
        raise Refusal(f"There is no {option.type.name} called {quoted(text)} for {name}.")
    return things[text]


def _no_such_command(words: list[str], names: list[str]) -> Refusal:
    if not words:
        return Refusal("Pick a command from the list.")
    group = [name for name in names if name.startswith(f"{words[0]} ")]
    if group:
        return Refusal(f"/{words[0]} needs one of these: /{', /'.join(group)}.")
    near = _nearest_command(words[0], {*names, *(name.split()[0] for name in names)})
    if (whole := " ".join([near, *words[1:2]])) in names:
        near = whole
    advice = f"Did you mean /{near}?" if near else "Type / for the list."
    return Refusal(f"There is no command {quoted('/' + words[0])}. {advice}")


def _nearest_command(word: str, names: set[str]) -> str:
    """Only a close typo counts. `nearest` alone misses swapped letters in a short word."""
    alike = sorted(name for name in names if name[0] == word[0])
    swapped = [name for name in alike if sorted(name) == sorted(word)]
    return next(iter(swapped or nearest(word, alike, likeness=0.8)), "")


def check_options(bot: Bendbars, typed: TypedLine) -> None:
    """Refuse repeated, empty and misspelt options, or `secrt:me` would be posted as a reason."""
    names = [name for name, _ in typed.named]
    for name, text in typed.named:
        if names.count(name) > 1:
            raise Refusal(f"{name} is given twice.")
        if not text.strip():
            raise Refusal(f"{name} is empty. {typed.options[name].description}.")
    commands = slash_commands(bot).values()
    all_options = {option.display_name for command in commands for option in command.parameters}
    for text in (typed.bare, *dict(typed.named).values()):
        for label in _LABEL.findall(text):
            near = nearest(label.lower(), typed.options)
            if near or label in all_options:
                guess = f" Did you mean {near[0]}?" if near else ""
                raise Refusal(
                    f"/{typed.command.qualified_name} has no option {quoted(label)}.{guess} "
                    "To keep it as text, put a space after the colon."
                )


def check_chat(bot: Bendbars, line: str) -> None:
    """Refuse a command that lacks its slash, which would be posted for all to read."""
    if "[[" not in line:
        for name in slash_commands(bot):
            if f"{line.lower()} ".startswith(f"{name} "):
                raise Refusal(f"A command starts with a slash: /{name}.")


def split_at_amount(text: str, options: list[str]) -> list[str]:
    """Split text into a name and its dice or score, in the options' order. Empty if ambiguous."""
    starts = [gap.end() for gap in re.finditer(r"(?<=\S)\s+(?=\S)", text)]
    match [option in _AMOUNT_OPTIONS for option in options]:
        case [False, True]:
            cuts = [
                at
                for at in starts
                if _AMOUNT.match(plain(text[at:])) and not _NOTATION.search(plain(text[:at]))
            ]
        case [True, False]:
            cuts = [at for at in starts[:1] if text[at].isalpha()]
        case _:
            cuts = []
    return [text[: cuts[0]], text[cuts[0] :]] if len(cuts) == 1 else []


def _one_word_each(text: str, options: list[str]) -> list[str]:
    """One word for each option. Empty if there are too many, or they are one amount: 1d20 +5."""
    words = text.split()
    is_one_amount = _AMOUNT.match(plain(text)) and re.search(r"\s[-+*/(]", plain(text))
    return [] if len(words) > len(options) or is_one_amount else words
