"""/explore, and the controls on the dungeon's card."""

from contextlib import suppress

from discord import app_commands
from discord.ext import commands

from bot.app.client import Interaction
from bot.core.cards import Card
from bot.core.context import load_context
from bot.features import dungeon, dungeon_actions, gm_notes
from cogs.live_card import act, act_and_say, reply, run, say
from cogs.ui import options
from cogs.ui.actions import action, picks
from cogs.ui.answering import answer_pick
from cogs.ui.interactions import caller_of
from cogs.ui.messages import remove_controls
from cogs.ui.requests import SEND_ERRORS
from rules.limits import LIST_LENGTH

Wandering = app_commands.Transform[str, options.Suggested(dungeon.suggest_frequencies)]
Wanderers = app_commands.Range[str, None, LIST_LENGTH]


class DungeonCommands(commands.Cog):
    @app_commands.command(extras=options.help_topic("dungeon"))
    @options.described(
        wandering="How often monsters wander by, such as 1 in 6 every 3 turns, or none",
        monsters="What wanders, of this table's monster types: 2d4 Goblins, Ogre",
    )
    async def explore(
        self,
        interaction: Interaction,
        wandering: Wandering | None = None,
        monsters: Wanderers | None = None,
        front: options.SeveralKnown | None = None,
    ) -> None:
        """GM: explore a dungeon turn by turn, from one card"""
        views = await run(interaction, dungeon.explore(wandering, monsters, front))
        posted = (await load_context(caller_of(interaction))).table.live_card
        # A GM may change the settings from a channel of their own, and the card must not follow.
        stays = (
            (wandering or monsters or front) and posted and posted.channel != interaction.channel_id
        )
        await reply(interaction, None, views, repost=not stays)


@action("dungeonturn", command="Next turn")
async def next_turn(interaction: Interaction, card: str) -> None:
    await act(interaction, card, dungeon.next_turn(card))


@action("light", command="Light")
async def light(interaction: Interaction, card: str) -> None:
    await act(interaction, card, dungeon_actions.light(card))


@action("lightone", command="Light")
async def pick_light(interaction: Interaction, card: str) -> None:
    handler = dungeon_actions.light(card, picks(interaction)[0])
    await answer_pick(interaction, handler, Card("It is lit"))


@action("dungeoncheck")
async def try_skill(interaction: Interaction, card: str, skill: str) -> None:
    await act(interaction, card, dungeon_actions.try_skill(card, skill))


@action("dungeonpeek")
async def peek(interaction: Interaction, card: str) -> None:
    await say(interaction, card, gm_notes.peek(card))


@action("dungeonrest", command="Rest")
async def rest(interaction: Interaction, card: str) -> None:
    await act(interaction, card, dungeon.rest(card))


@action("leave", command="Leave")
async def leave(interaction: Interaction, card: str) -> None:
    await act_and_say(interaction, card, dungeon.leave(card))


@action("encounter", command="Start the fight")
async def start_the_fight(interaction: Interaction, table_id: int, encounter: int) -> None:
    handler = dungeon.start_the_fight(table_id, encounter, interaction.channel_id or 0)
    views = await run(interaction, handler)
    with suppress(*SEND_ERRORS):
        await remove_controls(interaction)
    await reply(interaction, None, views._replace(public=None, private=None))
