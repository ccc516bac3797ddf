"""Ending effects before their time."""

from collections.abc import Sequence

from bot.core.context import Caller, Context, changing, load_context
from bot.core.naming import several
from bot.core.results import Result
from rules.characters.character import Character, SheetChange
from rules.characters.effects import EVERY_EFFECT
from rules.errors import Fix, Refusal
from rules.text.names import listed, match_name, name_key, suggest_names


class EffectsEnded(Result):
    altered: tuple[SheetChange, ...]


@changing
def end(context: Context, name: str, character: str | None) -> EffectsEnded:
    context.require_gm("end an effect")
    is_all = name_key(name) == EVERY_EFFECT
    if name_key(name) not in map(name_key, _effect_names(context.known)):
        name = context.table.game.condition_named(name) or name
    if character is None and not is_all:
        targets: Sequence[Character] = [_who_has(context, name)]
    else:
        targets = several(context, character)
    who = listed([target.name for target in targets])
    names = _effect_names(targets)
    if not names:
        raise Refusal(f"There is no effect on {who}.", Fix("party"))
    fix = Fix("sheet", character=targets[0].name) if len(targets) == 1 else Fix("party")
    if not is_all:
        name = match_name(name, sorted(names), f"effect on {who}", fix, whole=True)
    altered = tuple(
        SheetChange(target, target.without(ending))
        for target in targets
        if (ending := target.effects_named(name))
    )
    if not altered:
        raise Refusal(
            f"There are only items on {who}, and “{EVERY_EFFECT}” spares items. End one by name.",
            fix,
        )
    characters = [one.after for one in altered]
    context.put(*characters)
    return EffectsEnded(altered, by=context.by(*characters))


async def suggest(caller: Caller, typed: str, character: str | None) -> list[str]:
    context = await load_context(caller)
    context.require_gm("end an effect")
    targets = several(context, character) if character else context.known
    return suggest_names(typed, [EVERY_EFFECT, *_effect_names(targets)])


def _effect_names(bearers: Sequence[Character]) -> list[str]:
    """An effect can also be named by a condition that it brings."""
    effects = [one for bearer in bearers for one in bearer.effects]
    return [*dict.fromkeys(name for one in effects for name in (one.name, *one.conditions))]


def _who_has(context: Context, name: str) -> Character:
    """With nobody named: the caller's own character if they have it, else the only one who does."""
    names = sorted(_effect_names(context.known))
    name = match_name(name, names, "effect at this table", Fix("party"), whole=True)
    affected = [character for character in context.known if character.effects_named(name)]
    if (own := context.table.active.get(context.caller.user)) in affected:
        return own
    if len(affected) > 1:
        who = listed([character.name for character in affected])
        raise Refusal(
            f"{who} have that effect. Say who, with the character option.",
            Fix(character=affected[0].name),
        )
    return affected[0]
