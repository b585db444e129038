"""The review's topic and tally, and who is screening."""

from collections import Counter
from collections.abc import Callable

from ..view import Action
from .panel import Desk, Panel

SAMPLE = "sample"
"""The sample search is a screening of its own, so that fictional records never mix with a real review."""


class Heading(Panel):
    def __init__(self, desk: Desk, leave_sample: Callable[[], object]) -> None:
        super().__init__(screener=self._sit_down, leave=lambda _: leave_sample())
        self._desk = desk

    def draw(self) -> None:
        screening, by = self._desk.screening, self._desk.by
        self._fill(
            "heading",
            protocol=screening.protocol,
            total=len(screening),
            counts=Counter(made.decision for made in screening.decisions(by=by)),
            screeners=screening.screeners,
            by=by,
            is_sample=screening.name == SAMPLE,
        )

    def _sit_down(self, action: Action) -> None:
        self._desk.screener = action.value
        self._desk.changed()
