"""A rough estimate from structure: five ratings, and the checklist findings behind them."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from statistics import fmean

from ...core.numbers import count_of
from ...core.results import Method
from ...errors import PaperEvalError
from ...papers.paper import Paper, Quote
from ...papers.sentences import sentences_of
from ..form import Finding, Reading, Review
from .checklist import Check, checklist
from .ensemble import Weights, fitted
from .features import Features, Measure, features_of
from .prose import LONGEST

ABSTRACT_WORDS = 600
SHORT_WORDS = 2500
"""Every paper of the fit is longer."""
FIELD_RATE = 4.0
"""Machine-learning terms in a thousand words. 98% of the papers of the fit have more."""
PADDING_SHARE = 0.12
"""99% of the papers of the fit repeat less of themselves."""
NOTABLE = 0.04
"""The points that make a finding a strength or a weakness."""
QUOTES = 2
LONGEST_QUOTE = 400


class OfflineJudge:
    @property
    def method(self) -> Method:
        return Method(backend="offline", version=fitted().version)

    def calls_needed(self, paper: Paper) -> int:
        return 0

    def read(self, paper: Paper) -> Reading:
        features, ensemble = features_of(paper), fitted().ensemble
        if not features.words:
            raise PaperEvalError("It has no running prose to review. Give the paper's full text.")
        ratings = ensemble.ratings({name: measure.value for name, measure in features.measures.items()})
        findings = [
            _finding(paper, name, check, features.measures[name], ensemble.checks[name])
            for name, check in checklist().checks.items()
        ]
        return Reading(
            [Review(overall=rating) for rating in ratings], findings=findings, warnings=list(_doubts(paper, features))
        )


def _finding(paper: Paper, name: str, check: Check, measure: Measure, weights: Weights) -> Finding:
    points = fmean(weights.points(measure.value))
    strength = bool(measure.value) if check.expected else _by_points(check, points)
    # The words counted in a rate are evidence only where there are too many of them.
    shown = measure.places if check.measure != "rate" or (check.fault and strength is False) else ()
    return Finding(
        check=name,
        label=check.label,
        found=_in_words(check, measure.value, weights),
        strength=strength,
        points=points,
        quotes=tuple(dict.fromkeys(filter(None, (_sentence_at(paper, at) for at in _spaced(shown))))),
    )


def _by_points(check: Check, points: float) -> bool | None:
    if abs(points) < NOTABLE or (check.fault and points > 0):
        return None
    return points > 0


def _in_words(check: Check, value: float | None, weights: Weights) -> str:
    if value is None:
        return "cannot be told from this text"
    if check.measure == "rate":
        return f"{value:.1f} in 1,000 words (typically {weights.median:.1f})"
    amount = f"in {count_of(int(value), 'passage')}" if check.measure == "passages" else f"{value:,.0f}"
    typical = f" (typically {weights.median:,.0f})" if weights.median else ""
    return (amount if value else "none found") + typical


def _spaced(places: Sequence[int]) -> Sequence[int]:
    """A few from across the paper, since the first are usually the abstract's promises."""
    return [places[len(places) * (2 * part + 1) // (2 * QUOTES)] for part in range(QUOTES)] if places else ()


def _sentence_at(paper: Paper, offset: int) -> Quote | None:
    """The sentence that holds the offset or, when that is in a heading, the first one under it."""
    for section in paper.sections[bisect_right(paper.sections, offset, key=lambda section: section.end) :]:
        near = section.model_copy(update={"start": max(section.start, paper.text.rfind("\n", 0, offset) + 1)})
        end = paper.text.find("\n", max(offset, near.start), section.end)
        for sentence in sentences_of(paper, near.model_copy(update={"end": section.end if end < 0 else end})):
            if sentence.end > offset:
                start = max(sentence.start, min(offset - LONGEST_QUOTE // 2, sentence.end - LONGEST_QUOTE))
                return paper.quote(start, min(sentence.end, start + LONGEST_QUOTE))
    return None


def _doubts(paper: Paper, features: Features) -> Iterator[str]:
    if features.words < ABSTRACT_WORDS and paper.sections_in("paper") == paper.sections_in("abstract"):
        yield "This looks like a bare abstract. The offline judge weighs full papers, so this score means little."
    elif features.words < SHORT_WORDS:
        yield (
            f"With {features.words:,} words of prose, this is shorter than any paper that the offline judge was "
            "fitted on, and it is marked down for that."
        )
    if features.field_rate < FIELD_RATE:
        yield (
            "This does not look like a machine-learning paper. The offline judge was fitted on those alone, "
            "so this score means little."
        )
    if features.padding > PADDING_SHARE * (features.words + features.padding):
        yield f"{features.padding:,} words repeat others or read as a list of keywords. They earned nothing."
    if paper.sections_in("paper")[-1].end > LONGEST:
        yield f"The offline judge read only the first {LONGEST:,} characters."
