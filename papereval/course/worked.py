"""The Hype Gap of claims and statistics given as plain numbers, with its arithmetic."""

from collections.abc import Iterable
from typing import Any

from ..core.html import render, standalone
from ..core.numbers import count_of, is_number, shown
from ..errors import UsageError, require_choice
from ..hype import formula
from ..hype.labels import Step, kind_name, number
from ..hype.result import Score, Weights, score_numbers, shown_gap
from ..hype.schema import KINDS


class WorkedGap(Score):
    steps: tuple[Step, ...]

    def __repr__(self) -> str:
        return f"<{self}>"

    def _repr_html_(self) -> str:
        return standalone(render("course/templates/steps.html", steps=self.steps))


def hype_gap(
    *, claims: Iterable[tuple[str, int]] = (), statistics: Iterable[tuple[str, float]] = (), justified: bool = False
) -> WorkedGap:
    """Claims are pairs of kind and intensity, and statistics pairs of kind and value."""
    return work_out(list(map(checked_claim, claims)), list(map(checked_statistic, statistics)), justified, Weights())


def work_out(
    claims: list[tuple[str, int]], statistics: list[tuple[str, float]], justified: bool, weights: Weights
) -> WorkedGap:
    score = score_numbers(claims, statistics, justified, weights)
    worst = max(claims, key=lambda claim: formula.severity(claim[0], claim[1], weights.claims), default=None)
    severity = shown(formula.severity(worst[0], worst[1], weights.claims) if worst else 0)
    spread, hype, evidence = map(
        shown, (formula.pervasiveness(len(claims), weights.pervasiveness), score.hype, score.evidence)
    )
    heaviest = f"{kind_name(worst[0])}: {worst[1]} × {weights.claims[worst[0]]:g}" if worst else "no claims"
    raw = f"{score.evidence_raw:g}"
    steps = (
        Step("Worst claim", heaviest, severity),
        Step("Pervasiveness", f"{weights.pervasiveness:g} × ln(1 + {count_of(len(claims), 'claim')})", spread),
        Step("Hype", f"min(10, {severity} + {spread})", hype),
        Step("Raw evidence", _weakest(statistics, weights), shown(score.evidence_raw)),
        Step("Evidence", f"{raw} × {weights.bonus:g}" if justified else "no self-justification", evidence),
        Step("Gap", f"{hype} − {evidence}, kept within ±10", shown_gap(score.gap)),
        Step("Verdict", "the bands change at 0, 2 and 6", score.verdict),
    )
    return WorkedGap(**dict(score), steps=steps)


def _weakest(statistics: list[tuple[str, float]], weights: Weights) -> str:
    banded = [(band, kind, value) for kind, value in statistics if (band := formula.band(kind, value)) is not None]
    if not banded:
        return "statistics, but none with a band: neutral" if statistics else "no statistics"
    band, kind, value = min(banded, key=lambda entry: weights.bands[entry[0]])
    inverse = f" (1 / {value:g} = {shown(1 / value)})" if kind in formula.RATIOS and value < 1 else ""
    return f"weakest: {kind_name(kind)} {number(value)}{inverse}, {formula.BAND_NAMES[band]}"


def checked_claim(claim: object) -> tuple[str, int]:
    kind, intensity = _pair(claim, '("superlative", 3)')
    require_choice(kind, KINDS["claim"], "kind of claim")
    if intensity not in range(1, 6):
        raise UsageError(f"An intensity is a whole number from 1 to 5, not {intensity!r}.")
    return kind, int(intensity)


def checked_statistic(statistic: object) -> tuple[str, float]:
    kind, value = _pair(statistic, '("cohens_d", 0.9)')
    require_choice(kind, KINDS["statistic"], "kind of statistic")
    if reason := formula.impossible(kind, value):
        raise UsageError(f"{kind_name(kind)} {number(value)} is {reason}.")
    return kind, value


def _pair(given: object, example: str) -> tuple[Any, float]:
    if isinstance(given, tuple | list) and len(given) == 2 and is_number(given[1]):
        return given[0], float(given[1])
    raise UsageError(f"Expected a kind and a number, such as {example}, not {given!r:.60}.")
