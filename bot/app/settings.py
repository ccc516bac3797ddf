"""The host's settings, from the environment or `.env`."""

import logging
import os
import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from dotenv import dotenv_values

LOG_LEVELS = ("DEBUG", "INFO", "WARNING", "ERROR")
COMMAND_SETS = ("all", "strength")
NEW_TOKEN = (
    "In Discord's developer portal open your application, then Bot, then Reset Token, "
    "and set DISCORD_TOKEN to it in .env or the environment."
)
_SPAN = r"(\d{1,4})(?:-(\d{1,4}))?"
_SHARDS = re.compile(rf"(?:(?P<ids>{_SPAN}(?:,{_SPAN})*)/)?(?P<total>[1-9]\d{{0,3}})")


class CannotRun(Exception):
    """A problem that the host can fix. The message is one line that says how."""


class Shards(NamedTuple):
    """With no `total`, Discord chooses one. With no `ids`, this process runs every shard."""

    total: int | None = None
    ids: list[int] | None = None


@dataclass(frozen=True, slots=True)
class Settings:
    token: str = field(repr=False)
    database: Path
    log_level: int
    shards: Shards
    commands: str = "all"


def read_settings() -> Settings:
    environment = _read_environment()
    return Settings(
        _token(environment.get("DISCORD_TOKEN", "")),
        _database(environment),
        logging.getLevelNamesMapping()[
            _choice(environment, "BENDBARS_LOG_LEVEL", LOG_LEVELS, "INFO")
        ],
        _shards(environment.get("BENDBARS_SHARDS", "")),
        _choice(environment, "BENDBARS_COMMANDS", COMMAND_SETS, "all"),
    )


def database_path() -> Path:
    return _database(_read_environment())


def _database(environment: dict[str, str]) -> Path:
    if path := environment.get("BENDBARS_DATABASE"):
        return Path(path).expanduser().absolute()
    from platformdirs import user_data_path

    return user_data_path("bendbars", appauthor=False) / "bendbars.sqlite3"


def _read_environment() -> dict[str, str]:
    """Environment variables override `.env`. Blank values are ignored."""
    try:
        from_file = dotenv_values(".env", encoding="utf-8-sig", interpolate=False)
    except UnicodeDecodeError:
        raise CannotRun("Cannot read .env. Save it as UTF-8.") from None
    except OSError as error:
        raise CannotRun(f"Cannot read .env ({error.strerror}). Let this user read it.") from None
    both = [*from_file.items(), *os.environ.items()]
    return {name: value.strip() for name, value in both if value and value.strip()}


def _token(text: str) -> str:
    if not text:
        raise CannotRun(f"DISCORD_TOKEN is not set. {NEW_TOKEN}")
    if not re.fullmatch(r"[\w.-]+", text, re.ASCII):
        raise CannotRun(f"DISCORD_TOKEN has a space or sign that no token has. {NEW_TOKEN}")
    return text


def _choice(environment: dict[str, str], name: str, choices: tuple[str, ...], default: str) -> str:
    text = environment.get(name, default)
    for choice in choices:
        if choice.lower() == text.lower():
            return choice
    raise CannotRun(f"Set {name} to one of {', '.join(choices)}, not {text!r}.")


def _shards(text: str) -> Shards:
    if not text:
        return Shards()
    if match := _SHARDS.fullmatch(text):
        total = int(match["total"])
        spans = [range(int(a), int(b or a) + 1) for a, b in re.findall(_SPAN, match["ids"] or "")]
        if all(span and span.stop <= total for span in spans):
            return Shards(total, sorted({shard for span in spans for shard in span}) or None)
    raise CannotRun(
        "Set BENDBARS_SHARDS to a count such as 4, or to this process's share of them "
        f"such as 0-1/4, not {text!r}."
    )
