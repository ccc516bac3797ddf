"""Users who are mentioned in free text, by name, so that no id is shown or stored."""

import re
from typing import Any, cast

import discord

_FREE_TEXT = ("dice", "damage", "weapon", "label", "reason")
_MENTION = re.compile(r"<@!?([0-9]{1,20})>")
# A name must not open a roll or a comment in the dice that it stands among.
_NOTATION = re.compile(r"[\[\]#]")


def name_mentions(interaction: discord.Interaction[Any]) -> None:
    """Rewrites a command's options in place, before anything has read them."""
    data = cast(dict[str, Any], interaction.data or {})
    options = list(data.get("options", ()))
    for option in options:
        options += option.get("options", ())
        if option["name"] in _FREE_TEXT and isinstance(option.get("value"), str):
            option["value"] = _MENTION.sub(
                lambda found: f"@{_name(interaction, found[1])}", option["value"]
            )


def _name(interaction: discord.Interaction[Any], user_id: str) -> str:
    resolved = cast(dict[str, Any], interaction.data).get("resolved", {})
    user = resolved.get("users", {}).get(user_id, {})
    cached = interaction.guild and interaction.guild.get_member(int(user_id))
    known = interaction.user if interaction.user.id == int(user_id) else cached
    name = (
        resolved.get("members", {}).get(user_id, {}).get("nick")
        or user.get("global_name")
        or user.get("username")
        or (known.display_name if known else "")
    )
    return _NOTATION.sub("", name).strip() or "someone"
