"""Looks through every outcome that a player is shown, by reflection, for what only a GM may see.

The bot itself relies on `visible`, which goes by types. This goes by values, to check on it.
"""

from collections.abc import Collection, Mapping
from contextlib import contextmanager
from dataclasses import fields, is_dataclass
from unittest.mock import patch

from bot.core import pipeline
from rules.characters.character import Character
from rules.monsters.monster_type import MonsterType
from rules.table.crawl_state import BlindCheck, Encounter, Wanderer
from rules.table.history import Change, Edit
from rules.table.visibility import HiddenHp
from rules.table.wandering import WanderingChecks


def secrets_in(value, path):
    match value:
        case Character():
            if value.npc or value.unrevealed:
                yield f"{path} is {value.name}'s true sheet"
        case MonsterType():
            yield f"{path} is the kind {value.name}"
        case BlindCheck() | Encounter() | Wanderer() | WanderingChecks():
            yield f"{path} is the GM's {type(value).__name__}"
        case Change(gm_only=True):
            yield f"{path} is a GM's own {value.command}"
        case Edit(npc=True):
            if any(
                one is not None and type(one) is not HiddenHp for one in (value.before, value.after)
            ):
                yield f"{path} is {value.name}'s {value.field}"
        case str() | bytes() | type():
            pass
        case Mapping():
            yield from secrets_in([*value, *value.values()], path)
        case Collection():
            for item in value:
                yield from secrets_in(item, f"{path}[]")
        case _ if is_dataclass(value):
            for field in fields(value):
                yield from secrets_in(getattr(value, field.name), f"{path}.{field.name}")


@contextmanager
def tripwire():
    """Gives the list that it adds its findings to."""
    found, views_of = [], pipeline.views_of

    def watched(*arguments, is_gm, **options):
        views = views_of(*arguments, is_gm=is_gm, **options)
        for view in (views.public, None if is_gm else views.private):
            if view:
                found.extend(secrets_in((view.result, view.news), type(view.result).__name__))
        return views

    with patch.object(pipeline, "views_of", watched):
        yield found
