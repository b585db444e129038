import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import papereval as pe
from papereval.hype.checks.pvalues import p_value
from tests.support.sections import paper_of


def check(text):
    (test,) = pe.check_statistics(paper_of(results=f"The groups differed, {text}."))
    return test


@pytest.mark.parametrize(
    ("text", "name", "df"),
    [  # Each is the 5% critical value of a printed table.
        ("t(20) = 2.086", "t", (20,)),
        ("t20 = −2.086", "t", (20,)),
        ("t = 2.086, df = 20", "t", (20,)),
        ("t(1,000) = 1.962", "t", (1000,)),
        ("F(3, 12) = 3.490, MSE = 1.2, ηp² = .47", "F", (3, 12)),
        ("F3,120 = 2.680", "F", (3, 120)),
        ("F(1, 1,000) = 3.851", "F", (1, 1000)),
        ("χ²(2, N = 1,250) = 5.991", "chi2", (2,)),
        ("chi-square = 5.991, 2 df", "chi2", (2,)),
        ("Z = 1.960", "z", ()),
        ("r(10) = .576", "r", (10,)),
        ("r = 0.576, n = 12", "r", (10,)),
        ("Qbetween(4) = 9.488", "Q", (4,)),
    ],
)
def test_p_is_recomputed(text, name, df):
    test = check(f"{text}, p = .05")
    assert (test.test, test.df, test.consistent) == (name, df, True)
    assert test.computed_p == pytest.approx(0.05, abs=0.0002)
    assert test.quote.text == f"{text}, p = .05"


@pytest.mark.parametrize(
    ("text", "consistent", "changes"),
    [
        ("t(20) = 2.1, p = .053", True, False),  # 2.05 would give it
        ("t(20) = 2.10, p = .053", False, True),
        ("t(20) = 3.20, p = .01", True, False),  # .0045, rounded twice
        ("t(20) = 5.00, p = .000", True, False),
        ("t(20) = 2.50, p < .05", True, False),
        ("t(20) = 2.50, p < .01", False, False),
        ("t(20) = 1.50, p < .05", False, True),
        ("t(20) = 1.50, ns", True, False),
        ("t(20) = 3.50, n.s.", False, True),
        ("F(1, 20) < 1, p > .5", True, False),
        ("F(1, 20) < 1, p = .01", False, True),
        ("z = 5.00, p = 5.7 × 10⁻⁷", True, False),
        ("t(20) = 2.50, p corr = .06", None, False),
        ("r(20) = 1.50, p = .06", None, False),
    ],
)
def test_verdicts_allow_for_rounding_and_inequalities(text, consistent, changes):
    test = check(text)
    assert (test.consistent, test.changes_significance) == (consistent, changes)


def test_a_one_tailed_test_holds_only_if_the_paper_says_so():
    assert check("t(20) = 1.80, p = .043, one-tailed").consistent
    silent = check("t(20) = 1.80, p = .043")
    assert silent.consistent is False
    assert "one-tailed" in silent.note


def test_a_correction_excuses_a_larger_p_and_never_a_smaller_one():
    methods = "All p-values are Bonferroni-corrected." + " Filler." * 300
    tests = pe.check_statistics(
        paper_of(methods=methods, results="So t(20) = 2.50, p = .06 and t(20) = 1.00, p = .01.")
    )
    assert [test.consistent for test in tests] == [None, False]


DAMAGED = [
    "t(20) ¼ 2.09, p ¼ {}",
    "t(20) 5 2.09, p 5 {}",
    "t(20)52.09, p5{}",
    "t(20) \x01 \x022.09, p \x01 {}",
    "t(20) 2.09, p {}",
    "F(l, 20) = 4.37, p = {}",
    "F(1, 20)=4.37, pb{}",
    "F(1, 20) = 4.37, p , {}",
    "v2(1) = 3.85, p = {}",
]


@pytest.mark.parametrize("shape", DAMAGED)
def test_damaged_tests_are_recovered_but_never_accused(shape):
    assert check(shape.format(".05")).consistent is True
    wrong = check(shape.format(".001"))
    assert wrong.consistent is None
    assert wrong.computed_p == pytest.approx(0.05, abs=0.001)


def test_a_stray_character_beside_a_real_sign_is_no_guess():
    assert check("t(20) \x01= 2.09, p =\x01 .001").consistent is False


@pytest.mark.parametrize(
    "text",
    [
        "The peak lay at x = 4, y = −12, z = 8.5, p < .001.",
        "So t = 2.5, p = .02, with no degrees of freedom.",
        "So t(20) = 2.5. Elsewhere p = .9.",
        "The effect(20) = 2.5, p = .9.",
        "So t(0) = 2.5, p = .9.",
    ],
)
def test_what_only_resembles_a_test_is_left_alone(text):
    assert pe.check_statistics(paper_of(results=text)) == []


def test_a_path_is_a_wrong_call():
    with pytest.raises(pe.PaperEvalError, match="read_paper"):
        pe.check_statistics("trial.pdf")


@settings(derandomize=True, deadline=None, max_examples=100)
@given(st.floats(0, 9), st.integers(1, 5000), st.integers(1, 3), st.integers(2, 4))
def test_an_honestly_rounded_test_is_never_flagged(t, df, t_places, p_places):
    assert check(f"t({df}) = {t:.{t_places}f}, p = {p_value('t', t, (df,)):.{p_places}f}").consistent


PIECES = [
    "t(",
    "F(",
    "r(",
    "χ2(",
    "z",
    "1",
    "20",
    "0",
    "l",
    ",",
    ")",
    "=",
    "<",
    "¼",
    "\x01",
    ".",
    "5",
    " ",
    "-",
    "N",
    "df",
]


@settings(derandomize=True, deadline=None, max_examples=200)
@given(st.lists(st.sampled_from(PIECES), max_size=5), st.integers(0, 24))
def test_damage_anywhere_gives_a_probability_or_nothing(pieces, at):
    whole = "F(2, 20) = 4.37, p = .027"
    paper = paper_of(results=whole[:at] + "".join(pieces) + whole[at:])
    for test in pe.check_statistics(paper):
        assert test.computed_p is None or 0 <= test.computed_p <= 1
        assert test.quote.text == paper.text[test.quote.start : test.quote.end]
