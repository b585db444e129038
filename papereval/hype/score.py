"""Score a paper: a reader reports, the formula combines, and a person's corrections lie over both."""

from typing import get_args

from ..core.store import Store
from ..errors import UsageError, require_choice
from ..papers.paper import Paper, Scope
from .checks.notes import check_numbers
from .corrections import corrected, standing_corrections
from .formula import BAND_SCORES, BandScores
from .offline.reader import OfflineReader
from .result import HypeResult, scored_fields, within
from .schema import Finding, Reader

BACKENDS = ("offline", "gemini", "openai")
NO_ABSTRACT = "No abstract was found, so only the title was scored. Score the whole paper, or paste its abstract."


def score_hype(
    paper: Paper,
    *,
    scope: Scope = "paper",
    backend: str = "offline",
    model: str | None = None,
    store: Store | None = None,
    band_scores: BandScores = BAND_SCORES,
    checks: bool = False,
) -> HypeResult:
    """The paper's Hype Gap. `checks` adds the notes on whether its numbers hold, which never change the score.

    A store keeps a model's replies, and the corrections in it are applied.
    """
    result = machine_score(
        paper, scope=scope, backend=backend, model=model, store=store, band_scores=band_scores, checks=checks
    )
    return corrected(result, standing_corrections(store, paper.id), paper) if store else result


def machine_score(
    paper: Paper,
    *,
    scope: Scope,
    backend: str,
    model: str | None,
    store: Store | None,
    band_scores: BandScores = BAND_SCORES,
    checks: bool = True,
) -> HypeResult:
    _check_call(paper, scope, band_scores)
    reading = open_reader(backend, model, store).read(paper, scope)
    spans = tuple((s.start, s.end) for s in paper.sections_in("abstract")) if paper.abstract else ()
    findings: list[Finding] = [*reading.claims, *reading.statistics, *reading.justifications]
    fields = scored_fields(within(findings, spans) if scope == "abstract" and spans else findings, spans, band_scores)
    return HypeResult(
        **fields,
        paper_id=paper.id,
        title=paper.title or paper.name or "Untitled text",
        scope=scope,
        method=reading.method,
        band_scores=band_scores,
        unverified=reading.unverified,
        incomplete=bool(reading.unverified),
        design=reading.design,
        warnings=(*paper.warnings, *reading.warnings, *[NO_ABSTRACT] * (scope == "abstract" and not spans)),
        abstract_spans=spans,
        checks=check_numbers(paper, fields["claims"], fields["statistics"]) if checks else None,
    )


def open_reader(backend: str, model: str | None, store: Store | None) -> Reader:
    require_choice(backend, BACKENDS, "back end")
    if backend != "offline":
        from .llm.reader import ModelReader

        return ModelReader(backend, model=model, store=store)
    if model:
        raise UsageError(f"The offline back end has no model {model!r}. Choose the back end gemini or openai too.")
    return OfflineReader()


def _check_call(paper: Paper, scope: Scope, band_scores: BandScores) -> None:
    if not isinstance(paper, Paper):
        raise UsageError(f"Expected a Paper, not {paper!r:.80}. Use pe.read_paper(file) or pe.Paper.from_text(text).")
    require_choice(scope, get_args(Scope), "scope")
    if len(band_scores) != 4 or not 0 <= band_scores[0] <= band_scores[1] <= band_scores[2] <= band_scores[3] <= 10:
        raise UsageError(f"band_scores must be four rising numbers from 0 to 10, not {band_scores!r}.")
