"""The Relativity Index as its source states it: four calibrated sub-scores, fixed weights and three tiers."""

from collections.abc import Mapping
from typing import Literal

from ..core.numbers import clamp, settled
from ..errors import UsageError

Dimension = Literal["tr", "mr", "cr", "ka"]
Tier = Literal["included", "manual review", "excluded", "not scored"]

# Published.
WEIGHTS: dict[Dimension, float] = {"tr": 0.742, "mr": 0.14, "cr": 0.0, "ka": 0.118}
SCALE = 65.0
INCLUDE_AT = 40.1
REVIEW_BAND = 13.4

NAMES: dict[Dimension, str] = {
    "tr": "Topical relevance",
    "mr": "Methodological relevance",
    "cr": "Contextual relevance",
    "ka": "Keyword alignment",
}


def calibrated(raw: float, alpha: float, beta: float) -> float:
    """The published map from a raw score of 0-100. Holding each sub-score to the scale is our choice."""
    return clamp(alpha + beta * raw, 0.0, SCALE)


def relativity_index(*, tr: float, mr: float | None = None, cr: float | None = None, ka: float | None = None) -> float:
    """From calibrated sub-scores, with the published weights."""
    if tr is None:
        raise UsageError("The Relativity Index needs a topical relevance (tr).")
    return index_of({name: score for name, score in zip(WEIGHTS, (tr, mr, cr, ka), strict=True) if score is not None})


def index_of(scores: Mapping[Dimension, float], weights: Mapping[Dimension, float] = WEIGHTS) -> float:
    """The weighted sum. Ours: a dimension that is left out gives its weight to the others."""
    total = sum(weights[name] * score for name, score in scores.items())
    return clamp(total / sum(weights[name] for name in scores), 0.0, SCALE)


def review_from(threshold: float = INCLUDE_AT) -> float:
    """Where manual review begins. Ours: the band keeps its published width as the slider moves."""
    return max(0.0, settled(threshold - REVIEW_BAND))


def tier(ri: float | None, threshold: float = INCLUDE_AT, *, has_abstract: bool = True) -> Tier:
    """A suggestion, never a decision. Ours: a title alone is too little to suggest exclusion on."""
    if ri is None:
        return "not scored"
    if settled(ri) >= settled(threshold):
        return "included"
    return "manual review" if settled(ri) >= review_from(threshold) or not has_abstract else "excluded"
