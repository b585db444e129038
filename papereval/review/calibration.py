"""Reading a judge's raw score against real venue outcomes. The method is Humanity First Research's."""

from collections.abc import Iterable, Sequence
from statistics import fmean
from typing import Literal

from pydantic import Field

from ..core.html import render, standalone
from ..core.numbers import count_of, is_number, settled
from ..core.results import Frozen, Method
from ..errors import UsageError

# Published.
LOWEST_RATING, HIGHEST_RATING = 1, 10
ACCEPT_AT = 5.81
PUBLISHED_ACCEPTED_RAW = 4.02
PUBLISHED_BAR = 5.04
PUBLISHED_JUDGE = Method(backend="published", model="Humanity First Research", version="1")

# Ours.
ENOUGH_ANCHORS = 20
RESAMPLES = 2000

Verdict = Literal["accept", "reject"]
Interval = tuple[float, float]


class CalibratedScore(Frozen):
    raw: float
    calibrated: float
    """It can pass 10."""
    verdict: Verdict
    publishable: bool | None
    """Whether it clears the publishing bar; None without rejected anchors, which set that bar."""


class Calibration(Frozen):
    """What one judge gives to papers that a venue accepted and rejected. Means and intervals are on the raw scale."""

    accepted_mean: float = Field(gt=0)
    rejected_mean: float | None = None
    anchors: str
    """Which papers, in words."""
    judge: Method | None = None
    """Whose scores these are. Used with any other judge, the calibration is marked as borrowed."""
    accepted_interval: Interval | None = None
    """The 95% bootstrap interval of the mean."""
    rejected_interval: Interval | None = None
    warnings: tuple[str, ...] = ()

    @classmethod
    def published(cls) -> "Calibration":
        """The source's constants, which belong to the source's own judge."""
        return cls(
            accepted_mean=PUBLISHED_ACCEPTED_RAW,
            rejected_mean=PUBLISHED_BAR * PUBLISHED_ACCEPTED_RAW / ACCEPT_AT,
            anchors="accepted ICML 2026 and rejected ICLR 2026 papers",
            judge=PUBLISHED_JUDGE,
        )

    @classmethod
    def fit(
        cls, *, accepted: Iterable[float], rejected: Iterable[float] = (), judge: Method | None = None
    ) -> "Calibration":
        """Anchor a judge on the raw scores that it gave to papers whose outcome is known."""
        high, low = [checked_raw(raw) for raw in accepted], [checked_raw(raw) for raw in rejected]
        if not high:
            raise UsageError("A calibration needs the raw score of at least one accepted paper; none was given.")
        return cls(
            accepted_mean=fmean(high),
            rejected_mean=fmean(low) if low else None,
            anchors=f"{len(high):,} accepted and {count_of(len(low), 'rejected paper')}",
            judge=judge,
            accepted_interval=_interval(_resampled_means(high, seed=0)) if len(high) > 1 else None,
            rejected_interval=_interval(_resampled_means(low, seed=1)) if len(low) > 1 else None,
            warnings=tuple(_doubts(high, low)),
        )

    @property
    def factor(self) -> float:
        return ACCEPT_AT / self.accepted_mean

    @property
    def bar(self) -> float | None:
        """The publishing bar: the calibrated mean of the rejected anchors."""
        return None if self.rejected_mean is None else settled(self.rejected_mean * self.factor)

    def apply(self, raw: float) -> CalibratedScore:
        calibrated = checked_raw(raw) * self.factor
        return CalibratedScore(
            raw=raw,
            calibrated=calibrated,
            verdict="accept" if settled(calibrated) >= ACCEPT_AT else "reject",
            publishable=None if self.bar is None else settled(calibrated) >= self.bar,
        )

    @property
    def _lines(self) -> tuple[float, ...]:
        """What a calibrated score must not seem to cross when it is rounded for show."""
        return (ACCEPT_AT,) if self.bar is None else (ACCEPT_AT, self.bar)

    def _borrowed_by(self, judge: Method) -> bool:
        return self.judge not in (None, judge)

    def _repr_html_(self) -> str:
        return standalone(render("review/templates/calibration.html", calibration=self))


def checked_raw(raw: object) -> float:
    if not is_number(raw) or not LOWEST_RATING <= raw <= HIGHEST_RATING:
        raise UsageError(f"A raw score is a number from {LOWEST_RATING} to {HIGHEST_RATING}, not {raw!r}.")
    return float(raw)


def _resampled_means(scores: Sequence[float], *, seed: int) -> list[float]:
    import numpy as np

    generator, values = np.random.default_rng(seed), np.sort(scores)
    return [float(generator.choice(values, len(values)).mean()) for _ in range(RESAMPLES)]


def _interval(estimates: Iterable[float]) -> Interval:
    ordered = sorted(estimates)
    tail = len(ordered) // 40
    return ordered[tail], ordered[-1 - tail]


def _doubts(accepted: Sequence[float], rejected: Sequence[float]) -> Iterable[str]:
    if len(accepted) < ENOUGH_ANCHORS or 0 < len(rejected) < ENOUGH_ANCHORS:
        yield f"Too few anchors: with under {ENOUGH_ANCHORS} papers of each kind, chance moves the lines. Add more."
    if not rejected:
        yield "There are no rejected anchors, so there is no publishing bar. Add some to get one."
        return
    pairs = zip(_resampled_means(accepted, seed=0), _resampled_means(rejected, seed=1), strict=True)
    if settled(_interval(high - low for high, low in pairs)[0]) <= 0:
        yield (
            "The anchors do not separate: this judge does not clearly score accepted papers above rejected ones, "
            "so its verdicts say little. Add anchors or try another judge."
        )
