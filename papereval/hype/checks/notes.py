"""Every check of a paper's numbers, as one result."""

import re
from collections.abc import Iterator, Sequence
from typing import Literal

from ...core.html import render, standalone
from ...core.numbers import count_of
from ...core.results import Frozen
from ...papers.paper import Paper, Quote
from ..formula import BAND_EDGES
from ..printed import half_unit, printed_numbers
from ..schema import Claim, Statistic
from .bounds import Bounded, bounded, includes_no_effect, lies_outside
from .pvalues import RecomputedTest, check_statistics

STRONG = 3
"""The least intensity of a strong claim."""
SHORTEST_BODY = 500
"""In characters. With less beyond its abstract, a paper is taken to be an abstract alone."""


class Note(Frozen):
    """Something about an estimate that a person should look at."""

    kind: Literal["outside_interval", "includes_no_effect", "only_in_abstract"]
    message: str
    quote: Quote
    cue: tuple[int, int] | None = None
    """Where in `quote.text` the estimate is printed."""


class NumberChecks(Frozen):
    """Notes beside the score. They never change it."""

    tests: tuple[RecomputedTest, ...] = ()
    notes: tuple[Note, ...] = ()
    intervals_checked: int = 0
    abstract_effects_checked: int = 0

    @property
    def flags(self) -> int:
        return len(self.notes) + sum(test.consistent is False for test in self.tests)

    @property
    def status(self) -> Literal["nothing to check", "not judged", "passed", "flagged"]:
        if self.flags:
            return "flagged"
        if self._checked():
            return "passed"
        return "not judged" if self.tests else "nothing to check"

    @property
    def summary(self) -> str:
        if self.status == "nothing to check":
            return "Nothing to check. No test with degrees of freedom and no estimate with an interval was found."
        unjudged = sum(test.consistent is None for test in self.tests)
        caveat = f"{count_of(unjudged, 'p-value')} could not be judged."
        if self.status == "not judged":
            return caveat
        outcome = f"{count_of(self.flags, 'thing')} to look at" if self.flags else "No problem found"
        changed = sum(test.changes_significance for test in self.tests)
        parts = [
            f"{outcome} in {self._checked()}.",
            f"Significance would change for {count_of(changed, 'test')}." if changed else "",
            caveat if unjudged else "",
        ]
        return " ".join(filter(None, parts))

    def _checked(self) -> str:
        counts = {
            "p-value": sum(test.consistent is not None for test in self.tests),
            "confidence interval": self.intervals_checked,
            "abstract effect": self.abstract_effects_checked,
        }
        *others, last = [count_of(count, noun) for noun, count in counts.items() if count] or [""]
        return f"{', '.join(others)} and {last}" if others else last

    def _repr_html_(self) -> str:
        return standalone(render("hype/templates/checks.html", checks=self))


def check_numbers(paper: Paper, claims: Sequence[Claim], statistics: Sequence[Statistic]) -> NumberChecks:
    """Recompute the paper's p-values, and check its own estimates against their intervals and its main text."""
    own = [statistic for statistic in statistics if statistic.counted]
    with_intervals = [found for statistic in own if (found := bounded(statistic))]
    body = "\n".join(
        paper.text[s.start : s.end] for s in paper.sections if s.kind not in ("title", "front", "abstract")
    )
    headline = [s for s in own if len(body) >= SHORTEST_BODY and s.kind in BAND_EDGES and _in_abstract(paper, s.quote)]
    notes = [
        *_outside_intervals(with_intervals),
        *_under_strong_claims(paper, with_intervals, claims),
        *_only_in_abstract(headline, body),
    ]
    return NumberChecks(
        tests=tuple(check_statistics(paper)),
        notes=tuple(notes),
        intervals_checked=len(with_intervals),
        abstract_effects_checked=len(headline),
    )


def _outside_intervals(estimates: list[Bounded]) -> Iterator[Note]:
    for found in filter(lies_outside, estimates):
        message = f"The estimate {found.number.text} lies outside its own interval, {found.bounds}."
        yield Note(kind="outside_interval", message=message, quote=found.statistic.quote, cue=found.statistic.cue)


def _under_strong_claims(paper: Paper, estimates: list[Bounded], claims: Sequence[Claim]) -> Iterator[Note]:
    # Being new does not depend on the size of an effect.
    strong = [claim for claim in claims if claim.intensity >= STRONG and claim.kind != "novelty"]
    for found in filter(includes_no_effect, estimates):
        quote = found.statistic.quote
        if near := [claim for claim in strong if _in_one_passage(paper, claim.quote, quote)]:
            claim = min(near, key=lambda claim: abs(claim.quote.start - quote.start))
            where = (
                "this sentence makes a strong claim."
                if _overlap(claim.quote, quote)
                else f"the same passage claims: “{claim.quote.text}”"
            )
            message = f"The interval {found.bounds} includes no effect ({found.no_effect:g}), yet {where}"
            yield Note(kind="includes_no_effect", message=message, quote=quote, cue=found.statistic.cue)


def _only_in_abstract(headline: list[Statistic], body: str) -> Iterator[Note]:
    printed = [(statistic, _as_printed(statistic)) for statistic in headline]
    # Reading every number in the paper is needed only when one is not repeated letter for letter.
    missing = [
        (s, text)
        for s, text in printed
        if not re.search(rf"{re.escape(text)}(?<![\d.]{re.escape(text)})(?!\.?\d)", body)
    ]
    elsewhere = {abs(number.value) for number in printed_numbers(body)} if missing else set()
    for statistic, text in missing:
        size, slack = abs(statistic.value), half_unit(text) * (1 + 1e-9)
        scales = (1, 100) if statistic.kind == "percentage_point" else (1,)  # a table may give proportions
        if not any(abs(value * scale - size) <= slack for value in elsewhere for scale in scales):
            message = (
                f"The abstract's {text} appears nowhere else in the text. It may stand in a picture or a supplement."
            )
            yield Note(kind="only_in_abstract", message=message, quote=statistic.quote, cue=statistic.cue)


def _as_printed(statistic: Statistic) -> str:
    text = statistic.quote.text
    same = [text[n.start : n.end] for n in printed_numbers(text) if abs(n.value) == abs(statistic.value)]
    return next((digits for digits in same if not digits.isalpha()), f"{statistic.value:g}")


def _in_abstract(paper: Paper, quote: Quote) -> bool:
    section = paper.section_at(quote.start)
    return section is not None and section.kind == "abstract"


def _overlap(first: Quote, second: Quote) -> bool:
    return first.start < second.end and second.start < first.end


def _in_one_passage(paper: Paper, first: Quote, second: Quote) -> bool:
    """Both in the abstract, or in one paragraph."""
    if _in_abstract(paper, first) and _in_abstract(paper, second):
        return True
    return paper.text.find("\n", *sorted((first.start, second.start))) < 0
