from math import comb, floor

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from papereval.relevance.stopping import p_value, progress_of


def by_definition(labels, total, recall):
    """The least, over every run of latest decisions, of the chance of so few finds."""
    chances = []
    for start in range(len(labels)):
        left, drawn, finds = total - start, len(labels) - start, sum(labels[start:])
        relevant = floor(sum(labels) / recall + 1) - sum(labels[:start])
        ways = sum(comb(relevant, k) * comb(max(0, left - relevant), drawn - k) for k in range(finds + 1))
        chances.append(ways / comb(left, drawn))
    return min(chances)


@settings(derandomize=True, deadline=None, max_examples=60)
@given(st.lists(st.booleans(), min_size=1, max_size=30), st.integers(15, 60))
def test_the_short_cut_agrees_with_the_definition(labels, unread):
    total = len(labels) + unread
    assert p_value(labels, total, 0.75) == pytest.approx(by_definition(labels, total, 0.75))


def test_one_missing_record_would_be_among_the_unread_by_this_chance():
    assert p_value([True] * 10 + [False] * 80, 110) == pytest.approx(20 / 100)


def test_the_advice_turns_when_the_run_without_finds_is_long_enough():
    early, late = (progress_of([True] * 40 + [False] * run, 1000, 0.95, 0.95) for run in (500, 700))
    assert (early.may_stop, late.may_stop) == (False, True)
    assert "260 records unread" in late.advice and late.curve[38:42] == (39, 40, 40, 40)
