"""Running a batch from the command line: its options, its progress and its exit code."""

import sys
from collections.abc import Callable, Sequence
from typing import Annotated

import typer

from ..core.progress import Pace
from ..project.batch import Batch, Job, Outcome, R
from ..project.folder import Project
from .common import printable, say_json, warn

Papers = Annotated[list[str], typer.Argument(metavar="PAPER_OR_FOLDER...", help="Files, folders, or links.")]
Workers = Annotated[int | None, typer.Option(min=1, help="Papers read at once. Default: one a core.")]
Scheduler = Annotated[str | None, typer.Option(metavar="ADDRESS", help="Read on this Dask cluster.")]


class ProgressLine:
    """On a terminal, one line that rewrites itself. In a log, a line for each tenth of a long run."""

    def __init__(self) -> None:
        self._pace, self._width, self._tenth = Pace(), 0, 0

    def __call__(self, done: int, total: int, detail: str = "") -> None:
        text = printable(f"{self._pace.describe(done, total)}  {detail}".strip())
        if sys.stderr.isatty():
            self._rewrite(text if done < total else "")
        elif total >= 20 and (tenth := done * 10 // total) != self._tenth:
            self._tenth = tenth
            warn(text)

    def clear(self) -> None:
        if self._width:
            self._rewrite("")

    def _rewrite(self, text: str) -> None:
        print(f"\r{text:<{self._width}}\r", end="", file=sys.stderr, flush=True)
        self._width = len(text)


def run_batch(
    papers: Sequence[str],
    job: Job[R],
    show: Callable[[Outcome[R], R], None],
    *,
    project: Project | None,
    as_json: bool,
    workers: int | None,
    scheduler: str | None,
) -> None:
    """Call `show` for each scored paper, report the others, and exit with 1 if there were any."""
    line, failed = ProgressLine(), 0
    batch = Batch(papers, job, project=project, workers=workers, scheduler=scheduler, progress=line)
    with batch.announced():
        for outcome in batch:
            line.clear()
            if outcome.result:
                show(outcome, outcome.result)
                continue
            failed += 1
            warn(outcome.error if ": not scored" in outcome.error else f"Not scored: {outcome.error}")
            if as_json:
                say_json({"source": outcome.source, "error": outcome.error})
    if failed:
        raise typer.Exit(1)
