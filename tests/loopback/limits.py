"""The sizes that Discord refuses and discord.py does not check."""

from collections.abc import Iterator

from tests.loopback.payloads import MENU, ROW, Json, components


def embed_parts(embed: Json) -> Iterator[tuple[str, int]]:
    """Each text of an embed with its limit, in reading order."""
    yield embed.get("title", ""), 256
    yield embed.get("description", ""), 4096
    for item in embed.get("fields", []):
        yield item["name"], 256
        yield item["value"], 1024
    yield embed.get("footer", {}).get("text", ""), 2048


def broken_limits(message: Json) -> Iterator[str]:
    texts = [part for embed in message.get("embeds") or [] for part in embed_parts(embed)]
    parts = list(components(message))
    custom_ids = [part["custom_id"] for part in parts if "custom_id" in part]
    rows = [part["components"] for part in parts if part["type"] == ROW]
    choices = message.get("choices") or []
    if _length(message.get("content")) > 2000:
        yield "content over 2,000 characters"
    if any(_length(text) > most for text, most in texts):
        yield "a part of an embed is too long"
    if sum(_length(text) for text, _ in texts) > 6000:
        yield "embeds over 6,000 characters"
    if len(set(custom_ids)) < len(custom_ids) or any(len(id_) > 100 for id_ in custom_ids):
        yield "a custom id is repeated or too long"
    if any(_length(part.get("label")) > 80 for part in parts):
        yield "a label over 80 characters"
    if len(message.get("components") or []) > 5 or any(len(row) > 5 for row in rows):
        yield "more than five rows, or five in a row"
    if not all(_menu_fits(part) for part in parts if part["type"] == MENU):
        yield "a menu's options are too many, too few, too long or repeated"
    if len(choices) > 25 or not all(0 < _length(choice["name"]) <= 100 for choice in choices):
        yield "suggestions are too many or too long"


def _menu_fits(menu: Json) -> bool:
    options = menu["options"]
    texts = [option.get(key) for option in options for key in ("label", "value", "description")]
    distinct = len({option["value"] for option in options})
    return (
        menu.get("max_values", 1) <= distinct == len(options) <= 25
        and max(map(_length, texts)) <= 100
    )


def _length(text: str | None) -> int:
    return len((text or "").encode("utf-16-le", "surrogatepass")) // 2
