"""Which of the project's papers is being asked, and the way to add one."""

from collections.abc import Callable

import ipywidgets

from papereval.errors import PaperEvalError, explain
from papereval.papers.paper import Paper
from papereval.project.folder import Project
from papereval.project.library import Source, StoredPaper

from ..activity import Activity
from ..intake import PaperIntake
from ..view import Action, View, render

SETTINGS = "settings"
LAST_PAPER = "ask.paper"


class PaperPicker(ipywidgets.VBox):
    def __init__(self, project: Project, activity: Activity, on_change: Callable[[], object]) -> None:
        self.paper: Paper | None = None
        self._project, self._activity, self._on_change = project, activity, on_change
        self._adding = False
        self.menu = View(choose=lambda action: self._choose(action.value), toggle=self._toggle)
        self.intake = PaperIntake(lambda sources: activity.start("Reading", lambda: self._add(sources)))
        super().__init__()
        self.draw()

    def resume(self) -> None:
        """Open the paper that was open last time, or else the newest."""
        if ids := [paper.id for paper in self._project.papers()]:
            last = self._project.store.get(SETTINGS, LAST_PAPER)
            self._choose(last if last in ids else ids[-1])

    def require_paper(self) -> Paper:
        if self.paper is None:
            raise PaperEvalError("No paper is open yet. Choose or drop one above, or load the samples.")
        return self.paper

    def draw(self) -> None:
        papers = self._project.papers()
        self.menu.show(render("ask/templates/picker.html", papers=papers, chosen=self.paper, adding=self._adding))
        self.children = [self.menu, self.intake] if self._adding or not papers else [self.menu]

    def _toggle(self, _: Action) -> None:
        self._adding = not self._adding
        self.draw()

    def _choose(self, paper_id: str) -> None:
        self.paper = None  # a question must not go to the paper that the menu no longer shows
        self._activity.start("Opening the paper", lambda: self._read(paper_id))

    def _read(self, paper_id: str) -> None:
        try:
            self._open(self._project.read_paper(paper_id))
        except PaperEvalError:
            self.draw()
            self._on_change()
            raise

    def _add(self, sources: list[Source]) -> None:
        first = None
        for done, source in enumerate(sources):
            if self._activity.cancelled.is_set() or isinstance(source, StoredPaper):
                break
            self._activity.progress(done, len(sources))
            try:
                paper = self._project.add_paper(source)
                first = first or paper
            except PaperEvalError as error:
                self._activity.note(explain("Reading", error), "red")
        if first:
            self._adding = False
            self._open(first)

    def _open(self, paper: Paper) -> None:
        self.paper = paper
        self.draw()
        self._on_change()
        if self._project.store.get(SETTINGS, LAST_PAPER) != paper.id:
            self._project.store.put(SETTINGS, {LAST_PAPER: paper.id})
