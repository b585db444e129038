"""How easily a verdict would be another."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ..core.results import Frozen
from ..papers.paper import Quote
from . import formula
from .formula import BandScores
from .result import HypeResult, Score, score_of, shown_gap, within
from .schema import Claim, Finding, Statistic

OTHER_BAND_SCORES: tuple[BandScores, ...] = ((1.0, 4.0, 7.0, 10.0), (4.0, 6.0, 8.0, 10.0))
"""A harsher and a kinder even scale. The source publishes only the 10, so they are as faithful as ours."""


class Flip(Frozen):
    change: str
    quote: Quote
    score: Score


class Fragility(Frozen):
    flip: Flip | None
    """Of the single changes that alter the verdict, the one that moves the gap least; None if there is none."""
    lowest_gap: float
    highest_gap: float
    """Over both scopes and three scales of band scores."""

    @property
    def robust(self) -> bool:
        return self.flip is None

    @property
    def summary(self) -> str:
        if self.flip is None:
            return "Robust: no one quote removed and no one step of intensity changes the verdict."
        return f"Hangs on this sentence: {self.flip.change}, the paper is {self.flip.score}."

    @property
    def range_summary(self) -> str:
        if self.lowest_gap == self.highest_gap:
            return "Our own choices of band scores and scope do not move the gap."
        low, high = formula.verdict(self.lowest_gap), formula.verdict(self.highest_gap)
        return (
            f"Over our own choices of band scores and scope, the gap runs from {shown_gap(self.lowest_gap)} to "
            f"{shown_gap(self.highest_gap)}: {f'always {low}' if low == high else f'{low} to {high}'}."
        )

    def _repr_html_(self) -> str:
        from ..core.html import render, standalone

        return standalone(render("hype/templates/fragility.html", fragility=self))


class _Variant(NamedTuple):
    change: str
    quote: Quote
    findings: list[Finding]


def fragility(result: HypeResult) -> Fragility:
    findings = result.findings
    scored = ((variant, score_of(variant.findings, result.band_scores)) for variant in _variants(findings))
    flips = [
        Flip(change=v.change, quote=v.quote, score=score) for v, score in scored if score.verdict != result.verdict
    ]
    scopes = [findings, within(findings, result.abstract_spans)] if result.abstract_spans else [findings]
    gaps = [score_of(scope, scale).gap for scope in scopes for scale in (result.band_scores, *OTHER_BAND_SCORES)]
    smallest = min(flips, key=lambda flip: abs(flip.score.gap - result.gap), default=None)
    return Fragility(flip=smallest, lowest_gap=min(gaps), highest_gap=max(gaps))


def _variants(findings: Sequence[Finding]) -> Iterator[_Variant]:
    """Findings that weigh the same are tried once, which keeps a paper with hundreds of statistics quick."""
    by_quote: defaultdict[tuple[int, int], list[Finding]] = defaultdict(list)
    for finding in findings:
        by_quote[finding.quote.start, finding.quote.end].append(finding)
    for group in {tuple(sorted(map(_weight, group))): group for group in reversed(by_quote.values())}.values():
        yield _Variant("without it", group[0].quote, [f for f in findings if all(f is not g for g in group)])
    for claim in {_weight(f): f for f in reversed(findings) if isinstance(f, Claim)}.values():
        for intensity in {claim.intensity - 1, claim.intensity + 1} - {0, 6}:
            stepped = claim.model_copy(update={"intensity": intensity})
            change = f"at intensity {intensity} instead of {claim.intensity}"
            yield _Variant(change, claim.quote, [stepped if f is claim else f for f in findings])


def _weight(finding: Finding) -> str:
    """All that the formula sees of a finding."""
    if isinstance(finding, Claim):
        return f"claim {formula.severity(finding.kind, finding.intensity)}"
    if isinstance(finding, Statistic):
        return f"statistic {finding.counted and [formula.band(finding.kind, finding.value)]}"
    return "justification"
