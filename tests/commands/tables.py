"""A table as its GM can read it through the commands, whatever the code calls its parts."""

import json

from tests.released.exports import export


async def exported(gm):
    return json.loads(await export(gm))


async def sheets(gm):
    return {sheet["name"]: sheet for sheet in (await exported(gm))["characters"]}


async def each(gm, key):
    """One key of every sheet, by name."""
    return {name: sheet.get(key) for name, sheet in (await sheets(gm)).items()}


async def import_text(gm, text, name="party.csv"):
    return await gm("/import", file=(name, text.encode()))


async def import_json(gm, document):
    return await import_text(gm, json.dumps(document), "table.json")
