"""Five kinds of play for benchmarks.kills, each with a ledger of what its table should hold.

A ledger is kept from what was asked and what the cards said, and is compared with the stored JSON.
It uses none of the bot's own code.
"""

import json
import re
from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from random import Random
from typing import Any

from benchmarks.subjects import confirmed
from tests.hosting.looking import sql
from tests.loopback import Member, Message, Reply, Server

Figures = dict[str, int]
ROUND, TURN, NIGHT = 60, 600, 8 * 3600
COPPER = {"pp": 500, "gp": 100, "ep": 50, "sp": 10, "cp": 1}


@dataclass(frozen=True)
class Roll:
    """It adds one of `values` to each of the `figures`. `shown` finds it on the card."""

    figures: tuple[str, ...]
    values: range
    shown: str


@dataclass(frozen=True)
class Step:
    """One command or click, and what it should add to the ledger."""

    kind: str
    send: Callable[[], Reply]
    gains: Figures
    roll: Roll | None = None

    def after(self, ledger: Figures, rolled: int) -> Figures:
        gains = self.gains | dict.fromkeys(self.roll.figures if self.roll else (), rolled)
        return {name: value + gains.get(name, 0) for name, value in ledger.items()}

    def as_confirmed(self, ledger: Figures, reply: Reply) -> Figures:
        return self.after(
            ledger, int(re.findall(self.roll.shown, reply.text)[0]) if self.roll else 0
        )

    def outcomes(self, ledger: Figures) -> list[Figures]:
        """All that it could leave, when no card has told of its roll."""
        return [self.after(ledger, rolled) for rolled in (self.roll.values if self.roll else [0])]


@dataclass
class Play(ABC):
    """One server's table."""

    server: Server
    database: Path
    random: Random
    ledger: Figures = field(default_factory=dict)

    async def begin(self) -> None:
        self.gm = self.server.member("Gail", manage=True)
        await confirmed(self.gm.slash("setup", ruleset="osric"))
        await self.set_up()
        self.ledger = self.stored()

    @abstractmethod
    async def set_up(self) -> None: ...

    @abstractmethod
    def stored(self) -> Figures: ...

    @abstractmethod
    def next_step(self) -> Step | None:
        """None while the card to be pressed is behind the ledger."""

    async def player_of(self, name: str, class_: str = "fighter", **sheet: Any) -> Member:
        player, sheet = self.server.member(name), {"class": class_, **sheet}
        await confirmed(player.slash("character create", name=name, strength="10", **sheet))
        return player

    def newest_card(self, button: str) -> Message | None:
        newest_first = reversed(self.server.discord.messages.values())
        here = (one for one in newest_first if one.channel_id == self.server.channel_id)
        return next((one for one in here if button in one.buttons), None)

    def rows(self, column: str, table: str) -> list[Any]:
        query = f"SELECT {column} FROM {table} WHERE server_id = ?"
        return [json.loads(text) for (text,) in sql(self.database, query, self.server.id)]

    def sheets(self) -> dict[str, Any]:
        return {sheet["name"]: sheet for sheet in self.rows("sheet", "characters")}

    def settings(self) -> dict[str, Any]:
        return {"clock": 0} | self.rows("settings", "tables")[0]


def _held(sheet: dict[str, Any], item: str) -> int:
    return sum(one.get("count", 1) for one in sheet.get("gear", []) if one["name"] == item)


class Spells(Play):
    """A cleric heals and blesses a friend, so that the slot and its result are on two sheets."""

    CURE, CURES = "cure light wounds", 6

    async def set_up(self) -> None:
        self.cleric = await self.player_of("Osk", "cleric", level=12)
        spells = f"{self.CURE} x{self.CURES}, bless"
        await confirmed(self.cleric.slash("character edit", spells=spells))
        friend = await self.player_of("Tor", max_hp=1000)
        await confirmed(friend.slash("hp", change="=1"))

    def stored(self) -> Figures:
        sheets = self.sheets()
        cures, bless = sheets["Osk"]["spells"].split(", ")
        return {
            "cures used": sum(map(int, re.findall(r"(\d+) used", cures))),
            "bless used": int("used" in bless),
            "blessed": len(sheets["Tor"].get("effects", [])),
            "hp": sheets["Tor"]["hp"],
            "clock": self.settings()["clock"],
        }

    def next_step(self) -> Step:
        now, cast = self.ledger, partial(self.cleric.slash, "cast", target="Tor")
        if now["hp"] > 900:
            wound = partial(self.gm.slash, "hp", change="-800", character="Tor")
            return Step("/hp", wound, {"hp": -800})
        if not now["bless used"] and self.random.random() < 0.4:
            return Step(
                "/cast bless", partial(cast, spell="bless"), {"bless used": 1, "blessed": 1}
            )
        if now["cures used"] < self.CURES:
            healing = Roll(("hp",), range(1, 9), r"(\d+) healing")
            return Step("/cast cure", partial(cast, spell=self.CURE), {"cures used": 1}, healing)
        back = {name: -now[name] for name in ("cures used", "bless used", "blessed")}
        return Step("/rest", partial(self.gm.slash, "rest"), back | {"clock": NIGHT})


class Levelling(Play):
    """A fighter is given XP and rises, and begins again after the last hit die."""

    NEEDED = (0, 1900, 4250, 7750, 16_000, 35_000, 75_000, 125_000, 250_000)

    async def set_up(self) -> None:
        self.player = await self.player_of("Tor", max_hp=10)
        # Its Level up serves until a later card's, even if a kill has swallowed that card.
        await confirmed(self.gm.slash("xp", change="+1900"))

    def stored(self) -> Figures:
        sheet = self.sheets()["Tor"]
        xp = sum(sheet.get("xp", {}).get("points", []))
        return {"xp": xp} | {name: sheet[name] for name in ("level", "hp", "max_hp")}

    def next_step(self) -> Step:
        now = self.ledger
        if now["level"] == len(self.NEEDED):
            edit = partial(self.gm.slash, "character edit", character="Tor", level=1, max_hp=10)
            anew = {"xp": 0, "level": 1, "hp": 10, "max_hp": 10}
            return Step("/character edit", edit, {name: anew[name] - now[name] for name in now})
        if (short := self.NEEDED[now["level"]] - now["xp"]) > 0:
            xp = short + self.random.randrange(500)
            return Step("/xp", partial(self.gm.slash, "xp", change=f"+{xp}"), {"xp": xp})
        press = partial(self.player.click, self.newest_card("Level up"), "Level up")
        hit_die = Roll(("hp", "max_hp"), range(1, 11), r"1d10 \((\d+)\)")
        return Step("Level up", press, {"level": 1}, hit_die)


class Shopping(Play):
    """Daggers at 2 gp and candles at 1 cp, for which coins must be broken."""

    async def set_up(self) -> None:
        self.player = await self.player_of("Tor")
        await confirmed(self.player.slash("coins", change="+1000000 gp"))

    def stored(self) -> Figures:
        sheet = self.sheets()["Tor"]
        worth = sum(COPPER[coin] * count for coin, count in sheet["coins"].items())
        return {"copper": worth} | {item: _held(sheet, item) for item in ("dagger", "candle")}

    def next_step(self) -> Step:
        for item in ("dagger", "candle"):
            if (count := self.ledger[item]) > 50:
                sell = partial(self.player.slash, "gear drop", item=item, price="7 gp")
                return Step("/gear drop price", sell, {item: -count, "copper": 700})
        daggers, candles = self.random.randint(2, 5), self.random.randint(2, 5)
        items = f"{daggers} daggers, {candles} candles"
        buy = partial(self.player.slash, "gear add", item=items, pay=True)
        gains = {"dagger": daggers, "candle": candles, "copper": -200 * daggers - candles}
        return Step("/gear add pay", buy, gains)


class Fight(Play):
    """Two against two. Every attack hits for 1, so hit points count the attacks."""

    PARTY, OGRES = ("Ann", "Bob"), ("Ogre 1", "Ogre 2")

    async def set_up(self) -> None:
        sheet = {"max_hp": 9999, "ac": 5, "thac0": -9, "weapon": "1d1"}
        self.players = {name: await self.player_of(name, **sheet) for name in self.PARTY}
        ogres = "2 Ogres (AC 5; HD 4; hp 9999 each; THAC0 -9; D 1d1)"
        await confirmed(self.gm.slash("monster add", stats=ogres))
        await confirmed(self.gm.slash("fight start", foes="Ogres"))

    def stored(self) -> Figures:
        sheets, settings = self.sheets(), self.settings()
        round_ = settings["fight"]["round"]
        items = self.rows("json_array(thing, json(item))", "table_items")
        acted = {x["id"] for key, x in items if key.startswith("acted") and x["round"] == round_}
        return {
            "round": round_,
            "clock": settings["clock"],
            "party's hp": sum(sheets[name]["hp"] for name in self.PARTY),
            **{f"{name}'s hp": sheets[name]["hp"] for name in self.OGRES},
            **{f"{name} acted": int(sheet["id"] in acted) for name, sheet in sheets.items()},
        }

    def next_step(self) -> Step | None:
        now, card = self.ledger, self.newest_card("End")
        if not (card and re.match(rf"Round {now['round']}\b", card.text)):
            return None
        waiting = [name for name in (*self.PARTY, *self.OGRES) if not now[f"{name} acted"]]
        awaited = "".join(re.findall(r"To act: .*", card.text))
        if any(name in awaited and name not in waiting for name in self.PARTY):
            return None
        if "Monsters attack" in card.buttons and self.OGRES[0] in waiting:
            gains = {"party's hp": -2} | {f"{name} acted": 1 for name in self.OGRES}
            return Step("Monsters attack", partial(self.gm.click, card, "Monsters attack"), gains)
        if names := [name for name in self.PARTY if name in awaited]:
            name, foe = self.random.choice(names), self.random.choice(self.OGRES)
            gains = {f"{foe}'s hp": -1, f"{name} acted": 1}
            return Step("Attack…", partial(self.players[name].pick, card, foe), gains)
        if waiting or "All have acted" not in card.text:
            return None
        gains = {f"{name} acted": -1 for name in (*self.PARTY, *self.OGRES)}
        gains |= {"round": 1, "clock": ROUND}
        return Step("Next", partial(self.gm.click, card, "Next"), gains)


class Dungeon(Play):
    """Turn after turn, with a new torch whenever the last has gone out."""

    async def set_up(self) -> None:
        self.player = await self.player_of("Tor")
        await confirmed(self.player.slash("gear add", item="9999 torches"))
        await confirmed(self.gm.slash("explore"))

    def stored(self) -> Figures:
        sheet, clock = self.sheets()["Tor"], self.settings()["clock"]
        lights = [effect["ends_at"] - clock for effect in sheet.get("effects", [])]
        held = _held(sheet, "torch")
        return {"clock": clock, "torches": held, "lights": len(lights), "light left": sum(lights)}

    def next_step(self) -> Step | None:
        now, card = self.ledger, self.newest_card("Next turn")
        if not (card and card.text.startswith(f"Turn {now['clock'] // TURN + 1:,}\n")):
            return None
        if ("in the dark" in card.text) == bool(now["lights"]):
            return None
        if not now["lights"]:
            gains = {"torches": -1, "lights": 1, "light left": 6 * TURN}
            return Step("Light", partial(self.player.click, card, "Light"), gains)
        gains = {"clock": TURN, "light left": -TURN, "lights": -(now["light left"] == TURN)}
        return Step("Next turn", partial(self.gm.click, card, "Next turn"), gains)


PLAYS = (Spells, Levelling, Shopping, Fight, Dungeon)
