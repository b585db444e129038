"""The Hype Gap notebook's one widget."""

import threading
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from typing import Any

import ipywidgets
import pandas as pd

from papereval.core.numbers import shown
from papereval.core.tables import table_bytes
from papereval.errors import PaperEvalError
from papereval.hype.result import HypeResult, shown_gap
from papereval.plots.hype import overview
from papereval.project.batch import Job, Outcome
from papereval.project.database import StorageError
from papereval.project.folder import Project
from papereval.project.hype import distinct, hype_job, table
from papereval.project.library import Source

from ..backend import BackendChooser
from ..batch import BatchRunner
from ..intake import PaperIntake
from ..report_button import ReportButton
from ..table import Column, Table
from ..view import Action, View, Workbench, render, tabs
from .compare import CompareView
from .receipts import ReceiptsView


def _number(name: str, heading: str, show: Callable[[float], str] = shown) -> Column:
    return Column(name, heading, True, lambda row: "" if pd.isna(value := getattr(row, name)) else show(value))


COLUMNS = (
    Column("title", "Paper"),
    Column("verdict", "Verdict", cell=lambda row: render("hype/templates/verdict.html", row=row)),
    _number("gap", "Gap", shown_gap),
    _number("hype", "Hype"),
    _number("evidence", "Evidence"),
    _number("abstract_gap", "Abstract gap", shown_gap),
    Column("robust", "Notes", cell=lambda row: render("hype/templates/notes.html", row=row, shown_gap=shown_gap)),
)


class HypeWorkbench(Workbench):
    """Drop in papers, see their gaps and receipts, correct them and compare them. All is kept in the project."""

    def __init__(self, project: Project) -> None:
        saved = project.store.get("settings", "hype") or {}
        self._project, self._scope, self._chosen = project, saved.get("scope", "paper"), saved.get("chosen", "")
        self._lock = threading.RLock()
        self._machine_results: dict[str, Outcome[HypeResult]] = {}
        self._shown: list[Outcome[HypeResult]] | None = None
        self._intake = PaperIntake(self._read)
        self._chooser = BackendChooser(backend=saved.get("backend"), model=saved.get("model"))
        self._toolbar = View(scope=self._set_scope, read=lambda _: self._read(self._unscored()), csv=self._csv)
        self._runner = BatchRunner(project, self._arrived)
        self._plots = View(choose=lambda action: self._choose(action.value))
        self._table = Table(COLUMNS, self._choose, search=("title", "source", "verdict"), page_size=8)
        self._receipts, self._compare = ReceiptsView(project, self._refresh), CompareView(project)
        report = ReportButton("hype", project, self._runner.activity, self._options)
        pages = {"Papers": [self._plots, self._table, self._receipts], "Compare": [self._compare]}
        controls = ipywidgets.HBox([self._toolbar, report], layout={"justify_content": "space-between"})
        super().__init__([self._intake, self._chooser, controls, self._runner, tabs(pages, self._open_tab)])
        self._chooser.observe(lambda _: self._settings_changed(), ["backend", "model"])
        self._catch_up()

    def table(self) -> pd.DataFrame:
        """One row for each of the project's papers, as the chosen reader scored it, with corrections applied."""
        return table(self._outcomes())

    @property
    def chosen(self) -> HypeResult | None:
        """The result whose receipts are open."""
        return next((outcome.result for outcome in self._outcomes() if outcome.paper_id == self._chosen), None)

    def _options(self) -> dict[str, Any]:
        model = None if self._chooser.backend == "offline" else self._chooser.model
        return {"scope": self._scope, "backend": self._chooser.backend, "model": model}

    def _job(self) -> Job[HypeResult]:
        return hype_job(**self._options())

    def _outcomes(self) -> list[Outcome[HypeResult]]:
        job, outcomes = self._job(), []
        for paper in self._project.papers():
            slot = job.slot(paper.id)
            outcome = self._machine_results.get(slot) or job.stored(self._project.store, paper.id)
            if outcome and outcome.result:  # a stored result never changes, but a failure may be made good
                self._machine_results[slot] = outcome
            outcomes.append(
                replace(outcome or Outcome("", paper.id), source=paper.name, title=paper.title or paper.name)
            )
        return distinct(outcomes, self._project)

    def _unscored(self) -> list[Source]:
        waiting = {outcome.paper_id for outcome in self._shown or () if not outcome.result}
        return [paper for paper in self._project.papers() if paper.id in waiting]

    def _read(self, sources: list[Source]) -> None:
        self._runner.start(sources, self._job())

    def _arrived(self, outcomes: list[Outcome[HypeResult]]) -> None:
        arrived = [outcome.paper_id for outcome in outcomes if outcome.paper_id]
        if arrived and self._chosen not in arrived:
            self._chosen = arrived[0]
            self._save_settings()
        self._refresh()

    def _choose(self, paper_id: str) -> None:
        self._chosen = paper_id
        self._refresh()
        self._receipts.reveal(".gauge")
        self._save_settings()

    def _set_scope(self, action: Action) -> None:
        self._scope = action.value
        self._settings_changed()

    def _settings_changed(self) -> None:
        self._save_settings()
        self._catch_up()

    def _save_settings(self) -> None:
        with suppress(StorageError):  # a read-only project can still be browsed
            self._project.store.put("settings", {"hype": {**self._options(), "chosen": self._chosen}})

    def _catch_up(self) -> None:
        """Papers added elsewhere are read at once if that is free; a service is only called when asked."""
        self._refresh()
        if self._chooser.backend == "offline" and (unscored := self._unscored()):
            self._read(unscored)

    def _open_tab(self, title: str) -> None:
        self._refresh()
        if title == "Compare":
            self._compare.start_from(self._chosen)

    def _csv(self, _: Action) -> None:
        rows = self.table()
        self._toolbar.download("hype-gap.csv", table_bytes(".csv", list(rows.columns), rows.itertuples(index=False)))

    def _refresh(self) -> None:
        with self._lock:
            try:
                outcomes, self._plots.error = self._outcomes(), ""
            except PaperEvalError as error:  # such as a local server that cannot say which model it has
                outcomes, self._plots.error = [], str(error)
            if outcomes != self._shown:
                self._shown = outcomes
                results = [outcome.result for outcome in outcomes if outcome.result]
                self._plots.show(overview(results) if results else render("hype/templates/empty.html"))
                self._table.set_rows(table(outcomes).sort_values("gap", ascending=False, kind="stable"))
            chosen = next((o for o in outcomes if o.paper_id == self._chosen), outcomes[0] if outcomes else None)
            self._chosen = chosen.paper_id if chosen else self._chosen
            self._table.mark(self._chosen)
            self._receipts.show_paper(chosen)
            unread = sum(not outcome.result for outcome in outcomes)
            self._toolbar.show(
                render("hype/templates/toolbar.html", scope=self._scope, unread=unread, total=len(outcomes))
            )
