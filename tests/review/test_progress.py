import pytest

from papereval.errors import UsageError
from papereval.review.progress import h_index, recent_mean, rolling_mean, run_yield, tier


def test_the_published_yield():
    runs = run_yield(["published"] * 44 + ["failed"] * 21)
    assert (f"{runs.gross:.0%}", f"{runs.conditional:.0%}", runs.futile, runs.attempts) == ("68%", "68%", 0, 65)


def test_runs_cut_short_lower_only_the_gross_yield():
    runs = run_yield(["published", "failed", "cancelled", "futile"])
    assert (runs.gross, runs.conditional) == (0.25, 0.5)


def test_no_runs_is_no_yield_rather_than_zero():
    assert (run_yield([]).gross, run_yield(["futile"]).gross, run_yield(["futile"]).conditional) == (None, 0, None)


def test_an_unknown_outcome_lists_the_known_ones():
    with pytest.raises(UsageError, match="published, failed, cancelled, futile"):
        run_yield(["running"])


def test_means_of_the_last_three():
    assert (recent_mean([]), recent_mean([4]), recent_mean([9, 3, 4, 5])) == (None, 4, 4)
    assert rolling_mean([3, 5, 7, 9]) == [3, 4, 5, 7]


@pytest.mark.parametrize(("citations", "h"), [([], 0), ([0], 0), ([100], 1), ([3, 0, 6, 1, 5], 3), ([4] * 4, 4)])
def test_h_index(citations, h):
    assert h_index(citations) == h


@pytest.mark.parametrize(
    ("scores", "citations", "expected"),
    [
        ([], [], 1),
        ([6, 6, 5.79, 6, 6], [], 1),
        ([4, 5.8, 5.8, 5.8], [], 2),
        ([6, 6, 6, 4], [], 2),
        ([6, 6, 6], [200] * 199, 2),
        ([6, 6, 6], [200] * 200, 3),
    ],
)
def test_tiers(scores, citations, expected):
    assert tier(scores, citations=citations, window=3) == expected
