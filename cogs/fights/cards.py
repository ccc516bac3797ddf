"""The cards of a fight."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from bot.core.cards import Button, Card, Colour, Menu, MenuOption
from bot.features.fight_actions import ANY_OF_GROUP, MonstersActed, MoraleRolled
from bot.features.fight_card import CurrentTurn, Heading, Known, PastTurn, Reminder
from bot.features.fights import FightEnded, FightStarted, Joined, Left, RoundStarted
from bot.text import bold, code, count_fitting, escape, linked
from cogs.effects import effects_over
from cogs.fights import commands
from cogs.ui.cards import card_of, dotted
from cogs.ui.messages import DESCRIPTION, MOST_OPTIONS
from cogs.ui.phrases import carried, dice_line
from rules.characters.character import Character
from rules.combat.summaries import SAVE_WORDS, AttackSummary, by_target, headline, spell_parts
from rules.fights.turns import TIE
from rules.table.fight_state import SURPRISE_ROUND, Fight, round_name
from rules.table.visibility import PublicCharacter
from rules.text.names import counted, listed
from rules.text.plurals import stem_of
from rules.text.printed import units

# Beyond this many, a turn's attacks are summed by target.
ATTACKS_LISTED = 16
_WITHHELD = {
    "no AC": "no AC, so the GM calls the hit",
    "no HP": "no HP set",
    "player's character": "not applied",
}


def truncated(parts: Sequence[str], room: int, between: str = " · ") -> str:
    """As many as fit in that many characters, and a count of the rest."""
    fitting = count_fitting(parts, room, gap=len(between))
    rest = [f"and {len(parts) - fitting} more"] if fitting < len(parts) else []
    return between.join([*parts[:fitting], *rest])


def by_group(combatants: Iterable[Known]) -> dict[str, list[Known]]:
    groups = defaultdict(list)
    for one in combatants:
        stem = stem_of(one.name) if isinstance(one, PublicCharacter) else None
        groups[stem or one.name].append(one)
    return groups


def names(combatants: Iterable[Known], room: int) -> str:
    """`Tor · Goblin 1–4, 6 · Ogre`"""
    return truncated([*_groups(combatants, room)], room)


def health(combatants: Sequence[Known], room: int) -> str:
    """The players' characters with their HP, and then the NPCs who stand."""
    parts = []
    for one in combatants:
        if not isinstance(one, PublicCharacter):
            hp = "" if one.hp is None else f" {one.hp}/{one.max_hp}"
            parts.append(f"{escape(one.name)}{hp}{one.status and f' ({one.status})'}")
    npcs = [one for one in combatants if isinstance(one, PublicCharacter) and not one.down]
    return truncated([*parts, *_groups(npcs, room)], room)


def log(attacks: Sequence[AttackSummary], room: int) -> str:
    """One line an attack. A long turn sums those that show no dice, and if need be all of them."""
    with_dice = [attack for attack in attacks if attack.to_hit or attack.damage]
    without = [attack for attack in attacks if not (attack.to_hit or attack.damage)]
    for single, summed in ((attacks, []), (with_dice, without)):
        if len(single) <= ATTACKS_LISTED:
            text = "\n".join([*map(_line, single), *_totals(summed)])
            if units(text) <= room:
                return text
    return truncated([*_totals(attacks)], room, "\n")


def _line(attack: AttackSummary) -> str:
    style = bold if attack.applied else escape
    result = dotted(
        style(headline(attack) + (f": {attack.dealt} if it hits" if attack.awaits_call else "")),
        "**down**" if attack.felled else "",
        f"natural {attack.natural}" if attack.natural else "",
        SAVE_WORDS[attack.saved],
        _WITHHELD[attack.withheld] if attack.withheld else "",
    )
    # On a phone the dice would wrap in the middle of a sum.
    return "\n".join(filter(None, [result, dotted(attack.to_hit, attack.damage)]))


def _totals(attacks: Iterable[AttackSummary]) -> Iterator[str]:
    for target, taken in by_target(attacks).items():
        landed = [one.dealt or 0 for one in taken if one.hit or (one.dealt and not one.aimed)]
        count = counted(len(taken), "attack")
        tally = f"{len(landed)} of {count} landed, for {sum(landed)}"
        yield dotted(
            f"{bold(target)}: {tally}" if target else f"{count} at no target",
            "**down**" if any(attack.felled for attack in taken) else "",
            *dict.fromkeys(_WITHHELD[attack.withheld] for attack in taken if attack.withheld),
        )


def _groups(combatants: Iterable[Known], room: int) -> Iterator[str]:
    for stem, group in by_group(combatants).items():
        yield from (escape(one.name) for one in group if one.name == stem)
        if numbers := [one.name.rpartition(" ")[2] for one in group if one.name != stem]:
            yield f"{escape(stem)} {truncated([*_runs(numbers)], room // 2, ', ')}"


def _runs(numbers: Sequence[str]) -> Iterator[str]:
    in_order = enumerate(sorted(numbers, key=int))
    for _, run in groupby(in_order, lambda pair: int(pair[1]) - pair[0]):
        found = [number for _, number in run]
        yield from [f"{found[0]}–{found[-1]}"] if len(found) > 2 else found


# Characters for each part of the card, so that the attacks always have some left.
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
def current_turn(result: CurrentTurn) -> Card:
    above = [*_state(result)]
    below = [*_opening(result.heading), _order(result), _dying(result), *_sides(result)]
    room = DESCRIPTION - _SPARE - units("\n".join(above + below))
    attacks = log(result.attacks, room)
    menu = Menu(commands.attack.id(result.card), "Attack…", _options(result))
    return Card(
        turn_title(result.heading),
        [*above, attacks and f"\n{attacks}\n", *below],
        Colour.WAITING if result.awaited else Colour.PLAIN,
        buttons=[*_buttons(result)],
        menus=[menu] if result.targets else [],
    )


@card_of.register
def past_turn(result: PastTurn) -> Card:
    if result.superseded:
        return Card(turn_title(result.heading), ["This turn's card has been posted afresh."])
    lines = [log(result.attacks, DESCRIPTION - 2 * LIST), *_opening(result.heading)]
    return Card(
        turn_title(result.heading), lines if result.attacks else ["This turn is over.", *lines]
    )


def turn_title(heading: Heading) -> str:
    suffix = "' turn" if heading.name.endswith("s") else "'s turn"
    whose = _WHOSE.get(heading.whose) or (heading.name and heading.name + suffix)
    return ": ".join(filter(None, [round_name(heading.round), whose]))


def _state(result: CurrentTurn) -> Iterator[str]:
    party_stands, foes_stand = (
        any(not c.down for c in side) for side in (result.party, result.foes)
    )
    if not foes_stand:
        yield "**No foe is standing.** The GM can **End** the fight."
    if not party_stands:
        yield "**Nobody of the party is standing.**"
    if result.awaited:
        yield f"**To act:** {names(result.awaited, LIST)}"
    elif party_stands and foes_stand:
        yield f"**All have acted.** The GM's **Next** begins round {result.heading.round + 1}."
    if len(result.targets) > MOST_OPTIONS and len(by_group(result.targets)) > MOST_OPTIONS:
        yield f"For a foe who is not in the menu, type {code('/attack')}."


def _opening(heading: Heading) -> Iterator[str]:
    fight = heading.fight
    if fight is None:
        return
    if heading.opens:
        yield _surprise(fight)
        ended = [escape(f"{one.character}'s {one.effect}") for one in fight.ended_effects]
        yield f"**Ended:** {truncated(ended, SHORT_LIST)}" if ended else ""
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


def _order(result: CurrentTurn) -> str:
    order = [f"{escape(name)} ({d20})" for name, d20 in result.order]
    return f"Initiative: {truncated(order, LIST)}" if order else ""


def _dying(result: CurrentTurn) -> str:
    sheets = (one for one in result.party + result.foes if isinstance(one, Character))
    dying = [one for one in sheets if one.status == "dying"]
    return f"**Dying:** {names(dying, SHORT_LIST)}" if dying else ""


def _sides(result: CurrentTurn) -> Iterator[str]:
    for label, side in (("Party", result.party), ("Foes", result.foes)):
        yield f"**{label}:** {listed}" if (listed := health(side, ROSTER)) else ""
    npcs = (one for one in result.party + result.foes if isinstance(one, PublicCharacter))
    if down := [one for one in npcs if one.down]:
        yield f"**Down:** {names(down, SHORT_LIST)}"


def _options(result: CurrentTurn) -> list[MenuOption]:
    if len(result.targets) <= MOST_OPTIONS:
        return [MenuOption(target.name, str(target.id)) for target in result.targets]
    return [
        MenuOption(stem, f"{ANY_OF_GROUP}{group[0].id}", f"{len(group)} standing")
        for stem, group in by_group(result.targets).items()
    ]


def _buttons(result: CurrentTurn) -> Iterator[Button]:
    """A used button stays, disabled, so that a double tap cannot land on Next or End."""
    card, npcs_to_act = result.card, [isinstance(one, PublicCharacter) for one in result.awaited]
    if result.has_players:
        yield Button("Done", commands.done.id(card), disabled=all(npcs_to_act))
    if result.has_npcs:
        action = commands.monsters_attack.id(card)
        yield Button("Monsters attack", action, "primary", disabled=not any(npcs_to_act))
    yield Button("Next", commands.next_turn.id(card), "secondary" if result.awaited else "primary")
    if monsters := [foe for foe in result.foes if isinstance(foe, PublicCharacter)]:
        yield Button("Morale", commands.morale.id(card), disabled=all(m.down for m in monsters))
    if result.has_players or result.by_post:
        yield Button("Nudge", commands.nudge.id(card))
    yield Button("End", commands.end.id(card), "danger")


@card_of.register
def fight_started(result: FightStarted) -> Card:
    advice = result.namesake and f"To bring one in: {code(f'/fight add who:{result.namesake}')}"
    return Card("Not everyone is in the fight", [advice or ""])


@card_of.register
def round_started(result: RoundStarted) -> Card:
    return Card("A round has passed", [effects_over(one) for one in result.altered])


@card_of.register
def joined(result: Joined) -> Card:
    lines = [
        f"With the {label}: {names(side, ROSTER)}"
        for label, side in (("party", result.party), ("monsters", result.foes))
        if side
    ]
    if down := [one for one in result.party + result.foes if one.down]:
        lines.append(f"Down: {names(down, LIST)}")
    return Card(f"Into the fight: {result.who}", lines)


@card_of.register
def left(result: Left) -> Card:
    several = len(result.leaving) > 1
    return Card(f"Out of the fight: {result.who}", [names(result.leaving, ROSTER)] * several)


@card_of.register
def fight_ended(result: FightEnded) -> Card:
    parts = {
        "Party": health(result.party, ROSTER),
        "Foes left": health(result.foes, ROSTER),
        "Fled": names(result.fled, LIST),
        "Down": names(result.down, LIST),
        "Fallen, and deleted": names(result.deleted, ROSTER),
    }
    length = f" after {counted(result.rounds, 'round')}" if result.rounds else ""
    lines = [f"**{label}:** {text}" for label, text in parts.items() if text]
    lines += [f"**Loot on {escape(one.name)}:** {carried(one)}" for one in result.loot]
    clear = (
        [Button("Clear the rest", commands.clear_the_rest.id(result.rest))] if result.rest else []
    )
    return Card(f"The fight is over{length}", lines, buttons=clear)


@card_of.register
def monsters_acted(result: MonstersActed) -> Card:
    return card_of(result.attacks) if result.attacks else Card("No attack was made")


@card_of.register
def morale_rolled(result: MoraleRolled) -> Card:
    lines = []
    for who, morale in result.groups:
        need = f"{morale.need}{spell_parts(morale.parts, escape)}"
        basis = "" if morale.printed else ", by Hit Dice"
        lines.append(bold(f"{who}: {'holding' if morale.holds else 'breaking'}"))
        lines.append(f"{dice_line(morale.roll)}, needed {need} or less{basis}")
    broken = [who for who, morale in result.groups if not morale.holds]
    if not broken:
        return Card("Morale holds", lines)
    title = f"Morale fails for {listed(broken, most=3)}"
    return Card(title, lines, Colour.WAITING, footer="/fight remove takes out those who flee")


@card_of.register
def reminder(result: Reminder) -> Card:
    card = linked("the fight's card", result.link)
    title = f"Waiting for {listed(result.names, most=5) or 'the GM'}"
    return Card(title, [f"It is your move on {card}."], Colour.WAITING, pings=result.pings)
