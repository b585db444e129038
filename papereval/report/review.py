"""The reviewer's report: where a lab's series stands, and each paper's reviews."""

import sys
from collections.abc import Sequence
from pathlib import PurePath

from markupsafe import Markup

from ..core.html import render
from ..core.numbers import shown
from ..errors import PaperEvalError, require_choice
from ..plots.review import chart_svg
from ..project.batch import Batch
from ..project.database import StorageError
from ..project.folder import Project
from ..project.review import record, review_job
from ..review.calibration import Calibration
from ..review.headline import Point
from ..review.progress import RECENT, recent_mean
from ..review.score import BACKENDS, open_judge
from ..review.series import Series
from ..review.sheets import parse_judge
from .changes import Entry
from .frame import Contents

IN_FULL = 100
"""How many of the newest papers come with their reviews, which would make a longer report too heavy to open."""
SCORE_TABLES = (".csv", ".tsv", ".xlsx")


def prepare(
    inputs: Sequence[str],
    *,
    project: Project | None,
    backend: str = "offline",
    model: str | None = None,
    judge: str | None = None,
    scheduler: str | None = None,
) -> Contents:
    """Papers among the inputs are scored and appended, and tables of scores imported. The report covers the series."""
    require_choice(backend, BACKENDS, "back end")
    series = project.series() if project else Series() if inputs else Series.published()
    papers = [source for source in inputs if not str(source).lower().endswith(SCORE_TABLES)]
    failed = [failure for source in inputs if source not in papers for failure in _import(source, series)]
    if papers:
        failed += _score(papers, series, project, backend, model, scheduler)
        series = series.of(open_judge(backend, model=model).method)
    elif not inputs:
        series = _chosen(series, backend, model, judge)
    points, headline = series._points(), series.headline()
    values = {"headline": headline, "calibration": headline.calibration, "points": points}
    return Contents(
        title="Reviewer scores",
        summary=render(
            "report/templates/review_summary.html",
            chart=_linked(chart_svg(series)) if points else None,
            earlier_raw=recent_mean([point.raw for point in points[:-RECENT]]) if len(points) >= 2 * RECENT else None,
            **values,
        ),
        details=render(
            "report/templates/review_details.html",
            reviews={point.id: review for point in points[-IN_FULL:] if (review := series.review(point.id))},
            in_full=IN_FULL,
            **values,
        ),
        method=render(
            "report/templates/review_method.html", others=[j for j in series.judges if j != series.judge], **values
        ),
        table=series.table(),
        entries=[*(_entry(point, series, headline.calibration) for point in reversed(points)), *failed],
    )


def _chosen(series: Series, backend: str, model: str | None, judge: str | None) -> Series:
    """The judge that is named; else this back end's latest; else, by default, the latest of all."""
    if judge:
        if " · method " not in judge:  # a whole name may be that of a judge with no scores yet
            require_choice(judge, [str(method) for method in series.judges], "judge")
        return series.of(parse_judge(judge) or series.judge)
    if fitting := [method for method in series.judges if method.backend == backend and model in (None, method.model)]:
        return series.of(fitting[-1])
    return series.of(series.judge if backend == "offline" else open_judge(backend, model=model).method)


def _import(table: str, series: Series) -> list[Entry]:
    try:
        print(f"{table}: {series.import_scores(table)}", file=sys.stderr)
    except StorageError:
        raise
    except PaperEvalError as error:
        return [Entry(str(table), PurePath(table).name, str(error), "failed")]
    return []


def _score(
    papers: Sequence[str],
    series: Series,
    project: Project | None,
    backend: str,
    model: str | None,
    scheduler: str | None,
) -> list[Entry]:
    """Returns the failures."""
    job, failed = review_job(backend, model), []
    batch = Batch(papers, job, project=project, scheduler=scheduler)
    with batch.announced():
        for outcome in batch:
            if outcome.result:
                record(outcome, outcome.result, series)
            else:
                name = outcome.name
                failed.append(Entry(outcome.paper_id or name, outcome.title or name, outcome.error, "failed", name))
    return failed


def _entry(point: Point, series: Series, calibration: Calibration | None) -> Entry:
    outcome = f"raw {shown(point.raw)}, no verdict without a calibration"
    if calibration and point.calibrated is not None:
        outcome = f"{shown(point.calibrated, thresholds=calibration._lines)}*, {point.verdict}"
        outcome += ", publishable" if point.publishable and point.verdict == "reject" else ""
    return Entry(
        id=point.id,
        title=point.title,
        outcome=outcome,
        status="done" if calibration else "undecided",
        name=point.source,
        method=f"{series.judge} {calibration and calibration._lines} {calibration and calibration.factor}",
        link=f"paper-{point.id}",
    )


def _linked(chart: Markup) -> Markup:
    """A report has no scripts, so a dot links to its paper's row."""
    return Markup(str(chart).replace('<a data-action="open" data-value="', '<a href="#paper-'))
