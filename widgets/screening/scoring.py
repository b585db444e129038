"""Assessing records in the background. A paid model is called only after the number of calls is accepted."""

import time

from papereval.core.numbers import count_of
from papereval.llm import BACKENDS, usage

from ..backend import BackendChooser
from ..view import Action
from .panel import Desk, Panel

_REDRAW_SECONDS = 5


class Scoring(Panel):
    def __init__(self, desk: Desk) -> None:
        super().__init__(assess=self._ask, send=lambda _: self._start(), keep=lambda _: self._withdraw())
        self._desk, self._calls = desk, 0
        method = desk.screening.method
        self.chooser = BackendChooser(
            ("offline", "semantic", *BACKENDS),
            what="each record's title and abstract, with the protocol,",
            backend=method.backend if method else None,
            model=method.model if method and method.backend in BACKENDS else None,
        )
        self.chooser.observe(lambda _: self._withdraw(), ["backend", "model"])

    def draw(self) -> None:
        screening = self._desk.screening
        ready = screening.protocol is not None and len(screening) > 0
        unscored = screening.tiers()["not scored"]
        self._fill("scoring", ready=ready, method=screening.method, unscored=unscored, calls=self._calls)

    def catch_up(self) -> None:
        """After an import or a new protocol: score with the back end in use, if that costs nothing."""
        screening = self._desk.screening
        backend = screening.method.backend if screening.method else "offline"
        if screening.protocol is not None and len(screening) and backend not in BACKENDS:
            self._run(backend, None)

    def _ask(self, _: Action) -> None:
        paid = self.chooser.backend in BACKENDS
        self._calls = self._desk.screening.calls_needed(self.chooser.backend, model=self.chooser.model) if paid else 0
        if self._calls:
            self.draw()
        else:
            self._start()

    def _withdraw(self) -> None:
        self._calls = 0
        self.draw()

    def _start(self) -> None:
        self._withdraw()
        self._run(self.chooser.backend, self.chooser.model if self.chooser.backend in BACKENDS else None)

    def _run(self, backend: str, model: str | None) -> None:
        screening, activity = self._desk.screening, self._desk.activity
        drawn = time.monotonic()

        def progress(done: int, total: int) -> None:
            nonlocal drawn
            activity.progress(done, total)
            if time.monotonic() - drawn > _REDRAW_SECONDS:
                self._desk.changed()
                drawn = time.monotonic()

        def assess() -> None:
            before = usage()
            try:
                result = screening.assess(backend, model=model, progress=progress, cancel=activity.cancelled)
                screening.next_up()  # the first call is the slow one
            finally:
                self._desk.changed()
                if (used := usage() - before).calls:
                    activity.note(f"{used}.")
            if left := result.failed + result.remaining:
                cause = "The table gives each cause. " if result.failed else ""
                activity.note(f"{count_of(left, 'record')} not scored. {cause}Assess again to go on.", "amber")

        activity.start("Assessing", assess)
