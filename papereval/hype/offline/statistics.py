"""The offline statistics reader: what the grammar finds, whose it is, and how it is quoted."""

from collections.abc import Sequence
from typing import cast

from ...papers.paper import Paper
from ...papers.sentences import Sentence
from ..formula import BAND_EDGES
from ..schema import Statistic, StatisticKind
from .effects.namesakes import without_namesakes
from .effects.scan import Finding, findings
from .effects.whose import has_sections, reasons_to_set_aside
from .effects.wording import reason_to_set_aside

MOST_UNBANDED = 15
"""Statistics without a band all score the same, so a sample of them tells the reader enough."""
MOST_ROWS = 3
"""Rows of bare numbers are listed only to make up so many."""
LONGEST_QUOTE = 600


def find_statistics(paper: Paper, sentences: Sequence[Sentence]) -> list[Statistic]:
    """Every effect size that has a band, and a sample of the other statistics, in reading order."""
    found = without_namesakes(list(findings(sentences)), paper.text)
    banded = [finding for finding in found if finding.estimate.kind in BAND_EDGES]
    statistics = [_statistic(paper, *pair) for pair in zip(banded, reasons_to_set_aside(paper, banded), strict=True)]
    statistics += [_statistic(paper, finding, "") for finding in _sample_of_unbanded(found, has_sections(paper))]
    return sorted(statistics, key=lambda statistic: (statistic.quote.start, statistic.cue))


def _sample_of_unbanded(found: list[Finding], sectioned: bool) -> list[Finding]:
    """The abstract's first, then named measures with an interval, then the rest; one bare number a sentence."""
    seen = {f.sentence.start for f in found if f.estimate.kind in BAND_EDGES}
    chosen: list[Finding] = []
    for finding in sorted((f for f in found if f.estimate.kind not in BAND_EDGES), key=_interest, reverse=True):
        sentence, estimate = finding.sentence, finding.estimate
        if sentence.start in seen and not estimate.interval:
            continue
        if len(chosen) >= MOST_ROWS and not (estimate.interval or sentence.text.endswith(".")):
            continue
        if sectioned and sentence.section.kind in ("introduction", "methods") and not (estimate.name or finding.tested):
            continue
        if not reason_to_set_aside(estimate, sentence, finding.tested):
            seen.add(sentence.start)
            chosen.append(finding)
        if len(chosen) == MOST_UNBANDED:
            break
    return chosen


def _interest(finding: Finding) -> tuple[bool, ...]:
    kind, estimate = finding.sentence.section.kind, finding.estimate
    is_prose = finding.sentence.text.endswith(".")
    return kind == "abstract", kind in ("results", "body"), bool(estimate.interval), is_prose, bool(estimate.name)


def _statistic(paper: Paper, finding: Finding, reason: str) -> Statistic:
    number, sentence = finding.estimate.number, finding.sentence
    start, end = _window(sentence.text, number.start)
    return Statistic(
        kind=cast(StatisticKind, finding.estimate.kind),
        value=number.value,
        quote=paper.quote(sentence.start + start, sentence.start + end),
        cue=(number.start - start, number.end - start),
        counted=not reason,
        reason=reason,
    )


def _window(text: str, at: int) -> tuple[int, int]:
    """All of a sentence, or whole words around a place in an overlong one."""
    if len(text) <= LONGEST_QUOTE:
        return 0, len(text)
    start, end = max(0, at - LONGEST_QUOTE // 3), at + LONGEST_QUOTE // 4
    if start:
        start = max(start, text.find(" ", start, at) + 1)
    last_space = text.rfind(" ", at + LONGEST_QUOTE // 8, end)
    return start, last_space if end < len(text) and last_space > 0 else min(end, len(text))
