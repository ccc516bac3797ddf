"""The entry point of the `bendbars` command, and the list of features that it loads."""

from collections.abc import Sequence
from types import ModuleType

from bot.app import cli


def main(arguments: Sequence[str] | None = None) -> None:
    cli.main(load_features, arguments)


def load_features() -> list[ModuleType]:
    """The modules whose `setup(bot)` the client calls.

    They are imported here so that `--help` and `backup` do not wait for discord.py to load.
    """
    # Nothing else imports these three, which register their cards and forms on import.
    import cogs.characters.cards
    import cogs.characters.form
    import cogs.combat.cards  # noqa: F401
    from cogs import (
        checks,
        departures,
        dice,
        effects,
        forget,
        gear,
        help,
        history,
        monsters,
        secret_rolls,
        setup,
        transfer,
    )
    from cogs.characters import commands as characters
    from cogs.combat import commands as combat
    from cogs.fights import commands as fights
    from cogs.ui import errors

    return [
        characters,
        checks,
        combat,
        departures,
        dice,
        effects,
        fights,
        forget,
        gear,
        help,
        history,
        monsters,
        secret_rolls,
        setup,
        transfer,
        errors,
    ]
