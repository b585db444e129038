"""The log of runs behind the yield, and the settings behind the tier."""

import re
from collections.abc import Callable
from pathlib import Path

import ipywidgets

from papereval.errors import PaperEvalError
from papereval.review.progress import OUTCOMES
from papereval.review.series import Series

from ..dropzone import DropZone
from ..view import Action, View, render

RUNS_SHOWN = 6


class LabPanel(ipywidgets.VBox):
    def __init__(self, series: Series, changed: Callable[[], object]) -> None:
        self._lab, self._changed, self._note = series.lab, changed, ""
        self.runs = View(log=self._log, forget=self._forget)
        self.tier = View(save=self._save)
        zone = DropZone(
            self.take,
            label="Or drop a log of runs",
            hint="CSV or XLSX with the columns run and outcome · importing it again counts nothing twice",
            limit_mb=20,
        )
        super().__init__([self.runs, zone, self.tier])

    def take(self, files: list[Path]) -> None:
        self._note = " ".join(f"{file.name}: {self._lab.import_runs(file)}" for file in files)
        self._changed()

    def refresh(self, series: Series) -> None:
        headline, latest = series.headline(), list(self._lab.runs.items())[: -RUNS_SHOWN - 1 : -1]
        self.runs.show(
            render("review/templates/runs.html", runs=headline.runs, latest=latest, outcomes=OUTCOMES, note=self._note)
        )
        self.tier.show(render("review/templates/tier.html", headline=headline, citations=self._lab.citations))
        self._note = ""

    def _log(self, action: Action) -> None:
        self._lab.log_run(action.fields["outcome"], name=action.fields["name"])
        self.runs.reset_forms()
        self._changed()

    def _forget(self, action: Action) -> None:
        self._lab.log_run(None, name=action.value)
        self._changed()

    def _save(self, action: Action) -> None:
        counts = action.fields["citations"].replace(";", " ").replace(", ", " ").strip(", \n").split()
        self._lab.update(window=_whole(action.fields["window"]), citations=[_whole(count) for count in counts])
        self._changed()


def _whole(text: str) -> int:
    """Refuses "1,200", which could be one count or two."""
    if not re.fullmatch(r"[0-9]{1,9}", digits := text.strip(", ")):
        raise PaperEvalError(
            f"“{text[:40]}” is not a whole number. Write digits only, with a space or a new line between numbers."
        )
    return int(digits)
