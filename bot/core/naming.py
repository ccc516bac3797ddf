"""From what was typed to the characters meant. To a player, an unseen NPC does not exist."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence, Set
from dataclasses import replace
from functools import cache, lru_cache
from itertools import count
from typing import Literal

from bot.core.context import Caller, Context, load_context
from rules.characters.character import FALLEN, PARTY, Character
from rules.errors import Fix, Refusal, Typo, quoted
from rules.fights.turns import fled, in_fight, why_unable
from rules.limits import CHARACTERS_A_TABLE, NAME_LENGTH
from rules.table.table import Table
from rules.table.visibility import PublicCharacter
from rules.text.names import abbreviates, capitalised, listed, match_name, name_key, suggest_names
from rules.text.plurals import by_spelling, plural, singular, stem_of

_MARK = " (NPC)"


class WhichOne(Typo):
    """Once a GM has read it, its `question` is remembered and not asked again."""

    question: Hashable = None


def displaced_npcs(context: Context, table: Table) -> list[Character]:
    """The unseen NPCs whose names a player's move has taken, each under a new name."""
    if context.is_gm or len(table.by_key) == len(table.characters):
        return []
    everyone = table.characters.values()
    taken = {one.key for one in everyone if one.known_to_players}
    return [
        replace(one, name=next(n for n in _other_names(one) if name_key(n) not in table.by_key))
        for one in everyone
        if one.key in taken and not one.known_to_players
    ]


def former_name(character: Character) -> str:
    return character.name.removesuffix(_MARK)


def displaced_by(table: Table, character: Character) -> Character | None:
    """The NPC who gave its name up to this player's character."""
    npc = None if character.npc else table.by_key.get(name_key(next(_other_names(character))))
    return npc if npc and npc.npc else None


def ask_which_once(context: Context, found: Character, typed: str) -> None:
    """A GM who types the name that their NPC had may not know that it is a player's now."""
    if context.is_gm and (npc := displaced_by(context.table, found)):
        _ask_once(context, found, typed, npc.name)


def ask_about_group_once(context: Context, found: Character, typed: str) -> None:
    """Nor that a player's character has the name of a group of NPCs."""
    if found.npc or not context.is_gm or name_key(typed) != found.key:
        return
    stems = found.key, singular(found.key)
    npcs = (one for one in context.table.characters.values() if one.key.startswith(stems))
    if group := [one.name for one in npcs if one.npc and stem_of(one.key) in stems]:
        numbers = [int(name.rpartition(" ")[2]) for name in group]
        _ask_once(context, found, typed, f"{stem_of(group[0])} {min(numbers)}-{max(numbers)}")


def _ask_once(context: Context, found: Character, typed: str, other: str) -> None:
    question = "which one", context.place, context.caller.user, found.id
    if not context.caller.recent.get(question):
        asked = WhichOne(
            f"Do you mean {other}, or the player's character who is named {found.name}? For the "
            "player's, send the same command again.",
            typed=typed,
            meant=other,
        )
        asked.question = question
        raise asked


def _other_names(character: Character) -> Iterator[str]:
    for number in count(1):
        mark = _MARK if number == 1 else f" (NPC {number})"
        yield character.name[: NAME_LENGTH - len(mark)].rstrip() + mark


CREATE_EXAMPLE = Fix("character create", name="Tor", strength=10)
# What several are named for, which decides whom a group leaves out.
Role = Literal["any", "attacking", "checking", "target", "joining", "sharing", "deleting"]

_MENTION = re.compile(r"\s*<@!?([0-9]{1,20})>\s*")
_RANGE = re.compile(r"(.+) ([0-9]{1,9}) ?[-–] ?([0-9]{1,9})")
_NUMBERS = re.compile(r"[0-9]{1,9}(?: ?[-–] ?[0-9]{1,9})?")


class NoCharacter(Refusal):
    """A refusal that creating a character would mend. `asked` is the interaction to resume."""

    asked = 0

    def __init__(self, cause: str = "You have no character at this table yet.") -> None:
        super().__init__(cause, CREATE_EXAMPLE)


def short_names(
    characters: Sequence[Character | PublicCharacter], party_ids: Set[int] = frozenset()
) -> str:
    """For a title: `Tor`, `The party`, `6 Goblins and Ogre` or `Tor, Osk and 2 more`."""
    names = [character.name for character in characters]
    if len(names) == 1:
        return names[0]
    if {character.id for character in characters} == party_ids:
        return "The party"
    counts = Counter(stem_of(name) or name for name in names)
    lone = {stem_of(name) or name: name for name in names}
    return listed([f"{n} {plural(s)}" if n > 1 else lone[s] for s, n in counts.items()], most=3)


def find(context: Context, name: str | None, *, whole: bool = False) -> Character:
    """By name, by the start of one unless it must be `whole`, or by a mention of its player."""
    if name is None:
        return _default(context)
    if found := exactly(context, name):
        ask_which_once(context, found, name)
        return found
    if mention := _MENTION.fullmatch(name):
        if active := context.table.active.get(int(mention[1])):
            return active
        raise Refusal("That user has no character at this table.", Fix("party"))
    key, known = name_key(name), context.known
    if key == PARTY:
        raise Refusal(f"Name one character here. “{PARTY}” stands for several.", Fix("party"))
    # A long list asks this for each of its names, and `match_name` works out every key anew.
    starting = [one for one in known if one.key.startswith(key) and abbreviates(key, one.key)]
    names = [one.name for one in starting or known]
    return context.table.by_key[
        name_key(match_name(name, names, "character", Fix("party"), whole=whole))
    ]


def exactly(context: Context, name: str) -> Character | None:
    found = context.table.by_key.get(name_key(name))
    return found if found and context.known_among([found]) else None


def acting_for(context: Context, name: str | None) -> Character:
    character = find(context, name)
    context.require_control(character)
    return character


def several(context: Context, text: str | None, role: Role = "any") -> tuple[Character, ...]:
    """Names, groups, ranges such as `Goblin 1-3`, `party` and `fallen`, with commas between them.

    One who is named is always meant. The card tells whom a group has left out, and why.
    """
    if text is None:
        return (_default(context),)
    pieces = [text] if exactly(context, text) else list(dict.fromkeys(_pieces(context, text)))
    meant: dict[int, Character] = {}
    left_out: dict[int, tuple[str, Character]] = {}
    named, members_of = [], _group_finder(context)
    for name in pieces:
        group = members_of(name)
        if group is None:
            named.append(one := find(context, name, whole=role == "deleting"))
            ask_about_group_once(context, one, name)
            meant[one.id] = one
            continue
        key = name_key(name)
        is_a_range = _RANGE.fullmatch(key)
        by_group_name = not (is_a_range or key in (PARTY, FALLEN))
        for member in group if is_a_range else _in_the_fight(context, key, group, role):
            if member.id in meant or member.id in left_out:
                continue
            if by_group_name and role != "deleting" and member.id in fled(context.table):
                left_out[member.id] = "Fled", member
            elif key != FALLEN and (why := _why_left_out(context, key, member, role)):
                left_out[member.id] = why, member
            else:
                meant[member.id] = member
    if len(pieces) > 1 or role == "joining":
        here = in_fight(context.table) if context.table.fight and role != "joining" else None
        for one in namesakes(context, named):
            if here is None or one.id in here:
                left_out.setdefault(one.id, ("An exact name means one", one))
    by_cause = defaultdict(list)
    for why, one in left_out.values():
        if one.id not in meant:
            by_cause[why].append(one)
    if not meant:
        raise _nobody_left(text, by_cause)
    for why, some in by_cause.items():
        context.leave_out(why, some, secret=why == some[0].helpless)
    return tuple(meant.values())


def namesakes(context: Context, named: Iterable[Character]) -> list[Character]:
    """Such as Ogre 2, whom `Ogre` does not mean where it is someone's exact name."""
    keys, gone = {one.key for one in named}, fled(context.table)
    numbered = (one for one in context.known if one.npc and stem_of(one.key) in keys)
    return [one for one in numbered if not (one.apparent.down or one.id in gone)]


def party(context: Context) -> list[Character]:
    members = context.known_among(context.table.party)
    if not members:
        raise NoCharacter("Nobody is in the party at this table yet.")
    return members


def groups(characters: Iterable[Character]) -> dict[str, list[Character]]:
    """Those who are numbered, by the name that they share, with the NPC who has just that name.

    A player's character is no part of a group of NPCs, whatever it is called.
    """
    members, stems = defaultdict(list), dict[str, str]()
    for character in characters:
        stem = stem_of(former_name(character))
        if stem or character.npc:
            stem = stem or character.name
            members[stems.setdefault(name_key(stem), stem)].append(character)
    return {stem: [one for one in some if one.npc] or some for stem, some in members.items()}


def _why_left_out(context: Context, key: str, member: Character, role: Role) -> str:
    """One who fell in secret stays in, so that the card does not give it away."""
    seems = member.apparent
    if role == "sharing":
        if key == PARTY and not member.known_to_players:
            return "Not yet seen"
        return "Dead" if seems.dead else "Down" if key == PARTY and seems.npc and seems.down else ""
    if role in ("attacking", "checking"):
        why = why_unable(context.table, member, attacking=role == "attacking")
        return why and ("Down" if why == seems.status else why)
    return "Down" if role in ("target", "joining") and seems.down else ""


def _in_the_fight(
    context: Context, key: str, group: list[Character], role: Role
) -> list[Character]:
    """In a fight, a group that is a target or attacks leaves its reserves out, and unseen."""
    if not context.table.fight or role not in ("target", "attacking"):
        return group
    if key == (FALLEN if role == "target" else PARTY):
        return group
    fighting = [member for member in group if member.id in in_fight(context.table)]
    if role == "target" and not fighting:
        raise Refusal(f"Nobody of {quoted(key)} is in the fight.", Fix("fight show"))
    return fighting or group


def _nobody_left(text: str, by_cause: dict[str, list[Character]]) -> Refusal:
    if not by_cause:
        return Refusal(f"{quoted(text)} names nobody.", Fix("party"))
    causes = (
        f"{capitalised(why)}: {listed(one.name for one in some)}." for why, some in by_cause.items()
    )
    all_the_same = "To mean one all the same, give its own name."
    return Refusal(
        f"Nobody of {quoted(text)} is left. {' '.join(causes)} {all_the_same}", Fix("party")
    )


def _pieces(context: Context, text: str) -> Iterator[str]:
    """As cards print them too: `Goblin 1–4, 6 · Ogre`.

    A name may itself hold commas, so the longest run of pieces that is a name is one.
    """
    pieces, start, stem = text.replace(" · ", ",").split(","), 0, ""
    keys = tuple(map(name_key, pieces))
    with_commas = {_parts(one.key): one.name for one in context.known if "," in one.key}
    lengths = sorted(set(map(len, with_commas)), reverse=True)
    while start < len(pieces):
        runs = (keys[start : start + length] for length in lengths)
        run = next((run for run in runs if run in with_commas), ())
        name = with_commas[run] if run else pieces[start].strip()
        start += len(run) or 1
        if stem and _NUMBERS.fullmatch(name) and not exactly(context, name):
            name = f"{stem} {name}"
        stem = found[1] if (found := _RANGE.fullmatch(name)) else stem_of(name) or ""
        if name_key(name):
            yield name


def _parts(key: str) -> tuple[str, ...]:
    return tuple(map(str.strip, key.split(",")))


def _group_finder(context: Context) -> Callable[[str], list[Character] | None]:
    """Gives the members of what a name stands for, or None where it is one character's."""

    @cache
    def by_stem() -> Callable[[str], list[Character] | None]:
        return by_spelling(groups(context.known).items())

    def members_of(name: str) -> list[Character] | None:
        key = name_key(name)
        if key == FALLEN:
            return _fallen(context)
        if exactly(context, name):
            return None
        if key == PARTY:
            return party(context)
        if (found := _RANGE.fullmatch(key)) and (group := by_stem()(found[1])):
            numbers = range(int(found[2]), int(found[3]) + 1)
            if not (within := [one for one in group if _number_of(former_name(one)) in numbers]):
                raise Refusal(f"Nobody has a number in {quoted(name)}.", Fix("party"))
            return within
        return by_stem()(name)

    return members_of


@lru_cache(maxsize=CHARACTERS_A_TABLE)
def _number_of(name: str) -> int:
    return int(name.rpartition(" ")[2]) if stem_of(name) else 1


def _fallen(context: Context) -> list[Character] | None:
    """A sheet that was stored under this name answers to it while nobody else could be meant."""
    named = exactly(context, FALLEN)
    down = [c for c in context.known if c.npc and (c if context.is_gm else c.apparent).down]
    if named and down not in ([], [named]):
        raise Refusal(
            f"“{FALLEN}” could mean {named.name}, or the NPCs who are down. Rename {named.name}.",
            Fix("character edit", character=named.name, name=f"The {named.name}"),
        )
    if not (named or down):
        raise Refusal("No NPC is down.", Fix("party"))
    return None if named else down


def _default(context: Context) -> Character:
    if active := context.table.active.get(context.caller.user):
        return active
    everyone = list(context.table.characters.values())
    candidates = [character for character in everyone if context.plays(character)]
    if not candidates and context.is_gm:
        candidates = [character for character in everyone if not character.npc]
    if len(candidates) == 1:
        return candidates[0]
    if not (candidates or (context.is_gm and everyone)):
        raise NoCharacter
    names = [character.name for character in candidates or everyone]
    raise Refusal(
        f"Say who, with the character option: {listed(names, 'or')}.", Fix(character=names[0])
    )


Among = Literal["known", "readable", "controlled", "own"]


async def characters(caller: Caller, typed: str, among: Among, *, several: bool) -> list[str]:
    """With `several`, groups too, and the last of a list is completed. The fallen come last."""
    context = await load_context(caller)
    is_gm = context.is_gm
    fitting = [
        character if is_gm else character.apparent
        for character in context.known
        if among == "known"
        or context.owns(character)
        or (among != "own" and (is_gm or context.plays(character)))
        or (among == "readable" and not character.npc)
    ]
    gone = fled(context.table)
    fitting.sort(key=lambda character: (character.id in gone, character.npc != (among == "known")))
    standing = [character for character in fitting if not character.down]
    fallen = [character for character in fitting if character.down]
    names, last_names = ([character.name for character in some] for some in (standing, fallen))
    if not several:
        return suggest_names(typed, names) + suggest_names(typed, last_names)
    names = [stem for stem, group in groups(standing).items() if len(group) > 1] + names
    if context.table.party and (is_gm or among == "readable"):
        names.insert(0, PARTY)
    if is_gm and any(character.npc for character in fallen):
        last_names.insert(0, FALLEN)
    done, comma, last = typed.rpartition(",")
    named = {name.strip() for name in done.split(",")}
    found = dict.fromkeys(suggest_names(last, names) + suggest_names(last, last_names))
    return [f"{done}{comma} {name}".strip() for name in found if name not in named]
