"""Long work off the kernel's main thread, with a progress bar, a time estimate and a Cancel button."""

import threading
import time
from collections import deque
from collections.abc import Callable

from papereval.core.progress import Pace
from papereval.errors import explain

from .view import View, render

REDRAW_SECONDS = 0.2


class Activity(View):
    """Runs jobs one after another in a thread. A job calls `progress` and `note`, and watches `cancelled`."""

    def __init__(self) -> None:
        super().__init__(cancel=lambda _: self._cancel(), dismiss=lambda _: self._dismiss())
        self.cancelled = threading.Event()
        self._jobs: deque[tuple[str, Callable[[], object]]] = deque()
        self._lock = threading.Lock()
        self._idle = threading.Event()
        self._idle.set()
        self._notes: list[tuple[str, str]] = []
        self._begin("")

    @property
    def busy(self) -> bool:
        return not self._idle.is_set()

    def start(self, label: str, job: Callable[[], object]) -> None:
        with self._lock:
            self._jobs.append((label, job))
            if not self.busy:
                self._idle.clear()
                self._notes = []
                threading.Thread(target=self._work, daemon=True).start()

    def wait(self) -> None:
        """Block until every job has ended."""
        self._idle.wait()

    def progress(self, done: int, total: int, detail: str = "") -> None:
        self._done, self._total, self._detail = done, total, detail
        if time.monotonic() - self._drawn > REDRAW_SECONDS or done in (0, total):
            self._draw()

    def note(self, text: str, tone: str = "blue") -> None:
        """A message that stays until it is dismissed or new work starts."""
        self._notes.append((text, tone))
        self._draw()

    def _work(self) -> None:
        while job := self._next():
            try:
                job()
            except Exception as error:
                self.note(explain(self._label, error), "red")

    def _next(self) -> Callable[[], object] | None:
        with self._lock:
            self.cancelled.clear()
            label, job = self._jobs.popleft() if self._jobs else ("", None)
            self._begin(label)
            if job is None:
                self._idle.set()
            return job

    def _begin(self, label: str) -> None:
        self._label, self._pace, self._done, self._total, self._detail = label, Pace(), 0, 0, ""
        self._draw()

    def _cancel(self) -> None:
        with self._lock:
            self._jobs.clear()
            self.cancelled.set()
        self._draw()

    def _dismiss(self) -> None:
        self._notes = []
        self._draw()

    def _draw(self) -> None:
        self._drawn = time.monotonic()
        self.show(
            render(
                "templates/activity.html",
                label=self._label,
                done=self._done,
                total=self._total,
                pace=self._pace.describe(self._done, self._total),
                detail=self._detail,
                cancelling=self.cancelled.is_set(),
                notes=self._notes,
            )
        )
