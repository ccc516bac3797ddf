"""A stat line's number of attacks and its damage, put together as routines."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby

from rules.combat.routines import (
    DICE,
    NO_DAMAGE,
    RANGE,
    ROLLED,
    Routine,
    Strike,
    check_count,
    named_after,
    read_routines,
    require_dice,
    spell_routines,
)
from rules.dice.notation import range_as_dice
from rules.errors import Refusal, quoted
from rules.inventory.equipment import EquipmentList, without_plus
from rules.monsters.monster_type import ATTACKS_LENGTH
from rules.text.printed import INSIDE, outline

_IDLE_WORDS = re.compile(
    rf"^(?:by )?weapon(?: type)? ?: ?(?:(?:each|all) ha(?:s|ve) )?(?=\w)"
    rf"|\b(?:d(?: |: ?)(?=[0-9]+[-d])|(?:dmg|dam(?:age)?):? (?={ROLLED}))",
    re.I,
)
_TO_HIT = re.compile(
    r"\(?(?<![\w-])([-+][0-9]{1,2}) (?:to[- ]hit|melee|ranged)\b(?! and| ?[&/])\)?", re.I
)
# `+3`, `1 at +2`, `+3 sword (1d8)` and `sword +3 (1d8)`.
_BARE_BONUS = re.compile(
    r"(?:^|(?<=^[0-9]) ?)\(?([-+][0-9]{1,2})(?:/\+[0-9]+)*\)?$(?<![0-9]-[0-9])"
    r"|(?<!save )(?<!saves )(?:\bat|@) ?([-+][0-9]{1,2})\b"
    r"|(?<![\w)])(?<![0-9] )(\+[0-9]{1,2})\b(?:/\+[0-9]+)*"
    rf"(?=(?:(?! or )[ a-z-])*[(, ]{ROLLED})",
    re.I,
)
_ADDED_RANGE = re.compile(rf"({DICE} ?\+ ?){RANGE}", re.I)


def plainer(text: str, assumed: list[str]) -> str:
    """Without inner labels or a bonus to hit, and with the range of `1d6+1-4` as dice."""

    def converted(found: re.Match[str]) -> str:
        least, most = int(found[2]), int(found[3])
        if least >= most:
            return found[0]
        dice = found[1] + range_as_dice(least, most)
        assumed.append(f"Damage {found[0]} is taken as {dice}")
        return dice

    text = _ADDED_RANGE.sub(converted, _IDLE_WORDS.sub("", text))
    return _without(_TO_HIT.finditer(text), text, assumed)


def without_bare_bonus(attacks: str, assumed: list[str]) -> str:
    """Beside an attack's number or name, a signed number is a bonus to hit."""
    shape = outline(attacks)
    outside = (found for found in _BARE_BONUS.finditer(attacks) if shape[found.start()] != INSIDE)
    return _without(outside, attacks, assumed)


def _without(bonuses: Iterable[re.Match[str]], text: str, assumed: list[str]) -> str:
    """A bonus may be the one that Hit Dice give already, so it is named and not added."""
    for bonus in reversed([*bonuses]):
        number = "".join(bonus.groups(""))
        assumed.append(f"The {number} to hit is passed over. To count it, give a THAC0 in the line")
        opened = bonus[0].count("(") - bonus[0].count(")")
        before, after = text[: bonus.start()].rstrip(" ,"), text[bonus.end() :]
        text = before + (f" ({after.lstrip(' ,')}" if opened > 0 else ")" * -opened + after)
    return text.strip(" ,")


USUAL_DAMAGE = "1d6"

_NUMBER = re.compile(r"([0-9]{1,4})(?: ?(?:or|to|[-/,]) ?[0-9]+)*(?= ?$| ?[(,+]| or | [0-9])", re.I)
# `5-12` could be attacks or damage, and the range in `1-3 bites (1d6)` would be read as damage.
_WIDE_RANGE = re.compile(r"[0-9]++ ?(?:-|to) ?[0-9]{2,}+")
_RANGE_THEN_DAMAGE = re.compile(rf"[0-9]++ ?(?:-|to) ?[0-9]++ [a-z ]+\({ROLLED}", re.I)
_NOTHING = re.compile(r"(?:nil|none|no|n/a|0|-+)(?![\w-])", re.I)
_HARMLESS = re.compile(
    r"special|see |nil|none|paraly|poison|drain|petrif|gaze|breath|spell|magic|charm|web|rust"
    r"|touch|stun|sleep|disease|entangl|shriek|no damage",
    re.I,
)


@dataclass(slots=True)
class Armament:
    """`text` is None for a monster that makes no attacks."""

    weapons: EquipmentList
    text: str | None = None
    assumed: list[str] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)


def read_armament(attacks: str, damage: str, weapons: EquipmentList) -> Armament:
    """Either text may be empty. An attack that is only named takes its dice from `weapons`."""
    armament = Armament(weapons)
    if _NOTHING.match(attacks) and not re.search(DICE, attacks):
        said = (("Attacks", attacks), ("Damage", damage))
        armament.remarks += [f"{a} {b}" for a, b in said if b and not _NOTHING.fullmatch(b)]
        return armament
    if (nil := _NOTHING.match(damage)) and not re.search(ROLLED, damage):
        rest = damage[nil.end() :].strip(" ,()")
        if not (attacks or rest):
            return armament
        damage = f"{NO_DAMAGE} ({rest})" if rest else NO_DAMAGE
    is_wide = (_WIDE_RANGE.match if damage else _WIDE_RANGE.fullmatch)(attacks)
    if is_wide or _RANGE_THEN_DAMAGE.match(attacks):
        raise Refusal(f"{quoted(attacks)} could be attacks or damage. Give one number of attacks.")
    attacks = without_bare_bonus(plainer(attacks, armament.assumed), armament.assumed)
    try:
        routines = _routines(attacks, plainer(damage, armament.assumed), armament)
    except Refusal as refusal:
        raise Refusal(f"Its attacks cannot be read. {refusal.cause}") from None
    armament.text = _fitted(routines, armament)
    if not any(strike.dice for strike in routines[0].strikes):
        armament.assumed.append("No damage is printed for its attack, so it rolls only to hit")
    armament.assumed = list(dict.fromkeys(armament.assumed))
    return armament


def _routines(attacks: str, damage: str, armament: Armament) -> list[Routine]:
    count, named = None, attacks
    if number := _NUMBER.match(attacks):
        count, named = max(int(number[1]), 1), attacks[number.end() :].strip(" ,")
        if number[0] != number[1]:
            # Three attacks in two rounds are at least one in each.
            count = 1 if "/" in number[0] else count
            armament.assumed.append(f"Attacks {quoted(number[0])} are taken as {count} a round")
        if named and (damage or not re.search(ROLLED, named)):
            armament.remarks.append(f"Attacks {attacks}")
            named = ""
    labelled = bool(damage)
    if not labelled:
        damage, named = named or "weapon", ""
    names = read_routines(named) if named else ()
    if count:
        damage = re.sub(rf"(?<=[0-9]) ?[x×] ?{count}$", "", damage)
    if attacks == "1" and "/" not in damage:
        damage = re.sub(rf", (?={ROLLED})(?=[^()]* or )", " or ", damage)
    routines = list(read_routines(damage))
    if labelled:
        routines = [Routine(tuple(map(_as_effect, routine.strikes))) for routine in routines]
    for at, (name, routine) in enumerate(zip(names, routines, strict=False)):
        routines[at] = _named(name.strikes, routine)
    armament.remarks += [f"or {spell_routines([name])}" for name in names[len(routines) :]]
    count = len(names[0].strikes) if names else count
    routines = _with_dice(routines, armament)
    return _counted(routines, count, armament) if count else routines


def _as_effect(strike: Strike) -> Strike:
    """In `D paralysis` the word is what a hit does, and not the attack's name."""
    if not strike.lacks_dice or not _HARMLESS.search(strike.name) or "weapon" in strike.name:
        return strike
    return Strike(None, rider=", ".join(filter(None, (strike.name, strike.rider))))


def _named(names: Sequence[Strike], routine: Routine) -> Routine:
    """Damage is printed once for each attack, or once for each sort of attack."""
    strikes = routine.strikes
    sorts = [list(same) for _, same in groupby(names)]
    if len(strikes) == len(sorts):
        strikes = tuple(strike for strike, sort in zip(strikes, sorts, strict=True) for _ in sort)
    return Routine(tuple(named_after(names, strikes))) if len(strikes) == len(names) else routine


def _counted(routines: list[Routine], count: int, armament: Armament) -> list[Routine]:
    check_count(count)
    strikes = routines[0].strikes
    if any(len(routine.strikes) == count for routine in routines):
        if len(strikes) != count:
            armament.assumed.append(f"Its first damage is the default: {len(strikes)} a round")
        return routines
    if len(strikes) == 1:
        return [Routine(strikes * count), *routines[1:]]
    if count == 1:
        armament.assumed.append("It has one attack, so its other damage is a choice of weapon")
        return [*(Routine((strike,)) for strike in dict.fromkeys(strikes)), *routines[1:]]
    armament.assumed.append(f"It makes the {len(strikes)} attacks that have damage, not {count}")
    return routines


def _with_dice(routines: Sequence[Routine], armament: Armament) -> list[Routine]:
    """An attack that is only named gets a weapon's dice or none. As a choice it is only a note."""
    printed = any(strike.dice for routine in routines for strike in routine.strikes)
    armed = []
    for at, routine in enumerate(routines):
        strikes = []
        for strike in routine.strikes:
            weapon = "weapon" in strike.name.lower() and (at == 0 or not printed)
            harmless = _HARMLESS.search(f"{strike.name} {strike.rider}")
            strikes.append(_armed(strike, armament, may_assume=weapon or not (printed or harmless)))
        armed.append(Routine(tuple(strikes)))
    kept = [r for r in armed if any(s.dice or (s.name and s.rider) for s in r.strikes)] or armed[:1]
    for routine in (routine for routine in armed if routine not in kept):
        armament.remarks += dict.fromkeys(f"{s.name} {s.rider}".strip() for s in routine.strikes)
    return [Routine(tuple(map(_spelt_out, routine.strikes))) for routine in kept]


def _spelt_out(strike: Strike) -> Strike:
    """One that has no dice says so, since a bare name might be a slip."""
    if strike.dice:
        return strike
    effect = [strike.rider] if strike.is_harmless else [NO_DAMAGE, strike.rider]
    return Strike(None, strike.name or "attack", ", ".join(filter(None, effect)))


def _armed(strike: Strike, armament: Armament, *, may_assume: bool) -> Strike:
    if strike.dice:
        return strike
    plain, plus = without_plus(strike.name)
    item = armament.weapons.find(plain) or armament.weapons.find(strike.rider)
    dice = item.damage if item else None
    if dice is None and not may_assume:
        return strike
    if dice is None:
        armament.assumed.append(f"Damage {USUAL_DAMAGE}, as no dice are printed")
    bonus = re.fullmatch(r"[-+] ?[0-9]{1,2}", strike.rider)
    added = bonus[0].replace(" ", "") if bonus else f"{plus:+}" if plus else ""
    if added and item:
        armament.assumed.append(f"The {added} of its {item.name} adds to damage, and not to hit")
    name = re.sub(r"(?i)^(?:by |as )?weapons?(?: type)?$", "", strike.name)
    return Strike((dice or USUAL_DAMAGE) + added, name, "" if bonus else strike.rider)


def _fitted(routines: Sequence[Routine], armament: Armament) -> str:
    """Where the words are too long, or would not read back, they move to the note."""
    for blank in ({}, {"rider": ""}, {"rider": "", "name": ""}):
        shorter = [
            Routine(tuple(_spelt_out(replace(s, **blank)) for s in r.strikes)) for r in routines
        ]
        text = spell_routines(shorter)
        if len(text) <= ATTACKS_LENGTH and _reads_back(text, routines):
            armament.remarks += [spell_routines(routines)] if blank else []
            return text
    raise Refusal("Its attacks are too many or too long to keep. Leave some out.")


def _reads_back(text: str, routines: Sequence[Routine]) -> bool:
    try:
        again = tuple(map(require_dice, read_routines(text)))
    except Refusal:
        return False
    return [[s.dice for s in r.strikes] for r in again] == [
        [s.dice for s in r.strikes] for r in routines
    ]
