"""A table: one game, with its characters, settings and clock."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import count
from typing import Annotated, Any, Literal, Self

from rules import limits
from rules.characters.character import Character, SheetChange
from rules.errors import Fix, Refusal, Remedy
from rules.fields import DERIVED, Field, check_fields, last_id
from rules.game_time import ROUND
from rules.games import catalogue
from rules.games.dungeon import tidy_frequency
from rules.games.files import GameFile
from rules.games.game import Game
from rules.inventory.items import check_table_gear
from rules.monsters.monster_type import MonsterType, check_monster_types
from rules.scores import Score
from rules.table import crawl_state
from rules.table.crawl_state import BlindCheck, Crawl, Encounter, Wanderer
from rules.table.fight_state import Combatant, EndedEffect, Fight, LogEntry, PostedTurn, TurnTaken
from rules.text.names import listed

MAIN = "main"
PlayerBuffs = Literal["ask", "allow", "deny"]
Naturals = Literal["flagged", "decisive"]


@dataclass(frozen=True)
class Table:
    """`characters` is by id, oldest first. `serial` is the last id given to anything here."""

    name: Annotated[str, Field(undo="never", files="none")] = MAIN
    ruleset: Annotated[str | None, Field("Ruleset", files="json")] = None
    gm_role: Annotated[int | None, Field("GM role", words="<@&{}>".format, files="none")] = None
    player_buffs: Annotated[PlayerBuffs, Field("Players' buffs", files="json")] = "ask"
    clock: Annotated[int, Field("Game clock", limits.CLOCK, files="json")] = 0
    serial: Annotated[int, Field(undo="never", files="none")] = 0
    # Each sheet is recorded as a subject of its own.
    characters: Annotated[Mapping[int, Character], Field(undo="never", files="json")] = field(
        default_factory=dict
    )
    naturals: Annotated[Naturals, Field("Naturals", files="json")] = "flagged"
    pings: Annotated[bool, Field("Pings", files="json")] = False
    monster_types: Annotated[
        tuple[MonsterType, ...],
        Field(
            "Monster type",
            words="the monster type {}".format,
            each="kind",
            secret=True,
            files="json",
            key="kinds",
        ),
    ] = ()
    # Files hold a fight by names: see `rules.fights.saved`.
    fight: Annotated[Fight | None, Field("Fight", check=Fight.check, files="none")] = None
    combatants: Annotated[tuple[Combatant, ...], Field(each="combatant", files="none")] = ()
    # Only a GM's undo gives an action back, so that nobody rerolls a miss.
    acted: Annotated[tuple[TurnTaken, ...], Field(each="acted", undo="gm", files="none")] = ()
    passed: Annotated[
        tuple[TurnTaken, ...], Field(each="passed", undo="lenient", files="none")
    ] = ()
    attack_log: Annotated[
        tuple[LogEntry, ...], Field(each="volley", undo="lenient", files="none")
    ] = ()
    live_card: Annotated[PostedTurn | None, Field(undo="never", files="none")] = None
    # The channel that the bot cannot view, of which a GM has been told.
    hidden_channel: Annotated[int | None, Field(undo="never", files="none")] = None
    crawl: Annotated[
        Crawl | None,
        Field("Dungeon", change_words=crawl_state.crawl_in_words, files="json", sparse=True),
    ] = None
    # With None, monsters wander as the game has it.
    wandering: Annotated[
        str | None,
        Field(
            "Wandering",
            check=tidy_frequency,
            change_words=lambda _, new: f"wandering checks: {new or 'as the game has them'}",
            secret=True,
            files="json",
            sparse=True,
        ),
    ] = None
    wanderers: Annotated[
        tuple[Wanderer, ...],
        Field(
            "Wandering monsters",
            check=crawl_state.check_wanderers,
            words=lambda some: ", ".join(map(str, some)),
            secret=True,
            files="json",
            sparse=True,
        ),
    ] = ()
    # What the last wandering check brought, until it is fought.
    encounter: Annotated[
        Encounter | None,
        Field(check=Encounter.check, undo="lenient", secret=True, files="json", sparse=True),
    ] = None
    # Undo does not erase a roll.
    blind_checks: Annotated[
        tuple[BlindCheck, ...],
        Field(check=crawl_state.check_blind_checks, undo="never", files="json", sparse=True),
    ] = ()
    # What ran out as this turn of the dungeon began.
    ended_effects: Annotated[tuple[EndedEffect, ...], Field(undo="lenient", files="none")] = ()
    game_files: Annotated[
        tuple[GameFile, ...],
        Field(
            "Game",
            words="the game {}".format,
            change_words=lambda old, new: f"the game {new} replaced" if old and new else "",
            each="game",
            files="json",
            key="games",
        ),
    ] = ()
    # The shipped games and those files, as `with_games_read` leaves them.
    games: Annotated[catalogue.Games, DERIVED] = field(
        default_factory=lambda: catalogue.GAMES, compare=False, repr=False
    )

    @property
    def dungeon_turn(self) -> int | None:
        return self.crawl.turn_at(self.clock) if self.crawl else None

    @cached_property
    def by_key(self) -> dict[str, Character]:
        return {character.key: character for character in self.characters.values()}

    @property
    def monster_types_by_key(self) -> dict[str, MonsterType]:
        return {one.key: one for one in self.monster_types}

    @cached_property
    def active(self) -> dict[int, Character]:
        """Each player's active character, by player."""
        by_choice = sorted(self.characters.values(), key=lambda character: character.chosen)
        return {c.player: c for c in by_choice if c.player is not None}

    @property
    def player_characters(self) -> list[Character]:
        """All but the NPCs, whether or not they have a player yet."""
        return [character for character in self.characters.values() if not character.npc]

    @cached_property
    def party(self) -> tuple[Character, ...]:
        """Each player's active character, unless `in_party` says otherwise."""
        active = {character.id for character in self.active.values()}
        return tuple(
            character
            for character in self.characters.values()
            if character.in_party == "yes"
            or (character.id in active and character.in_party == "auto")
        )

    @property
    def party_ids(self) -> frozenset[int]:
        return frozenset(member.id for member in self.party)

    @property
    def known_party(self) -> list[Character]:
        return [member for member in self.party if member.known_to_players]

    @property
    def known_party_ids(self) -> frozenset[int]:
        """Those whom a title calls "the party", so that an unseen ally changes no wording."""
        return frozenset(member.id for member in self.known_party)

    @property
    def played_game(self) -> Game | None:
        """The one that is set, or else that of the newest player's character."""
        name = self.ruleset or next((c.ruleset for c in reversed(self.player_characters)), None)
        return self.games[name] if name else None

    @property
    def game(self) -> Game:
        return self.played_game or catalogue.monster_game()

    @cached_property
    def round(self) -> int:
        """Seconds: those of the table's game, or else the ones that all its players' games have."""
        if self.ruleset:
            return self.games[self.ruleset].round_seconds
        rounds = {c.game.round_seconds for c in self.player_characters}
        return rounds.pop() if len(rounds) == 1 else ROUND

    def new_ids(self) -> Iterator[int]:
        """Ids that nothing here has had. `with_characters` and `with_values` note those used."""
        return count(self.serial + 1)

    def ruleset_for(
        self,
        score: Score | None,
        *,
        percentile_hint: bool = False,
        body: int | None = None,
        npc: bool = False,
    ) -> str:
        """The game of a new character for whom none was named. An unseen NPC guides only NPCs."""
        known = (c for c in self.characters.values() if npc or c.known_to_players)
        sheets = [c for c in known if not c.monster]
        usual = self.ruleset or (sheets[-1].ruleset if sheets else catalogue.DEFAULT_RULESET)
        implied = catalogue.implied_game(
            score, percentile_hint=percentile_hint, body=body, played=self.played_game
        )
        return implied or usual

    def undeleted(self, ids: Iterable[int]) -> list[Character]:
        return [self.characters[id_] for id_ in ids if id_ in self.characters]

    def changed_from(self, earlier: Mapping[int, Character]) -> list[Character]:
        """The characters who are new, or not as they were."""
        return [
            character
            for id_, character in self.characters.items()
            if earlier.get(id_) is not character and earlier.get(id_) != character
        ]

    def sheet_changes(self, earlier: Mapping[int, Character]) -> tuple[SheetChange, ...]:
        """Of those who were here already."""
        changed = (one for one in self.changed_from(earlier) if one.id in earlier)
        return tuple(SheetChange(earlier[one.id], one) for one in changed)

    def with_characters(self, *changed: Character) -> Self:
        characters = {**self.characters, **{one.id: one.with_games(self.games) for one in changed}}
        if len(characters) > len(self.characters):
            characters = dict(sorted(characters.items()))
        used = (max(character.id, character.chosen, last_id(character)) for character in changed)
        return replace(self, characters=characters, serial=max([self.serial, *used]))

    def with_games_read(self, *, trusted: bool = False) -> Self:
        """After any change of `game_files`. It hands the games to every sheet."""
        games = self.games
        if self.game_files != games.own:
            for name in {one.name for one in games.own} - {one.name for one in self.game_files}:
                self._check_unused(name)
            games = catalogue.games_with(self.game_files, trusted=trusted)
        characters = {id_: one.with_games(games) for id_, one in self.characters.items()}
        return replace(self, games=games, characters=characters)

    def _check_unused(self, game: str) -> None:
        users = [
            *["this table's ruleset"] * (self.ruleset == game),
            *(one.name for one in self.characters.values() if game in (one.ruleset, one.coin_game)),
        ]
        if users:
            raise Refusal(f"The {game} game is still needed by {listed(users)}.")

    def with_values(self, **values: Any) -> Self:
        changed = replace(self, **values)
        return replace(changed, serial=max(changed.serial, last_id(changed)))

    def without(self, *ids: int) -> Self:
        kept = {id_: character for id_, character in self.characters.items() if id_ not in ids}
        return replace(self, characters=kept)

    def at_time(self, clock: int) -> Self:
        """The table with its clock at that reading, and no effect that has run out."""
        characters = {id_: character.at_time(clock) for id_, character in self.characters.items()}
        return replace(self, clock=clock, characters=characters)

    def check_since(self, earlier: "Table") -> None:
        """Refuse a table that breaks a rule, given that the `earlier` one broke none."""
        checked = earlier.characters if self.games is earlier.games else {}
        for character in self.changed_from(checked):
            character.check(checked.get(character.id))
        if self.monster_types is not earlier.monster_types:
            for kind in set(self.monster_types).difference(earlier.monster_types):
                kind.check()
            check_monster_types(self.monster_types)
        self.check(earlier)

    def check(self, earlier: "Table | None" = None) -> None:
        """Refuse what no single sheet shows: a shared name, or too many characters."""
        check_fields(self, earlier)
        if self.ruleset:
            self.games.named(self.ruleset)
        if self.crawl and not self.crawl.began <= self.crawl.rested <= self.clock:
            raise Refusal(
                "The party must enter the dungeon, and then rest, before the clock's time."
            )
        everyone = self.characters.values()
        if len(everyone) > limits.CHARACTERS_A_TABLE:
            raise Refusal(
                f"A table can have {limits.CHARACTERS_A_TABLE} characters. Delete some first.",
                Fix(Remedy.DELETE_CHARACTER),
            )
        if len(self.by_key) < len(everyone):
            twin = next(c for c in everyone if self.by_key[c.key] is not c)
            raise Refusal(
                f"The name {twin.name} is taken at this table. Pick another.",
                Fix(name=f"{twin.name[:30]} the Second"),
            )
        if sum(one.modifier_count for one in everyone) > limits.MODIFIERS_A_TABLE:
            raise Refusal(
                f"A table's effects can have {limits.MODIFIERS_A_TABLE:,} conditions and "
                "modifiers, besides those of Strength. End some first."
            )
        if sum(one.length_of_lists for one in everyone) > limits.LISTS_A_TABLE:
            raise Refusal(
                f"A table's races, skills and lists of spells can have {limits.LISTS_A_TABLE:,} "
                "characters in all. Clear some first."
            )
        check_table_gear(character.gear for character in everyone)
        owned = Counter(c.player for c in everyone if c.player is not None)
        if max(owned.values(), default=0) > limits.CHARACTERS_A_PLAYER:
            raise Refusal(
                f"A player can have {limits.CHARACTERS_A_PLAYER} characters. Delete one first.",
                Fix(Remedy.DELETE_CHARACTER),
            )
