"""The points of a series, and the figures that sum it up."""

import datetime
from collections.abc import Sequence
from typing import NamedTuple

from ..core.html import render, standalone
from ..core.results import Frozen, Method
from . import progress
from .calibration import Calibration, Verdict
from .lab import Lab


class Point(NamedTuple):
    """One paper of a series."""

    id: str
    date: datetime.date | None
    title: str
    raw: float
    calibrated: float | None
    verdict: Verdict | None
    publishable: bool | None
    reviewer_decision: Verdict | None
    ratings: tuple[float, ...]
    """Empty for an imported score."""
    warnings: tuple[str, ...]
    source: str


class Headline(Frozen):
    """The counts of papers are None while the judge has no calibration."""

    method: Method
    calibration: Calibration | None
    borrowed: bool
    papers: int
    recent_raw: float | None
    """The mean of the last three papers."""
    recent_calibrated: float | None
    accepted: int | None
    publishable: int | None
    runs: progress.RunYield
    tier: int
    streak: int
    """How many of the latest papers in a row score 5.8 or more."""
    window: int
    h_index: int

    @property
    def _tier_name(self) -> str:
        return progress.TIER_NAMES[self.tier]

    def _repr_html_(self) -> str:
        return standalone(render("review/templates/headline.html", headline=self))


def headline_of(points: Sequence[Point], judge: Method, calibration: Calibration | None, lab: Lab) -> Headline:
    scores = [point.calibrated for point in points if point.calibrated is not None]
    window, citations = lab.window, lab.citations
    has_bar = calibration is not None and calibration.bar is not None
    return Headline(
        method=judge,
        calibration=calibration,
        borrowed=calibration is not None and calibration._borrowed_by(judge),
        papers=len(points),
        recent_raw=progress.recent_mean([point.raw for point in points]),
        recent_calibrated=progress.recent_mean(scores),
        accepted=sum(point.verdict == "accept" for point in points) if calibration else None,
        publishable=sum(bool(point.publishable) for point in points) if has_bar else None,
        runs=progress.run_yield(lab.runs.values()),
        tier=progress.tier(scores, citations=citations, window=window),
        streak=progress.streaks(scores)[-1] if scores else 0,
        window=window,
        h_index=progress.h_index(citations),
    )
