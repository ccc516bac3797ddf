"""The card of a turn, while it lasts and afterwards."""

from collections.abc import Iterator

from bot.core.outcome import Figure
from bot.play.fights.board import Board, Heading, Health, PastTurn
from bot.play.fights.striking import ANY_OF_GROUP
from bot.text import code, escape, units
from cogs.fights import controls
from cogs.fights.lines import by_group, fitted, health, log, names
from cogs.kit.cards import Button, Card, Colour, Menu, MenuOption, card_of
from cogs.kit.messages import DESCRIPTION, MOST_OPTIONS
from rules.fights.state import SURPRISE_ROUND, Fight, round_name
from rules.fights.turns import TIE

# Characters for each part of the card, so that the blows always have some left.
SHORT_LIST = 250
LIST = 400
ROSTER = 750
_SPARE = 50

_WHOSE = {"party": "the party's turn", "monsters": "the monsters' turn", TIE: "everyone's turn"}
_SURPRISED = {
    (): "Nobody is surprised",
    ("party",): "The party is surprised",
    ("monsters",): "The monsters are surprised",
}


@card_of.register
def board(shown: Board) -> Card:
    above = [*_state(shown)]
    below = [*_opening(shown.heading), _order(shown), _dying(shown), *_sides(shown)]
    room = DESCRIPTION - _SPARE - units("\n".join(above + below))
    blows = log(shown.blows, room)
    return Card(
        turn_title(shown.heading),
        [*above, blows and f"\n{blows}\n", *below],
        Colour.WAITING if shown.awaited else Colour.PLAIN,
        buttons=[*_buttons(shown)],
        menus=[Menu(controls.strike.id(shown.card), "Attack…", _options(shown))]
        * bool(shown.targets),
    )


@card_of.register
def past_turn(shown: PastTurn) -> Card:
    if shown.superseded:
        return Card(turn_title(shown.heading), ["This turn's card has been posted afresh."])
    lines = [log(shown.blows, DESCRIPTION - 2 * LIST), *_opening(shown.heading)]
    return Card(turn_title(shown.heading), lines if shown.blows else ["This turn is over.", *lines])


def turn_title(heading: Heading) -> str:
    name = heading.name
    whose = _WHOSE.get(heading.whose) or (
        name and name + ("' turn" if name[-1] == "s" else "'s turn")
    )
    return ": ".join(filter(None, [round_name(heading.round), whose]))


def _state(shown: Board) -> Iterator[str]:
    party_stands, foes_stand = (any(not c.down for c in side) for side in (shown.party, shown.foes))
    if not foes_stand:
        yield "**No foe is standing.** The GM can **End** the fight."
    if not party_stands:
        yield "**Nobody of the party is standing.**"
    if shown.awaited:
        yield f"**To act:** {names(shown.awaited, LIST)}"
    elif party_stands and foes_stand:
        yield f"**All have acted.** The GM's **Next** begins round {shown.heading.round + 1}."
    if len(shown.targets) > MOST_OPTIONS and len(by_group(shown.targets)) > MOST_OPTIONS:
        yield f"For a foe who is not in the menu, type {code('/attack')}."


def _opening(heading: Heading) -> Iterator[str]:
    fight = heading.fight
    if fight is None:
        return
    if heading.opens:
        yield _surprise(fight)
        lapses = [escape(f"{lapse.character}'s {lapse.effect}") for lapse in fight.lapses]
        yield f"**Ended:** {fitted(lapses, SHORT_LIST)}" if lapses else ""
    if fight.dice:
        tie = ". A tie, so those who fall still strike" if fight.tied else ""
        yield f"Initiative: party {fight.dice.party}, monsters {fight.dice.monsters}{tie}"


def _surprise(fight: Fight) -> str:
    first_round = SURPRISE_ROUND if len(fight.surprised) == 1 else SURPRISE_ROUND + 1
    dice = fight.surprise_dice
    if fight.round != first_round or not (dice or fight.surprised):
        return ""
    rolled = f" (d6: party {dice.party}, monsters {dice.monsters})" if dice else ""
    return _SURPRISED.get(fight.surprised, "Both sides are surprised") + rolled


def _order(shown: Board) -> str:
    order = [f"{escape(name)} ({d20})" for name, d20 in shown.order]
    return f"Initiative: {fitted(order, LIST)}" if order else ""


def _dying(shown: Board) -> str:
    dying = [
        one for one in shown.party + shown.foes if isinstance(one, Health) and one.plight == "dying"
    ]
    return f"**Dying:** {names(dying, SHORT_LIST)}" if dying else ""


def _sides(shown: Board) -> Iterator[str]:
    for label, side in (("Party", shown.party), ("Foes", shown.foes)):
        yield f"**{label}:** {listed}" if (listed := health(side, ROSTER)) else ""
    if down := [one for one in shown.figures() if one.down]:
        yield f"**Down:** {names(down, SHORT_LIST)}"


def _options(shown: Board) -> list[MenuOption]:
    if len(shown.targets) <= MOST_OPTIONS:
        return [MenuOption(target.name, str(target.id)) for target in shown.targets]
    return [
        MenuOption(stem, f"{ANY_OF_GROUP}{group[0].id}", f"{len(group)} standing")
        for stem, group in by_group(shown.targets).items()
    ]


def _buttons(shown: Board) -> Iterator[Button]:
    """One that is spent keeps its place, so that a double tap cannot land on Next or End."""
    card, npcs_to_act = shown.card, [isinstance(one, Figure) for one in shown.awaited]
    if shown.has_players:
        yield Button("Done", controls.done.id(card), disabled=all(npcs_to_act))
    if shown.has_npcs:
        action = controls.monsters_attack.id(card)
        yield Button("Monsters attack", action, "primary", disabled=not any(npcs_to_act))
    yield Button("Next", controls.next_turn.id(card), "secondary" if shown.awaited else "primary")
    if monsters := [foe for foe in shown.foes if isinstance(foe, Figure)]:
        yield Button("Morale", controls.morale.id(card), disabled=all(m.down for m in monsters))
    if shown.has_players or shown.by_post:
        yield Button("Nudge", controls.nudge.id(card))
    yield Button("End", controls.end.id(card), "danger")
