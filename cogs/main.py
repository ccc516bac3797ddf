"""The entry point of the `bendbars` command, and the list of cogs that it loads."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from bot import cli

if TYPE_CHECKING:
    from bot.app.client import Bendbars, Features


# What BENDBARS_COMMANDS=strength loads: commands, and the actions behind their buttons.
# Without /hp, nothing would heal what /damage deals.
STRENGTH_COMMANDS = frozenset(
    {"strcheck", "drain", "adjust", "advance", "sheet", "roll", "damage", "hp"}
    | {"undo", "history", "setup", "help", "forget"}
    | {f"buff {name}" for name in ("strength", "spell", "item", "end")}
    | {f"character {name}" for name in ("create", "edit", "use", "list", "delete")}
)
STRENGTH_ACTIONS = frozenset(
    {"too", "roll", "stored", "attack", "approve", "deny", "peek", "reveal", "secret"}
    | {"create", "created", "d100", "deletion", "delete", "list", "keep", "takeback", "savedue"}
    | {"undo", "redo", "history", "forget", "remember", "post"}
)


def main(arguments: Sequence[str] | None = None) -> None:
    cli.main(load_features, arguments)


def load_features(commands: str = "all") -> "Features":
    """Cogs are imported here so that `--help` and `backup` do not wait for discord.py to load."""
    from discord.app_commands import ContextMenu

    # Nothing else imports these, which register their cards and forms on import.
    import cogs.characters.cards
    import cogs.characters.form
    import cogs.combat.cards
    import cogs.dungeon.cards
    import cogs.dungeon.gm_cards
    import cogs.effects.spell_cards
    import cogs.house_rules  # noqa: F401
    from cogs.characters.commands import CharacterCommands
    from cogs.checks.commands import CheckCommands
    from cogs.combat.commands import CombatCommands
    from cogs.departures import Departures
    from cogs.dice import DiceCommands, roll_its_dice
    from cogs.dungeon.commands import DungeonCommands
    from cogs.effects.commands import EffectCommands
    from cogs.experience import ExperienceCommands
    from cogs.fights.commands import FightCommands
    from cogs.forget import Forgetting
    from cogs.gear import GearCommands
    from cogs.help import HelpCommands
    from cogs.history import HistoryCommands
    from cogs.live_card import LiveCard
    from cogs.monsters import MonsterCommands
    from cogs.secret_rolls import SecretCommands
    from cogs.setup import SetupCommands
    from cogs.transfer import TransferCommands
    from cogs.ui.actions import Clicks
    from cogs.ui.command_set import keep_only
    from cogs.ui.errors import report

    async def add_features(bot: "Bendbars") -> None:
        for cog in (
            CharacterCommands(),
            CheckCommands(),
            Clicks(),
            CombatCommands(),
            Departures(bot),
            DiceCommands(),
            DungeonCommands(),
            EffectCommands(),
            ExperienceCommands(),
            FightCommands(),
            Forgetting(),
            GearCommands(),
            HelpCommands(),
            HistoryCommands(),
            LiveCard(),
            MonsterCommands(),
            SecretCommands(),
            SetupCommands(),
            TransferCommands(),
        ):
            await bot.add_cog(cog)
        bot.tree.add_command(ContextMenu(name="Roll its dice", callback=roll_its_dice))
        bot.tree.error(report)
        if commands == "strength":
            await bot.remove_cog(LiveCard.__cog_name__)
            keep_only(bot, STRENGTH_COMMANDS, STRENGTH_ACTIONS)

    return add_features
