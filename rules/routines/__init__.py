"""Damage as books print it: `2-5`, `1d3/1d3/1d6`, `2 claws (1d4) or bite (1d8 + poison)`."""

from rules.routines.reading import check_damage, read_routines, require_dice
from rules.routines.strikes import Routine, Strike, spell_routines

__all__ = ["Routine", "Strike", "check_damage", "read_routines", "require_dice", "spell_routines"]
