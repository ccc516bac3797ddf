"""Pieces of a Markdown page. A piece with nothing to say is empty, and is left out."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from rules.scores import Steps


def paragraphs(*pieces: str) -> str:
    return "\n\n".join(filter(None, pieces))


def section(title: str, *pieces: str, level: int = 2) -> str:
    body = paragraphs(*pieces)
    return body and f"{'#' * level} {title}\n\n{body}"


def anchor(title: str) -> str:
    return "#" + title.lower().replace(" ", "-")


def bullets(lines: Iterable[str]) -> str:
    return "\n".join(f"- {line}" for line in lines if line)


def facts(values: Mapping[str, object]) -> str:
    """A labelled line for each value that is set."""
    return bullets(f"{label}: {value}" for label, value in values.items() if value)


def table(headings: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    """A cell of None is blank, and a column with only blank cells is left out."""
    cells = [["" if cell is None else str(cell) for cell in row] for row in rows]
    used = [at for at in range(len(headings)) if any(row[at] for row in cells)]
    if not used:
        return ""
    top, *rest = (f"| {' | '.join(row[at] for at in used)} |" for row in [headings, *cells])
    return "\n".join([top, "|---" * len(used) + "|", *rest])


def steps_table(heading: str, columns: Mapping[str, Steps[Any] | None]) -> str:
    """Several tables of figures side by side, with a row wherever one of them changes."""
    given = {name: steps for name, steps in columns.items() if steps}
    starts = sorted({start for steps in given.values() for start in steps.starts})
    rows = ([start, *(steps.at(start) for steps in given.values())] for start in starts)
    return table([heading, *given], rows)


def signed(steps: Steps[int]) -> Steps[str]:
    return Steps(steps.starts, tuple(f"{value:+}" for value in steps.values))


def pairs(values: Mapping[Any, Any], form: str = "{} {}") -> str:
    """Such as `elf 90, half-elf 30`."""
    return ", ".join(form.format(name, value) for name, value in values.items())


def in_a_line(steps: Steps[int] | None, form: str = "{1} at {0}+") -> str:
    """Such as `-1 at 4+, 0 at 7+`."""
    return pairs(dict(zip(steps.starts, steps.values, strict=True)), form) if steps else ""


def span(least: float, most: float) -> str:
    return f"{least:,} to {most:,}"
