"""papereval review"""

from pathlib import Path
from typing import Annotated

import typer

from ..core.numbers import shown
from ..errors import UsageError
from ..project.batch import Outcome
from ..project.folder import Project
from ..project.review import record, review_job
from ..review.calibration import Calibration
from ..review.result import PaperReview
from ..review.series import Series
from .batch import Papers, Scheduler, Workers, run_batch
from .common import AsJson, Backend, Model, ProjectFolder, say, say_json

FINDINGS_SHOWN = 4


def review(
    papers: Papers,
    as_json: AsJson = False,
    project: ProjectFolder = None,
    backend: Backend = "offline",
    model: Model = None,
    data: Annotated[
        list[Path] | None, typer.Option(help="A small data file for the model to read with one paper.")
    ] = None,
    borrow: Annotated[bool, typer.Option("--borrow", help="Read the scores against the published constants.")] = False,
    workers: Workers = None,
    scheduler: Scheduler = None,
) -> None:
    """Score papers with five reviews each. Back ends: offline, gemini, openai, sakana.

    With --project, each paper is appended to its judge's series.
    """
    if data and (len(papers) > 1 or Path(papers[0]).is_dir()):
        raise UsageError("--data goes with one paper. Review the papers one at a time.")
    job = review_job(backend, model, data or ())
    folder = Project(project) if project else None
    series = folder.series() if folder else Series()

    def show(outcome: Outcome[PaperReview], scored: PaperReview) -> None:
        scored = record(outcome, scored, series)
        scored = scored.recalibrated(Calibration.published()) if borrow else scored
        if as_json:
            say_json({"source": outcome.source, **scored.model_dump(mode="json")})
        else:
            say("\n  ".join([scored.title, outcome.source, *_lines(scored)]) + "\n")

    run_batch(papers, job, show, project=folder, as_json=as_json, workers=workers, scheduler=scheduler)


def _lines(scored: PaperReview) -> list[str]:
    ratings = ", ".join(f"{each.overall:.3g}" for each in scored.reviews)
    lines = [_verdict(scored), f"Raw {shown(scored.raw)}, the mean of {ratings} (SD {shown(scored.spread)})"]
    if scored.reviewer_decision:
        lines.append(f"The reviewer's own decision, on its raw scale: {scored.reviewer_decision}")
    ranked = sorted(scored.findings, key=lambda finding: -abs(finding.points))
    for heading, strength in (("Strengths", True), ("Weaknesses", False)):
        if labels := [finding.label for finding in ranked if finding.strength is strength]:
            lines.append(f"{heading}: {'; '.join(labels[:FINDINGS_SHOWN])}")
    lines.append(f"Judge: {scored.method}" + (", a rough estimate from structure" if scored.findings else ""))
    if calibration := scored.calibration:
        lines.append(
            f"* Calibrated to {calibration.anchors}" + (", borrowed from another judge" if scored.borrowed else "")
        )
    return lines + [f"Warning: {text}" for text in (*scored.warnings, *(calibration.warnings if calibration else ()))]


def _verdict(scored: PaperReview) -> str:
    if scored.calibration is None or scored.calibrated is None:
        return "No verdict: this judge has no calibration. Run `papereval calibrate`, or add --borrow."
    line = f"{shown(scored.calibrated, thresholds=scored.calibration._lines)}* {scored.verdict}"
    if (bar := scored.calibration.bar) is None:
        return line
    return f"{line}, {'clears' if scored.publishable else 'under'} the publishing bar of {shown(bar)}*"
