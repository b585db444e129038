"""Anchoring a judge on papers whose outcome is known."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

import ipywidgets

from papereval.core.results import Method
from papereval.errors import PaperEvalError
from papereval.project.batch import Job, Outcome
from papereval.project.folder import Project
from papereval.project.review import fit_anchors
from papereval.review.anchors import choices_for
from papereval.review.calibration import ENOUGH_ANCHORS, Calibration
from papereval.review.result import PaperReview
from papereval.review.series import Series

from ..batch import BatchRunner
from ..dropzone import DropZone
from ..view import Action, View, render


class AnchorsPanel(ipywidgets.VBox):
    def __init__(self, project: Project, job: Callable[[], Job[PaperReview]], show: Callable[[Method], object]) -> None:
        self._store, self._series, self._job, self._show = project.store, project.series(), job, show
        self._dropped: dict[str, list[Path]] = {"accepted": [], "rejected": []}
        self._started: dict[str, list[Path]] = {}
        self.present = View(
            borrow=lambda _: self._use(self._series.judge, Calibration.published()),
            reset=lambda _: self._use(self._series.judge, None),
            again=lambda action: self._use(self._series.judge, Calibration.model_validate_json(action.value)),
        )
        self.step = View(calibrate=self._start, clear=self._clear)
        self.runner = BatchRunner(project, self._fit)
        zones = [
            DropZone(partial(self.add, side), label=f"Drop {side} papers", hint="many at once, or a folder")
            for side in self._dropped
        ]
        row = ipywidgets.GridBox(zones, layout={"grid_template_columns": "1fr 1fr", "grid_gap": "12px"})
        super().__init__([self.present, row, self.step, self.runner])

    def add(self, side: str, files: list[Path]) -> None:
        self._dropped[side] = [*self._dropped[side], *files]
        self.refresh(self._series)

    def refresh(self, series: Series) -> None:
        self._series = series
        choices = reversed(choices_for(series.judge, self._store))
        earlier = {Calibration(**event.body["calibration"]): event for event in choices if event.body["calibration"]}
        self.present.show(
            render("review/templates/anchors.html", headline=series.headline(), earlier=earlier, enough=ENOUGH_ANCHORS)
        )
        self.step.show(render("review/templates/anchors_step.html", **self._dropped))

    def _start(self, _: Action) -> None:
        if not self._dropped["accepted"]:
            raise PaperEvalError("There are no accepted papers yet. Drop some in first.")
        self._started = dict(self._dropped)
        self.runner.start([*self._dropped["accepted"], *self._dropped["rejected"]], self._job())

    def _fit(self, outcomes: list[Outcome[PaperReview]]) -> None:
        sides = [set(map(str, files)) for files in self._started.values()]
        if {outcome.source for outcome in outcomes} != set.union(*sides):  # still under way, or cancelled
            return
        calibration = fit_anchors(*([outcome for outcome in outcomes if outcome.source in side] for side in sides))
        assert calibration.judge
        self._use(calibration.judge, calibration)
        self.runner.activity.note("Calibrated. All this judge's scores are now read against these anchors.", "green")

    def _use(self, judge: Method, calibration: Calibration | None) -> None:
        self._series.of(judge).calibrate(calibration)
        self._show(judge)

    def _clear(self, _: Action) -> None:
        self._dropped = {side: [] for side in self._dropped}
        self.refresh(self._series)
