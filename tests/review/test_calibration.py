import csv
from pathlib import Path

import numpy as np
import pytest

from papereval.errors import UsageError
from papereval.review.calibration import Calibration

SAMPLE = Path(__file__).parents[2] / "fixtures/series/published-scores.csv"
HIGH, LOW = [5, 6, 7] * 8, [3, 4, 5] * 8


def test_all_54_published_points_are_reproduced():
    rows = list(csv.DictReader(SAMPLE.read_text(encoding="utf-8").splitlines()))
    scores = [Calibration.published().apply(float(row["raw"])) for row in rows]
    assert len(rows) == 54
    assert [(f"{s.calibrated:.1f}", s.verdict) for s in scores] == [
        (row["calibrated_shown"], row["verdict_shown"]) for row in rows
    ]
    assert sum(not score.publishable for score in scores) == 37


@pytest.mark.parametrize(
    ("raw", "verdict", "publishable"),
    [(3.4, "reject", False), (4.0, "reject", True), (4.02, "accept", True), (10, "accept", True)],
)
def test_lines_are_drawn_on_unrounded_scores(raw, verdict, publishable):
    score = Calibration.published().apply(raw)
    assert (score.raw, score.verdict, score.publishable) == (raw, verdict, publishable)
    assert score.calibrated == pytest.approx(raw * 5.81 / 4.02)


def test_the_published_bar():
    assert Calibration.published().bar == 5.04


def test_fitting_puts_each_mean_on_its_line():
    fitted = Calibration.fit(accepted=HIGH, rejected=np.array(LOW))
    assert fitted.apply(6).calibrated == pytest.approx(5.81)
    assert (fitted.apply(6).verdict, fitted.apply(4).publishable, fitted.apply(3.99).publishable) == (
        "accept",
        True,
        False,
    )
    assert fitted.warnings == ()


def test_the_interval_is_repeatable_and_near_the_textbook_one():
    fitted = Calibration.fit(accepted=HIGH, rejected=LOW)
    margin = 1.96 * np.std(HIGH) / len(HIGH) ** 0.5
    assert fitted.accepted_interval == pytest.approx((6 - margin, 6 + margin), abs=0.06)
    assert fitted == Calibration.fit(accepted=HIGH[::-1], rejected=LOW)


@pytest.mark.parametrize(
    ("accepted", "rejected", "doubt"),
    [
        ([6, 7], [3, 4], "Too few"),
        (HIGH, HIGH, "do not separate"),
        (LOW, HIGH, "do not separate"),
        (HIGH, [], "no rej"),
    ],
)
def test_weak_anchors_are_warned_of(accepted, rejected, doubt):
    (warning,) = Calibration.fit(accepted=accepted, rejected=rejected).warnings
    assert doubt in warning


def test_without_rejected_anchors_there_is_no_bar():
    assert Calibration.fit(accepted=[6]).apply(7).publishable is None


@pytest.mark.parametrize("raw", [0, 10.5, float("nan"), float("inf"), "4", None, True])
def test_impossible_raw_scores_are_refused(raw):
    with pytest.raises(UsageError, match="from 1 to 10"):
        Calibration.published().apply(raw)
    with pytest.raises(UsageError, match="from 1 to 10"):
        Calibration.fit(accepted=[5], rejected=[raw])


def test_a_calibration_needs_an_accepted_paper():
    with pytest.raises(UsageError, match="at least one accepted"):
        Calibration.fit(accepted=[], rejected=[3])
