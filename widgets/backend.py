"""Choosing who reads, with what that sends where in plain sight. Choosing sends nothing."""

from collections.abc import Mapping, Sequence

import traitlets

from papereval.errors import require_choice
from papereval.llm import settings

from .view import Action, View, render

LABELS = {"offline": "Offline", "semantic": "Semantic", "gemini": "Gemini", "openai": "OpenAI-compatible server"}
NOTES = {
    "offline": "Nothing leaves this machine.",
    "semantic": "A small model is downloaded from Hugging Face once, and runs here. Your text stays on this machine.",
}


class BackendChooser(View):
    """`what` names what a language model is sent, and `what_as_text` the same for one that takes no PDF.

    `others` gives the label and note of a back end that only one instrument has.
    """

    backend = traitlets.Unicode()
    model = traitlets.Unicode(None, allow_none=True)
    """None for the back end's default."""

    def __init__(
        self,
        backends: Sequence[str] = ("offline", "gemini", "openai"),
        *,
        what: str = "the paper's PDF",
        what_as_text: str | None = None,
        backend: str | None = None,
        model: str | None = None,
        others: Mapping[str, tuple[str, str]] | None = None,
    ) -> None:
        super().__init__(backend=self._choose_backend, model=self._name_model)
        known = {name: (label, NOTES.get(name, "")) for name, label in LABELS.items()} | dict(others or {})
        self._choices = {name: known[name] for name in backends}
        self._what = {"gemini": what, "openai": what_as_text or what.replace("PDF", "text")}
        self._models: dict[str, str | None] = {}
        require_choice(backend or backends[0], backends, "back end")
        self.backend, self.model = backend or backends[0], model
        self.observe(lambda _: self._draw(), ["backend", "model"])
        self._draw()

    def _choose_backend(self, action: Action) -> None:
        require_choice(action.value, self._choices, "back end")
        self._models[self.backend] = self.model
        # Held together, so that no observer sees one back end with another's model.
        with self.hold_trait_notifications():
            self.backend, self.model = action.value, self._models.get(action.value)

    def _name_model(self, action: Action) -> None:
        self.model = action.value.strip() or None

    def _draw(self) -> None:
        service = None
        if self.backend in settings.BACKENDS:
            service = {
                "what": self._what[self.backend],
                "host": settings.host(self.backend),
                "is_local": self.backend == "openai" and settings.is_local(self.backend),
                "is_google": settings.address(self.backend) == settings.GEMINI_ADDRESS,
                "default_model": settings.default_model(self.backend),
                "missing": settings.missing(self.backend),
            }
        self.show(
            render(
                "templates/backend.html", choices=self._choices, backend=self.backend, model=self.model, service=service
            )
        )
