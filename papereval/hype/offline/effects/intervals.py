"""The confidence interval that belongs to an estimate."""

import math
from typing import NamedTuple

from ...printed import half_unit
from .tokens import OPEN, Token
from .vocabulary import words

_BETWEEN = OPEN | {",", ";", ":", "%", "<points>", "<p>", "<companion>", "<interval>", "with", "a", "*", '"'}
SKEW = 0.12
"""How far from the middle of its interval an estimate may lie, as a share of the width. Exact intervals lean a bit."""


class Interval(NamedTuple):
    low: Token
    high: Token
    labelled: bool
    """Whether it is called a confidence interval, and is not just a range beside the estimate."""
    position: int

    def holds(self, estimate: Token) -> bool:
        slack = half_unit(estimate.text) + max(half_unit(self.low.text), half_unit(self.high.text))
        low, high = sorted((self.low.value, self.high.value))
        return low - slack <= estimate.value <= high + slack

    def is_centred_on(self, estimate: Token) -> bool:
        return abs(estimate.value - (self.low.value + self.high.value) / 2) <= half_unit(estimate.text)

    def fits_ratio(self, estimate: Token) -> bool:
        """A ratio lies midway between its bounds on the log scale, which tells it from a mean or a median."""
        low, high, slack = self.low.value, self.high.value, half_unit(estimate.text)
        if not (0 < low <= estimate.value <= high):
            return False
        off_centre = abs(math.log(estimate.value**2 / (low * high))) / 2
        rounding = slack / estimate.value + slack / low / 2
        if off_centre > rounding and self.is_centred_on(estimate):
            return False
        return off_centre <= rounding + SKEW * math.log(high / low) / 2


def interval_after(tokens: list[Token], at: int) -> Interval | None:
    for position in range(at + 1, min(at + 8, len(tokens))):
        token = tokens[position]
        if token.key in ("<bounds>", "<range>", "<pair>") and token.ends:
            return Interval(*token.ends, token.key == "<bounds>", position)
        if token.key not in _BETWEEN and not (position == at + 1 and token.key in words().units):
            break
    return None
