"""Reads a command as it is written in the docs, such as `/buff strength 6 character:Tor`."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from difflib import get_close_matches
from typing import Any

from discord import AppCommandOptionType
from discord.app_commands import Command, Parameter
from simcord import MemberActor, RoleHandle

from bot.client import Bendbars
from bot.demo.bare_words import cut_at_amount, one_word_each
from rules.errors import Refusal, quoted

Slash = Command[Any, ..., Any]
_HANDLES = {AppCommandOptionType.user: MemberActor, AppCommandOptionType.role: RoleHandle}
_NUMBERS = {
    AppCommandOptionType.integer: (int, "a whole number"),
    AppCommandOptionType.number: (float, "a number"),
}


@dataclass(frozen=True, slots=True)
class TypedLine:
    """`bare` is the text before the first of the `named` options."""

    command: Slash
    bare: str
    named: list[tuple[str, str]]

    @property
    def options(self) -> dict[str, Parameter]:
        return {option.display_name: option for option in self.command.parameters}

    @property
    def unnamed(self) -> list[str]:
        """Bare words fill the required options that are left, or else the first optional one."""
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
        if texts := cut_at_amount(bare, options) or one_word_each(bare, options):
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


def slash_commands(bot: Bendbars) -> dict[str, Slash]:
    everything = bot.tree.walk_commands()
    return {each.qualified_name: each for each in everything if isinstance(each, Command)}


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
    """All that an option can be, by how it is typed. Empty for one that takes any text."""
    if option.type is AppCommandOptionType.boolean:
        return {"True": True, "False": False}
    if handle := _HANDLES.get(option.type):
        return {name: thing for name, thing in things.items() if isinstance(thing, handle)}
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
    if option.type in _NUMBERS:
        read, kind = _NUMBERS[option.type]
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
    near = _nearest(words[0], {*names, *(name.split()[0] for name in names)})
    if (whole := " ".join([near, *words[1:2]])) in names:
        near = whole
    advice = f"Did you mean /{near}?" if near else "Type / for the list."
    return Refusal(f"There is no command {quoted('/' + words[0])}. {advice}")


def _nearest(word: str, names: set[str]) -> str:
    """Only a slip of the finger. difflib rates swapped letters in a short word too low."""
    alike = sorted(name for name in names if name[0] == word[0])
    swapped = [name for name in alike if sorted(name) == sorted(word)]
    return next(iter(swapped or get_close_matches(word, alike, n=1, cutoff=0.8)), "")
