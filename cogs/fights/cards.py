"""The cards of a fight, other than a turn's."""

from bot.play.fights.ending import Summary
from bot.play.fights.posting import Reminder
from bot.play.fights.running import Begun, Joined, Left, RoundBegun
from bot.play.fights.striking import MonstersActed, MoraleRolled
from bot.text import bold, code, escape
from cogs.fights import controls
from cogs.fights.lines import health, names
from cogs.fights.turn_card import LIST, ROSTER
from cogs.kit.cards import Button, Card, Colour, card_of
from cogs.kit.phrases import carried, dice_line
from cogs.strength.cards import effects_over
from rules.names import counted, listed


@card_of.register
def begun(shown: Begun) -> Card:
    advice = shown.namesake and f"To bring one in: {code(f'/fight add who:{shown.namesake}')}"
    return Card("Not everyone is in the fight", [advice or ""])


@card_of.register
def round_begun(shown: RoundBegun) -> Card:
    return Card("A round has passed", [effects_over(one) for one in shown.altered])


@card_of.register
def joined(shown: Joined) -> Card:
    everyone = shown.party + shown.foes
    lines = [
        f"With the {label}: {names(side, ROSTER)}"
        for label, side in (("party", shown.party), ("monsters", shown.foes))
        if side
    ]
    if down := [one for one in everyone if one.down]:
        lines.append(f"Down: {names(down, LIST)}")
    return Card(f"Into the fight: {shown.who}", lines)


@card_of.register
def left(shown: Left) -> Card:
    several = len(shown.leaving) > 1
    return Card(f"Out of the fight: {shown.who}", [names(shown.leaving, ROSTER)] * several)


@card_of.register
def summary(shown: Summary) -> Card:
    parts = {
        "Party": health(shown.party, ROSTER),
        "Foes left": health(shown.foes, ROSTER),
        "Fled": names(shown.fled, LIST),
        "Down": names(shown.down, LIST),
        "Fallen, and deleted": names(shown.deleted, ROSTER),
    }
    length = f" after {counted(shown.rounds, 'round')}" if shown.rounds else ""
    lines = [f"**{label}:** {text}" for label, text in parts.items() if text]
    lines += [f"**Loot on {escape(one.name)}:** {carried(one)}" for one in shown.loot]
    clear = [Button("Clear the rest", controls.clear_the_rest.id(shown.rest))] if shown.rest else []
    return Card(f"The fight is over{length}", lines, buttons=clear)


@card_of.register
def monsters_acted(shown: MonstersActed) -> Card:
    return card_of(shown.working) if shown.working else Card("No blow was struck")


@card_of.register
def morale_rolled(shown: MoraleRolled) -> Card:
    lines = []
    for group in shown.groups:
        morale = group.morale
        basis = "" if morale.printed else ", by Hit Dice"
        lines.append(bold(f"{group.who}: {'holding' if morale.holds else 'breaking'}"))
        lines.append(f"{dice_line(morale.roll)}, needed {morale.need} or less{basis}")
    broken = [group.who for group in shown.groups if not group.morale.holds]
    if not broken:
        return Card("Morale holds", lines)
    title = f"Morale fails for {listed(broken, most=3)}"
    return Card(title, lines, Colour.WAITING, footer="/fight remove takes out those who flee")


@card_of.register
def reminder(shown: Reminder) -> Card:
    card = f"[the fight's card]({shown.link})" if shown.link else "the fight's card"
    title = f"Waiting for {listed(shown.names, most=5) or 'the GM'}"
    return Card(title, [f"It is your move on {card}."], Colour.WAITING, pings=shown.pings)
