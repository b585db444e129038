"""The screening notebook's one widget."""

import threading
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path

import ipywidgets

from papereval import fixtures
from papereval.core.files import MEGABYTE
from papereval.errors import PaperEvalError
from papereval.project.database import StorageError
from papereval.project.folder import Project
from papereval.records.read import SIZE_LIMIT, import_file
from papereval.relevance.protocol import Protocol
from papereval.relevance.screening import Screening

from ..activity import Activity
from ..dropzone import DropZone
from ..report_button import ReportButton
from ..view import Workbench, tabs
from .card import RecordCard
from .duplicates import DuplicateGroups
from .heading import SAMPLE, Heading
from .panel import Desk, Panel
from .results import Exports, Results
from .scoring import Scoring
from .search import ImportList, ProtocolForm
from .team import TeamPanel
from .threshold import ThresholdSlider

_SAMPLES = fixtures.FOLDER / "screening"
_FORMATS = "RIS, PubMed, BibTeX, EndNote, Web of Science, CSV, XLSX or PDFs; or a protocol in TOML or JSON"


class ScreeningWorkbench(Workbench):
    """Import a search, state the protocol, and screen. All is kept in the project's screening of this name."""

    def __init__(self, project: Project, *, name: str = "main") -> None:
        self._project, self._name, self._lock = project, name, threading.RLock()
        in_sample = name == "main" and (project.store.get("settings", "screening") or {}).get("sample")
        self._activity = Activity()
        desk = self._desk = Desk(project.screening(name=SAMPLE if in_sample else name), self._activity, self._draw)
        self._heading = Heading(desk, lambda: self._switch(name))
        self._scoring = Scoring(desk)
        self._protocol = ProtocolForm(desk, self._scoring.catch_up)
        self._imports = ImportList(desk, self._open_sample)
        self._duplicates, self._slider = DuplicateGroups(desk), ThresholdSlider(desk, self._open_record)
        self._card, self._team = RecordCard(desk), TeamPanel(desk)
        self._exports, self._results = Exports(desk), Results(desk)
        drop = DropZone(
            self._take, label="Drop your database exports here", hint=_FORMATS, limit_mb=SIZE_LIMIT // MEGABYTE
        )
        report = ReportButton("screening", project, self._activity, lambda: {"name": self.screening.name})
        self._pages: dict[str, Sequence[ipywidgets.Widget]] = {
            "Search": [drop, self._imports, self._protocol, self._scoring.chooser, self._scoring],
            "Duplicates": [self._duplicates],
            "Records": [self._slider, self._slider.table],
            "Screen": [self._card],
            "Team": [self._team],
            "Results": [ipywidgets.HBox([report, self._exports]), self._results],
        }
        self._tab = "Search"
        self._tabs = tabs(self._pages, self._opened)
        super().__init__([self._heading, self._activity, self._tabs])
        if len(self.screening) and self.screening.protocol:
            self._tab = "Screen"
            self._tabs.selected_index = list(self._pages).index("Screen")
        else:
            self._draw()

    @property
    def screening(self) -> Screening:
        """What the workbench shows, for use in code."""
        return self._desk.screening

    def _draw(self) -> None:
        """Only what is in view: another tab is drawn when it is opened."""
        page = [*self._pages[self._tab], *([self._exports] if self._tab == "Results" else [])]
        with self._lock:
            for panel in [*page, self._heading]:
                if isinstance(panel, Panel):
                    try:
                        panel.draw()
                    except PaperEvalError as error:
                        panel.error = str(error)

    def _opened(self, title: str) -> None:
        if self._tab == "Screen":
            self._card.leave()
        self._tab = title
        self._team.forget()
        self._draw()
        if title == "Screen":
            self._card.focus()

    def _open_record(self, record_id: str) -> None:
        self._card.go_to(record_id)
        self._tabs.selected_index = list(self._pages).index("Screen")
        self._card.reveal()

    def _switch(self, name: str) -> None:
        self._desk.screening = self._project.screening(name=name)
        with suppress(StorageError):  # a read-only project can still be browsed
            self._project.store.put("settings", {"screening": {"sample": name == SAMPLE}})
        self._draw()

    def _open_sample(self) -> None:
        self._switch(SAMPLE)
        if not len(self.screening):
            self._start_import([_SAMPLES / "protocol.toml", _SAMPLES / "search.ris"])

    def _take(self, files: list[Path]) -> None:
        if self.screening.name != self._name:
            self._switch(self._name)
        self._start_import(files)

    def _start_import(self, files: list[Path]) -> None:
        self._activity.start("Importing", partial(self._import, self.screening, files))

    def _import(self, screening: Screening, files: list[Path]) -> None:
        for done, file in enumerate(files):
            if self._activity.cancelled.is_set():
                break
            self._activity.progress(done, len(files), file.name)
            try:
                if file.suffix.lower() in (".toml", ".json"):
                    screening.protocol = Protocol.load(file)
                else:
                    screening.add(import_file(file), by=self._desk.by)
            except PaperEvalError as error:
                self._activity.note(str(error).replace(str(file), file.name), "red")
        self._draw()
        if not self._activity.cancelled.is_set():
            self._scoring.catch_up()
