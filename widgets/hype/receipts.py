"""One paper's receipts, where a quote can be seen on its page and corrected."""

from collections.abc import Callable

from markupsafe import Markup

from papereval.errors import PaperEvalError
from papereval.hype import labels
from papereval.hype.corrections import Corrections
from papereval.hype.printed import printed_numbers
from papereval.hype.receipts import on_page, receipts
from papereval.hype.result import HypeResult
from papereval.hype.schema import KINDS, Finding, role_of
from papereval.papers.paper import Paper
from papereval.project.batch import Outcome
from papereval.project.folder import Project

from ..view import Action, View, render


class ReceiptsView(View):
    def __init__(self, project: Project, on_change: Callable[[], object]) -> None:
        super().__init__(
            inspect=self._inspect,
            whole_page=self._toggle_whole_page,
            change=self._change,
            reject=self._reject,
            add=self._add,
            undo=self._undo,
            remove=self._remove,
        )
        self._project, self._on_change = project, on_change
        self._outcome: Outcome[HypeResult] | None = None
        self._paper: Paper | None = None
        self._open: Finding | None = None
        self._whole_page = False

    def show_paper(self, outcome: Outcome[HypeResult] | None) -> None:
        if outcome != self._outcome:
            self._outcome = outcome
            self._draw()

    def _draw(self) -> None:
        if self._outcome is None:
            self.show(None)
            return
        result = self._outcome.result
        body = result and receipts(result, beneath=self._inspector, interactive=True)
        self.show(render("hype/templates/paper.html", outcome=self._outcome, body=body, kinds=KINDS, labels=labels))

    def _inspector(self, finding: Finding) -> Markup | None:
        if finding != self._open:
            return None
        return render(
            "hype/templates/inspector.html",
            finding=finding,
            role=role_of(finding),
            kinds=KINDS,
            labels=labels,
            picture=on_page(self._read(), finding.quote, crop=not self._whole_page),
            whole_page=self._whole_page,
        )

    def _read(self) -> Paper:
        assert self._outcome
        if self._paper is None or self._paper.id != self._outcome.paper_id:
            self._paper = self._project.read_paper(self._outcome.paper_id)
        return self._paper

    def _inspect(self, action: Action) -> None:
        assert self._outcome and self._outcome.result
        finding = self._outcome.result.findings[int(action.value)]
        self._read()  # before anything changes, since the project's copy may be missing
        self._open = None if finding == self._open else finding
        self._draw()

    def _toggle_whole_page(self, _: Action) -> None:
        self._whole_page = not self._whole_page
        self._draw()

    def _corrections(self) -> Corrections:
        return Corrections(self._read(), store=self._project.store)

    def _change(self, action: Action) -> None:
        fields = action.fields
        if self._open:  # a double click's second half finds it closed
            self._corrections().change(
                self._open,
                kind=fields["kind"],
                intensity=int(fields["intensity"]) if "intensity" in fields else None,
                counted=fields["counted"] == "yes" if "counted" in fields else None,
                reason=fields["reason"],
            )
            self._changed()

    def _reject(self, action: Action) -> None:
        if self._open:
            self._corrections().reject(self._open, reason=action.fields["reason"])
            self._changed()

    def _add(self, action: Action) -> None:
        fields = action.fields
        numbers = printed_numbers(fields["value"])
        if fields["kind"] in KINDS["statistic"] and len(numbers) != 1:
            raise PaperEvalError("Give the statistic's value: one number, as the quote prints it.")
        self._corrections().add(
            fields["text"],
            kind=fields["kind"],
            intensity=int(fields["intensity"]),
            value=numbers[0].value if numbers else None,
            reason=fields["reason"],
        )
        self.reset_forms()
        self._changed()

    def _undo(self, action: Action) -> None:
        self._corrections().undo(int(action.value))
        self._changed()

    def _remove(self, action: Action) -> None:
        self._project.remove_paper(action.value)
        self._on_change()

    def _changed(self) -> None:
        self._open = None
        self._on_change()
        self.reveal(".verdict")
