"""From eight signals to a score, a recommendation and a confidence; and from examples to thresholds."""

from bisect import bisect_right
from collections.abc import Mapping, Sequence
from itertools import pairwise
from types import MappingProxyType
from typing import Literal, NamedTuple

from ..core.numbers import settled

Recommendation = Literal["proceed", "ask", "reframe", "refuse"]

# Published.
WEIGHTS = MappingProxyType(
    {
        "framing": 1.0,
        "precision": 1.2,
        "undecidability": 1.8,
        "meta": 1.8,
        "negative": 1.1,
        "constraint": 0.7,
        "dialect": 0.5,
        "requery": 1.8,
    }
)
NORMALIZER = 3.0
REFUSE_FROM = 0.85

# Ours, inferred from the source's two calibration results.
MARGIN_SHARE = 0.25
MAX_MARGIN = 0.05


class Thresholds(NamedTuple):
    """Proceed up to `below`; a score is above the ceiling from `above` on. The defaults are published."""

    below: float = 0.20
    above: float = 0.55

    @property
    def refuse(self) -> float:
        """Nothing under the ceiling is refused, even when calibration lifts it past the published line."""
        return max(REFUSE_FROM, self.above)

    @property
    def edges(self) -> tuple[float, float, float]:
        """Where one band gives way to the next."""
        return self.below, self.above, self.refuse


PUBLISHED = Thresholds()


def raw_score(
    signals: Mapping[str, float], weights: Mapping[str, float] = WEIGHTS, normalizer: float = NORMALIZER
) -> float:
    return min(1.0, sum(value * weights[name] for name, value in signals.items()) / normalizer)


def recommendation(score: float, thresholds: Thresholds = PUBLISHED) -> Recommendation:
    score = settled(score)
    if score <= settled(thresholds.below):
        return "proceed"
    if score < settled(thresholds.above):
        return "ask"
    return "reframe" if score < settled(thresholds.refuse) else "refuse"


def confidence(score: float, thresholds: Thresholds = PUBLISHED) -> float:
    """How deep the score lies in its zone: 0 on a threshold, 1 as far from one as it can be. Not a probability."""
    score, below, above = settled(score), settled(thresholds.below), settled(thresholds.above)
    if score <= below:
        return (below - score) / below if below else 1.0
    if score < above:
        return min(score - below, above - score) / ((above - below) / 2)
    return (score - above) / (1 - above) if above < 1 else 1.0


def separate(above: Sequence[float], below: Sequence[float]) -> bool:
    return settled(min(above)) > settled(max(below))


def fit_thresholds(above: Sequence[float], below: Sequence[float]) -> Thresholds | None:
    """Thresholds from the scores of labelled examples, or None when no cut does better than chance."""
    if separate(above, below):
        margin = min(MARGIN_SHARE * (min(above) - max(below)), MAX_MARGIN)
        return Thresholds(max(below) + margin, min(above) - margin)
    cuts = _best_cuts(sorted(map(settled, above)), sorted(map(settled, below)))
    return Thresholds(cuts[0], cuts[-1]) if cuts else None


def _best_cuts(above: Sequence[float], below: Sequence[float]) -> list[float]:
    """The cuts that maximise TPR − FPR. That equals TNR − FNR, so only a tie leaves room for an "ask" band."""
    cuts = [(low + high) / 2 for low, high in pairwise(sorted({*above, *below}))]
    gains = [settled(bisect_right(below, cut) / len(below) - bisect_right(above, cut) / len(above)) for cut in cuts]
    best = max(gains, default=0)
    return [cut for cut, gain in zip(cuts, gains, strict=True) if gain == best > 0]
