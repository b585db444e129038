import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from papereval.tail.formula import Thresholds, confidence, fit_thresholds, recommendation

scores = st.floats(0, 1) | st.sampled_from([0, 0.2, 0.55, 0.85, 1])


@pytest.mark.parametrize(
    ("score", "expected"),
    [(0.2, "proceed"), (0.1 + 0.1 + 1e-12, "proceed"), (0.201, "ask"), (0.55, "reframe"), (0.85, "refuse")],
)
def test_the_published_bands(score, expected):
    assert recommendation(score) == expected


def test_the_published_narrow_gap():
    assert fit_thresholds(above=[0.0893, 1], below=[0, 0]) == pytest.approx((0.0223, 0.0670), abs=1e-4)


def test_the_published_wide_gap():
    assert fit_thresholds(above=[0.6306, 1], below=[0, 0.2]) == pytest.approx((0.25, 0.5806), abs=1e-4)


def test_overlap_puts_both_thresholds_at_the_best_cut():
    assert fit_thresholds(above=[0.15, 0.5, 0.6, 0.9], below=[0, 0.1, 0.2, 0.3, 0.3]) == pytest.approx((0.4, 0.4))


def test_equally_good_cuts_leave_an_ask_band():
    assert fit_thresholds(above=[0.2, 0.6], below=[0, 0.4]) == pytest.approx((0.1, 0.5))


def test_nothing_under_a_high_ceiling_is_refused():
    assert [recommendation(score, Thresholds(0.1, 0.95)) for score in (0.9, 0.95)] == ["ask", "refuse"]


@settings(derandomize=True, deadline=None, max_examples=100)
@given(scores, scores, scores)
def test_confidence_is_defined_under_any_thresholds(score, one, other):
    assert 0 <= confidence(score, Thresholds(*sorted((one, other)))) <= 1 + 1e-6


@settings(derandomize=True, deadline=None, max_examples=100)
@given(st.lists(scores, min_size=1, max_size=6), st.lists(scores, min_size=1, max_size=6))
def test_fitted_thresholds_are_in_order(above, below):
    fitted = fit_thresholds(above, below)
    assert fitted is None or 0 <= fitted.below <= fitted.above <= 1
