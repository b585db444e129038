"""Scoring papers with one pinned judge, and following the scores over time."""

from pathlib import Path
from typing import TYPE_CHECKING

import ipywidgets

from papereval.core.results import Method
from papereval.errors import PaperEvalError
from papereval.project.batch import Job, Outcome
from papereval.project.folder import Project
from papereval.project.library import Source
from papereval.project.review import record, review_job
from papereval.review.result import PaperReview
from papereval.review.sakana import CHECKOUT_VARIABLE
from papereval.review.score import BACKENDS, Files

from ..backend import BackendChooser
from ..batch import BatchRunner
from ..intake import PaperIntake
from ..report_button import ReportButton
from ..view import Workbench, tabs
from .anchors import AnchorsPanel
from .chart import ChartPanel
from .lab import LabPanel
from .sheet import SheetPanel

if TYPE_CHECKING:
    import pandas as pd

DATA_SUFFIXES = (".csv", ".tsv", ".json", ".jsonl")
SAKANA = (
    "Sakana's reviewer",
    f"Runs the checkout named by {CHECKOUT_VARIABLE}, which sends the paper's text to its model's provider.",
)


class ReviewWorkbench(Workbench):
    """The chart of a project's scores, its calibration, its yield and tier, and scores.csv."""

    def __init__(self, project: Project) -> None:
        self._series = project.series()
        self._chooser = BackendChooser(BACKENDS, others={"sakana": SAKANA})
        self._runner = BatchRunner(project, self._record)
        self._intake = PaperIntake(self._score)
        self._chart = ChartPanel(self._series)
        self._anchors = AnchorsPanel(project, self._job, self._show)
        self._lab = LabPanel(self._series, self._refresh)
        self._sheet = SheetPanel(self._series, self._show)
        report = ReportButton("review", project, self._runner.activity, lambda: {"judge": str(self._chart.own.judge)})
        pages: dict[str, list[ipywidgets.Widget]] = {
            "Scores": [self._intake, self._runner, self._chart, report],
            "Calibration": [self._anchors],
            "Yield and tier": [self._lab],
            "Import and export": [self._sheet],
        }
        self._tabs = tabs(pages, lambda _: self._refresh())
        super().__init__([self._chooser, self._tabs])
        self._refresh()

    def table(self) -> "pd.DataFrame":
        """The series on the chart, one row a paper."""
        return self._chart.shown.table()

    def _job(self, files: Files = ()) -> Job[PaperReview]:
        return review_job(self._chooser.backend, self._chooser.model, files)

    def _score(self, sources: list[Source]) -> None:
        """Data files dropped together with one paper are read with it."""
        files = [source for source in sources if isinstance(source, Path) and source.suffix.lower() in DATA_SUFFIXES]
        papers = [source for source in sources if source not in files]
        if files and len(papers) != 1:
            raise PaperEvalError(
                f"{files[0].name} is not a paper. Drop data files together with the one paper they belong to, "
                "and a table of scores under “Import and export”."
            )
        self._runner.start(papers, self._job(files))

    def _record(self, outcomes: list[Outcome[PaperReview]]) -> None:
        reviews = [record(outcome, outcome.result, self._series) for outcome in outcomes if outcome.result]
        if reviews:
            self._show(reviews[-1].method, reviews[-1].paper_id if len(reviews) == 1 else "")

    def _show(self, judge: Method, paper_id: str = "") -> None:
        self._chart.choose(judge, paper_id)
        self._refresh()

    def _refresh(self) -> None:
        """Only the tab in view, from the project as it is now."""
        panel = (self._chart, self._anchors, self._lab, self._sheet)[self._tabs.selected_index or 0]
        panel.refresh(self._chart.own)
