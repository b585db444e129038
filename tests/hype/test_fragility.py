import pytest

from tests.support.findings import made


def test_a_verdict_that_no_single_change_moves_is_robust():
    _, result = made(("Ours is new.", "novelty", 2), ("A, d = 0.9.", "cohens_d", 0.9), ("B, d = 1.1.", "cohens_d", 1.1))
    assert result.fragility().robust
    assert result.fragility().summary.startswith("Robust")


def test_the_smallest_flip_is_named():
    _, result = made(("Ours is far ahead.", "superlative", 4), ("It helped, d = 0.1.", "cohens_d", 0.1))
    flip = result.fragility().flip
    assert (result.verdict, flip.score.verdict) == ("Honest", "Reasonable")
    assert (flip.change, flip.quote.text) == ("at intensity 5 instead of 4", "Ours is far ahead.")


def test_a_sentence_is_removed_with_all_that_it_holds():
    weak = "Both were tiny, d = 0.1 and d = 0.05."
    strong = [(f"Outcome {n} was large, d = 0.9.", "cohens_d", 0.9) for n in (1, 2)]
    claims = [(f"Claim {n} holds everywhere.", "generalization", 4) for n in (1, 2)]
    _, result = made(*claims, (weak, "cohens_d", 0.1), (weak, "cohens_d", 0.05), *strong)
    flips = result.fragility().flip
    assert (flips.quote.text, flips.score.verdict) == (weak, "Underhyped")


def test_the_range_covers_other_band_scores():
    _, result = made(("Ours is far ahead.", "superlative", 3), ("It helped, d = 0.1.", "cohens_d", 0.1))
    fragility = result.fragility()
    assert (fragility.lowest_gap, fragility.highest_gap) == pytest.approx((result.hype - 4, result.hype - 1))
    assert fragility.range_summary.endswith("Underhyped to Reasonable.")
