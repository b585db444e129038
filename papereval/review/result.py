"""A reviewed paper."""

from statistics import stdev

from ..core.html import render, standalone
from ..core.results import Frozen, Method
from .calibration import Calibration, Verdict
from .form import Finding, Review


class PaperReview(Frozen):
    """Five reviews and their mean. The calibrated fields are None while the judge has no calibration."""

    paper_id: str
    title: str
    method: Method
    reviews: tuple[Review, ...]
    raw: float
    """The unrounded mean of the overall ratings: the measurement, which no calibration changes."""
    calibrated: float | None = None
    verdict: Verdict | None = None
    publishable: bool | None = None
    calibration: Calibration | None = None
    borrowed: bool = False
    """The calibration was made for another judge."""
    reviewer_decision: Verdict | None = None
    """The reviewer's own call on its raw scale. It has no part in the verdict."""
    findings: tuple[Finding, ...] = ()
    """The offline judge's checklist."""
    warnings: tuple[str, ...] = ()

    @property
    def spread(self) -> float:
        """The standard deviation of the overall ratings."""
        return stdev(review.overall for review in self.reviews)

    def recalibrated(self, calibration: Calibration | None) -> "PaperReview":
        score = calibration.apply(self.raw) if calibration else None
        update = {name: getattr(score, name, None) for name in ("calibrated", "verdict", "publishable")}
        borrowed = calibration is not None and calibration._borrowed_by(self.method)
        return self.model_copy(update=update | {"calibration": calibration, "borrowed": borrowed})

    def _repr_html_(self) -> str:
        return standalone(render("review/templates/review.html", review=self))
