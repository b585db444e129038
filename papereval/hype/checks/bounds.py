"""A statistic beside its confidence interval, whichever reader reported it."""

import re
from functools import lru_cache
from itertools import combinations, product
from typing import NamedTuple

from ..formula import RATIOS
from ..offline.effects.grammar import estimates
from ..offline.effects.intervals import Interval, interval_after
from ..offline.effects.tokens import Token, tokenize
from ..printed import half_unit
from ..schema import Statistic

_NO_EFFECT = {
    **dict.fromkeys((*RATIOS, "other_ratio"), 1.0),
    **dict.fromkeys(("cohens_d", "correlation", "percentage_point", "difference", "other_difference"), 0.0),
}
_ESTIMATES = ("other_summary", "other_metric")  # the interval after a t or an F is of something else
_LARGEST_BOUND = {"correlation": 1.0, "cohens_d": 5.0}
_ADMITS_NO_EFFECT = re.compile(
    r"\b(?:no|not|nor|neither|non-?(?:significant|inferior)\w*|insignificant\w*|similar|comparable|unchanged|unrelated|same)\b",
    re.IGNORECASE,
)


_tokens = lru_cache(maxsize=1)(tokenize)  # a sentence often holds several estimates


class Bounded(NamedTuple):
    statistic: Statistic
    number: Token
    interval: Interval
    no_effect: float | None
    """The value that means no effect; None for a measure without one."""
    earlier: list[Token]
    """The numbers before it in its sentence, to which the interval might belong instead."""

    @property
    def bounds(self) -> str:
        return f"{self.interval.low.text} to {self.interval.high.text}"


def bounded(statistic: Statistic) -> Bounded | None:
    """None when no confidence interval follows the value."""
    tokens = _tokens(statistic.quote.text)
    start, end = statistic.cue or (0, len(statistic.quote.text))
    for at, token in enumerate(tokens):
        if (
            token.key == "<number>"
            and token.start < end
            and start < token.end
            and abs(token.value) == abs(statistic.value)
        ):
            interval, kind = interval_after(tokens, at), _measure(statistic, tokens, token)
            if interval and (kind in _NO_EFFECT or (interval.labelled and kind in _ESTIMATES)):
                earlier = [t for t in tokens[:at] if t.key == "<number>"]
                return Bounded(statistic, token, interval, _NO_EFFECT.get(kind), earlier[-12:])
    return None


def _measure(statistic: Statistic, tokens: list[Token], number: Token) -> str:
    if statistic.kind != "other":
        return statistic.kind
    return next((estimate.measure for estimate in estimates(tokens) if estimate.number is number), "other")


def lies_outside(found: Bounded) -> bool:
    """Only when no lost minus sign, and no other owner of the interval, would explain it."""
    low, high, value = found.interval.low.value, found.interval.high.value, found.number.value
    if found.interval.holds(found.number) or _may_belong_to_another(found):
        return False
    if found.no_effect == 1:
        return low > 0 and (found.interval.labelled or low < high)
    slack = half_unit(found.number.text) + half_unit(found.interval.low.text)
    readings = product({low, -abs(low)}, {high, -abs(high)}, {value, -abs(value)})
    return found.interval.labelled and not any(abs(x - (a + b) / 2) <= abs(b - a) / 10 + slack for a, b, x in readings)


def _may_belong_to_another(found: Bounded) -> bool:
    """Psychology often prints the interval of a raw difference straight after d, and lists pair up "respectively"."""
    low, high = sorted((found.interval.low.value, found.interval.high.value))
    if max(abs(low), abs(high)) > _LARGEST_BOUND.get(found.statistic.kind, float("inf")):
        return True
    values = [token.value for token in found.earlier]
    if found.no_effect == 1:
        return "respectively" in found.statistic.quote.text and any(low <= value <= high for value in values)
    candidates = values + [abs(first - second) for first, second in combinations(values, 2)]
    return any(abs(abs(value) - abs(low + high) / 2) <= (high - low) / 10 for value in candidates)


def includes_no_effect(found: Bounded) -> bool:
    """A bound that equals the null may only have been rounded to it, and a reported null result hides nothing."""
    if found.no_effect is None or not found.interval.holds(found.number):
        return False
    includes = found.interval.low.value < found.no_effect < found.interval.high.value
    return includes and not _ADMITS_NO_EFFECT.search(found.statistic.quote.text)
