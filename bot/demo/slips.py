"""Slips of the finger that Discord's own command box would not have let through."""

import re
from difflib import get_close_matches

from bot.client import Bendbars
from bot.demo.typed import TypedLine, slash_commands
from rules.errors import Refusal, quoted

_LABEL = re.compile(r"(?<=\s)([A-Za-z_]+):(?=\S)")


def check_options(bot: Bendbars, typed: TypedLine) -> None:
    """A mistyped `secret:me` must not pass as the end of a reason, in public."""
    names = [name for name, _ in typed.named]
    for name, text in typed.named:
        if names.count(name) > 1:
            raise Refusal(f"{name} is given twice.")
        if not text.strip():
            raise Refusal(f"{name} is empty. {typed.options[name].description}.")
    commands = slash_commands(bot).values()
    elsewhere = {option.display_name for command in commands for option in command.parameters}
    for text in (typed.bare, *dict(typed.named).values()):
        for label in _LABEL.findall(text):
            near = get_close_matches(label.lower(), typed.options, n=1, cutoff=0.65)
            if near or label in elsewhere:
                guess = f" Did you mean {near[0]}?" if near else ""
                raise Refusal(
                    f"/{typed.command.qualified_name} has no option {quoted(label)}.{guess} "
                    "To keep it as text, put a space after the colon."
                )


def check_chat(bot: Bendbars, line: str) -> None:
    """A command without its slash must not be posted for all to read."""
    if "[[" not in line:
        for name in slash_commands(bot):
            if f"{line.lower()} ".startswith(f"{name} "):
                raise Refusal(f"A command starts with a slash: /{name}.")
