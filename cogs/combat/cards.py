"""Cards for attacks, damage, saves and hit points."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby

from bot.core.naming import in_a_word
from bot.core.results import Altered, Figure
from bot.features.attacks import Account, Struck, ToldBlow
from bot.features.hit_points import HitPoints
from bot.features.saves import Saver, SavesRolled
from bot.text import bold, code, escape
from cogs.combat.commands import attack_again
from cogs.ui.cards import Button, Card, Colour, card_of, dotted, verdict_colour
from cogs.ui.phrases import WORKING_LENGTH, dice_line, fitted, hit_points, tally, verdict_on
from rules.characters.character import Character
from rules.combat.summaries import SeenBlow, added, headline
from rules.dice import percent, working
from rules.saves import SAVE_LABELS
from rules.text.names import counted, listed

# Past so many, blows that show no dice are summed by target.
BLOWS_LISTED = 20
_WITHHELD = {
    "no AC": f"no AC is set, so the GM calls the hit. {code('/character edit ac:')} sets one",
    "no HP": "no hit points are set",
    "player's character": "only a GM's blow takes HP from a player's character",
}


@card_of.register
def struck(shown: Struck) -> Card:
    account = shown.account
    first, *others = account.blows
    if not others:
        title, lines = _title_of_one(first.seen), [*_one_blow(first, account)]
    elif account.shared is not None:
        title, lines = _blast_title(account), [*_blast(account), *_withheld(account)]
    else:
        title, lines = _volley_title(account), [*_volley(account), *_withheld(account)]
    return Card(
        title,
        [*lines, *_asides(account)],
        _colour(account),
        buttons=[Button("Again", attack_again.id(shown.again))] if shown.again else [],
    )


def _colour(account: Account) -> Colour:
    """As the players would feel it: an NPC's hit on one of them is bad news."""
    hits = {blow.seen.hit for blow in account.blows}
    if all(map(_is_npc, account.attackers)) and not all(map(_is_npc, account.targets)):
        return Colour.BAD if True in hits else Colour.PLAIN
    return verdict_colour(True if True in hits else None if None in hits else False)


def _is_npc(one: Character | Figure) -> bool:
    return isinstance(one, Figure) or one.npc


def _title_of_one(seen: SeenBlow) -> str:
    undecided = seen.aimed and seen.hit is None and seen.dealt is not None
    return headline(seen) + (f": {seen.dealt} damage if it hits" if undecided else "")


def _one_blow(blow: ToldBlow, account: Account) -> Iterator[str]:
    seen = blow.seen
    yield _to_hit(blow)
    yield f"**Natural {seen.natural}**" if seen.natural else ""
    yield _damage(blow)
    yield _rider(blow)
    if account.save and seen.saved is not None:
        verdict = "half damage" if seen.saved else "failed"
        yield dotted(f"Save against {SAVE_LABELS[account.save]}: {verdict}", seen.save)
    yield from _basis(account)
    if blow.attack and seen.hit is not False and not (blow.damage or blow.rider):
        yield f"No damage rolled: give {code('damage:')} or set a weapon."
    for target in account.targets:
        named = f"Target: {bold(target.name)}"
        if seen.withheld:
            yield f"{named}. Damage not applied: {_WITHHELD[seen.withheld]}."
        elif isinstance(target, Figure):
            yield f"{named}, down" if target.down else ""
        else:
            yield dotted(named, hit_points(target), "" if target.ac is None else f"AC {target.ac}")


def _blast_title(account: Account) -> str:
    if not account.attackers:
        return f"{account.shared} damage to {account.whom}"
    return f"{account.who} {_verb(account, 'deal')} {account.shared} damage to {account.whom}"


def _blast(account: Account) -> Iterator[str]:
    by_target = _by_target(account.blows)
    for blow in next(iter(by_target.values())):
        yield dotted(_damage(blow), _rider(blow))
    yield from _basis(account)
    yield f"Save against {SAVE_LABELS[account.save]} for half" if account.save else ""
    for target in account.targets:
        seen = [blow.seen for blow in by_target[target.name]]
        saves = (f"{'saved' if s.saved else 'failed'} {s.save}".strip() for s in seen)
        dealt = f"{bold(target.name)}: {sum(one.dealt or 0 for one in seen)}"
        yield dotted(dealt, *(saves if account.save else ()), _state(target))


def _volley_title(account: Account) -> str:
    seen = [blow.seen for blow in account.blows]
    whom = account.whom and f" {account.whom}"
    dealt = [one.dealt for one in seen if one.dealt is not None and (one.hit or not one.aimed)]
    total = f" for {sum(dealt)}" if dealt else ""
    if not any(one.aimed for one in seen):
        verb = _verb(account, "deal" if whom else "roll")
        return f"{account.who} {verb} {sum(dealt)} damage{whom and ' to'}{whom}".strip()
    if dealt or any(one.hit for one in seen):
        return f"{account.who} {_verb(account, 'hit')}{whom}{total}"
    missed = all(one.hit is False for one in seen)
    return f"{account.who} {_verb(account, 'miss' if missed else 'attack')}{whom}"


def _volley(account: Account) -> Iterator[str]:
    if len(account.blows) > BLOWS_LISTED and not any(b.attack or b.damage for b in account.blows):
        for name, blows in _by_target(account.blows).items():
            dealt = [blow.seen.dealt for blow in blows if blow.seen.dealt is not None]
            hits = sum(bool(b.seen.hit) or b.seen.dealt is not None for b in blows)
            tally = f"{hits} of {counted(len(blows), 'attack')} hit, for {sum(dealt)}"
            yield f"{bold(name)}: {tally}" if name else counted(len(blows), "attack")
    else:
        # An NPC's attack at nobody has nothing to tell players.
        told = (b for b in account.blows if b.seen.target or b.attack or b.seen.dealt)
        for line, alike in groupby(told, _in_a_volley):
            _, *others = alike
            yield f"{line} ({len(others) + 1} times)" if others else line
        yield from _basis(account)
    for target in account.targets:
        yield f"{bold(target.name)}: {state}" if (state := _state(target)) else ""


def _in_a_volley(blow: ToldBlow) -> str:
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


def _withheld(account: Account) -> Iterator[str]:
    for why, words in _WITHHELD.items():
        names = dict.fromkeys(b.seen.target or "" for b in account.blows if b.seen.withheld == why)
        if names:
            yield f"Damage not applied to {escape(listed(names))}: {words}."


def _asides(account: Account) -> Iterator[str]:
    if down := [c.name for c in account.attackers if c.down and c.name not in account.feigning]:
        yield f"{escape(listed(down))} {'is' if len(down) == 1 else 'are'} down."
    if account.feigning:
        yield f"Felled in secret, so players see a miss: {escape(listed(account.feigning))}."
    if account.idle:
        yield f"Nobody was left standing for {escape(listed(account.idle))}."


def _basis(account: Account) -> Iterator[str]:
    """What a lone attacker's rolls rest on."""
    blow, attacker = account.blows[0], next(iter(account.attackers), None)
    if len(account.attackers) != 1 or not isinstance(attacker, Character):
        return
    if attacker.monster or not attacker.has_strength:
        strength = ""
    elif blow.magic:
        strength = "Magic, so no Strength bonus"
    elif blow.ranged:
        helped = blow.damage and blow.damage.strength_bonus
        strength = "Thrown: Strength adds to damage" if helped else "Ranged, so no Strength bonus"
    else:
        strength = f"Strength {attacker.strength}"
    weapon = escape(blow.weapon) if len(account.blows) == 1 or account.shared is not None else ""
    yield dotted(weapon, strength, f"THAC0 {blow.attack.thac0}" if blow.attack else "")
    yield from attacker.conditions


def _to_hit(blow: ToldBlow) -> str:
    attack = blow.attack
    if attack is None:
        return ""
    roll = f"1d20 ({attack.face}){added(*attack.bonuses)} = **{attack.total}**"
    if attack.feigned:
        return roll
    if attack.decided:
        return f"{roll}, which always {'hits' if attack.hit else 'misses'}"
    if blow.seen.hit is None:
        return f"{roll}, would hit AC {attack.best_ac}"
    missed = f", not AC {attack.ac}" if attack.hit is False else ""
    return f"{roll}, hits AC {attack.best_ac}{missed}"


def _damage(blow: ToldBlow) -> str:
    damage = blow.damage
    if damage is None:
        return ""
    roll = working(damage.roll, WORKING_LENGTH, escape) + added(damage.strength_bonus)
    raised = "" if damage.sum == damage.total else f"{damage.sum}, so "
    return f"{roll} = {raised}**{damage.total}**"


def _rider(blow: ToldBlow) -> str:
    label = "Not counted" if blow.damage else "On a hit"
    return f"{label}: {escape(blow.rider)}" if blow.rider else ""


def _state(target: Character | Figure) -> str:
    if isinstance(target, Figure):
        return "down" if target.down else ""
    return hit_points(target)


def _by_target(blows: Sequence[ToldBlow]) -> dict[str, list[ToldBlow]]:
    by_target = defaultdict(list)
    for blow in blows:
        by_target[blow.seen.target or ""].append(blow)
    return by_target


def _verb(account: Account, verb: str) -> str:
    if account.by_several:
        return verb
    return f"{verb}es" if verb.endswith("s") else f"{verb}s"


@card_of.register
def saves_rolled(shown: SavesRolled) -> Card:
    first, *others = shown.savers
    against = f"Save against {SAVE_LABELS[shown.against]}"
    down = [saver.who.name for saver in shown.savers if saver.who.down]
    asides = [f"Down: {escape(listed(down))}." if down else ""]
    if not others:
        chance = f" ({percent(first.throw.chance)})" if first.throw else ""
        lines = [_throw(first) + chance, against, *asides]
        return Card(_verdict(first), lines, verdict_colour(first.success))
    verdicts = tally([saver.success for saver in shown.savers])
    lines = [f"{bold(_verdict(saver))}\n{_throw(saver)}".strip() for saver in shown.savers]
    return Card(f"{against}: {verdicts}", [*lines, *asides])


def _verdict(saver: Saver) -> str:
    return verdict_on(saver.who.name, saver.success)


def _throw(saver: Saver) -> str:
    throw = saver.throw
    if throw is None:
        return ""
    roll = f"1d20 ({throw.face}){added(throw.bonus)} = **{throw.total}**"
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
        who = in_a_word([*sheets, *shown.harmed], shown.party_ids)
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


def _hp_moved(altered: Altered) -> str:
    before, after = altered.before, altered.after
    was = "" if before.hp == after.hp else f"{before.hp} → "
    return hit_points(after).replace("HP ", f"HP {was}")
