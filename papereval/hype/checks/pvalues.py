"""Recompute each reported p-value from its test statistic, as statcheck (Nuijten and Epskamp) does."""

import math
import re
from typing import NamedTuple

from ...core.html import render, standalone
from ...core.numbers import shown
from ...core.results import Frozen
from ...errors import UsageError
from ...papers.paper import Paper, Quote
from ..printed import half_unit, value_of
from .reported import Relation, Reported, TestName, reported_tests

ALPHA = 0.05
NEARBY = 1200
_ONE_TAILED = re.compile(
    r"\b(?:(?:one|1|single)[-‐ ]?(?:tail|sided)|directional (?:test|hypothes)|tost\b|equivalence test)"
)
_MULTIPLICITY = re.compile(
    r"bonferroni|\bholm\b|tukey|scheff|[sš]id[aá]k|dunnett|hochberg|false[- ]discovery|\bfdr\b|family-?wise"
    r"|(?:corrected|adjusted|correction|adjustment) for multiple|permutation test"
)
_POLICY = re.compile(r"\bp[- ]?values|post[- ]?hoc|pairwise|comparisons|contrasts|follow-up t|simple effects")
_SPHERICITY = re.compile(r"greenhouse|huynh|sphericity")


class RecomputedTest(Frozen):
    """A significance test as the paper reports it, beside the p-value that its statistic gives."""

    test: TestName
    df: tuple[float, ...]
    value: float
    p_relation: Relation
    reported_p: float
    """A result reported as "ns" is read as p > 0.05."""
    computed_p: float | None
    """Two-tailed. None for a statistic that cannot exist, such as a correlation above 1."""
    consistent: bool | None
    """None when it could not be judged; `note` says why."""
    changes_significance: bool = False
    """Whether the reported and the computed p fall on opposite sides of 0.05."""
    note: str = ""
    quote: Quote

    def _legible(self) -> str:
        """The quote, with a mark for each character that the PDF's font did not name."""
        return "".join(c if c.isprintable() else " " if c in "\n\t\xa0" else "\ufffd" for c in self.quote.text)

    def _shown_p(self) -> str:
        p = self.computed_p
        if p is None:
            return "–"
        return f"{p:.1e}" if p < 0.0001 else shown(p, digits=4 if p < 0.01 else 3, thresholds=[ALPHA])

    def _repr_html_(self) -> str:
        return standalone(render("hype/templates/recomputed.html", tests=[self]))


class _Allowances(NamedTuple):
    """What a paper says it did that moves a p-value away from the plain two-tailed one."""

    one_tailed: bool
    multiplicity: bool
    sphericity: bool


def check_statistics(paper: Paper) -> list[RecomputedTest]:
    """Recompute p for each t, F, chi-square, z, r and Q test. An empty list means that there was nothing to check."""
    if not isinstance(paper, Paper):
        raise UsageError(f"check_statistics needs a Paper, not {type(paper).__name__}. Make one with read_paper.")
    sections = [section for section in paper.sections if section.kind != "references"]
    found = [test for section in sections for test in reported_tests(paper.text, section.start, section.end)]
    if not found:
        return []
    text = "\n".join(paper.text[section.start : section.end] for section in sections).lower()
    policy = any(_POLICY.search(text, max(0, m.start() - 150), m.end() + 150) for m in _MULTIPLICITY.finditer(text))
    general = _Allowances(bool(_ONE_TAILED.search(text)), policy, bool(_SPHERICITY.search(text)))
    return [_recompute(test, _near(paper, test, general), paper.quote(test.start, test.end)) for test in found]


def _near(paper: Paper, test: Reported, general: _Allowances) -> _Allowances:
    """A correction that is mentioned in passing excuses only the tests around it."""
    around = paper.text[max(0, test.start - NEARBY) : test.end + NEARBY].lower()
    return general._replace(multiplicity=general.multiplicity or bool(_MULTIPLICITY.search(around)))


def p_value(test: TestName, value: float, df: tuple[float, ...]) -> float:
    from scipy import special

    size = abs(value)
    if test == "z":
        return math.erfc(size / math.sqrt(2))
    if test == "r":
        return p_value("t", size * math.sqrt(df[0] / (1 - size**2)), df) if size < 1 else 0.0
    if test == "t":
        return float(2 * special.stdtr(df[0], -size))
    return float(special.fdtrc(*df, size) if test == "F" else special.chdtrc(df[0], size))


def _recompute(reported: Reported, allowances: _Allowances, quote: Quote) -> RecomputedTest:
    value = value_of(reported.value)
    possible = reported.test != "r" or abs(value) <= 1
    consistent, note = _judge(reported, allowances) if possible else (None, "A correlation cannot exceed 1.")
    return RecomputedTest(
        test=reported.test,
        df=reported.df,
        value=value,
        p_relation=reported.p_relation,
        reported_p=value_of(reported.p),
        computed_p=p_value(reported.test, value, reported.df) if possible else None,
        consistent=consistent,
        changes_significance=consistent is False and _changes_significance(reported),
        note=note,
        quote=quote,
    )


def _judge(reported: Reported, allowances: _Allowances) -> tuple[bool | None, str]:
    low, high = _p_range(reported)
    if _fits(reported, low, high):
        return True, "Some characters were unreadable; it holds on their likeliest reading." if reported.guessed else ""
    if reported.p_relation == "=" and half_unit(reported.p) > 0.001 and _fits(reported, low, high + 0.0005):
        return True, "It holds if p was rounded twice, to three places and then to two."
    one_tail = reported.test in ("t", "z", "r") and _fits(reported, low / 2, high / 2)
    other_tail = reported.test in ("t", "z", "r") and _fits(reported, 1 - high / 2, 1 - low / 2)
    if allowances.one_tailed and (one_tail or other_tail):
        return True, "It holds as a one-tailed test, which the paper mentions."
    if reported.guessed:
        return None, "Some characters were unreadable and had to be guessed. Check it on the page."
    corrected = allowances.multiplicity or (allowances.sphericity and reported.test == "F" and reported.df[0] > 1)
    if reported.adjusted or (corrected and value_of(reported.p) > high):
        return None, "The paper corrects p-values, and a corrected one cannot be recomputed from the statistic."
    return False, "It would hold as a one-tailed test, which the paper does not mention." if one_tail else ""


def _p_range(reported: Reported) -> tuple[float, float]:
    """The least and the greatest p of any statistic that would be printed this way."""
    size, slack = abs(value_of(reported.value)), half_unit(reported.value)
    low, high = (p_value(reported.test, value, reported.df) for value in (size + slack, max(0.0, size - slack)))
    relation = reported.relation
    if reported.value.startswith("-") and relation != "=":
        relation = "<" if relation == ">" else ">"
    return 0.0 if relation == ">" else low, 1.0 if relation == "<" else high


def _fits(reported: Reported, low: float, high: float) -> bool:
    p, slack = value_of(reported.p), half_unit(reported.p) * (1 + 1e-9)
    if reported.p_relation == "=" or p == 0:  # "p < .000" is a program's way of rounding
        return low <= p + slack and high >= p - slack
    return low <= p if reported.p_relation == "<" else high >= p


def _changes_significance(reported: Reported) -> bool:
    (low, high), p = _p_range(reported), value_of(reported.p)
    if p <= ALPHA and reported.p_relation != ">":
        return low > ALPHA
    return p >= ALPHA and reported.p_relation != "<" and high < ALPHA
