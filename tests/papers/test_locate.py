import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from papereval.papers.locate import locate
from papereval.papers.paper import Paper

TEXT = (
    "The “well-known” effect was significant in men (r = −0.45, p < .001) and non-significant in women.¹² It grew "
    "by 1.5¹³ in 12 of 1,250 trials (HR ¼ 0.72; OR 5 1.31; t(20) \x03 \x022.4), at 5 sites, with η² = 0·06."
)
PAPER = Paper.from_text(TEXT)


@pytest.mark.parametrize(
    ("quote", "found"),
    [
        ('The "well-known" effect', "The “well-known” effect"),
        ("the well known eﬀect was signi-\nﬁcant", "The “well-known” effect was significant"),
        ("r=-0.45,  p<.001", "r = −0.45, p < .001"),
        ("in women.12 It grew", "in women.¹² It grew"),
        ("in women. It grew", "in women.¹² It grew"),
        ("HR = 0.72; OR = 1.31", "HR ¼ 0.72; OR 5 1.31"),
        ("t(20) = −2.4", "t(20) \x03 \x022.4"),
        ("η2 = 0.06", "η² = 0·06"),
    ],
)
def test_typography_is_forgiven(quote, found):
    assert locate(PAPER, quote).text == found


@pytest.mark.parametrize(
    "quote",
    [
        "",
        " . ",
        "The effect was significant",
        "The well-known effect was important",
        "significant in women",
        "r = 0.45",
        "0.45, p",
        "r = −0.4",
        "r = −4.5",
        "r = −045",
        "p > .001",
        "p = .001",
        "by 1.513",
        "in 1 2 of",
        "2 of 1,250",
        "250 trials",
        "HR = 0.27",
        "at = sites",
        "t(20) = 2.4",
        "effect was sign",
    ],
)
def test_a_changed_word_digit_point_or_sign_is_not(quote):
    assert locate(PAPER, quote) is None


def test_the_main_text_is_preferred_to_what_comes_first():
    paper = Paper.from_text("Tea\n\nKeywords: felt wait\n\nAbstract\nThe felt  wait fell.\n\nReferences\nLids, 2029.")
    assert [locate(paper, words).section for words in ("felt wait", "Lids")] == ["Abstract", "References"]


def test_a_quote_may_start_a_line_with_a_number():
    assert locate(Paper.from_text("It ended.\n\n25 people left."), "25 people left").start == 10


@settings(derandomize=True, deadline=None, max_examples=100)
@given(st.text(max_size=30) | st.lists(st.sampled_from([*TEXT.split(" "), "=", "-", "½", "<"])).map(" ".join))
def test_whatever_is_found_is_the_papers_own(text):
    quote = locate(PAPER, text)
    assert quote is None or (quote.text == PAPER.text[quote.start : quote.end] and locate(PAPER, quote.text))
