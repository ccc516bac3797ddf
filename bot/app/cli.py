"""The `bendbars` command. Each subcommand imports its own parts, so that the others start fast."""

import argparse
import asyncio
import os
import sys
from collections.abc import Sequence
from importlib.util import find_spec
from pathlib import Path

from bot.app.settings import CannotRun, database_path, read_settings
from data.errors import UnusableDatabase

# What a shell reports for a program that SIGPIPE has ended.
_CLOSED_PIPE = 141


def main(arguments: Sequence[str] | None = None) -> None:
    try:
        _dispatch(arguments)
    except BrokenPipeError:
        # The reader has gone, as `head` does. Python flushes again at exit, and would complain.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(_CLOSED_PIPE)


def _dispatch(arguments: Sequence[str] | None) -> None:
    try:
        options = _parser().parse_args(arguments)
        options.action(options)
    except (CannotRun, UnusableDatabase) as error:
        sys.exit(str(error))
    finally:
        # Buffered output meets a closed pipe only here.
        print(end="", flush=True)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="bendbars",
        description="A Discord dice bot for tabletop games in which Strength matters.",
        epilog="Settings come from the environment or .env: DISCORD_TOKEN, BENDBARS_DATABASE, "
        "BENDBARS_LOG_LEVEL and BENDBARS_SHARDS.",
    )
    parser.add_argument("--version", action=_Version, nargs=0, help="print the version and exit")
    parser.set_defaults(action=lambda _: parser.print_help())
    commands = parser.add_subparsers(title="commands")

    run = commands.add_parser("run", help="connect to Discord and serve until stopped")
    run.set_defaults(action=_run)

    demo = commands.add_parser("demo", help="play in a local page, with no Discord or token")
    demo.add_argument("--transcript", action="store_true", help="print a short game and exit")
    demo.add_argument("--port", type=_port, default=0, metavar="N", help="default: any free one")
    demo.add_argument("--no-browser", action="store_true", help="only print the page's address")
    demo.set_defaults(action=_demo)

    backup = commands.add_parser("backup", help="copy the database, even while the bot runs")
    backup.add_argument("file", type=Path, metavar="FILE", help="the new file to write")
    backup.set_defaults(action=_backup)
    return parser


def _port(text: str) -> int:
    if not (text.isdecimal() and int(text) < 65536):
        raise argparse.ArgumentTypeError("a port is a number from 0 to 65535")
    return int(text)


class _Version(argparse.Action):
    """Reading a package's metadata costs a megabyte, which a running bot need not hold."""

    def __call__(self, parser: argparse.ArgumentParser, *_: object, **__: object) -> None:
        from importlib.metadata import version

        print(f"bendbars {version('bendbars')}")
        parser.exit()


def _run(_: argparse.Namespace) -> None:
    settings = read_settings()
    from bot.app.running import run

    run(settings)


def _demo(options: argparse.Namespace) -> None:
    if find_spec("simcord") is None:
        raise CannotRun("The demo needs the demo extra. In the checkout: pip install '.[demo]'")
    from bot.demo import play

    play(transcript=options.transcript, port=options.port, open_browser=not options.no_browser)


def _backup(options: argparse.Namespace) -> None:
    from data.backup import back_up

    source = database_path()
    asyncio.run(back_up(source, options.file.expanduser()))
    print(f"Backed up {source} to {options.file}")
