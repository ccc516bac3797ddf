"""The cards of a fight."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from bot.core.cards import Button, Card, Colour, Menu, MenuOption
from bot.features.fight_actions import ANY_OF_GROUP, MonstersActed, MoraleRolled
from bot.features.fight_card import CurrentTurn, Heading, Health, Known, PastTurn, Reminder
from bot.features.fights import FightEnded, FightStarted, Joined, Left, RoundStarted
from bot.text import bold, code, count_fitting, escape, units
from cogs.effects import effects_over
from cogs.fights import commands
from cogs.ui.cards import card_of, dotted
from cogs.ui.messages import DESCRIPTION, MOST_OPTIONS
from cogs.ui.phrases import carried, dice_line
from rules.combat.summaries import AttackSummary, headline
from rules.fights.turns import TIE
from rules.table.fight import SURPRISE_ROUND, Fight, round_name
from rules.table.visibility import PublicCharacter
from rules.text.names import counted, listed
from rules.text.plurals import stem_of

# Past so many, a turn's blows are summed by target.
ATTACKS_LISTED = 16
_WITHHELD = {
    "no AC": "no AC, so the GM calls the hit",
    "no HP": "no HP set",
    "player's character": "not applied",
}


def fitted(parts: Sequence[str], room: int, between: str = " · ") -> str:
    """As many as fit in that many characters, and a count of the rest."""
    fitting = count_fitting(parts, room, gap=len(between))
    rest = [f"and {len(parts) - fitting} more"] if fitting < len(parts) else []
    return between.join([*parts[:fitting], *rest])


def by_group(combatants: Iterable[Known]) -> dict[str, list[Known]]:
    groups = defaultdict(list)
    for one in combatants:
        groups[
            (stem_of(one.name) if isinstance(one, PublicCharacter) else None) or one.name
        ].append(one)
    return groups


def names(combatants: Iterable[Known], room: int) -> str:
    """`Tor · Goblin 1–4, 6 · Ogre`"""
    return fitted([*_groups(combatants, room)], room)


def health(combatants: Sequence[Known], room: int) -> str:
    """The players' characters with their HP, and then the NPCs who stand."""
    parts = []
    for one in combatants:
        if not isinstance(one, PublicCharacter):
            hp = "" if one.hp is None else f" {one.hp}/{one.max_hp}"
            parts.append(f"{escape(one.name)}{hp}{one.status and f' ({one.status})'}")
    npcs = [one for one in combatants if isinstance(one, PublicCharacter) and not one.down]
    return fitted([*parts, *_groups(npcs, room)], room)


def log(blows: Sequence[AttackSummary], room: int) -> str:
    """Blow by blow. A long turn sums those that show no dice, and if need be all of them."""
    with_dice = [blow for blow in blows if blow.to_hit or blow.damage]
    without = [blow for blow in blows if not (blow.to_hit or blow.damage)]
    for single, summed in ((blows, []), (with_dice, without)):
        if len(single) <= ATTACKS_LISTED:
            text = "\n".join([*map(_line, single), *_sums(summed)])
            if units(text) <= room:
                return text
    return fitted([*_sums(blows)], room, "\n")


def _line(blow: AttackSummary) -> str:
    undecided = blow.aimed and blow.hit is None and blow.dealt is not None
    told = bold if blow.applied else escape
    result = dotted(
        told(headline(blow) + (f": {blow.dealt} if it hits" if undecided else "")),
        "**down**" if blow.felled else "",
        f"natural {blow.natural}" if blow.natural else "",
        {True: "saved", False: "failed to save", None: ""}[blow.saved],
        _WITHHELD[blow.withheld] if blow.withheld else "",
    )
    # On a phone the dice would wrap in the middle of a sum.
    return "\n".join(filter(None, [result, dotted(blow.to_hit, blow.damage)]))


def _sums(blows: Iterable[AttackSummary]) -> Iterator[str]:
    by_target = defaultdict(list)
    for blow in blows:
        by_target[blow.target].append(blow)
    for target, taken in by_target.items():
        landed = [blow.dealt or 0 for blow in taken if blow.hit or (blow.dealt and not blow.aimed)]
        tally = f"{len(landed)} of {counted(len(taken), 'blow')} landed, for {sum(landed)}"
        yield dotted(
            f"{bold(target)}: {tally}" if target else f"{counted(len(taken), 'blow')} at no target",
            "**down**" if any(blow.felled for blow in taken) else "",
            *dict.fromkeys(_WITHHELD[blow.withheld] for blow in taken if blow.withheld),
        )


def _groups(combatants: Iterable[Known], room: int) -> Iterator[str]:
    for stem, group in by_group(combatants).items():
        yield from (escape(one.name) for one in group if one.name == stem)
        if numbers := [one.name.rpartition(" ")[2] for one in group if one.name != stem]:
            yield f"{escape(stem)} {fitted([*_runs(numbers)], room // 2, ', ')}"


def _runs(numbers: Sequence[str]) -> Iterator[str]:
    in_order = enumerate(sorted(numbers, key=int))
    for _, run in groupby(in_order, lambda pair: int(pair[1]) - pair[0]):
        found = [number for _, number in run]
        yield from [f"{found[0]}–{found[-1]}"] if len(found) > 2 else found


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
def board(shown: CurrentTurn) -> Card:
    above = [*_state(shown)]
    below = [*_opening(shown.heading), _order(shown), _dying(shown), *_sides(shown)]
    room = DESCRIPTION - _SPARE - units("\n".join(above + below))
    blows = log(shown.blows, room)
    return Card(
        turn_title(shown.heading),
        [*above, blows and f"\n{blows}\n", *below],
        Colour.WAITING if shown.awaited else Colour.PLAIN,
        buttons=[*_buttons(shown)],
        menus=[Menu(commands.strike.id(shown.card), "Attack…", _options(shown))]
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


def _state(shown: CurrentTurn) -> Iterator[str]:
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
        lapses = [escape(f"{lapse.character}'s {lapse.effect}") for lapse in fight.ended_effects]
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


def _order(shown: CurrentTurn) -> str:
    order = [f"{escape(name)} ({d20})" for name, d20 in shown.order]
    return f"Initiative: {fitted(order, LIST)}" if order else ""


def _dying(shown: CurrentTurn) -> str:
    dying = [
        one for one in shown.party + shown.foes if isinstance(one, Health) and one.status == "dying"
    ]
    return f"**Dying:** {names(dying, SHORT_LIST)}" if dying else ""


def _sides(shown: CurrentTurn) -> Iterator[str]:
    for label, side in (("Party", shown.party), ("Foes", shown.foes)):
        yield f"**{label}:** {listed}" if (listed := health(side, ROSTER)) else ""
    npcs = (one for one in shown.party + shown.foes if isinstance(one, PublicCharacter))
    if down := [one for one in npcs if one.down]:
        yield f"**Down:** {names(down, SHORT_LIST)}"


def _options(shown: CurrentTurn) -> list[MenuOption]:
    if len(shown.targets) <= MOST_OPTIONS:
        return [MenuOption(target.name, str(target.id)) for target in shown.targets]
    return [
        MenuOption(stem, f"{ANY_OF_GROUP}{group[0].id}", f"{len(group)} standing")
        for stem, group in by_group(shown.targets).items()
    ]


def _buttons(shown: CurrentTurn) -> Iterator[Button]:
    """One that is spent keeps its place, so that a double tap cannot land on Next or End."""
    card, npcs_to_act = shown.card, [isinstance(one, PublicCharacter) for one in shown.awaited]
    if shown.has_players:
        yield Button("Done", commands.done.id(card), disabled=all(npcs_to_act))
    if shown.has_npcs:
        action = commands.monsters_attack.id(card)
        yield Button("Monsters attack", action, "primary", disabled=not any(npcs_to_act))
    yield Button("Next", commands.next_turn.id(card), "secondary" if shown.awaited else "primary")
    if monsters := [foe for foe in shown.foes if isinstance(foe, PublicCharacter)]:
        yield Button("Morale", commands.morale.id(card), disabled=all(m.down for m in monsters))
    if shown.has_players or shown.by_post:
        yield Button("Nudge", commands.nudge.id(card))
    yield Button("End", commands.end.id(card), "danger")


@card_of.register
def begun(shown: FightStarted) -> Card:
    advice = shown.namesake and f"To bring one in: {code(f'/fight add who:{shown.namesake}')}"
    return Card("Not everyone is in the fight", [advice or ""])


@card_of.register
def round_begun(shown: RoundStarted) -> Card:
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
def summary(shown: FightEnded) -> Card:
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
    clear = [Button("Clear the rest", commands.clear_the_rest.id(shown.rest))] if shown.rest else []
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
