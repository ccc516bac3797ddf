"""The `bendbars` command. Each subcommand imports what it needs, so that the others start fast."""

import argparse
import asyncio
import os
import sys
from collections.abc import Callable, Sequence
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING

from bot.app.settings import CannotRun, database_path, read_settings
from data.errors import UnusableDatabase

if TYPE_CHECKING:
    from bot.app.client import Features

# It takes one of the settings' COMMAND_SETS.
LoadFeatures = Callable[[str], "Features"]

# The exit status that a shell reports for a program killed by SIGPIPE.
_CLOSED_PIPE = 141


def main(load_features: LoadFeatures, arguments: Sequence[str] | None) -> None:
    try:
        try:
            _dispatch(load_features, arguments)
        finally:
            # Output is buffered, so a closed pipe may not be noticed until this flush.
            print(end="", flush=True)
    except (CannotRun, UnusableDatabase) as error:
        sys.exit(str(error))
    except BrokenPipeError:
        # The reader has quit, as `head` does. Python flushes again at exit, and would complain.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(_CLOSED_PIPE)


def _dispatch(load_features: LoadFeatures, arguments: Sequence[str] | None) -> None:
    parser = _parser()
    options = parser.parse_args(arguments)
    match options.command:
        case "run":
            _run(load_features)
        case "demo":
            _demo(load_features, options)
        case "backup":
            _backup(options.file)
        case _:
            parser.print_help()


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="bendbars",
        description="A Discord dice bot for tabletop games in which Strength matters.",
        epilog="Settings come from the environment or .env: DISCORD_TOKEN, BENDBARS_DATABASE, "
        "BENDBARS_COMMANDS, BENDBARS_LOG_LEVEL and BENDBARS_SHARDS.",
    )
    parser.add_argument("--version", action=_Version, nargs=0, help="print the version and exit")
    commands = parser.add_subparsers(title="commands", dest="command", metavar="{run,demo,backup}")

    commands.add_parser("run", help="connect to Discord and serve until stopped")

    demo = commands.add_parser("demo", help="play in a local page, with no Discord or token")
    demo.add_argument("--transcript", action="store_true", help="print a short game and exit")
    demo.add_argument("--port", type=_port, default=0, metavar="N", help="default: any free one")
    demo.add_argument("--no-browser", action="store_true", help="only print the page's address")

    backup = commands.add_parser("backup", help="copy the database, even while the bot runs")
    backup.add_argument("file", type=Path, metavar="FILE", help="the new file to write")
    return parser


def _port(text: str) -> int:
    if not (text.isdecimal() and int(text) < 65536):
        raise argparse.ArgumentTypeError("a port is a number from 0 to 65535")
    return int(text)


class _Version(argparse.Action):
    """Looks up the version only when asked: importlib.metadata costs a megabyte of memory."""

    def __call__(self, parser: argparse.ArgumentParser, *_: object, **__: object) -> None:
        from importlib.metadata import version

        print(f"bendbars {version('bendbars')}")
        parser.exit()


def _run(load_features: LoadFeatures) -> None:
    settings = read_settings()
    from bot.app.running import run

    run(settings, load_features(settings.commands))


def _demo(load_features: LoadFeatures, options: argparse.Namespace) -> None:
    if find_spec("simcord") is None:
        raise CannotRun("The demo needs the demo extra. In the checkout: pip install '.[demo]'")
    from bot.demo import play

    play(
        load_features("all"),
        transcript=options.transcript,
        port=options.port,
        open_browser=not options.no_browser,
    )


def _backup(target: Path) -> None:
    from data.backup import back_up

    source = database_path()
    asyncio.run(back_up(source, target.expanduser()))
    print(f"Backed up {source} to {target}")
