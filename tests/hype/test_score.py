import pydantic
import pytest

import papereval as pe
from papereval.hype import labels
from papereval.hype.result import HypeResult
from tests.support.findings import made

TWO_PARTS = """# Tea and alertness

## Abstract

Our brew far outperforms all existing methods. Alertness rose (d = 0.90).

## Results

Mood barely moved (d = 0.10).

## References

Somebody Else. A breakthrough in leaves (d = 0.01).
"""


def test_the_published_example_from_its_words():
    result = pe.score_hype(pe.Paper.from_text("Our brew far outperforms existing methods. Alertness rose (d = 0.9)."))
    assert [(claim.kind, claim.intensity) for claim in result.claims] == [("superlative", 3)]
    assert (round(result.hype, 2), result.evidence, round(result.gap, 2)) == (3.35, 10, -6.65)
    assert [step.value for step in labels.arithmetic(result)] == [
        *("3.00", "0.35", "3.35", "10.00", "10.00", "−6.65", "Underhyped")
    ]


def test_the_weakest_statistic_of_the_main_text_decides_and_the_abstract_gap_stands_beside_it():
    paper = pe.Paper.from_text(TWO_PARTS)
    whole, short = pe.score_hype(paper), pe.score_hype(paper, scope="abstract")
    assert [s.value for s in whole.statistics] == [0.9, 0.1]
    assert (whole.evidence, short.evidence) == (2.5, 10)
    assert whole.abstract_gap == short.gap
    assert all(f.quote.text == paper.text[f.quote.start : f.quote.end] for f in whole.findings)


def test_band_scores_are_a_setting():
    assert pe.score_hype(pe.Paper.from_text(TWO_PARTS), band_scores=(1, 4, 7, 10)).evidence == 1


def test_a_verbatim_repeat_counts_once():
    sentence = "We present a novel method for folding towels."
    assert len(pe.score_hype(pe.Paper.from_text(f"{sentence} Towels are soft. {sentence}")).claims) == 1


def test_an_impossible_value_is_set_aside_whoever_found_it():
    _, result = made(("It was r = 1.4.", "correlation", 1.4), ("It was OR = 0.", "odds_ratio", 0.0))
    assert [s.reason.split(":")[0] for s in result.statistics if not s.counted] == ["impossible"] * 2
    assert result.evidence == 0


def test_nothing_found_is_said():
    result = pe.score_hype(pe.Paper.from_text("We walked to the pond."))
    assert result.verdict == "Honest"
    assert "nothing found to score" in result._repr_html_()


def test_a_result_is_frozen_and_survives_json():
    result = pe.score_hype(pe.Paper.from_text(TWO_PARTS), checks=True)
    assert HypeResult.model_validate_json(result.model_dump_json()) == result
    with pytest.raises(pydantic.ValidationError):
        result.gap = 0


def test_a_papers_text_stays_text():
    _, result = made(("Ours is <script>alert(1)</script> the best.", "superlative", 2), title="<img src=x> $a$")
    for html in (result._repr_html_(), result.compare(made()[1])._repr_html_(), result.fragility()._repr_html_()):
        assert "<script>" not in html
        assert "<img src=x>" not in html
        assert "&lt;script&gt;" in html


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"scope": "methods"}, "paper, abstract"),
        ({"backend": "oracle"}, "offline, gemini, openai"),
        ({"model": "big"}, "offline back end has no model"),
        ({"band_scores": (5, 2, 7, 10)}, "four rising numbers"),
    ],
)
def test_a_wrong_option_names_the_right_ones(options, message):
    with pytest.raises(pe.PaperEvalError, match=message):
        pe.score_hype(pe.Paper.from_text("Some text."), **options)
