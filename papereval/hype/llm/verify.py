"""Holding a model's report against the paper. Only the paper's own words, and its own numbers, get through."""

import math
from collections.abc import Iterable

from ...core.numbers import count_of
from ...core.results import Method
from ...papers.locate import locate
from ...papers.paper import Paper, Quote, Scope
from ..formula import RATIOS
from ..printed import Number, printed_numbers
from ..schema import Claim, Finding, Justification, Reading, Role, Statistic, Unverified
from .forms import Claims, Form, ReportedStatistic, Statistics

SET_ASIDE = {
    "own": "",
    "cited": "cited from other work",
    "assumed": "assumed, not measured",
    "reliability": "describes reliability",
    "baseline": "describes baseline balance",
}


def verified(paper: Paper, scope: Scope, method: Method, replies: Iterable[Form]) -> Reading:
    check = _Check(paper, scope)
    claims: list[Claim] = []
    statistics: list[Statistic] = []
    justifications: list[Justification] = []
    for reply in replies:
        if isinstance(reply, Claims):
            for claim in reply.claims:
                if quote := check.quote("claim", claim.quote):
                    claims.append(Claim(kind=claim.kind, intensity=claim.intensity, quote=quote))
        elif isinstance(reply, Statistics):
            statistics += filter(None, map(check.statistic, reply.statistics))
        else:
            for justification in reply.justifications:
                if quote := check.quote("justification", justification.quote):
                    justifications.append(Justification(kind=justification.kind, quote=quote))
    return Reading(
        method=method,
        claims=tuple(sorted(claims, key=_place)),
        statistics=tuple(sorted(statistics, key=_place)),
        justifications=tuple(sorted(justifications, key=_place)),
        unverified=tuple(dict.fromkeys(check.unverified)),
        warnings=check.warnings(),
    )


def _place(finding: Finding) -> int:
    return finding.quote.start


class _Check:
    def __init__(self, paper: Paper, scope: Scope) -> None:
        self.unverified: list[Unverified] = []
        self._paper = paper
        self._scope = "the main text" if scope == "paper" else "the title and abstract"
        self._sections = set(paper.sections_in(scope))
        self._strays: set[Quote] = set()

    def quote(self, role: Role, text: str) -> Quote | None:
        """Where the text stands within the scope. Otherwise None, and it is noted why."""
        quote = locate(self._paper, text)
        if quote is None:
            self.unverified.append(Unverified(role=role, text=text, reason="not found in the paper's text"))
            return None
        if self._paper.section_at(quote.end - 1) in self._sections:
            return quote
        self._strays.add(quote)
        return None

    def statistic(self, reported: ReportedStatistic) -> Statistic | None:
        if not (quote := self.quote("statistic", reported.quote)):
            return None
        if not (printed := _printed(quote, reported.value)):
            reason = f"the value {reported.value:g} is not printed in the quote"
            self.unverified.append(Unverified(role="statistic", text=reported.quote, reason=reason))
            return None
        cue = printed.start, printed.end
        reason = SET_ASIDE[reported.source]
        # Before a ratio that the model read as positive, a dash is punctuation.
        value = abs(printed.value) if reported.kind in RATIOS and reported.value > 0 else printed.value
        return Statistic(kind=reported.kind, value=value, quote=quote, cue=cue, counted=not reason, reason=reason)

    def warnings(self) -> tuple[str, ...]:
        if not self._strays:
            return ()
        return (f"Left out: {count_of(len(self._strays), 'quote')} that the model took from outside {self._scope}.",)


def _printed(quote: Quote, value: float) -> Number | None:
    """Signs are not compared, since a dash may be a minus or a range, but one that agrees is preferred."""
    matches = [number for number in printed_numbers(quote.text) if math.isclose(abs(number.value), abs(value))]
    return min(matches, key=lambda number: abs(number.value - value), default=None)
