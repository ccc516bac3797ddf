"""JSON from a stranger, parsed within bounds and in steps that let other threads run."""

import json
import re

from rules.errors import Refusal

EXPORT_AGAIN = "/export format:json"
# Well over a full table's. Megabytes of tiny values would take hundreds of megabytes to hold.
MOST_TOKENS = 700_000
MOST_BRACKETS = 60_000
MOST_DEPTH = 20
_TOKEN = re.compile(
    r'[^"\[\]{},]{0,20000}+(?:(?P<opens>[\[{])|(?P<closes>[\]}])|,'
    r'|"(?:[^"\\]{1,100}+|\\.){0,5000}+(?:"|\\?\Z|(?P<endless>)))?',
    re.DOTALL,
)
# The parser holds the interpreter until it calls Python, so each of its hooks is a function.
_DECODER = json.JSONDecoder(
    object_hook=lambda record: record,
    parse_int=lambda digits: int(digits),
    parse_float=lambda digits: float(digits),
)


def parse_json(source: str) -> object:
    try:
        if not (problem := _excess(source)):
            return _DECODER.decode(source)
    except json.JSONDecodeError as error:
        problem = f"its JSON breaks at line {error.lineno}, column {error.colno}"
    except ValueError:
        problem = "it holds a number that is far too long"
    raise Refusal(
        f"That file cannot be read: {problem}. Save a new export, and upload it as it is.",
        EXPORT_AGAIN,
    )


def _excess(source: str) -> str:
    """Judged before parsing, since how deep Python can go depends on its version and stack."""
    opened = closed = 0
    for tokens, token in enumerate(_TOKEN.finditer(source)):
        opened += token.lastgroup == "opens"
        closed += token.lastgroup == "closes"
        if opened - closed > MOST_DEPTH:
            return "it is nested too deeply"
        if tokens > MOST_TOKENS or opened > MOST_BRACKETS or token.lastgroup == "endless":
            return "it holds more than any table does"
    return ""
