"""Reviewing many papers: the batch's job, and what becomes of its outcomes."""

from collections.abc import Iterable
from functools import partial

from ..core.results import fingerprint
from ..core.store import Store
from ..errors import PaperEvalError
from ..papers.paper import Paper
from ..review.calibration import Calibration
from ..review.result import PaperReview
from ..review.score import Files, open_judge, read_data_files, review_paper
from ..review.series import Series
from .batch import Job, Outcome


def review_job(backend: str = "offline", model: str | None = None, files: Files = ()) -> Job[PaperReview]:
    """Its results may carry an old calibration: read them through `record` or a series."""
    method = open_judge(backend, model=model, files=files).method
    model = method.model or None

    def calls_needed(paper: Paper, *, store: Store) -> int:
        return open_judge(backend, model=model, files=files, store=store).calls_needed(paper)

    return Job(
        space="review.results",
        key=fingerprint(str(method), read_data_files(files))[:16],
        result_type=PaperReview,
        run=partial(review_paper, backend=backend, model=model, files=files),
        calls_needed=None if backend == "offline" else calls_needed,
    )


def record(outcome: Outcome[PaperReview], review: PaperReview, series: Series) -> PaperReview:
    """Append a scored paper to its judge's series, and return it under that judge's present calibration."""
    series.add(review, source=outcome.name)
    return review.recalibrated(series.of(review.method).calibration)


def fit_anchors(accepted: Iterable[Outcome[PaperReview]], rejected: Iterable[Outcome[PaperReview]]) -> Calibration:
    """From the anchors that were scored, each counted once."""
    high, low = ({o.paper_id: o.result for o in outcomes if o.result} for outcomes in (accepted, rejected))
    if both := high.keys() & low.keys():
        raise PaperEvalError(f"“{high[min(both)].title}” is among both the accepted and the rejected. Keep it in one.")
    if not high:
        raise PaperEvalError("No accepted paper was scored, so there is nothing to calibrate on. Add some.")
    return Calibration.fit(
        accepted=[review.raw for review in high.values()],
        rejected=[review.raw for review in low.values()],
        judge=next(iter(high.values())).method,
    )
