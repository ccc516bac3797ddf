"""Saving throws and hit points."""

from bot.core.naming import in_a_word
from bot.core.outcome import Altered
from bot.play.combat.hit_points import HitPoints
from bot.play.combat.saves import Saver, SavesRolled
from bot.text import bold, escape
from cogs.kit.cards import Card, Colour, card_of, dotted, verdict_colour
from cogs.kit.phrases import dice_line, hit_points, tally, verdict_on
from rules.dice import percent
from rules.names import listed
from rules.saves import SAVE_LABELS
from rules.seen_blows import added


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
