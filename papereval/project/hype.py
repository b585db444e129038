"""The Hype Gap in a project: its batch job, its corrections, and its table."""

from collections.abc import Iterable
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Any, get_args

from ..core.store import Store
from ..errors import require_choice
from ..hype.corrections import corrected, standing_corrections
from ..hype.labels import weakest_first
from ..hype.result import HypeResult
from ..hype.score import machine_score, open_reader
from ..papers.paper import READER_VERSION, Paper, Scope
from .batch import Job, Outcome

if TYPE_CHECKING:
    import pandas as pd

    from .folder import Project

SPACE = "hype"
COLUMNS = (
    *("title", "verdict", "gap", "hype", "evidence", "abstract_gap", "median_band", "claims", "effect_sizes"),
    *(
        "robust",
        "number_checks",
        "incomplete",
        "warnings",
        "corrections",
        "machine_gap",
        "scope",
        "method",
        "error",
        "source",
        "id",
    ),
)


def hype_job(scope: Any = "paper", backend: str = "offline", model: str | None = None) -> Job[HypeResult]:
    """It stores the machine's result; `with_corrections` lays the corrections over that."""
    require_choice(scope, get_args(Scope), "scope")
    method = open_reader(backend, model, None).method
    options = {"scope": scope, "backend": backend, "model": method.model or None}
    calls_needed = None if backend == "offline" else partial(_calls_needed, **options)
    return Job(SPACE, f"{method}/{scope}", HypeResult, partial(machine_score, **options), calls_needed)


def _calls_needed(paper: Paper, *, scope: Scope, backend: str, model: str | None, store: Store) -> int:
    from ..hype.llm.reader import ModelReader

    return ModelReader(backend, model=model, store=store).calls_needed(paper, scope)


def with_corrections(result: HypeResult, project: "Project | None") -> HypeResult:
    if project is None:
        return result
    corrections = standing_corrections(project.store, result.paper_id)
    paper = project.read_paper(result.paper_id) if any(c.action == "add" for c in corrections) else None
    return corrected(result, corrections, paper)


def distinct(outcomes: Iterable[Outcome[HypeResult]], project: "Project | None") -> list[Outcome[HypeResult]]:
    """One outcome for each paper, however often it was named, with its corrections applied."""
    firsts: dict[str, Outcome[HypeResult]] = {}
    for outcome in outcomes:
        firsts.setdefault(outcome.paper_id or outcome.source, outcome)
    return [replace(o, result=o.result and with_corrections(o.result, project)) for o in firsts.values()]


def readings(project: "Project", paper_id: str) -> dict[str, HypeResult]:
    """Every stored reading of a paper, by a name that says what made it."""
    named = {}
    for slot, entry in project.store.items(SPACE, prefix=f"{paper_id}/").items():
        if entry["result"]:
            result, extraction = HypeResult.model_validate(entry["result"]), slot.split("/")[1]
            earlier = f" · text extraction {extraction}" if extraction != str(READER_VERSION) else ""
            named[f"{result.method} · scope: {result.scope}{earlier}"] = with_corrections(result, project)
    return named


def table(outcomes: Iterable[Outcome[HypeResult]]) -> "pd.DataFrame":
    import pandas as pd

    return pd.DataFrame([_row(outcome) for outcome in outcomes], columns=list(COLUMNS)).astype({"gap": float})


def _row(outcome: Outcome[HypeResult]) -> dict[str, object]:
    row = {"title": outcome.title or outcome.source, "source": outcome.source, "id": outcome.paper_id}
    if (result := outcome.result) is None:
        return {**row, "verdict": "not scored", "error": outcome.error}
    return {
        **row,
        **result.model_dump(include={"verdict", "gap", "hype", "evidence", "abstract_gap", "median_band", "scope"}),
        "claims": len(result.claims),
        "effect_sizes": len(weakest_first(result)),
        "robust": result.fragility().robust,
        "number_checks": result.checks and result.checks.status,
        "incomplete": result.incomplete,
        "warnings": " ".join(result.warnings),
        "corrections": len(result.corrections),
        "machine_gap": (result.machine or result).gap,
        "method": str(result.method),
        "error": "",
    }
