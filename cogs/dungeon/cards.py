"""The dungeon's cards that the whole table sees."""

from collections.abc import Iterator
from functools import partial

from bot.core.cards import Button, Card, Colour, Menu, MenuOption
from bot.features.dungeon import LeftTheDungeon
from bot.features.dungeon_actions import LightAsked
from bot.features.dungeon_card import DungeonTurn, PastDungeonTurn, Tries
from bot.text import escape
from cogs.dungeon import commands
from cogs.effects.cards import effects_over
from cogs.ui.cards import card_of
from cogs.ui.lists import truncated
from cogs.ui.phrases import short_time
from cogs.ui.rosters import (
    EFFECTS,
    LIST,
    ROSTER,
    SHORT_LIST,
    down_line,
    effect_lines,
    ended_line,
    front_line,
    health,
)
from rules.characters.effects import Effect
from rules.game_time import TURN, clock_time
from rules.table.lights import is_in_its_last_turn
from rules.table.visibility import PublicCharacter
from rules.text.names import capitalised, counted, listed

# Past this many, nobody counts in turns.
_MOST_TURNS = 36


@card_of.register
def dungeon_turn(result: DungeonTurn) -> Card:
    time_left = partial(_time_left, clock=result.clock, round_seconds=result.round)
    lights = [light for _, light in result.lights]
    is_dim = all(is_in_its_last_turn(light, result.clock) for light in lights)
    effects = truncated([*effect_lines(result.party, time_left, but=lights)], EFFECTS, "\n")
    lines = [
        ended_line(result.ended),
        truncated([*_lights(result)], LIST, "\n") or "**The party is in the dark.**",
        _rest(result.turns_until_rest),
        truncated([*_tries(result.tries)], LIST, "\n"),
        f"\n**Party:** {health(result.party, ROSTER) or 'nobody'}",
        down_line(result.party),
        front_line(result.front),
        *_pace(result),
        effects and f"\n{effects}",
    ]
    return Card(
        f"Turn {result.turn:,}",
        lines,
        Colour.WAITING if is_dim or not result.turns_until_rest else Colour.PLAIN,
        footer=_underground(result.underground),
        buttons=[*_buttons(result)],
    )


@card_of.register
def past_turn(result: PastDungeonTurn) -> Card:
    over = "A fight has taken over." if result.is_a_fight else "This turn is over."
    return Card(f"Turn {result.turn:,}", [over, truncated([*_tries(result.tries)], LIST, "\n")])


@card_of.register
def left(result: LeftTheDungeon) -> Card:
    return Card(
        f"The party leaves the dungeon in turn {result.turn:,}",
        effects_over(result.altered),
        footer=_underground(result.underground),
    )


@card_of.register
def light_asked(result: LightAsked) -> Card:
    options = [
        MenuOption(f"{one.bearer}'s {one.light}", one.value, f"Uses 1 of {one.fuel}")
        for one in result.choices
    ]
    menu = Menu(commands.pick_light.id(result.card), "Light…", options)
    return Card("Light which?", colour=Colour.WAITING, menus=[menu])


def _underground(seconds: int) -> str:
    return f"{clock_time(seconds)} underground" if seconds else "Just inside"


def _time_left(effect: Effect, clock: int, round_seconds: int) -> str:
    turns, odd_seconds = divmod((effect.ends_at or clock) - clock, TURN)
    if 1 <= turns <= _MOST_TURNS:
        rounds = -(-odd_seconds // round_seconds)
        return counted(turns, "turn") + f" {counted(rounds, 'round')}" * bool(rounds)
    return short_time(effect, clock, round_seconds)


def _lights(result: DungeonTurn) -> Iterator[str]:
    for bearer, light in result.lights:
        time, whose = (
            _time_left(light, result.clock, result.round),
            escape(f"{bearer}'s {light.name}"),
        )
        if is_in_its_last_turn(light, result.clock):
            yield f"**{whose} is in its last turn.**"
        else:
            yield f"{whose}: {(time and f'{time} left') or 'lit'}"


def _rest(turns: int) -> str:
    return f"A rest is due in {counted(turns, 'turn')}" if turns else "**A rest is due.**"


def _tries(tries: Tries) -> Iterator[str]:
    for skill, who in tries:
        listing = truncated([*map(escape, who)], SHORT_LIST // 2)
        yield f"**Tried to {escape(skill.lower())}:** {listing}"


def _pace(result: DungeonTurn) -> Iterator[str]:
    """An NPC's movement is for the GM, whose Peek says if one is slower."""
    pace = result.pace
    if pace.feet is not None:
        who = f", set by {escape(listed(pace.set_by, most=3))}" if pace.set_by else " for all"
        has_npcs = any(isinstance(one, PublicCharacter) for one in result.party)
        yield f"**Pace:** {pace.feet} ft{who}{' (NPCs aside)' * has_npcs}"
    slowed = [escape(f"{name} is {how}") for name, how in pace.slowed]
    yield f"**Loads:** {truncated(slowed, SHORT_LIST)}" if slowed else ""


def _buttons(result: DungeonTurn) -> Iterator[Button]:
    card = result.card
    yield Button("Next turn", commands.next_turn.id(card), "primary")
    yield Button("Light", commands.light.id(card), "secondary" if result.lights else "success")
    for skill in result.skills:
        yield Button(capitalised(skill), commands.try_skill.id(card, skill))
    yield Button("Peek", commands.peek.id(card))
    yield Button(
        "Rest", commands.rest.id(card), "secondary" if result.turns_until_rest else "success"
    )
    yield Button("Leave", commands.leave.id(card), "danger")
