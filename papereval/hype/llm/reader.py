"""Three independent calls, for claims, statistics and self-justification. None sees another's output."""

from functools import cache
from pathlib import Path

from ...core.results import Method
from ...core.store import Store
from ...errors import PaperEvalError
from ...llm import Request, open_model, settings, split
from ...papers.paper import Paper, Scope
from ..schema import Reading
from .forms import FORMS, Form
from .verify import verified

VERSION = "1"
"""Raise it with any change to the prompts, the forms or the checks."""


@cache
def prompt(name: str) -> str:
    folder = Path(__file__).parent / "prompts"
    return "\n".join((folder / f"{part}.txt").read_text(encoding="utf-8") for part in (name, "quoting"))


class ModelReader:
    def __init__(self, backend: str, *, model: str | None = None, store: Store | None = None) -> None:
        self._model = open_model(backend, model, store=store)

    @property
    def method(self) -> Method:
        # The context decides where a paper is split, and so what each call sees.
        context = "" if self._model.reads_pdf else f", {settings.context_tokens()}-token context"
        return Method(backend=self._model.backend, model=self._model.name, version=VERSION + context)

    def calls_needed(self, paper: Paper, scope: Scope) -> int:
        return self._model.calls_needed(self._requests(paper, scope))

    def read(self, paper: Paper, scope: Scope) -> Reading:
        try:
            requests = self._requests(paper, scope)
            if not requests:
                raise PaperEvalError("It has no text in this scope. Choose the other scope, or paste the text.")
            reading = verified(paper, scope, self.method, self._model.ask_all(requests))
        except PaperEvalError as error:
            raise type(error)(f"{paper.name or paper.title or 'The text'}: not scored. {error}") from None
        if (parts := len(requests) // len(FORMS)) == 1:
            return reading
        warning = (
            f"Read in {parts} parts to fit the model's context, so no call saw the whole paper. "
            "If the server has room for more, say so in PAPEREVAL_CONTEXT_TOKENS."
        )
        return reading.model_copy(update={"warnings": (*reading.warnings, warning)})

    def _requests(self, paper: Paper, scope: Scope) -> list[Request[Form]]:
        pdf = paper.pdf if scope == "paper" and self._model.reads_pdf else None
        parts = [""] if pdf else split(paper, scope, min(self._model.room(prompt(name)) for name in FORMS))
        return [
            Request(instructions=prompt(name), material=part, pdf=pdf, schema=form)
            for part in parts
            for name, form in FORMS.items()
        ]
