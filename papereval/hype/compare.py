"""Two readings side by side: two papers, two versions of one, or two back ends."""

from collections.abc import Callable
from typing import Literal

from markupsafe import Markup
from rapidfuzz import fuzz

from ..core.html import render, standalone
from ..core.results import Frozen
from . import labels
from .result import HypeResult, score_of
from .schema import Finding, Statistic, role_of, wording

SAME_SENTENCE = 80
"""How alike, out of 100, two quotes must be to pass as one sentence reworded or quoted in part."""


class Difference(Frozen):
    status: Literal["changed", "came", "went"]
    before: Finding | None
    after: Finding | None
    gap_change: float
    """What it does to the gap after the differences listed before it, so that they add up to the whole change."""


class Comparison(Frozen):
    before: HypeResult
    after: HypeResult
    differences: tuple[Difference, ...]
    unchanged: int
    scale_change: float
    """What is left over when the two were scored with different band scores."""

    def _markup(self) -> Markup:
        return render("hype/templates/comparison.html", comparison=self, labels=labels)

    def _repr_html_(self) -> str:
        return standalone(self._markup())


def compare(before: HypeResult, after: HypeResult) -> Comparison:
    went, came = list(before.findings), list(after.findings)
    unchanged = _pair_off(went, came, lambda a, b: _same_reading(a, b) and _same_words(a, b))
    changed = _pair_off(went, came, lambda a, b: _same_reading(a, b) and _alike(a, b))
    changed += _pair_off(went, came, lambda a, b: a.kind == b.kind and _alike(a, b))
    changed += _pair_off(went, came, lambda a, b: role_of(a) == role_of(b) and _alike(a, b))
    # Arrivals go before departures, so that one weak statistic replacing another moves nothing.
    steps: list[tuple[Finding | None, Finding | None]] = [*changed, *((None, f) for f in came)]
    steps += [(f, None) for f in went]
    findings, gap, differences = list(before.findings), before.gap, []
    for old, new in steps:
        findings = [f for f in findings if f is not old] + ([new] if new else [])
        gap, last = score_of(findings, before.band_scores).gap, gap
        status: Literal["changed", "came", "went"] = "changed" if old and new else "came" if new else "went"
        differences.append(Difference(status=status, before=old, after=new, gap_change=gap - last))
    return Comparison(
        before=before,
        after=after,
        differences=tuple(differences),
        unchanged=len(unchanged),
        scale_change=after.gap - gap,
    )


def _pair_off(
    left: list[Finding], right: list[Finding], matches: Callable[[Finding, Finding], bool]
) -> list[tuple[Finding, Finding]]:
    """Take matching findings out of both lists."""
    pairs = []
    for finding in list(left):
        if twin := next((other for other in right if matches(finding, other)), None):
            left[:] = [f for f in left if f is not finding]
            right[:] = [f for f in right if f is not twin]
            pairs.append((finding, twin))
    return pairs


def _same_reading(a: Finding, b: Finding) -> bool:
    return all(getattr(a, name, None) == getattr(b, name, None) for name in ("kind", "intensity", "value", "counted"))


def _same_words(a: Finding, b: Finding) -> bool:
    shorter, longer = sorted((wording(a.quote.text), wording(b.quote.text)), key=len)
    return shorter in longer


def _alike(a: Finding, b: Finding) -> bool:
    # Short quotes of numbers, such as "d = 0.5", resemble any sentence that reports one.
    similarity = fuzz.ratio if isinstance(a, Statistic) else fuzz.partial_ratio
    return bool(similarity(a.quote.text, b.quote.text, score_cutoff=SAME_SENTENCE))
