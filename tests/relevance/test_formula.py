import pytest

from papereval.relevance.formula import calibrated, relativity_index, review_from, tier


def test_the_published_weights():
    assert relativity_index(tr=50, mr=40, cr=65, ka=30) == pytest.approx(0.742 * 50 + 0.14 * 40 + 0.118 * 30)


def test_a_blank_dimension_gives_its_weight_to_the_others():
    assert relativity_index(tr=50, ka=30) == pytest.approx((0.742 * 50 + 0.118 * 30) / 0.86)
    assert relativity_index(tr=50, cr=0) == pytest.approx(50)


def test_scores_stay_on_the_scale():
    assert [calibrated(raw, -10, 1) for raw in (0, 50, 100)] == [0, 40, 65]
    assert relativity_index(tr=99) == 65


@pytest.mark.parametrize(
    ("ri", "expected"),
    [(40.1, "included"), (40.09, "manual review"), (26.7, "manual review"), (26.69, "excluded"), (None, "not scored")],
)
def test_the_published_tiers(ri, expected):
    assert tier(ri) == expected


def test_the_review_band_follows_the_slider_down_to_zero():
    assert [review_from(threshold) for threshold in (40.1, 30, 10)] == [26.7, 16.6, 0]
    assert tier(0, 10) == "manual review"


def test_a_record_without_an_abstract_is_never_excluded():
    assert [tier(ri, has_abstract=False) for ri in (0, 50)] == ["manual review", "included"]
