"""Holding a model's report against the paper. Only the paper's own words, and its own numbers, get through."""

import math
from collections.abc import Iterable
from functools import cached_property

from ...core.numbers import count_of
from ...core.results import Method
from ...papers.locate import locate
from ...papers.paper import Paper, Quote, Scope
from ..formula import RATIOS
from ..printed import printed_numbers
from ..schema import Claim, Justification, Reading, Role, Statistic, Unverified
from .forms import Claims, Form, ReportedStatistic, Statistics

SET_ASIDE = {
    "own": "",
    "cited": "cited from other work",
    "assumed": "assumed, not measured",
    "reliability": "describes reliability",
    "baseline": "describes baseline balance",
}
MARGIN = 20
"""Characters read on either side of a quote, so that one ending in "0.8" is not believed where "0.85" is printed."""


def verified(paper: Paper, scope: Scope, method: Method, replies: Iterable[Form]) -> Reading:
    check = _Check(paper, scope)
    claims, statistics, justifications = [], [], []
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


def _place(finding: Claim | Statistic | Justification) -> int:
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
        if self._in_scope(quote):
            return quote
        # The same words may stand again further on, as when a cover page repeats the abstract.
        again = locate(self._scope_only, text)
        if again and self._in_scope(again) and again.text == self._paper.text[again.start : again.end]:
            return again
        self._strays.add(quote)
        return None

    def statistic(self, reported: ReportedStatistic) -> Statistic | None:
        if not (quote := self.quote("statistic", reported.quote)):
            return None
        if not (printed := self._printed(quote, reported.value)):
            reason = f"the value {reported.value:g} is not printed in the quote"
            self.unverified.append(Unverified(role="statistic", text=reported.quote, reason=reason))
            return None
        value, cue = printed
        reason = SET_ASIDE[reported.source]
        # Before a ratio that the model read as positive, a dash is punctuation.
        value = abs(value) if reported.kind in RATIOS and reported.value > 0 else value
        return Statistic(kind=reported.kind, value=value, quote=quote, cue=cue, counted=not reason, reason=reason)

    def warnings(self) -> tuple[str, ...]:
        if not self._strays:
            return ()
        return (f"Left out: {count_of(len(self._strays), 'quote')} that the model took from outside {self._scope}.",)

    def _printed(self, quote: Quote, value: float) -> tuple[float, tuple[int, int]] | None:
        """The value as the paper prints it, and its place in the quote."""
        lead = min(MARGIN, quote.start)
        matches = [
            (number.value, (max(0, number.start - lead), number.end - lead))
            for number in printed_numbers(self._paper.text[quote.start - lead : quote.end + MARGIN])
            if math.isclose(abs(number.value), abs(value))
            and number.start - lead >= (-1 if number.value < 0 else 0)
            and 0 < number.end - lead <= len(quote.text)
        ]
        return min(matches, key=lambda match: abs(match[0] - value), default=None)

    def _in_scope(self, quote: Quote) -> bool:
        return all(self._paper.section_at(offset) in self._sections for offset in (quote.start, quote.end - 1))

    @cached_property
    def _scope_only(self) -> Paper:
        """The paper with every other section struck out, and all offsets as they were."""
        text = list(self._paper.text)
        for section in set(self._paper.sections) - self._sections:
            text[section.start : section.end] = "x" * (section.end - section.start)
        return self._paper.model_copy(update={"text": "".join(text)})
