"""The Hype Gap formula, as published. Pure functions of numbers: no paper and no model."""

import math
from collections.abc import Iterable, Mapping, Sequence
from typing import Literal

from ..core.numbers import clamp, settled

Verdict = Literal["Underhyped", "Honest", "Reasonable", "Overhyped"]
BandScores = tuple[float, float, float, float]

# Published.
CLAIM_WEIGHTS = {
    "superlative": 1.0,
    "novelty": 1.0,
    "generalization": 1.2,
    "certainty_overstatement": 1.3,
    "significance_inflation": 1.4,
    "causal_overreach": 1.5,
}
BAND_EDGES = {
    "cohens_d": (0.2, 0.5, 0.8),
    "correlation": (0.1, 0.3, 0.5),
    "odds_ratio": (1.5, 2.5, 4.3),
    "hazard_ratio": (1.5, 2.5, 4.3),
    "percentage_point": (3.0, 10.0, 20.0),
}
PERVASIVENESS = 0.5
NEUTRAL_EVIDENCE = 5.0
JUSTIFICATION_BONUS = 1.25
VERDICTS: tuple[Verdict, ...] = ("Underhyped", "Honest", "Reasonable", "Overhyped")
VERDICT_EDGES = (0.0, 2.0, 6.0)

# Ours: the source publishes only the top band's score.
BAND_SCORES: BandScores = (2.5, 5.0, 7.5, 10.0)
BAND_NAMES = ("under small", "small", "medium", "large")

RATIOS = ("odds_ratio", "hazard_ratio")


def severity(kind: str, intensity: int, weights: Mapping[str, float] = CLAIM_WEIGHTS) -> float:
    return intensity * weights[kind]


def pervasiveness(claim_count: int, weight: float = PERVASIVENESS) -> float:
    return weight * math.log(1 + claim_count)


def hype(severities: Sequence[float], count_weight: float = PERVASIVENESS) -> float:
    """The worst claim, plus a little for how many there are."""
    return min(10.0, max(severities, default=0.0) + pervasiveness(len(severities), count_weight))


def impossible(kind: str, value: float) -> str:
    """Why no statistic of this kind can have this value; empty when one can."""
    if kind == "correlation" and abs(value) > 1:
        return "impossible: a correlation lies between −1 and 1"
    if kind in RATIOS and value <= 0:
        return "impossible: a ratio is above 0"
    if kind == "percentage_point" and abs(value) > 100:
        return "impossible: two percentages differ by at most 100 points"
    return ""


def magnitude(kind: str, value: float) -> float:
    """An effect's size without its direction: halving the odds is as large as doubling them."""
    return max(value, 1 / value) if kind in RATIOS else abs(value)


def band(kind: str, value: float) -> int | None:
    """From 0 (under small) to 3 (large); None for a kind that has no bands."""
    if kind not in BAND_EDGES:
        return None
    return sum(settled(magnitude(kind, value)) >= edge for edge in BAND_EDGES[kind])


def evidence_raw(
    bands: Iterable[int | None], band_scores: BandScores = BAND_SCORES, neutral: float = NEUTRAL_EVIDENCE
) -> float:
    """The weakest banded statistic; neutral when none has a band; 0 when there are no statistics at all."""
    listed = list(bands)
    return min((band_scores[b] for b in listed if b is not None), default=neutral if listed else 0.0)


def evidence(raw: float, justified: bool, bonus: float = JUSTIFICATION_BONUS) -> float:
    return raw * bonus if justified else raw


def gap(hype: float, evidence: float) -> float:
    return clamp(hype - evidence, -10.0, 10.0)


def verdict(gap: float) -> Verdict:
    return VERDICTS[sum(settled(gap) >= edge for edge in VERDICT_EDGES)]
