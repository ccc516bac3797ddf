"""A table as `/export` gives it, which outlasts any Python name and any card's wording."""

import csv
import io
import json


async def export(gm, format_="json"):
    (content,) = (await gm(f"/export {format_}")).files.values()
    return content


def facts(content, format_="json"):
    """A file's values by their path, such as "Wren.gear.0.count". A list's own is its length."""
    text = content.decode("utf-8-sig")
    if format_ == "csv":
        table = {"characters": list(csv.DictReader(io.StringIO(text, newline="")))}
    else:
        table = json.loads(text)
        del table["version"]
    sheets = {sheet["name"]: sheet for sheet in table["characters"]}
    return dict(_leaves(table | sheets | {"characters": len(sheets)}, ()))


def _leaves(value, path):
    if isinstance(value, list):
        yield ".".join(path), len(value)
        value = dict(enumerate(value))
    if isinstance(value, dict):
        for key, part in value.items():
            yield from _leaves(part, (*path, str(key)))
    else:
        yield ".".join(path), value


async def table_of(gm, format_="json"):
    return facts(await export(gm, format_), format_)


def lost(expected, present):
    """Each fact that differs, as it was and as it is. A later release may add others."""
    return {
        path: (value, present.get(path))
        for path, value in expected.items()
        if present.get(path) != value
    }
