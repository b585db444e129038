"""Choose a paper and ask it questions, with hv-tail's check alongside."""

import ipywidgets

from papereval.asking import memory
from papereval.asking.reply import BACKENDS, ask, require_sensible
from papereval.papers.paper import Paper
from papereval.project.folder import Project

from ..activity import Activity
from ..backend import BackendChooser
from ..view import Action, View, Workbench, render, tabs
from .calibration import CalibrationView
from .check import CheckView
from .conversation import ConversationView
from .picker import PaperPicker

STARTERS = ("How many took part?", "Was anyone blinded?", "Any limitations?", "Who funded it?")


class AskWorkbench(Workbench):
    """Questions to a project's papers. The questions, the replies and the calibration are saved in the project."""

    def __init__(self, project: Project) -> None:
        self._store = project.store
        self._draft = ""
        self._activity = Activity()
        self._picker = PaperPicker(project, self._activity, self._refresh)
        self._backend = BackendChooser(BACKENDS, what="your question and the paper's text")
        self._form = View(typed=self._typed, ask=self._ask)
        self._form.show(render("ask/templates/question.html", starters=STARTERS))
        self._conversation = ConversationView(project.store, self._refresh)
        self._check = CheckView()
        self._calibration = CalibrationView(project.store)
        left = ipywidgets.VBox([self._form, self._conversation]).add_class("ask-main")
        columns = ipywidgets.HBox([left, self._check.add_class("ask-side")]).add_class("ask-columns")
        pages = {
            "Ask": [self._picker, self._backend, self._activity, columns],
            "Calibrate": [self._calibration],
        }
        super().__init__([tabs(pages, lambda _: self._reopen())])
        self._refresh()
        self._picker.resume()

    def _typed(self, action: Action) -> None:
        self._draft = action.value
        self._show_check()

    def _ask(self, action: Action) -> None:
        question, backend, model = action.value or action.fields["question"], self._backend.backend, self._backend.model
        require_sensible(question, backend, model)
        paper = self._picker.require_paper()
        self._activity.start("Searching the paper", lambda: self._search(paper, question, backend, model))

    def _search(self, paper: Paper, question: str, backend: str, model: str | None) -> None:
        ask(paper, question.strip(), backend=backend, model=model, store=self._store)
        # After a failure the question stays in its box, as does one that the user has begun meanwhile.
        if self._draft and question.startswith(self._draft):
            self._draft = ""
            self._form.reset_forms()
        self._refresh()

    def _reopen(self) -> None:
        self._picker.draw()
        self._calibration.refresh()
        self._refresh()

    def _refresh(self) -> None:
        self._conversation.load(self._picker.paper)
        self._show_check()

    def _show_check(self) -> None:
        """Of the question being typed, or else of the last one asked."""
        questions = [reply.question for reply in self._conversation.replies]
        if self._draft.strip() or not questions:
            questions.append(self._draft)
        self._check.rate(memory.calibration(self._store).detector, questions[-1], questions[:-1])
