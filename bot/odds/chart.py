"""The chart: large type on its own background, to suit a phone in either theme."""

from collections.abc import Sequence
from dataclasses import dataclass
from io import BytesIO
from math import gcd

from matplotlib import rc_context
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.layout_engine import ConstrainedLayoutEngine
from matplotlib.ticker import FuncFormatter, MaxNLocator

from bot.odds.distribution import Die
from bot.odds.figures import Figures
from bot.odds.worker import Odds, PartOdds
from rules.dice.notation import Comparison, Notation, Part, spell_part

MOST_BARS = 100
# Among many totals, tails that hold less than one part in this many are left out.
_TAIL = 2_000
_FEW_TOTALS = 40


@dataclass(frozen=True, slots=True)
class Bars:
    """Each bar holds `totals_each` totals, `step` apart, from its start. Heights are chances."""

    starts: range
    step: int
    totals_each: int
    winning: list[float]
    other: list[float]


def bars_of(totals: Die, test: Comparison | None) -> Bars:
    low, high = totals.min_outcome(), totals.max_outcome()
    step = gcd(*(total - low for total in totals)) or 1
    if len(totals) > _FEW_TOTALS:
        start, end = totals.quantile_low(1, _TAIL), totals.quantile_high(_TAIL - 1, _TAIL)
        # A flat roll has no tails, and trimming it would only dent its last bar.
        if end - start < 0.9 * (high - low):
            low, high = start, end
    totals_each = (high - low) // step // MOST_BARS + 1
    starts = range(low, high + 1, step * totals_each)
    winning, other = [0.0] * len(starts), [0.0] * len(starts)
    for total, ways in totals.items():
        if low <= total < starts[-1] + starts.step:
            heights = winning if test is not None and test.passes(total) else other
            heights[(total - low) // starts.step] += ways / totals.denominator()
    return Bars(starts, step, totals_each, winning, other)


BACKGROUND = "#1e1f24"
TEXT = "#f2f3f5"
GRID = "#3c3f47"
PLAIN = "#8ea1ff"
# These two differ in lightness as well as hue, for those who cannot tell colours apart.
WINNING = "#ffc94d"
LOSING = "#6f7789"

_WIDTH_INCHES = 4.0
_PANEL_INCHES = 2.4
# Discord shrinks a picture taller than this many panels, so more are squeezed into that height.
_MOST_FULL_PANELS = 2
_MOST_TITLE = 26
_CHARACTERS_ACROSS = 36


def title(part: Part, most: int = _MOST_TITLE) -> str:
    """Without tags, whose letters the font may lack. A long one keeps its test if there is room."""
    text = spell_part(part, show_tag=lambda tag: "").replace(" []", "")
    if len(text) <= most:
        return text
    test = "" if part.test is None else f" {part.test.sign} {part.test.target}"
    if len(test) > most // 2:
        test = ""
    start = text[: most - 1 - len(test)]
    return f"{start.rpartition(' ')[0] or start}…{test}"


def draw(parts: Sequence[Figures]) -> bytes:
    squeezed = len(parts) > _MOST_FULL_PANELS
    height = _PANEL_INCHES * min(len(parts), _MOST_FULL_PANELS)
    picture = BytesIO()
    with rc_context({"font.size": 11, "text.color": TEXT, "axes.facecolor": BACKGROUND}):
        layout = ConstrainedLayoutEngine(h_pad=0.05 if squeezed else 0.08, w_pad=0.1)
        figure = Figure((_WIDTH_INCHES, height), dpi=200, facecolor=BACKGROUND, layout=layout)
        for place, figures in enumerate(parts, 1):
            _panel(figure.add_subplot(len(parts), 1, place), figures, squeezed)
        figure.savefig(picture, format="png", metadata={"Software": None})
    return picture.getvalue()


def _panel(axes: Axes, figures: Figures, squeezed: bool) -> None:
    test = figures.part.test
    bars = bars_of(figures.totals, test)
    _plot(axes, bars, test)
    ticks = totals_to_label(bars, test)
    axes.set_xticks(ticks, [f"{tick:,}" for tick in ticks])
    axes.tick_params(colors=TEXT, length=0)
    axes.spines[:].set_visible(False)
    if test is None:
        caption, colour = f"Mean {figures.mean()}", TEXT
    else:
        caption, colour = f"■ Success {figures.success(test)}", WINNING
    if squeezed:
        heading = title(figures.part, max(8, _CHARACTERS_ACROSS - 2 - len(caption)))
        axes.set_title(heading, loc="left", fontsize=11, fontweight="bold", pad=4)
        axes.set_title(caption, loc="right", fontsize=11, color=colour, pad=4)
        axes.set_yticks([])
        return
    axes.set_title(title(figures.part), loc="left", fontsize=12, fontweight="bold", pad=20)
    axes.annotate(
        caption, (0, 1), (0, 5), xycoords="axes fraction", textcoords="offset points", color=colour
    )
    _scale_chances(axes, bars)


def _plot(axes: Axes, bars: Bars, test: Comparison | None) -> None:
    span = bars.starts.step
    middles = [start + (span - bars.step) / 2 for start in bars.starts]
    # Gaps between many thin bars would shimmer once the picture is scaled down.
    apart = len(middles) <= 45
    width = span * (0.82 if apart else 1)
    colour = PLAIN if test is None else LOSING
    axes.bar(middles, bars.other, width, color=colour, antialiased=apart)
    if test is not None:
        axes.bar(middles, bars.winning, width, bars.other, color=WINNING, antialiased=apart)
    margin = span * max(0.7, (6 - len(middles)) / 2)
    axes.set_xlim(middles[0] - margin, middles[-1] + margin)
    axes.set_ylim(0, max(map(sum, zip(bars.winning, bars.other, strict=True))) * 1.06)


def totals_to_label(bars: Bars, test: Comparison | None) -> list[int]:
    """As many as fit on the axis, with a test's target among them."""
    first, last = bars.starts[0], bars.starts[-1] + bars.starts.step - bars.step
    room = max(1, 30 // (max(len(f"{first:,}"), len(f"{last:,}")) + 1))
    if len(bars.starts) <= room + 1 and bars.totals_each == 1:
        return list(bars.starts)
    round_numbers = MaxNLocator(room, steps=[1, 2, 5, 10], integer=True, min_n_ticks=1)
    anchor, following, *_ = map(round, round_numbers.tick_values(first, last))
    gap = following - anchor
    if test is not None and first <= test.target <= last:
        anchor = test.target
    return list(range(first + (anchor - first) % gap, last + 1, gap)) or [first]


def _scale_chances(axes: Axes, bars: Bars) -> None:
    if bars.totals_each > 1:
        axes.set_xlabel(f"{bars.totals_each:,} totals to a bar", color=TEXT, fontsize=10)
    axes.yaxis.set_major_locator(MaxNLocator(5, steps=[1, 2, 5, 10]))
    axes.yaxis.set_major_formatter(FuncFormatter(lambda y, _: f"{y * 100:g}%" if y else ""))
    axes.grid(axis="y", color=GRID)
    axes.set_axisbelow(True)


MOST_ALT_TEXT = 1024


def report(notation: Notation) -> Odds:
    """The whole answer to /odds."""
    parts = [Figures(part) for part in notation.parts]
    alt_text = " ".join(["Bar chart of the chance of each total.", *map(_described, parts)])
    return Odds(
        tuple(PartOdds(spell_part(figures.part), figures.lines()) for figures in parts),
        draw(parts),
        alt_text[:MOST_ALT_TEXT],
    )


def _described(figures: Figures) -> str:
    # icepool's own mode() takes seconds for a d10000.
    most, test = max(figures.totals.values()), figures.part.test
    likeliest = [total for total, ways in figures.totals.items() if ways == most]
    if len(likeliest) > 2 and len(likeliest) == len(figures.totals):
        shape = "every total is as likely"
    else:
        shape = f"highest at {likeliest[0]:,}"
    marked = "" if test is None else f"; winning totals are marked, {figures.success(test)} in all"
    return f"{title(figures.part)}: {shape}, mean {figures.mean()}{marked}."
