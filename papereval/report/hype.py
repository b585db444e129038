"""The Hype Gap's part of a report."""

from collections import Counter
from typing import Any

from markupsafe import Markup

from ..core.html import render
from ..core.store import Store
from ..errors import PaperEvalError
from ..fixtures import sample_papers
from ..hype import formula, labels
from ..hype.receipts import on_page, receipts
from ..hype.result import HypeResult, shown_gap
from ..papers.paper import READER_VERSION
from ..papers.read import fetch
from ..plots.hype import overview
from ..project.batch import Batch, Outcome
from ..project.folder import Project
from ..project.hype import distinct, hype_job, table
from .changes import Entry
from .frame import Contents

MOST_WITH_CROPS = 60
"""Papers past this many, the ones with the lowest gaps, go without pictures, so that the file can still be mailed."""


def prepare(
    inputs: list[Any],
    *,
    project: Project | None,
    backend: str = "offline",
    model: str | None = None,
    scope: str = "paper",
    scheduler: str | None = None,
) -> Contents:
    job = hype_job(scope, backend, model)
    batch = Batch(
        inputs or (project.papers() if project else sample_papers()), job, project=project, scheduler=scheduler
    )
    with batch.announced():
        outcomes = sorted(distinct(batch, project), key=lambda outcome: -outcome.result.gap if outcome.result else 11)
    scored = [(outcome, outcome.result) for outcome in outcomes if outcome.result]
    results, rows = [result for _, result in scored], table(outcomes)
    cards = [
        (
            outcome,
            _receipts(outcome, result, project, batch.store)
            if rank < MOST_WITH_CROPS
            else receipts(result, heading=False),
        )
        for rank, (outcome, result) in enumerate(scored)
    ]
    shared = {"labels": labels, "formula": formula, "shown_gap": shown_gap, "results": results}
    return Contents(
        title="Hype Gap report",
        summary=render(
            "report/templates/hype_summary.html",
            counts=Counter(result.verdict for result in results),
            failed=len(outcomes) - len(results),
            plots=overview(results) if results else "",
            **shared,
        ),
        details=render(
            "report/templates/hype_details.html",
            cards=zip(rows.itertuples(), cards, strict=False),
            without_crops=max(0, len(cards) - MOST_WITH_CROPS),
            **shared,
        ),
        method=render("report/templates/hype_method.html", scope=scope, extraction=READER_VERSION, **shared),
        table=rows,
        entries=[_entry(outcome, job.slot("")) for outcome in outcomes],
    )


def _receipts(outcome: Outcome[HypeResult], result: HypeResult, project: Project | None, store: Store) -> Markup:
    """With a crop of the page under each deciding quote."""
    try:
        paper = project.read_paper(result.paper_id) if project else fetch(outcome.source, store).read(store)
    except PaperEvalError:  # the file went away after it was scored
        return receipts(result, heading=False)
    deciding = labels.deciding(result)
    return receipts(
        result, heading=False, beneath=lambda f: on_page(paper, f.quote, crop=True) if f in deciding else None
    )


def _entry(outcome: Outcome[HypeResult], method: str) -> Entry:
    name, result = outcome.name, outcome.result
    if result is None:
        return Entry(outcome.paper_id or outcome.source, outcome.title or name, outcome.error, "failed", name)
    link = f"paper-{result.paper_id[:12]}"
    if result.incomplete:
        return Entry(
            result.paper_id, result.title, f"{result}, with unverified quotes", "undecided", name, method, link
        )
    return Entry(result.paper_id, result.title, str(result), "done", name, method, link)
