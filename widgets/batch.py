"""Running a batch under a workbench, and asking first when it will call a paid service."""

import time
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import ipywidgets

from papereval.core.numbers import count_of
from papereval.llm import usage
from papereval.project.batch import Batch, Job, Outcome
from papereval.project.folder import Project
from papereval.project.library import Source

from .activity import Activity
from .view import Action, View, render

REFRESH_SECONDS = 4.0


class BatchRunner(ipywidgets.VBox):
    """Shows progress and failures. `refresh` is called as results arrive and, with all the outcomes, at the end."""

    def __init__(self, project: Project, refresh: Callable[[list[Outcome[Any]]], object]) -> None:
        self._project, self._refresh = project, refresh
        self._waiting: list[tuple[Batch[Any], int]] = []
        self.activity = Activity()
        self.consent = View(send=self._send, keep=self._drop)
        super().__init__([self.consent, self.activity])

    def start(self, sources: Sequence[Source], job: Job[Any]) -> None:
        activity = self.activity
        batch = Batch(sources, job, project=self._project, progress=activity.progress, cancelled=activity.cancelled)
        if job.calls_needed:
            activity.start("Counting the calls", lambda: self._ask_first(batch))
        else:
            activity.start("Reading", lambda: self._run(batch))

    def _ask_first(self, batch: Batch[Any]) -> None:
        calls = batch.planned_calls()
        if self.activity.cancelled.is_set():
            return
        if not calls:
            self._run(batch)
            return
        self._waiting.append((batch, calls))
        papers = sum(len(waiting.sources) for waiting, _ in self._waiting)
        self.consent.show(render("templates/consent.html", papers=papers, calls=sum(n for _, n in self._waiting)))

    def _send(self, action: Action) -> None:
        for batch, _ in self._waiting:
            self.activity.start("Waiting for the model", partial(self._run, batch))
        self._drop(action)

    def _drop(self, _: Action) -> None:
        self._waiting = []
        self.consent.show(None)

    def _run(self, batch: Batch[Any]) -> None:
        outcomes: list[Outcome[Any]] = []
        before, refreshed = usage(), time.monotonic()
        try:
            for outcome in batch:
                outcomes.append(outcome)
                if outcome.error:
                    self.activity.note(outcome.error, "red")
                if time.monotonic() - refreshed > REFRESH_SECONDS:
                    self._refresh([])
                    refreshed = time.monotonic()
        finally:
            if (used := usage() - before).calls:
                self.activity.note(f"Used {used}.")
        if len(outcomes) < len(batch.sources):
            self.activity.note(f"Cancelled after {count_of(len(outcomes), 'paper')}. What was finished is saved.")
        self._refresh(outcomes)
