"""A scored paper: the findings, and what the formula makes of them."""

from collections.abc import Iterable, Mapping, Sequence
from statistics import median_low
from typing import TYPE_CHECKING, Any, NamedTuple

from ..core.numbers import shown
from ..core.results import Frozen, Method
from ..papers.paper import Scope
from . import formula
from .checks.notes import NumberChecks
from .formula import BandScores, Verdict
from .schema import Claim, Correction, Design, Finding, Justification, Statistic, Unverified, wording

if TYPE_CHECKING:
    from .compare import Comparison
    from .fragility import Fragility


def shown_gap(gap: float) -> str:
    return shown(gap, thresholds=formula.VERDICT_EDGES, signed=True)


class Score(Frozen):
    hype: float
    evidence_raw: float
    evidence: float
    gap: float
    verdict: Verdict

    def __str__(self) -> str:
        return f"{self.verdict}, gap {shown_gap(self.gap)}"


class Weights(NamedTuple):
    """The formula's numbers. The lessons try others."""

    claims: Mapping[str, float] = formula.CLAIM_WEIGHTS
    pervasiveness: float = formula.PERVASIVENESS
    bands: formula.BandScores = formula.BAND_SCORES
    neutral: float = formula.NEUTRAL_EVIDENCE
    bonus: float = formula.JUSTIFICATION_BONUS


def score_numbers(
    claims: list[tuple[str, int]], statistics: list[tuple[str, float]], justified: bool, weights: Weights
) -> Score:
    hype = formula.hype([formula.severity(*claim, weights.claims) for claim in claims], weights.pervasiveness)
    raw = formula.evidence_raw([formula.band(*statistic) for statistic in statistics], weights.bands, weights.neutral)
    evidence = formula.evidence(raw, justified, weights.bonus)
    gap = formula.gap(hype, evidence)
    return Score(hype=hype, evidence_raw=raw, evidence=evidence, gap=gap, verdict=formula.verdict(gap))


def score_of(findings: Sequence[Finding], band_scores: BandScores) -> Score:
    return score_numbers(
        [(f.kind, f.intensity) for f in findings if isinstance(f, Claim)],
        [(f.kind, f.value) for f in findings if isinstance(f, Statistic) and f.counted],
        any(isinstance(f, Justification) for f in findings),
        Weights(bands=band_scores),
    )


def _bands(findings: Iterable[Finding]) -> list[int | None]:
    return [formula.band(f.kind, f.value) for f in findings if isinstance(f, Statistic) and f.counted]


class HypeResult(Score):
    """A Hype Gap with its receipts."""

    paper_id: str
    title: str
    scope: Scope
    method: Method
    band_scores: BandScores
    claims: tuple[Claim, ...]
    statistics: tuple[Statistic, ...]
    justifications: tuple[Justification, ...]
    unverified: tuple[Unverified, ...]
    incomplete: bool
    """Some of a model's findings could not be verified, and a dropped weak statistic would flatter the paper."""
    design: Design | None
    warnings: tuple[str, ...]
    abstract_spans: tuple[tuple[int, int], ...]
    """Where the title and abstract lie in the paper's text; empty when it has no abstract."""
    abstract_gap: float | None
    median_band: str | None
    checks: NumberChecks | None = None
    """Notes beside the score, when they were asked for."""
    corrections: tuple[Correction, ...] = ()
    machine: Score | None = None
    """The score before any correction; None when there is none."""

    @property
    def findings(self) -> tuple[Finding, ...]:
        return (*self.claims, *self.statistics, *self.justifications)

    @property
    def nothing_found(self) -> bool:
        """Honest by the formula, but only because there is nothing to score."""
        return not self.claims and not any(statistic.counted for statistic in self.statistics)

    def fragility(self) -> "Fragility":
        """The smallest single change that flips the verdict, and the gap's range over our unpublished choices."""
        from .fragility import fragility

        return fragility(self)

    def compare(self, other: "HypeResult") -> "Comparison":
        """What came, went or changed between this reading and another, and what each did to the gap."""
        from .compare import compare

        return compare(self, other)

    def _repr_html_(self) -> str:
        from ..core.html import standalone
        from .receipts import receipts

        return standalone(receipts(self))


def within(findings: Iterable[Finding], spans: Sequence[tuple[int, int]]) -> list[Finding]:
    return [f for f in findings if any(start <= f.quote.start < end for start, end in spans)]


def scored_fields(
    findings: Iterable[Finding], abstract_spans: Sequence[tuple[int, int]], band_scores: BandScores
) -> dict[str, Any]:
    """Every field of a result that follows from its findings."""
    kept = _tidy(findings)
    bands = [band for band in _bands(kept) if band is not None]
    return {
        **dict(score_of(kept, band_scores)),
        "claims": tuple(f for f in kept if isinstance(f, Claim)),
        "statistics": tuple(f for f in kept if isinstance(f, Statistic)),
        "justifications": tuple(f for f in kept if isinstance(f, Justification)),
        "abstract_gap": score_of(within(kept, abstract_spans), band_scores).gap if abstract_spans else None,
        "median_band": formula.BAND_NAMES[median_low(bands)] if bands else None,
    }


def _tidy(findings: Iterable[Finding]) -> list[Finding]:
    """In reading order, with repeats counted once and impossible values set aside, whoever found them."""
    kept: dict[object, Finding] = {}
    for finding in sorted(findings, key=lambda f: f.quote.start):
        if isinstance(finding, Statistic):
            if reason := formula.impossible(finding.kind, finding.value):
                finding = finding.model_copy(update={"counted": False, "reason": reason})
            kept.setdefault((finding.kind, finding.value, finding.quote.start, finding.cue), finding)
            continue
        key = (finding.kind, wording(finding.quote.text))
        first = kept.setdefault(key, finding)
        if isinstance(first, Claim) and isinstance(finding, Claim) and finding.intensity > first.intensity:
            kept[key] = first.model_copy(update={"intensity": finding.intensity})
    return list(kept.values())
