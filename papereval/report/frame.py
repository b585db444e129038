"""What every report is made of: summary, what changed since the last one, details, method."""

import os
import platform
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from importlib import import_module
from importlib.metadata import version
from typing import TYPE_CHECKING, Any

from markupsafe import Markup

from ..core.html import render, standalone
from ..core.store import now
from ..core.tables import write_table
from ..errors import require_choice
from ..project.folder import Project
from .changes import Entry, compare

if TYPE_CHECKING:
    import pandas as pd

KINDS = ("hype", "review", "screening")
"""Each has a module here with `prepare(inputs, *, project, ...) -> Contents`, and a notebook in notebooks/reports/."""
FAILURES_TYPE = "application/vnd.papereval.failures+json"
_LIBRARIES = ("papereval", "pypdfium2", "papermill")


@dataclass(frozen=True)
class Contents:
    """One instrument's part of a report."""

    title: str
    summary: Markup
    details: Markup
    method: Markup
    table: "pd.DataFrame"
    entries: Sequence[Entry]
    noun: str = "paper"


@dataclass(frozen=True)
class Part:
    """A part of a report, shown by ending a cell with it."""

    markup: Markup
    failures: Sequence[str] = ()

    def _repr_mimebundle_(self, **_: object) -> dict[str, Any]:
        return {"text/html": standalone(self.markup), FAILURES_TYPE: {"failures": list(self.failures)}}

    def __repr__(self) -> str:
        return "<part of a papereval report>"


class Report:
    """The parts of a report, for its notebook to show in order."""

    def __init__(self, kind: str, inputs: Any = (), *, project: str | os.PathLike[str] | None = None, **options: Any):
        require_choice(kind, KINDS, "report")
        self._kind, self._project = kind, Project(project) if project else None
        inputs = [inputs] if isinstance(inputs, str | os.PathLike) else list(inputs or ())
        contents: Contents = import_module(f".{kind}", __package__).prepare(inputs, project=self._project, **options)
        self._entries = contents.entries
        last = self._project.store.get("reports", kind) if self._project else None
        changes = compare([Entry(**entry) for entry in last["entries"]] if last else [], contents.entries)
        frame = {
            "contents": contents,
            "changes": changes,
            "since": last and datetime.fromisoformat(last["at"]).astimezone(),
            "project": self._project and self._project.folder.name,
            "made": datetime.now().astimezone(),
            "versions": {name: version(name) for name in _LIBRARIES} | {"Python": platform.python_version()},
        }
        self.summary = Part(render("report/templates/summary.html", **frame))
        self.changes = Part(render("report/templates/changes.html", **frame), [e.outcome for e in changes.failed])
        self.details = Part(render("report/templates/details.html", **frame))
        self.method = Part(render("report/templates/method.html", **frame))
        self.table = contents.table

    def finish(self, *, csv: str | os.PathLike[str] | None = None) -> None:
        """Write the table if asked, and make this the report that the next one is compared with."""
        if csv:
            write_table(csv, list(self.table.columns), self.table.itertuples(index=False))
        if self._project:
            entries = [entry._asdict() for entry in self._entries]
            self._project.store.put("reports", {self._kind: {"at": now(), "entries": entries}})
