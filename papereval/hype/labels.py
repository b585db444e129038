"""Findings and arithmetic in words, the same in the terminal, the workbench and reports."""

from typing import NamedTuple

from ..core.numbers import count_of, shown
from ..papers.typography import ends_sentence
from . import formula
from .result import HypeResult, shown_gap
from .schema import Claim, Correction, Finding, Statistic

CAVEAT = "A verdict describes wording against reported effect sizes, not a paper's truth or its authors' integrity."
_NAMES = {"cohens_d": "Cohen's d", "percentage_point": "Percentage points", "other": "Other statistic"}
_VERDICT_RANGES = ("below 0", "from 0 to under 2", "from 2 to under 6", "6 or more")


class Step(NamedTuple):
    name: str
    working: str
    value: str


def kind_name(kind: str) -> str:
    return _NAMES.get(kind) or kind.replace("_", " ").capitalize()


def number(value: float) -> str:
    return f"{value:.10g}".replace("-", "−")


def finding_name(finding: Finding) -> str:
    if isinstance(finding, Claim):
        return f"{kind_name(finding.kind)}, intensity {finding.intensity}"
    if isinstance(finding, Statistic):
        return f"{kind_name(finding.kind)} {number(finding.value)}"
    return kind_name(finding.kind)


def working(finding: Finding, result: HypeResult) -> str:
    """The number that a finding produced."""
    if isinstance(finding, Claim):
        severity = formula.severity(finding.kind, finding.intensity)
        return f"{finding.intensity} × {formula.CLAIM_WEIGHTS[finding.kind]} = {severity:.1f}"
    if not isinstance(finding, Statistic):
        return f"evidence × {formula.JUSTIFICATION_BONUS}, once"
    if not finding.counted:
        return f"set aside: {finding.reason}"
    if (band := formula.band(finding.kind, finding.value)) is None:
        return "no band"
    inverse = ""
    if finding.kind in formula.RATIOS and finding.value < 1:
        inverse = (
            f"1 / {number(finding.value)} = {shown(1 / finding.value, thresholds=formula.BAND_EDGES[finding.kind])}, "
        )
    return f"{inverse}{formula.BAND_NAMES[band]} → {result.band_scores[band]:g}"


def worst_first(result: HypeResult) -> list[Claim]:
    """The first is the deciding claim."""
    return sorted(result.claims, key=lambda claim: -formula.severity(claim.kind, claim.intensity))


def weakest_first(result: HypeResult) -> list[Statistic]:
    """The counted statistics that have bands. The first is the deciding one.

    All of the lowest band decide alike, so a sentence is put before a table's row, which says little on its own.
    """

    def strength(statistic: Statistic) -> tuple[int | None, bool, float]:
        kind, value = statistic.kind, statistic.value
        no_effect = kind in formula.RATIOS
        share_of_small = (formula.magnitude(kind, value) - no_effect) / (formula.BAND_EDGES[kind][0] - no_effect)
        return formula.band(kind, value), not ends_sentence(statistic.quote.text), share_of_small

    return sorted((s for s in result.statistics if s.counted and s.kind in formula.BAND_EDGES), key=strength)


def deciding(result: HypeResult) -> list[Finding]:
    return [*worst_first(result)[:1], *weakest_first(result)[:1]]


def arithmetic(result: HypeResult) -> list[Step]:
    claims, banded, gap = worst_first(result), weakest_first(result), shown_gap(result.gap)
    digits = len(gap.partition(".")[2])  # as many as the gap needs, so that the sum can be followed
    if result.evidence != round(result.evidence, digits):
        digits += 1
    worst = formula.severity(claims[0].kind, claims[0].intensity) if claims else 0.0
    spread, hype, evidence = (
        shown(x, digits=digits) for x in (formula.pervasiveness(len(claims)), result.hype, result.evidence)
    )
    if banded:
        weakest = f"weakest band of {count_of(len(banded), 'effect size')}: "
        weakest += f"{finding_name(banded[0])}, {working(banded[0], result)}"
    else:
        weakest = "statistics, but none with a band: neutral" if result.evidence_raw else "no statistics that count"
    raw = f"{result.evidence_raw:g}"
    bonus = (
        f"{raw} × {formula.JUSTIFICATION_BONUS}, self-justified" if result.justifications else "no self-justification"
    )
    heaviest = claims and f"intensity {claims[0].intensity} × weight {formula.CLAIM_WEIGHTS[claims[0].kind]}"
    return [
        Step("Worst claim", heaviest or "no claims", shown(worst, digits=digits)),
        Step("Pervasiveness", f"0.5 × ln(1 + {count_of(len(claims), 'claim')})", spread),
        Step("Hype", f"min(10, {worst:.1f} + {spread})", hype),
        Step("Raw evidence", weakest, shown(result.evidence_raw, digits=digits)),
        Step("Evidence", bonus, evidence),
        Step("Gap", f"{hype} − {evidence}, kept within ±10", gap),
        Step("Verdict", f"a gap {_VERDICT_RANGES[formula.VERDICTS.index(result.verdict)]}", result.verdict),
    ]


def correction_name(correction: Correction) -> str:
    what = kind_name(correction.kind) + ("" if correction.value is None else f" {number(correction.value)}")
    changes = [
        correction.new_kind and f"now {kind_name(correction.new_kind)}",
        correction.intensity and f"intensity {correction.intensity}",
        {True: "counted", False: "set aside", None: ""}[correction.counted],
    ]
    verb = {"reject": "Rejected", "change": "Changed", "add": "Added"}[correction.action]
    return ", ".join([f"{verb}: {what}", *(change for change in changes if change)])
