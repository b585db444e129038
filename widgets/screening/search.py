"""Setting a review up: its protocol, its imports and their reports."""

from collections.abc import Callable

from papereval.relevance.protocol import Protocol

from ..view import Action
from .panel import Desk, Panel


class ProtocolForm(Panel):
    def __init__(self, desk: Desk, on_saved: Callable[[], object]) -> None:
        super().__init__(save=self._save, download=self._download)
        self._desk, self._on_saved = desk, on_saved

    def draw(self) -> None:
        self._fill("protocol", protocol=self._desk.screening.protocol)

    def _save(self, action: Action) -> None:
        self._desk.screening.protocol = Protocol(**action.fields)
        self._desk.changed()
        self._on_saved()

    def _download(self, action: Action) -> None:
        self.download("protocol.json", Protocol(**action.fields).model_dump_json(indent=2).encode())


class ImportList(Panel):
    def __init__(self, desk: Desk, open_sample: Callable[[], object]) -> None:
        super().__init__(sample=lambda _: open_sample())
        self._desk = desk

    def draw(self) -> None:
        self._fill("imports", imports=self._desk.screening.imports())
