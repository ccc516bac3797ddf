"""Cards for attacks, damage, saves and hit points."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby

from bot.core.cards import Button, Card, Colour
from bot.core.naming import short_names
from bot.features.attacks import AttackReport, AttacksMade, ReportedAttack
from bot.features.hit_points import HitPoints
from bot.features.saves import SaveResult, SavesRolled
from bot.text import bold, code, escape
from cogs.combat.commands import attack_again
from cogs.ui.cards import card_of, dotted, verdict_colour
from cogs.ui.phrases import WORKING_LENGTH, dice_line, fitted, hit_points, tally, verdict_on
from rules.characters.character import Character, SheetChange
from rules.combat.summaries import AttackSummary, added, headline
from rules.dice import percent, working
from rules.saves import SAVE_LABELS
from rules.table.visibility import PublicCharacter
from rules.text.names import counted, listed

# Past so many, blows that show no dice are summed by target.
ATTACKS_LISTED = 20
_WITHHELD = {
    "no AC": f"no AC is set, so the GM calls the hit. {code('/character edit ac:')} sets one",
    "no HP": "no hit points are set",
    "player's character": "only a GM's blow takes HP from a player's character",
}


@card_of.register
def struck(shown: AttacksMade) -> Card:
    report = shown.report
    first, *others = report.blows
    if not others:
        title, lines = _title_of_one(first.seen), [*_one_blow(first, report)]
    elif report.shared is not None:
        title, lines = _blast_title(report), [*_blast(report), *_withheld(report)]
    else:
        title, lines = _volley_title(report), [*_volley(report), *_withheld(report)]
    return Card(
        title,
        [*lines, *_asides(report)],
        _colour(report),
        buttons=[Button("Again", attack_again.id(shown.again))] if shown.again else [],
    )


def _colour(report: AttackReport) -> Colour:
    """As the players would feel it: an NPC's hit on one of them is bad news."""
    hits = {blow.seen.hit for blow in report.blows}
    if all(map(_is_npc, report.attackers)) and not all(map(_is_npc, report.targets)):
        return Colour.BAD if True in hits else Colour.PLAIN
    return verdict_colour(True if True in hits else None if None in hits else False)


def _is_npc(one: Character | PublicCharacter) -> bool:
    return isinstance(one, PublicCharacter) or one.npc


def _title_of_one(seen: AttackSummary) -> str:
    undecided = seen.aimed and seen.hit is None and seen.dealt is not None
    return headline(seen) + (f": {seen.dealt} damage if it hits" if undecided else "")


def _one_blow(blow: ReportedAttack, report: AttackReport) -> Iterator[str]:
    seen = blow.seen
    yield _to_hit(blow)
    yield f"**Natural {seen.natural}**" if seen.natural else ""
    yield _damage(blow)
    yield _rider(blow)
    if report.save and seen.saved is not None:
        verdict = "half damage" if seen.saved else "failed"
        yield dotted(f"Save against {SAVE_LABELS[report.save]}: {verdict}", seen.save)
    yield from _basis(report)
    if blow.attack and seen.hit is not False and not (blow.damage or blow.rider):
        yield f"No damage rolled: give {code('damage:')} or set a weapon."
    for target in report.targets:
        named = f"Target: {bold(target.name)}"
        if seen.withheld:
            yield f"{named}. Damage not applied: {_WITHHELD[seen.withheld]}."
        elif isinstance(target, PublicCharacter):
            yield f"{named}, down" if target.down else ""
        else:
            ac = target.armour_class
            yield dotted(named, hit_points(target), "" if ac is None else f"AC {ac}")


def _blast_title(report: AttackReport) -> str:
    if not report.attackers:
        return f"{report.shared} damage to {report.whom}"
    return f"{report.who} {_verb(report, 'deal')} {report.shared} damage to {report.whom}"


def _blast(report: AttackReport) -> Iterator[str]:
    by_target = _by_target(report.blows)
    for blow in next(iter(by_target.values())):
        yield dotted(_damage(blow), _rider(blow))
    yield from _basis(report)
    yield f"Save against {SAVE_LABELS[report.save]} for half" if report.save else ""
    for target in report.targets:
        seen = [blow.seen for blow in by_target[target.name]]
        saves = (f"{'saved' if s.saved else 'failed'} {s.save}".strip() for s in seen)
        dealt = f"{bold(target.name)}: {sum(one.dealt or 0 for one in seen)}"
        yield dotted(dealt, *(saves if report.save else ()), _state(target))


def _volley_title(report: AttackReport) -> str:
    seen = [blow.seen for blow in report.blows]
    whom = report.whom and f" {report.whom}"
    dealt = [one.dealt for one in seen if one.dealt is not None and (one.hit or not one.aimed)]
    total = f" for {sum(dealt)}" if dealt else ""
    if not any(one.aimed for one in seen):
        verb = _verb(report, "deal" if whom else "roll")
        return f"{report.who} {verb} {sum(dealt)} damage{whom and ' to'}{whom}".strip()
    if dealt or any(one.hit for one in seen):
        return f"{report.who} {_verb(report, 'hit')}{whom}{total}"
    missed = all(one.hit is False for one in seen)
    return f"{report.who} {_verb(report, 'miss' if missed else 'attack')}{whom}"


def _volley(report: AttackReport) -> Iterator[str]:
    if len(report.blows) > ATTACKS_LISTED and not any(b.attack or b.damage for b in report.blows):
        for name, blows in _by_target(report.blows).items():
            dealt = [blow.seen.dealt for blow in blows if blow.seen.dealt is not None]
            hits = sum(bool(b.seen.hit) or b.seen.dealt is not None for b in blows)
            tally = f"{hits} of {counted(len(blows), 'attack')} hit, for {sum(dealt)}"
            yield f"{bold(name)}: {tally}" if name else counted(len(blows), "attack")
    else:
        # An NPC's attack at nobody has nothing to tell players.
        told = (b for b in report.blows if b.seen.target or b.attack or b.seen.dealt)
        for line, alike in groupby(told, _in_a_volley):
            _, *others = alike
            yield f"{line} ({len(others) + 1} times)" if others else line
        yield from _basis(report)
    for target in report.targets:
        yield f"{bold(target.name)}: {state}" if (state := _state(target)) else ""


def _in_a_volley(blow: ReportedAttack) -> str:
    seen = blow.seen
    told = bold(headline(seen)) if seen.hit else escape(headline(seen))
    if seen.hit is None and seen.best_ac is not None:
        who = " → ".join(filter(None, (seen.attacker, seen.target)))
        dealt = "" if seen.dealt is None else f" for {seen.dealt}"
        told = f"{escape(who)}: would hit AC {seen.best_ac}{dealt}"
    natural = f"natural {seen.natural}" if seen.natural else ""
    saved = {True: "saved", False: "failed to save", None: ""}[seen.saved]
    working = dotted(seen.to_hit, seen.damage, seen.save)
    return fitted(told, escape(blow.weapon), natural, saved, working, _rider(blow))


def _withheld(report: AttackReport) -> Iterator[str]:
    for why, words in _WITHHELD.items():
        names = dict.fromkeys(b.seen.target or "" for b in report.blows if b.seen.withheld == why)
        if names:
            yield f"Damage not applied to {escape(listed(names))}: {words}."


def _asides(report: AttackReport) -> Iterator[str]:
    if down := [c.name for c in report.attackers if c.down and c.name not in report.feigning]:
        yield f"{escape(listed(down))} {'is' if len(down) == 1 else 'are'} down."
    if report.feigning:
        yield f"Felled in secret, so players see a miss: {escape(listed(report.feigning))}."
    if report.idle:
        yield f"Nobody was left standing for {escape(listed(report.idle))}."


def _basis(report: AttackReport) -> Iterator[str]:
    """What a lone attacker's rolls rest on."""
    blow, attacker = report.blows[0], next(iter(report.attackers), None)
    if len(report.attackers) != 1 or not isinstance(attacker, Character):
        return
    if attacker.monster or not attacker.has_strength:
        strength = ""
    elif blow.magic:
        strength = "Magic, so no Strength bonus"
    elif blow.ranged:
        helped = blow.damage and any(part.source == "Strength" for part in blow.damage.parts)
        strength = "Thrown: Strength adds to damage" if helped else "Ranged, so no Strength bonus"
    else:
        strength = f"Strength {attacker.strength}"
    weapon = escape(blow.weapon) if len(report.blows) == 1 or report.shared is not None else ""
    yield dotted(weapon, strength, f"THAC0 {blow.attack.thac0}" if blow.attack else "")
    yield from attacker.strength_notes


def _to_hit(blow: ReportedAttack) -> str:
    attack = blow.attack
    if attack is None:
        return ""
    roll = f"1d20 ({attack.face}){added(attack.parts, escape)} = **{attack.total}**"
    if attack.feigned:
        return roll
    if attack.decided:
        return f"{roll}, which always {'hits' if attack.hit else 'misses'}"
    if blow.seen.hit is None:
        return f"{roll}, would hit AC {attack.best_ac}"
    missed = f", not AC {attack.ac}" if attack.hit is False else ""
    return f"{roll}, hits AC {attack.best_ac}{missed}"


def _damage(blow: ReportedAttack) -> str:
    damage = blow.damage
    if damage is None:
        return ""
    roll = working(damage.roll, WORKING_LENGTH, escape) + added(damage.parts, escape)
    raised = "" if damage.sum == damage.total else f"{damage.sum}, so "
    return f"{roll} = {raised}**{damage.total}**"


def _rider(blow: ReportedAttack) -> str:
    label = "Not counted" if blow.damage else "On a hit"
    return f"{label}: {escape(blow.rider)}" if blow.rider else ""


def _state(target: Character | PublicCharacter) -> str:
    if isinstance(target, PublicCharacter):
        return "down" if target.down else ""
    return hit_points(target)


def _by_target(blows: Sequence[ReportedAttack]) -> dict[str, list[ReportedAttack]]:
    by_target = defaultdict(list)
    for blow in blows:
        by_target[blow.seen.target or ""].append(blow)
    return by_target


def _verb(report: AttackReport, verb: str) -> str:
    if report.by_several:
        return verb
    return f"{verb}es" if verb.endswith("s") else f"{verb}s"


@card_of.register
def saves_rolled(shown: SavesRolled) -> Card:
    first, *others = shown.saves
    against = f"Save against {SAVE_LABELS[shown.against]}"
    down = [one_save.who.name for one_save in shown.saves if one_save.who.down]
    asides = [f"Down: {escape(listed(down))}." if down else ""]
    if not others:
        chance = f" ({percent(first.throw.chance)})" if first.throw else ""
        lines = [_throw(first) + chance, against, *asides]
        return Card(_verdict(first), lines, verdict_colour(first.success))
    verdicts = tally([one_save.success for one_save in shown.saves])
    lines = [f"{bold(_verdict(one_save))}\n{_throw(one_save)}".strip() for one_save in shown.saves]
    return Card(f"{against}: {verdicts}", [*lines, *asides])


def _verdict(one_save: SaveResult) -> str:
    return verdict_on(one_save.who.name, one_save.success)


def _throw(one_save: SaveResult) -> str:
    throw = one_save.throw
    if throw is None:
        return ""
    roll = f"1d20 ({throw.face}){added(throw.parts, escape)} = **{throw.total}**"
    return f"{roll}, needed {throw.needed} or more"


@card_of.register
def hp_changed(shown: HitPoints) -> Card:
    colour = {"+": Colour.GOOD, "-": Colour.BAD, "=": Colour.PLAIN}[shown.sign]
    each = [(one.after.name, _hp_moved(one)) for one in shown.altered]
    each += [(f.name, f"{shown.amount} damage{', down' if f.down else ''}") for f in shown.harmed]
    lines, asked = [dice_line(shown.roll)], _asked(shown)
    if shown.passed_over:
        names = (character.name for character in shown.passed_over)
        lines.append(f"No hit points are set for {escape(listed(names))}.")
    if len(each) > 1:
        sheets = (*(one.after for one in shown.altered), *shown.passed_over)
        who = short_names([*sheets, *shown.harmed], shown.party_ids)
        lines += [f"{bold(name)}: {moved}" for name, moved in each]
        return Card(f"{who}: {asked}", lines, colour)
    for one in shown.altered:
        topped = one.after.hp == one.after.max_hp and shown.sign != "-" and shown.amount is not None
        lines.append(dotted(asked[0].upper() + asked[1:], "at the maximum" if topped else ""))
    return Card(": ".join(each[0]), lines, colour)


def _asked(shown: HitPoints) -> str:
    """A number past someone's maximum is not what their HP were set to."""
    if shown.amount is None:
        return "healed fully"
    if shown.sign != "=":
        return f"{shown.amount} {'healing' if shown.sign == '+' else 'damage'}"
    reached = {one.after.hp for one in shown.altered}
    if len(reached) == 1:
        return f"HP set to {reached.pop()}"
    if all(one.after.hp == one.after.max_hp for one in shown.altered):
        return "healed fully"
    return f"HP set to {shown.amount}, or the maximum if that is less"


def _hp_moved(altered: SheetChange) -> str:
    before, after = altered.before, altered.after
    was = "" if before.hp == after.hp else f"{before.hp} → "
    return hit_points(after).replace("HP ", f"HP {was}")
