"""Whose an estimate is, judged by where else the paper prints it."""

from collections import Counter

from ....papers.paper import Paper
from ...formula import impossible
from .scan import Finding
from .vocabulary import data
from .wording import CITED, reason_to_set_aside, speaks_of_own_work

_REPORTING = ("abstract", "results", "body")
_Identity = tuple[str, float, float | None]


def reasons_to_set_aside(paper: Paper, found: list[Finding]) -> list[str]:
    """One for each finding; empty for those that count."""
    judged = [
        (
            f,
            impossible(f.estimate.kind, f.estimate.number.value)
            or reason_to_set_aside(f.estimate, f.sentence, f.tested),
        )
        for f in found
    ]
    foreign = {_size(f): reason for f, reason in reversed(judged) if reason}
    results = [f for f, reason in judged if not reason and (f.estimate.in_table or _place(f) in _REPORTING)]
    own = {identity for f in results for identity in (_size(f), _identity(f))}
    headline = {_size(f) for f in results if f.sentence.section.kind == "abstract"}
    sectioned = has_sections(paper)

    def reconsidered(finding: Finding, reason: str) -> str:
        if reason == CITED and finding.sentence.section.kind == "discussion" and _size(finding) in headline:
            return ""  # the paper's own result, set beside others'
        if not reason and _may_repeat_an_assumption(finding):
            reason = foreign.get(_size(finding), "")
        return reason or (_out_of_place(finding) if sectioned and _identity(finding) not in own else "")

    return [reconsidered(*pair) for pair in judged]


def _place(finding: Finding) -> str:
    """Papers of several studies nest their methods inside the main text."""
    section = finding.sentence.section
    title = section.heading.lower().lstrip("0123456789. ")
    is_methods = section.kind == "body" and title.startswith(tuple(data("wording")["headings"]["methods"]))
    return "methods" if is_methods else section.kind


def _size(finding: Finding) -> _Identity:
    return finding.estimate.kind, abs(finding.estimate.number.value), None


def _identity(finding: Finding) -> _Identity:
    """With its lower bound, which tells apart two estimates of one size."""
    kind, size, _ = _size(finding)
    return kind, size, finding.estimate.interval.low.value if finding.estimate.interval else None


def has_sections(paper: Paper) -> bool:
    """False when missed headings have left the results inside the introduction or the methods."""
    lengths = Counter[str]()
    for section in paper.sections_in("paper"):
        lengths[section.kind] += section.end - section.start
    return lengths["results"] > 0 or lengths["body"] > lengths["introduction"] + lengths["methods"]


def _may_repeat_an_assumption(finding: Finding) -> bool:
    estimate, sentence = finding.estimate, finding.sentence
    spoken_of = sentence.text.endswith(" of ", 0, estimate.number.start) and not estimate.interval
    return sentence.section.kind != "abstract" and (spoken_of or not finding.tested)


def _out_of_place(finding: Finding) -> str:
    """For a value that the results do not hold."""
    kind = _place(finding)
    if kind == "methods" and not finding.tested:
        return "stands in the methods, not among the results"
    if kind in ("introduction", "discussion") and not speaks_of_own_work(finding.sentence.text):
        return f"probably {CITED}: it stands in the {kind} and not among the results"
    return ""
