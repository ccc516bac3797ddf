"""From what was typed to the characters meant. To a player, an unseen NPC does not exist."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence, Set
from dataclasses import dataclass
from typing import Literal

from bot.core.outcome import Figure
from bot.core.seat import Seat
from rules.character import PARTY, Character
from rules.fights.turns import in_fight, still_strikes
from rules.limits import CHARACTERS_A_TABLE, NAME_LENGTH
from rules.names import listed, match_name, name_key
from rules.plurals import means_group, plural, stem_of
from rules.refusal import Refusal, quoted

CREATE_EXAMPLE = "/character create name:Tor strength:10"
FALLEN = "fallen"
Role = Literal["any", "acting", "target", "joining"]


class NoCharacter(Refusal):
    """A refusal that creating a character would mend. `asked` is the interaction to resume."""

    asked = 0

    def __init__(self, cause: str = "You have no character at this table yet.") -> None:
        super().__init__(cause, CREATE_EXAMPLE)


@dataclass(frozen=True, slots=True)
class Named:
    """`left_out` names the members of a group whom everyone knows to be down."""

    characters: tuple[Character, ...]
    left_out: tuple[str, ...] = ()


def in_a_word(characters: Sequence[Character | Figure], party_ids: Set[int] = frozenset()) -> str:
    """For a title: `Tor`, `The party`, `6 Goblins and Ogre` or `Tor, Osk and 2 more`."""
    names = [character.name for character in characters]
    if len(names) == 1:
        return names[0]
    if {character.id for character in characters} == party_ids:
        return "The party"
    counts = Counter(stem_of(name) or name for name in names)
    lone = {stem_of(name) or name: name for name in names}
    return listed([f"{n} {plural(s)}" if n > 1 else lone[s] for s, n in counts.items()], most=3)


def find(seat: Seat, name: str | None) -> Character:
    if name is None:
        return _default(seat)
    if found := exactly(seat, name):
        return found
    if name_key(name) == PARTY:
        raise Refusal(f"Name one character here. “{PARTY}” stands for several.", "/party")
    names = [character.name for character in seat.known]
    return seat.table.by_key[name_key(match_name(name, names, "character", "/party"))]


def exactly(seat: Seat, name: str) -> Character | None:
    found = seat.table.by_key.get(name_key(name))
    return found if found and seat.known_among([found]) else None


def acting_for(seat: Seat, name: str | None) -> Character:
    character = find(seat, name)
    seat.require_control(character)
    return character


def several(seat: Seat, text: str | None, role: Role = "any") -> Named:
    """Names, groups, `party` and `fallen`, with commas between them.

    In any other role than `any`, a group leaves out those who are down. In a fight, one that is
    a `target` holds only those who are in it, and one that is `acting` leaves out its reserves.
    """
    if text is None:
        return Named((_default(seat),))
    if found := exactly(seat, text):
        return Named((found,))
    meant: dict[int, Character] = {}
    down: dict[int, Character] = {}
    fighting = in_fight(seat.table)
    for name in dict.fromkeys(_pieces(seat, text)):
        group = _group(seat, name)
        if group is None:
            one = find(seat, name)
            meant[one.id] = one
            continue
        if role == "target" and seat.table.fight and name != FALLEN:
            group = [member for member in group if member.id in fighting]
            if not group:
                raise Refusal(f"Nobody of {quoted(name)} is in the fight.", "/fight show")
        if role == "acting" and name != PARTY and seat.table.fight:
            group = [member for member in group if member.id in fighting] or group
        for member in group:
            is_out = role != "any" and name != FALLEN and _is_down(seat, member, role)
            (down if is_out else meant)[member.id] = member
    if not meant:
        cause = f"Everyone of {quoted(text)} is down." if down else f"{quoted(text)} names nobody."
        raise Refusal(cause, "/party")
    left_out = (c.name for id_, c in down.items() if id_ not in meant and c.apparent.down)
    return Named(tuple(meant.values()), tuple(left_out))


def party(seat: Seat) -> list[Character]:
    members = seat.known_among(seat.table.party)
    if not members:
        raise NoCharacter("Nobody is in the party at this table yet.")
    return members


def groups(characters: Iterable[Character]) -> dict[str, list[Character]]:
    """Those who are numbered, by the name that they share, with the NPC who has just that name."""
    members, stems = defaultdict(list), dict[str, str]()
    for character in characters:
        stem = stem_of(character.name)
        if stem or character.npc:
            stem = stem or character.name
            members[stems.setdefault(name_key(stem), stem)].append(character)
    return members


def _is_down(seat: Seat, character: Character, role: Role) -> bool:
    """One who fell in secret is still a target, so that the card does not give it away."""
    down = (character if seat.is_gm and role != "target" else character.apparent).down
    return down and not (role == "acting" and still_strikes(seat.table, character))


def _pieces(seat: Seat, text: str) -> Iterator[str]:
    """A name may itself hold commas, so the longest run of pieces that is a name is one."""
    pieces = text.split(",")
    if len(pieces) > CHARACTERS_A_TABLE:
        raise Refusal("That list is longer than a table. Name groups, or the party.", "/party")
    longest = 1 + max((name.count(",") for name in seat.table.by_key), default=0)
    start = 0
    while start < len(pieces):
        runs = range(min(longest, len(pieces) - start), 1, -1)
        joined = ((n, ",".join(pieces[start : start + n])) for n in runs)
        length, name = next(
            (run for run in joined if len(run[1]) <= 2 * NAME_LENGTH and exactly(seat, run[1])),
            (1, pieces[start]),
        )
        start += length
        if key := name_key(name):
            yield key if key in (PARTY, FALLEN) else name.strip()


def _group(seat: Seat, name: str) -> list[Character] | None:
    if exactly(seat, name):
        return None
    if name == PARTY:
        return party(seat)
    if name == FALLEN:
        fallen = [c for c in seat.known if c.npc and _is_down(seat, c, "any")]
        if not fallen:
            raise Refusal("No NPC is down.", "/party")
        return fallen
    matching = (group for stem, group in groups(seat.known).items() if means_group(name, stem))
    return next(matching, None)


def _default(seat: Seat) -> Character:
    if active := seat.table.active.get(seat.caller.user):
        return active
    everyone = list(seat.table.characters.values())
    candidates = [character for character in everyone if seat.plays(character)]
    if not candidates and seat.is_gm:
        candidates = [character for character in everyone if not character.npc]
    if len(candidates) == 1:
        return candidates[0]
    if not (candidates or (seat.is_gm and everyone)):
        raise NoCharacter
    names = [character.name for character in candidates or everyone]
    raise Refusal(
        f"Say who, with the character option: {listed(names, 'or')}.", f"character:{names[0]}"
    )
