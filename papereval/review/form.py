"""The review form, and what a judge hands back."""

from collections.abc import Sequence
from statistics import fmean
from typing import Annotated, NamedTuple, Protocol

from pydantic import Field

from ..core.results import Frozen, Method
from ..papers.paper import Paper, Quote
from .calibration import HIGHEST_RATING, LOWEST_RATING, Verdict

ENSEMBLE = 5
"""Published: the number of independent reviews behind a score."""

Grade = Annotated[int, Field(ge=1, le=4)]


class Review(Frozen):
    """One NeurIPS-style review. The offline judge gives only `overall`; what a judge leaves out is None or empty."""

    summary: str = ""
    strengths: tuple[str, ...] = ()
    weaknesses: tuple[str, ...] = ()
    questions: tuple[str, ...] = ()
    limitations: tuple[str, ...] = ()
    ethical_concerns: bool | None = None
    originality: Grade | None = None
    quality: Grade | None = None
    clarity: Grade | None = None
    significance: Grade | None = None
    soundness: Grade | None = None
    presentation: Grade | None = None
    contribution: Grade | None = None
    overall: float = Field(ge=LOWEST_RATING, le=HIGHEST_RATING)
    confidence: Annotated[int, Field(ge=1, le=5)] | None = None
    decision: Verdict | None = None


class Finding(Frozen):
    """One line of the offline judge's checklist."""

    check: str
    label: str
    found: str
    """What was measured, in words."""
    strength: bool | None
    """True for a strength, False for a weakness, None for a plain measurement."""
    points: float
    """What it adds to the raw score, against the average paper that the judge was fitted on."""
    quotes: tuple[Quote, ...] = ()


class Reading(NamedTuple):
    """A judge's work on one paper, before any calibration."""

    reviews: Sequence[Review]
    decision: Verdict | None = None
    findings: Sequence[Finding] = ()
    warnings: Sequence[str] = ()


class Judge(Protocol):
    """Making a judge never calls a model."""

    @property
    def method(self) -> Method:
        """Everything that would change its scores. Two judges with one method are the same instrument."""

    def calls_needed(self, paper: Paper) -> int:
        """How many calls to a model reading it takes, if every reply is valid. Stored replies take none."""

    def read(self, paper: Paper) -> Reading:
        """Five valid reviews, or a PaperEvalError with the cause and remedy. The caller adds the paper's name."""


def raw_score(reviews: Sequence[Review]) -> float:
    """The unrounded mean of the overall ratings."""
    return fmean(review.overall for review in reviews)


def majority(reviews: Sequence[Review]) -> Verdict:
    return "accept" if 2 * sum(review.decision == "accept" for review in reviews) > len(reviews) else "reject"
