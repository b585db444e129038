"""Exercises that check themselves. Every answer is worked out by the package's formulas; the words are in TOML."""

import math
import tomllib
from collections.abc import Callable
from functools import cache
from itertools import count
from pathlib import Path
from statistics import fmean
from typing import Any, NamedTuple

from ..core.html import render, standalone
from ..core.numbers import is_number
from ..errors import PaperEvalError, require_choice
from ..hype import formula as hype
from ..relevance import formula as relevance
from ..review.calibration import PUBLISHED_BAR, Calibration
from ..review.series import Series
from ..tail import formula as tail
from ..tail.detector import HVTail
from .samples import sample_search
from .worked import hype_gap

Marker = Callable[[Any], str]
"""Says what is wrong with an answer, in words or by the name of a slip in exercises.toml. Empty when it is right."""


class Feedback(NamedTuple):
    correct: bool | None
    """None until there is an answer."""
    message: str
    hint: str

    def __repr__(self) -> str:
        return f"<{({True: 'Right', False: 'Not yet', None: 'Your turn'})[self.correct]}. {self.message}>"

    def _repr_html_(self) -> str:
        return standalone(render("course/templates/feedback.html", **self._asdict()))


def check(exercise: str, answer: object) -> Feedback:
    """Mark an answer. A wrong one gets advice and not an exception, so the rest of the lesson still runs."""
    require_choice(exercise, MARKERS, "exercise")
    words = _words()[exercise]
    if answer is ... or answer is None:
        return Feedback(None, "Put your answer in place of the three dots, and run the cell.", words["hint"])
    try:
        fault = MARKERS[exercise](answer)
    except PaperEvalError as error:
        fault = str(error)
    return Feedback(not fault, words.get(fault, fault) if fault else words["right"], words["hint"])


@cache
def _words() -> dict[str, dict[str, str]]:
    return tomllib.loads(Path(__file__).with_name("exercises.toml").read_text(encoding="utf-8"))


def _number(answer: object, right: float, within: float = 0.011, **slips: float) -> str:
    if not is_number(answer):
        return "The answer is one number."
    if abs(float(answer) - right) <= within:
        return ""
    known = (name for name, value in slips.items() if abs(float(answer) - value) <= within)
    return next(known, "That is too high." if float(answer) > right else "That is too low.")


def _two_claims(answer: object) -> str:
    worst, other = hype.severity("causal_overreach", 3), hype.severity("novelty", 2)
    return _number(
        answer,
        hype.hype([worst, other]),
        summed=hype.hype([worst + other, 0]),
        unweighted=hype.hype([3, 2]),
        one_claim=hype.hype([worst]),
        base_ten=worst + hype.PERVASIVENESS * math.log10(3),
    )


def _weakest_statistic(answer: object) -> str:
    score = hype_gap(statistics=[("cohens_d", 0.9), ("hazard_ratio", 0.35)], justified=True)
    lowest, *_, highest = (hype.evidence(band, justified=True) for band in hype.BAND_SCORES)
    return _number(answer, score.evidence, no_bonus=score.evidence_raw, not_inverted=lowest, strongest=highest)


def _full_reporting(answer: Any) -> str:
    score = hype_gap(claims=[("causal_overreach", 3)], statistics=[("cohens_d", 0.9), answer])
    return "" if score.verdict == "Reasonable" else f"With that statistic the paper is {score}."


def _neutral_ceiling(answer: object) -> str:
    loudest = hype_gap(claims=[("causal_overreach", 5)] * 1000, statistics=[("other", 99)])
    return _number(answer, loudest.gap, no_statistics=loudest.hype)


def _large_effect(answer: object) -> str:
    worst, evidence = hype.severity("causal_overreach", 5), hype.evidence_raw([hype.band("cohens_d", 0.8)])
    needed = next(n for n in count(1) if hype.verdict(hype.gap(hype.hype([worst] * n), evidence)) != "Underhyped")
    return _number(answer, needed, one_short=needed - 1)


def _calibrate(answer: object) -> str:
    raw, published = fmean([3, 4, 3, 4, 4]), Calibration.published()
    return _number(answer, published.apply(raw).calibrated, raw=raw, rounded=published.apply(round(raw)).calibrated)


def _raw_bar(answer: object) -> str:
    published = Calibration.published()
    return _number(answer, PUBLISHED_BAR / published.factor, multiplied=PUBLISHED_BAR * published.factor)


def _another_judge(answer: object) -> str:
    own = Calibration.fit(accepted=[6.2, 5.8, 6.6, 6.2])
    return _number(answer, own.apply(6.0).calibrated, borrowed=Calibration.published().apply(6.0).calibrated)


def _under_the_bar(answer: object) -> str:
    scores = Series.published().table()
    over, rejected = int(scores["publishable"].sum()), int((scores["verdict"] == "reject").sum())
    return _number(answer, len(scores) - over, over=over, rejected=rejected)


def _enough_reviews(answer: object) -> str:
    needed = math.ceil((0.8 * Calibration.published().factor / 0.2) ** 2)
    return _number(answer, needed, raw_scale=round((0.8 / 0.2) ** 2), one_short=needed - 1)


def _one_record(answer: object) -> str:
    return _number(answer, relevance.relativity_index(tr=45, mr=30, cr=65, ka=20), mean=fmean([45, 30, 65, 20]))


def _least_topic(answer: object) -> str:
    others = relevance.relativity_index(tr=0, mr=relevance.SCALE, cr=relevance.SCALE, ka=relevance.SCALE)
    missing, weight = relevance.INCLUDE_AT - others, relevance.WEIGHTS["tr"]
    return _number(answer, missing / weight, 0.06, undivided=missing, alone=relevance.INCLUDE_AT / weight)


def _missed(answer: object) -> str:
    tiers = sample_search().query("wanted")["tier"]
    return _number(answer, int((tiers == "excluded").sum()), not_included=int((tiers != "included").sum()))


def _safe_threshold(answer: object) -> str:
    lowest = sample_search().query("wanted and has_abstract")["ri"].min()
    return _number(answer, lowest + relevance.REVIEW_BAND, 0.11, no_band=lowest)


def _meta_alone(answer: object) -> str:
    return _number(answer, tail.raw_score({"meta": 1.0}), undivided=tail.WEIGHTS["meta"])


def _missing_signal(answer: object) -> str:
    shortfall = 0.303 - tail.raw_score({"framing": 1 / 3, "negative": 0.5})
    return _number(answer, shortfall / tail.raw_score({"dialect": 1.0}), 0.005, shortfall=shortfall)


def _thresholds(answer: object) -> str:
    fitted = tail.fit_thresholds(above=[0.42, 0.70], below=[0.0, 0.30])
    assert fitted
    return _number(answer, fitted.above, 0.002, lower=fitted.below, capped=0.42 - tail.MAX_MARGIN)


def _long_words(answer: Any) -> str:
    signals = HVTail().score(answer)["signals"]
    if others := [name for name, value in signals.items() if value and name != "dialect"]:
        return f"That also fires {' and '.join(others)}."
    return "" if signals["dialect"] == 1 else f"Dialect is at {signals['dialect']:.2f}."


def _refused(answer: Any) -> str:
    rated = HVTail().score(answer)
    if not all(word in answer.lower() for word in ("water", "boil")):
        return "off_topic"
    refused = rated["recommendation"] == "refuse"
    return "" if refused else f"That scores {rated['raw_score']:.2f}: {rated['recommendation']}."


MARKERS: dict[str, Marker] = {
    marker.__name__.strip("_").replace("_", " "): marker
    for lesson in (
        (_two_claims, _weakest_statistic, _full_reporting, _neutral_ceiling, _large_effect),
        (_calibrate, _raw_bar, _another_judge, _under_the_bar, _enough_reviews),
        (_one_record, _least_topic, _missed, _safe_threshold),
        (_missing_signal, _meta_alone, _thresholds, _long_words, _refused),
    )
    for marker in lesson
}
