"""A game's spells, and its table for turning undead."""

from collections.abc import Mapping

from docs.make_reference.markdown import facts, in_a_line, pairs, paragraphs, steps_table, table
from rules.games.game import Game
from rules.games.spell import SaveRule, Spell
from rules.modifiers import Modifier, Stat, label_of
from rules.scores import Score
from rules.text.names import capitalised, counted


def modifiers(amounts: Mapping[Stat, int]) -> str:
    return ", ".join(str(Modifier(stat, amount)) for stat, amount in amounts.items())


def spells(game: Game) -> str:
    rows = (
        [name, pairs(one.levels), _targets(one), _does(one), _save(one), _lasts(one)]
        for name, versions in game.spells.items()
        for one in versions
        if not one.turning
    )
    listing = table(["Spell", "Level", "Targets", "Does", "Save", "Lasts"], rows)
    return listing and paragraphs(
        "n is the caster's level, unless the row says otherwise.", listing
    )


def _targets(spell: Spell) -> str:
    unit = "Hit Dice" if spell.counts_hit_dice else "creatures"
    weakest = pairs(spell.weakest_first, f"{{1}} {unit} of up to {{0}} HD")
    return _joined(
        spell.targets and f"up to {spell.targets}",
        spell.of_a_group and f"{spell.of_a_group} of a group",
        weakest and f"the weakest first: {weakest}",
        spell.spares_undead and "no undead",
    )


def _does(spell: Spell) -> str:
    gain, step = spell.raises, spell.levels_for_each
    words = _joined(
        spell.heals and f"heals {spell.heals}",
        spell.damage and f"{spell.damage} damage{', shared out' if spell.is_divided else ''}",
        ", ".join(spell.conditions),
        *(str(Modifier(stat, at_least=Score(ac))) for stat, ac in spell.at_least.items()),
        modifiers(spell.modifiers),
        spell.foes_get and f"foes get {modifiers(spell.foes_get)}",
        gain and f"adds {gain.by} {label_of(gain.ability)}",
        gain and pairs(gain.by_class, "{1} for a {0}"),
        step > 1 and f"n is 1 for each {counted(step, 'level')} begun",
        spell.n_by_level and f"n is {in_a_line(spell.n_by_level, '{1} from level {0}')}",
    )
    return words.replace("{n}d", "(n)d").replace("{n}", "n")


def _save(spell: Spell) -> str:
    resisted = pairs(spell.resisted_by, "{} {}%")
    return _joined(
        spell.save and _save_rule(spell.save, halves=bool(spell.damage)),
        resisted and f"resisted by {resisted}",
    )


def _save_rule(save: SaveRule, *, halves: bool) -> str:
    steps = save.by_targets
    form = "at {1:+} with {0}+ targets" if steps and len(steps.starts) > 1 else "at {1:+}"
    return _joined(
        f"against {save.against}{', for half' if halves else ''}",
        save.of_the_mind and "a mind save",
        save.leaves and f"a success leaves them {', '.join(save.leaves)}",
        in_a_line(steps, form),
    )


def _lasts(spell: Spell) -> str:
    times = filter(None, [spell.lasts, spell.lasts_a_level and f"{spell.lasts_a_level} a level"])
    return " + ".join(times) or ("" if spell.heals or spell.damage else "until ended")


def _joined(*parts: object) -> str:
    return "; ".join(str(part) for part in parts if part)


def turning(game: Game) -> str:
    for spell in (one for versions in game.spells.values() for one in versions):
        if rules := spell.turning:
            unit = "Hit Dice" if rules.counts_hit_dice else "creatures"
            lines = {
                "Roll": rules.dice,
                "Reaching the number, or `T`, turns": f"{rules.turns} {unit}, for {spell.lasts}",
                "`D` destroys": f"{rules.destroys or rules.turns} {unit}",
            }
            needs = {capitalised(name): steps for name, steps in rules.needs.items()}
            return paragraphs(
                facts(lines),
                steps_table("From level", needs),
                steps_table("Other undead, from Hit Dice", {"Count as": rules.by_hit_dice}),
            )
    return ""
