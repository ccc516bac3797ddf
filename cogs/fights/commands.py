"""The commands of a fight, and the controls on its card."""

from discord import app_commands
from discord.ext import commands

from bot.app.client import Interaction
from bot.core.cards import Card, CardId
from bot.core.context import load_context
from bot.core.results import LeftOut, View
from bot.features import (
    character_editing,
    fight_actions,
    fight_card,
    fight_spells,
    fight_weapons,
    fights,
    saves,
)
from cogs.live_card import act, act_and_say, refresh, reply, run, say
from cogs.ui import options
from cogs.ui.actions import action, picks
from cogs.ui.answering import answer, answer_pick
from cogs.ui.interactions import caller_of, clicked_link
from rules.fights.rounds import Surprise
from rules.fights.turns import fight_at
from rules.table.fight_state import Initiative, Side


@action("strike", command="Attack")
async def attack(interaction: Interaction, card: str) -> None:
    await act(interaction, card, fight_actions.attack(card, picks(interaction)[0]))


@action("spell", command="Cast")
async def pick_spell(interaction: Interaction, card: str) -> None:
    await say(interaction, card, fight_spells.ask_for_targets(card, picks(interaction)[0]))


@action("spellat", command="Cast")
async def pick_targets(interaction: Interaction, card: str, choice: str) -> None:
    handler = fight_spells.cast_at(card, choice, picks(interaction))
    await answer_pick(interaction, handler, Card("Targets picked"))


@action("weapon", command="Weapon")
async def change_weapon(interaction: Interaction, card: str) -> None:
    await act(interaction, card, fight_weapons.change_weapon(card))


@action("wield", command="Weapon")
async def pick_weapon(interaction: Interaction, card: str) -> None:
    handler = fight_weapons.change_weapon(card, picks(interaction)[0])
    await answer_pick(interaction, handler, Card("Weapon changed"))


@action("bind", command="Bind")
async def bind(interaction: Interaction, card: str) -> None:
    await act(interaction, card, fight_actions.bind(card))


@action("fightsave", command="Save")
async def save(interaction: Interaction, card: str) -> None:
    await act_and_say(interaction, card, saves.save_due(CardId.read(card).table_id))


@action("done", command="Done")
async def done(interaction: Interaction, card: str) -> None:
    await act(interaction, card, fight_actions.done(card))


@action("monsters", command="Monsters attack")
async def monsters_attack(interaction: Interaction, card: str) -> None:
    await act(interaction, card, fight_actions.monsters_attack(card))


@action("nextturn", command="Next")
async def next_turn(interaction: Interaction, card: str) -> None:
    await act(interaction, card, fights.next_turn(card))


@action("morale", command="Morale")
async def morale(interaction: Interaction, card: str) -> None:
    await say(interaction, card, fight_actions.morale(card))


@action("fightnudge", command="Nudge")
async def nudge(interaction: Interaction, card: str) -> None:
    link = clicked_link(interaction)
    handler = fight_card.nudge(card, channel=interaction.channel_id or 0, link=link)
    await say(interaction, card, handler)


@action("endfight", command="/fight end")
async def end(interaction: Interaction, card: str) -> None:
    await act_and_say(interaction, card, fights.end(card))


@action("clear", command=character_editing.DELETE)
async def clear_the_rest(interaction: Interaction, post_id: int) -> None:
    await answer(interaction, fights.clear_the_rest(post_id))


class FightCommands(commands.Cog):
    fight = app_commands.Group(name="fight", description="A whole fight from one card")

    @fight.command(extras=options.help_topic("fights"))
    @options.described(
        foes="Whom the party fights: names or groups, such as Goblin, Ogre",
        initiative="sides: a d6 a side, every round. each: a d20 each, once. Sides if left out",
        surprise="The side that is surprised, or roll for both. Nobody if left out",
    )
    async def start(
        self,
        interaction: Interaction,
        foes: options.SeveralKnown,
        initiative: Initiative = "sides",
        surprise: Surprise | None = None,
        front: options.SeveralKnown | None = None,
    ) -> None:
        """GM: start a fight"""
        channel = interaction.channel_id or 0
        handler = fights.start(
            foes, initiative=initiative, surprise=surprise, front=front, channel=channel
        )
        views = await run(interaction, handler)
        assert views.private is not None
        left_out = [news for news in views.private.news if isinstance(news, LeftOut)]
        private = View(views.private.result, left_out) if left_out else None
        await reply(interaction, None, views._replace(public=None, private=private), repost=True)

    @fight.command(extras=options.help_topic("fights"))
    @options.described(
        who="Reinforcements or allies: names or groups",
        side="Whom they fight for. If left out, NPCs who are not in the party join the monsters",
    )
    async def add(
        self, interaction: Interaction, who: options.SeveralKnown, side: Side | None = None
    ) -> None:
        """GM: bring someone into the fight"""
        await answer(interaction, fights.add(who, side))

    @fight.command(extras=options.help_topic("fights"))
    @options.described(who="Those who flee or yield: names or groups")
    async def remove(self, interaction: Interaction, who: options.SeveralKnown) -> None:
        """GM: take someone out of the fight"""
        await answer(interaction, fights.remove(who))

    @fight.command(extras=options.help_topic("fights"))
    async def show(self, interaction: Interaction) -> None:
        """Post the current turn's card afresh"""
        fight_at((await load_context(caller_of(interaction))).table)
        await refresh(interaction, repost=True)

    @fight.command(extras=options.help_topic("fights"))
    async def end(self, interaction: Interaction) -> None:
        """GM: end the fight, and delete the fallen monsters who carry nothing"""
        await answer(interaction, fights.end())
