"""What the wording of its sentence says about whose an estimate is."""

import re
from functools import cache
from typing import NamedTuple

from ....papers.sentences import Sentence
from .estimate import Estimate
from .tokens import Token
from .vocabulary import data

CITED = "cited from other work"
BEFORE, AFTER = 160, 60

_AUTHOR_YEAR = re.compile(
    r"\bet al\b|\b(?!(?:In|Since|From|Until|By|During|Between) )"
    r"[A-Z][\w’'-]{1,25},? \(?(?:19|20)\d\d[a-z]?[,;)]"
)
_NUMBERED = re.compile(
    r"(?:[ .,;)]|[a-z]{3})[⁰¹²³⁴-⁹]"  # raised, but not the square of m² or R²
    r"|\[(?!\d,\d\d[–-]\d,)[1-9]\d{0,2}(?:[,–-] ?\d{1,3}){0,9}\]"  # [4-6], but not the interval [1,06-1,46]
)
_BRACKETED_CITATION = re.compile(r"\([^\d()][^()]{0,200}(?:19|20)\d\d[a-z]?\)")
_CLAUSE_BREAK = re.compile(r"; (?=[a-z]{3})|\b(?:but|whereas|while|however|although)\b")


class _Reason(NamedTuple):
    reason: str
    untested: re.Pattern[str]
    before: re.Pattern[str]
    after: re.Pattern[str]
    unless: re.Pattern[str]


def reason_to_set_aside(estimate: Estimate, sentence: Sentence, tested: bool) -> str:
    """Empty when nothing in the sentence speaks against counting it."""
    text, number = _lowered(sentence.text), estimate.number
    before = _CLAUSE_BREAK.split(text[max(0, number.start - BEFORE) : number.start])[-1]
    after = _CLAUSE_BREAK.split(text[number.end : number.end + AFTER])[0]
    for rule in _reasons():
        fits = rule.before.search(before) or rule.after.search(after) or (not tested and rule.untested.search(text))
        if fits and not rule.unless.search(text):
            return rule.reason
    if _is_cited(sentence, number, tested):
        return CITED
    return "a bound, not an estimate" if estimate.is_bound else ""


def speaks_of_own_work(text: str) -> bool:
    return bool(_voice("own").search(_lowered(text)))


def _is_cited(sentence: Sentence, number: Token, tested: bool) -> bool:
    text, kind = _lowered(sentence.text), sentence.section.kind
    # "Lee (2020) found" hands the sentence to Lee. A citation wholly in brackets only supports it.
    narrative = _BRACKETED_CITATION.sub(lambda match: " " * len(match[0]), sentence.text)
    own = _last(_voice("own"), text, number.start)
    others = max(_last(_voice("others"), text, number.start), _last(_AUTHOR_YEAR, narrative, number.start))
    if kind not in ("results", "abstract"):
        others = max(others, _last(_voice("studies"), text, number.start))
    if tested and kind in ("results", "abstract", "body"):
        # Results cite their methods and compare with earlier work, so only reported speech gives a value away.
        return others > own and bool(_voice("reporting").search(text, others, min(others + AFTER, number.start)))
    if own >= 0 or others >= 0:
        return others > own or _is_cited_at_once(sentence.text, number)
    return bool(_AUTHOR_YEAR.search(sentence.text) or (kind != "results" and _NUMBERED.search(sentence.text)))


def _is_cited_at_once(text: str, number: Token) -> bool:
    """As in "we expected a small effect (d = 0.3; Lee et al., 2020)"."""
    rest = text[number.end : number.end + AFTER].partition(")")
    return bool(_AUTHOR_YEAR.search(rest[0] + rest[1]))


def _last(pattern: re.Pattern[str], text: str, end: int) -> int:
    return max((match.start() for match in pattern.finditer(text, 0, end)), default=-1)


def _lowered(text: str) -> str:
    """In lower case, with every offset kept."""
    return text.replace("İ", "I").lower().replace("’", "'").replace("‐", "-").replace("–", "-")


@cache
def _reasons() -> list[_Reason]:
    return [
        _Reason(entry["reason"], *(_any_of(entry.get(place, [])) for place in _Reason._fields[1:]))
        for entry in data("wording")["reasons"]
    ]


@cache
def _voice(name: str) -> re.Pattern[str]:
    return _any_of(data("wording")["voices"][name])


def _any_of(phrases: list[str]) -> re.Pattern[str]:
    patterns = [re.escape(phrase).replace(r"\ \*\ ", r" (?:[\w-]{1,30} ){0,4}") for phrase in phrases]
    return re.compile(rf"(?<![a-z])(?:{'|'.join(patterns)})" if patterns else r"\A(?!)")
