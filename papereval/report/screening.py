"""The screening report: where a review stands, with its PRISMA diagram and its decisions."""

import os
from collections.abc import Iterator, Sequence
from typing import Any

from ..core.files import as_path
from ..core.html import render
from ..core.results import fingerprint
from ..errors import PaperEvalError, UsageError
from ..fixtures import FOLDER
from ..llm.tally import announced
from ..plots.screening import Spread, histogram, prisma_diagram, recall_curve
from ..plots.style import to_svg
from ..project.folder import Project
from ..records.read import import_file
from ..relevance import formula
from ..relevance.assessors.choose import LOCAL
from ..relevance.protocol import Protocol
from ..relevance.screening import Screening
from .changes import Entry
from .frame import Contents

_LISTED = {"include": 1000, "maybe": 500, "conflict": 500, "exclude": 500}
_NEXT_UP = 25


def prepare(
    inputs: Sequence[str | os.PathLike[str]],
    *,
    project: Project | None,
    backend: str = "offline",
    model: str | None = None,
    protocol: str | os.PathLike[str] | None = None,
    name: str = "main",
) -> Contents:
    if not inputs and not project:
        samples = FOLDER / "screening"
        inputs, protocol = [samples / "search.ris"], protocol or samples / "protocol.toml"
    screening = project.screening(name=name) if project else Screening()
    if protocol:
        screening.protocol = Protocol.load(protocol)
    if inputs and screening.protocol is None:
        raise UsageError("The screening report needs a protocol. Name its TOML or JSON file with --protocol.")
    failures = list(_import(screening, inputs))
    if not len(screening):
        causes = " ".join(failure.outcome for failure in failures)
        raise PaperEvalError(causes or "The project has no records to report on. Import a search first.")
    # A report that only looks at a project must not replace the scores that its screeners chose.
    only_looking = not inputs and not protocol and backend == "offline"
    in_use = screening.method.backend if screening.method else backend
    if screening.protocol and not (only_looking and in_use != backend):
        with announced(None if backend in LOCAL else screening.calls_needed(backend, model=model)):
            screening.assess(backend, model=model)
    return _contents(screening, failures)


def _import(screening: Screening, inputs: Sequence[str | os.PathLike[str]]) -> Iterator[Entry]:
    """Yields what could not be read."""
    for path in map(as_path, inputs):
        for file in sorted(f for f in path.glob("[!.]*") if f.is_file()) if path.is_dir() else [path]:
            try:
                result = import_file(file)
            except PaperEvalError as error:
                yield Entry(str(file), file.name, str(error), "failed")
                continue
            screening.add(result)
            for problem in filter(lambda problem: problem.lost, result.problems):
                yield Entry(f"{file}:{problem.line}", file.name, f"{file.name}, {problem}", "failed")


def _contents(screening: Screening, failures: list[Entry]) -> Contents:
    table, progress, counts = screening.table(), screening.progress(), screening.prisma()
    decided = {name: table[table["decision"] == name] for name in _LISTED}
    spread = Spread(table, screening._ledger.records)
    values = {
        "screening": screening,
        "formula": formula,
        "counts": counts,
        "progress": progress,
        "agreement": screening.agreement(),
        "tiers": screening.tiers(),
        "histogram": to_svg(histogram(spread, screening.threshold), "Histogram of the Relativity Index"),
        "curve": to_svg(recall_curve(progress), "Records found against records screened"),
        "diagram": to_svg(prisma_diagram(counts), "PRISMA 2020 flow diagram"),
        "decided": {name: (len(rows), list(rows["id"][: _LISTED[name]])) for name, rows in decided.items()},
        "next_up": [record.id for record in screening.next_up(_NEXT_UP)],
    }
    method = f"{screening.method}, threshold {screening.threshold:g}, {screening.protocol!r}"
    key = fingerprint(method)[:12]
    return Contents(
        title="Screening report",
        summary=render("report/templates/screening_summary.html", **values),
        details=render("report/templates/screening_details.html", **values),
        method=render("report/templates/screening_method.html", **values),
        table=table,
        entries=[*failures, *(_entry(row, key) for row in table.itertuples())],
        noun="record",
    )


def _entry(row: Any, method: str) -> Entry:
    title = row.title or "Untitled"
    if row.decision == "conflict":
        return Entry(row.id, title, "conflict", "undecided")
    if row.decision:
        return Entry(row.id, title, row.decision)
    if row.tier == "not scored":
        return Entry(row.id, title, f"{title[:60]}: {row.justification}", "failed", method=method)
    return Entry(row.id, title, f"suggested: {row.tier}", "undecided", method=method)
