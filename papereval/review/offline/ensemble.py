"""The five fitted members. Each is a base rating plus points for every check."""

from collections.abc import Mapping
from functools import cache
from pathlib import Path
from statistics import fmean

from ...core.numbers import clamp
from ...core.results import Frozen
from ..calibration import HIGHEST_RATING, LOWEST_RATING, Calibration

FILE = Path(__file__).with_name("ensemble.json")

Values = Mapping[str, float | None]


class Weights(Frozen):
    """One check: how it is spread over the papers of the fit, and what a unit of it is worth to each member."""

    floor: float
    median: float
    ceiling: float
    """More than this earns nothing more."""
    mean: float
    members: tuple[float, ...]

    def points(self, value: float | None) -> list[float]:
        excess = 0 if value is None else clamp(value, self.floor, self.ceiling) - self.mean
        return [weight * excess for weight in self.members]


class Ensemble(Frozen):
    bases: tuple[float, ...]
    """Each member's rating of the average paper."""
    checks: dict[str, Weights]

    def ratings(self, values: Values) -> list[float]:
        points = [weights.points(values[name]) for name, weights in self.checks.items()]
        return [clamp(sum(terms), LOWEST_RATING, HIGHEST_RATING) for terms in zip(self.bases, *points, strict=True)]

    def raw(self, values: Values) -> float:
        return fmean(self.ratings(values))


class Fitted(Frozen):
    """What benchmarks/reviewer_fit.py writes."""

    version: str
    """Changes with the checklist and the weights, so a refit starts a new series."""
    ensemble: Ensemble
    calibration: Calibration


@cache
def fitted() -> Fitted:
    return Fitted.model_validate_json(FILE.read_bytes())
