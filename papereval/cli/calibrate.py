"""papereval calibrate"""

from pathlib import Path
from typing import Annotated

import typer

from ..core.numbers import shown
from ..errors import UsageError
from ..project.batch import Outcome
from ..project.folder import Project
from ..project.library import expand
from ..project.review import fit_anchors, review_job
from ..review.calibration import ACCEPT_AT, Calibration, Interval
from ..review.result import PaperReview
from ..review.score import open_judge
from .batch import Scheduler, Workers, run_batch
from .common import AsJson, Backend, Model, say, say_json, warn


def calibrate(
    accepted: Annotated[
        list[str] | None, typer.Option(help="A folder or paper that a venue accepted. Repeatable.")
    ] = None,
    rejected: Annotated[list[str] | None, typer.Option(help="One that it rejected. Repeatable.")] = None,
    project: Annotated[Path | None, typer.Option(help="Save the calibration in this project, and resume.")] = None,
    backend: Backend = "offline",
    model: Model = None,
    borrow: Annotated[bool, typer.Option("--borrow", help="Use the published constants, marked as borrowed.")] = False,
    reset: Annotated[bool, typer.Option("--reset", help="Go back to the judge's own calibration, or none.")] = False,
    as_json: AsJson = False,
    workers: Workers = None,
    scheduler: Scheduler = None,
) -> None:
    """Anchor a judge on papers whose outcome you know. Raw scores are kept, so this can always be undone."""
    if [bool(accepted), borrow, reset].count(True) != 1 or (rejected and not accepted):
        raise UsageError("Give --accepted and --rejected papers, or else one of --borrow and --reset.")
    if not accepted and not project:
        raise UsageError("--borrow and --reset change a project. Name it with --project.")
    judge, job = open_judge(backend, model=model).method, review_job(backend, model)
    folder, failure = Project(project) if project else None, None
    calibration = Calibration.published() if borrow else None
    if accepted:
        high, low = expand(accepted), expand(rejected or ())
        scored: list[Outcome[PaperReview]] = []
        try:
            sources = [str(source) for source in (*high, *low)]
            run_batch(
                sources,
                job,
                lambda o, _: scored.append(o),
                project=folder,
                as_json=as_json,
                workers=workers,
                scheduler=scheduler,
            )
        except typer.Exit as some_failed:
            failure = some_failed
        sides = ({str(source) for source in side} for side in (high, low))
        calibration = fit_anchors(*([o for o in scored if o.source in side] for side in sides))
    if folder:
        folder.series().of(judge).calibrate(calibration)
        calibration = folder.series().of(judge).calibration
    else:
        warn("Not saved: add --project to use this calibration from now on.")
    if as_json:
        say_json({"method": judge.model_dump(), "calibration": calibration and calibration.model_dump(mode="json")})
    else:
        say("\n".join([f"Judge: {judge}", *_lines(calibration, borrowed=borrow)]))
    if failure:
        raise failure


def _lines(calibration: Calibration | None, *, borrowed: bool) -> list[str]:
    if calibration is None:
        return ["It has no calibration, so its scores are raw and carry no verdict."]
    lines = [
        f"Anchors: {calibration.anchors}" + (", borrowed from another judge" if borrowed else ""),
        f"Accepted: {_mean(calibration.accepted_mean, calibration.accepted_interval)}, calibrated to {ACCEPT_AT}*",
    ]
    if calibration.rejected_mean is not None and calibration.bar is not None:
        mean = _mean(calibration.rejected_mean, calibration.rejected_interval)
        lines.append(f"Rejected: {mean}, which sets the publishing bar at {shown(calibration.bar)}*")
    lines.append(f"Calibrated = raw x {shown(calibration.factor, digits=3)}")
    return lines + [f"Warning: {warning}" for warning in calibration.warnings]


def _mean(mean: float, interval: Interval | None) -> str:
    return f"raw mean {shown(mean)}" + (
        f" (95% interval {shown(interval[0])} to {shown(interval[1])})" if interval else ""
    )
