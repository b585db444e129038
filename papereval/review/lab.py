"""What a lab records besides its scores: how its runs ended, its citation counts and its rule for tier 2."""

import os
from collections.abc import Iterable
from numbers import Integral
from typing import Any

from ..core.store import Store
from ..errors import UsageError, require_choice
from .progress import OUTCOMES, WINDOW, Outcome
from .sheets import Imported, read_runs

RUNS, SETTINGS = "review.runs", "review.settings"


class Lab:
    """Shared by all the series of a store: a change of judge does not change what the lab did."""

    def __init__(self, store: Store) -> None:
        self._store = store

    @property
    def runs(self) -> dict[str, Outcome]:
        """Each run's outcome by its name, oldest first."""
        latest = {name: outcome for event in self._store.events(RUNS) for name, outcome in event.body["runs"].items()}
        return {name: outcome for name, outcome in latest.items() if outcome}

    def log_run(self, outcome: str | None, *, name: str = "", by: str | None = None) -> None:
        """Under a name that is already logged, this corrects that run; None takes it off the log."""
        if outcome is not None:
            require_choice(outcome, OUTCOMES, "outcome")
        with self._store.transaction():
            if outcome is None and name not in self.runs:
                raise UsageError(f"No run is named {name!r}. Their names are the keys of `runs`.")
            self._store.append(RUNS, {"runs": {name.strip() or self._unused_name(): outcome}}, by=by)

    def import_runs(self, path: str | os.PathLike[str], *, by: str | None = None) -> Imported:
        """A table with an `outcome` column and, best, a `run` column. A run is not counted again on a second import."""
        runs, skipped = read_runs(path)
        with self._store.transaction():
            known = len(runs.keys() & self.runs)
            self._store.append(RUNS, {"runs": runs}, by=by)
        return Imported(len(runs) - known, known, tuple(skipped))

    @property
    def window(self) -> int:
        """How many papers in a row must score 5.8 or more for tier 2."""
        return int(self._settings().get("window", WINDOW))

    @property
    def citations(self) -> list[int]:
        """One count for each of the lab's papers."""
        return list(self._settings().get("citations", ()))

    def update(
        self, *, window: int | None = None, citations: Iterable[int] | None = None, by: str | None = None
    ) -> None:
        changes: dict[str, object] = {}
        if window is not None:
            changes["window"] = _whole(window, "The window", least=1)
        if citations is not None:
            changes["citations"] = [_whole(count, "A citation count", least=0) for count in citations]
        self._store.append(SETTINGS, changes, by=by)

    def _settings(self) -> dict[str, Any]:
        return {name: value for event in self._store.events(SETTINGS) for name, value in event.body.items()}

    def _unused_name(self) -> str:
        runs = self.runs
        return next(name for number in range(len(runs) + 1, 2 * len(runs) + 2) if (name := f"Run {number}") not in runs)


def _whole(number: object, what: str, *, least: int) -> int:
    if isinstance(number, bool) or not isinstance(number, Integral) or int(number) < least:
        raise UsageError(f"{what} is a whole number, {least} or more, not {number!r:.40}.")
    return int(number)
