import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from papereval.hype import formula
from papereval.hype.result import shown_gap

seeded = settings(derandomize=True, deadline=None, database=None)
severities = st.lists(st.builds(formula.severity, st.sampled_from(list(formula.CLAIM_WEIGHTS)), st.integers(1, 5)))
bands = st.lists(st.sampled_from([None, 0, 1, 2, 3]))


def test_the_published_worked_example():
    hype = formula.hype([formula.severity("superlative", 3)])
    evidence = formula.evidence(formula.evidence_raw([formula.band("cohens_d", 0.9)]), justified=False)
    gap = formula.gap(hype, evidence)
    assert (round(hype, 2), evidence, round(gap, 2), formula.verdict(gap)) == (3.35, 10, -6.65, "Underhyped")


@pytest.mark.parametrize(
    ("kind", "value", "band"),
    [
        ("cohens_d", 0.19, 0),
        ("cohens_d", 0.2, 1),
        ("cohens_d", -0.8, 3),
        ("correlation", -0.3, 2),
        ("odds_ratio", 1.0, 0),
        ("odds_ratio", 0.4, 2),
        ("hazard_ratio", 1 / 4.3, 3),
        ("percentage_point", 3, 1),
        ("raw_count", 900, None),
        ("other", 0.9, None),
    ],
)
def test_bands_are_inclusive_and_ignore_direction(kind, value, band):
    assert formula.band(kind, value) == band


@pytest.mark.parametrize(("found", "raw"), [([], 0), ([None, None], 5), ([None, 3], 10), ([3, 0, 2], 2.5)])
def test_evidence(found, raw):
    assert formula.evidence_raw(found) == raw


@pytest.mark.parametrize(
    ("gap", "verdict", "text"),
    [
        (-0.001, "Underhyped", "−0.001"),
        (0.3 - 0.1 - 0.2, "Honest", "0.00"),
        (1.9996, "Honest", "+1.9996"),
        (2, "Reasonable", "+2.00"),
        (5.999, "Reasonable", "+5.999"),
        (6, "Overhyped", "+6.00"),
    ],
)
def test_a_shown_gap_never_contradicts_its_verdict(gap, verdict, text):
    assert (formula.verdict(gap), shown_gap(gap)) == (verdict, text)


def test_only_the_gap_is_clamped():
    assert formula.evidence(10, justified=True) == 12.5
    assert formula.gap(0, 12.5) == -10


@seeded
@given(severities, severities)
def test_more_claims_never_lower_hype_which_stays_on_its_scale(some, more):
    assert 0 <= formula.hype(some) <= formula.hype(some + more) <= 10
    assert formula.hype(some + more) == formula.hype(more + some)


@seeded
@given(st.integers(0, 3), bands, bands)
def test_another_statistic_never_raises_banded_evidence(first, some, more):
    assert formula.evidence_raw([first, *some, *more]) <= formula.evidence_raw([first, *some])


@seeded
@given(severities, bands)
def test_self_justification_can_only_help(claims, found):
    hype, raw = formula.hype(claims), formula.evidence_raw(found)
    assert (
        -10 <= formula.gap(hype, formula.evidence(raw, True)) <= formula.gap(hype, formula.evidence(raw, False)) <= 10
    )


@seeded
@given(st.sampled_from(formula.RATIOS), st.floats(0.001, 1000))
def test_a_ratio_and_its_inverse_share_a_band(kind, value):
    assert formula.band(kind, value) == formula.band(kind, 1 / value)
