"""The ways papers come in: dropped, linked, pasted, or the samples."""

import tempfile
from collections.abc import Callable
from pathlib import Path

import ipywidgets

from papereval.core.files import write_file
from papereval.errors import PaperEvalError
from papereval.fixtures import sample_papers
from papereval.papers.links import parse_link
from papereval.project.library import Source

from .dropzone import DropZone
from .view import Action, View, render


class PaperIntake(ipywidgets.VBox):
    """Calls `on_sources` with what a Batch takes."""

    def __init__(self, on_sources: Callable[[list[Source]], object]) -> None:
        self._on_sources = on_sources
        self._pasted = tempfile.TemporaryDirectory(prefix="papereval-paste-")
        self._pasting = False
        self.form = View(
            links=self._links,
            paste=self._paste,
            toggle_paste=self._toggle_paste,
            samples=lambda _: on_sources(list(sample_papers())),
        )
        zone = DropZone(
            lambda files: on_sources(list(files)),
            label="Drop papers here, or click to browse",
            hint="PDF, .txt or .md · many at once, or a folder · up to 100 MB each",
        )
        super().__init__([zone, self.form])
        self._draw()

    def _links(self, action: Action) -> None:
        links = action.fields["links"].replace(",", " ").replace("arXiv: ", "arXiv:").split()
        if unknown := [text for text in links or [""] if not parse_link(text)]:
            raise PaperEvalError(
                f"“{unknown[0][:200]}” is not an arXiv, bioRxiv or medRxiv link, id or DOI. "
                "For any other paper, download the PDF and drop it in."
            )
        self._on_sources(list(links))
        self.form.reset_forms()

    def _paste(self, action: Action) -> None:
        title, text = " ".join(action.fields["title"].split()), action.fields["text"].strip()
        if not text:
            raise PaperEvalError("The box is empty. Paste an abstract or a whole paper into it.")
        path = Path(tempfile.mkdtemp(dir=self._pasted.name), "Pasted text.md")
        self._on_sources([write_file(path, f"# {title}\n\n{text}" if title else text)])
        self._toggle_paste(action)

    def _toggle_paste(self, _: Action) -> None:
        self._pasting = not self._pasting
        self._draw()

    def _draw(self) -> None:
        self.form.show(render("templates/intake.html", pasting=self._pasting))
