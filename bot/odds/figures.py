"""A roll's mean, median, range and chance of success, in words."""

from fractions import Fraction

from bot.odds.distribution import CUT_OFF, Die, could_total, distribution
from rules.dice import percent
from rules.dice.hints import other_reading
from rules.dice.notation import Comparison, Part, pools_in, reach


class Figures:
    def __init__(self, part: Part) -> None:
        self.part = part
        self.totals: Die = distribution(part.term)
        self._cut_off = any(pool.explodes for pool in pools_in(part.term))

    def chance(self, test: Comparison) -> Fraction:
        wins = sum(ways for total, ways in self.totals.items() if test.passes(total))
        chance = Fraction(wins, self.totals.denominator())
        if not self._cut_off or chance not in (0, 1):
            return chance
        # A test only looks certain or impossible if the exceptions were cut off.
        low, high = reach(self.part.term)
        first = low if test.sign == "≤" else test.target
        last = high if test.sign == "≥" else test.target
        others = [(low, first - 1), (last + 1, high)] if chance else [(first, last)]
        if any(could_total(self.part.term, *span) for span in others):
            return abs(chance - CUT_OFF)
        return chance

    def success(self, test: Comparison) -> str:
        return percent(self.chance(test), fine=True)

    def mean(self) -> str:
        mean = self.totals.mean()
        if self._cut_off:
            # Later digits would show where the explosions stop.
            spread = self.totals.max_outcome() - self.totals.min_outcome()
            mean = round(mean, 7 - len(str(spread)))
        return _decimal(mean)

    def lines(self) -> tuple[str, ...]:
        test, repeats, totals = self.part.test, self.part.repeats, self.totals
        lines = [] if repeats == 1 else [f"For each of the {repeats} rolls:"]
        if test is not None:
            lines.append(f"Success {self.success(test)}")
        median = Fraction(totals.median_low() + totals.median_high(), 2)
        lines.append(f"Mean {self.mean()} · Median {_decimal(median)} · Range {self._range()}")
        if test is not None and repeats > 1:
            chance = self.chance(test)
            some, every = 1 - (1 - chance) ** repeats, chance**repeats
            lines.append(
                f"At least one success {percent(some, fine=True)} · "
                f"All {repeats} succeed {percent(every, fine=True)}"
            )
        if self._cut_off:
            lines.append("Explosions are cut off where more have under one chance in a billion.")
        if hint := other_reading(self.part):
            lines.append(f"{hint}.")
        return tuple(lines)

    def _range(self) -> str:
        low, high = self.totals.min_outcome(), self.totals.max_outcome()
        unexploded, exploded = reach(self.part.term, explosions=False), reach(self.part.term)
        # An end is open if explosions can carry the total past what was worked out.
        open_below, open_above = (
            exploded[0] < min(unexploded[0], low),
            exploded[1] > max(unexploded[1], high),
        )
        if open_below and open_above:
            return "open at both ends"
        if open_below or open_above:
            return f"{high:,} or less" if open_below else f"{low:,} or more"
        return f"{low:,} only" if low == high else f"{low:,} to {high:,}"


def _decimal(number: Fraction) -> str:
    """In full if three places hold it; else to two, or to what shows that it is not zero."""
    if 0 < abs(number) < Fraction(1, 10**6):
        return "almost 0"
    places = 3 if 1000 % number.denominator == 0 else 2
    while 0 < abs(number) * 10**places < 10:
        places += 1
    whole, rest = divmod(round(abs(number) * 10**places), 10**places)
    return f"{'-' if number < 0 else ''}{whole:,}.{rest:0{places}}".rstrip("0").rstrip(".")
