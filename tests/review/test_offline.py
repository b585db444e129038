import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import papereval as pe
from papereval.fixtures import FOLDER
from papereval.review.offline.checklist import checklist
from papereval.review.offline.ensemble import fitted
from papereval.review.offline.features import features_of
from tests.support.reviews import filler, paper_text, paper_with

THOROUGH = (
    "We compare our sorter with three baselines.",
    "An ablation removes the colour head.",
    "Error bars span five seeds.",
    "A limitation of our sorter is that it needs daylight.",
    "Unlike Abel et al. (2020) and Bell (2021), it needs no labels.",
    "Figure 1 has the details, and so has Appendix B.",
)


def measured(check, *sentences):
    return features_of(paper_with(*sentences)).measures[check].value


def raw_of(text):
    return pe.review_paper(pe.Paper.from_text(text, title="Pairing socks")).raw


def test_five_ratings_with_anchors_and_nothing_invented():
    review = pe.review_paper(paper_with(*THOROUGH))
    assert len({each.overall for each in review.reviews}) == 5
    assert all(each.model_dump(exclude_defaults=True).keys() == {"overall"} for each in review.reviews)
    assert review.calibrated == pytest.approx(review.raw * 5.81 / review.calibration.accepted_mean)
    assert (review.reviewer_decision, review.borrowed, review.warnings) == (None, False, ())
    assert review.raw > pe.review_paper(paper_with()).raw


def test_the_points_add_up_to_the_raw_score():
    review = pe.review_paper(paper_with(*THOROUGH))
    base = sum(fitted().ensemble.bases) / 5
    assert base + sum(finding.points for finding in review.findings) == pytest.approx(review.raw)


def test_findings_quote_the_paper():
    paper = paper_with(*THOROUGH)
    findings = {finding.check: finding for finding in pe.review_paper(paper).findings}
    checks = ("baselines", "ablations", "uncertainty", "limitations")
    assert [findings[check].quotes[0].text for check in checks] == list(THOROUGH[:4])
    assert all(findings[check].strength for check in checks)
    assert all(q.text == paper.text[q.start : q.end] for finding in findings.values() for q in finding.quotes)
    missing = {finding.check for finding in pe.review_paper(paper_with()).findings if finding.strength is False}
    assert missing >= set(checks)


@pytest.mark.parametrize(
    ("check", "sentences", "value"),
    [
        ("ablations", ["We did not run an ablation."], 0),
        ("ablations", ["One ablation, then another ablation."], 1),
        ("limitations", ["This mends the limitations of older sorters."], 0),
        ("figures", ["See Figure 1.", "Fig. 2a is next.", "Last comes Figure 9."], 2),
        ("appendix_parts", ["See Appendix A.", "Appendix A has more, as has Section B.2.", "So has Appendix Z."], 2),
        ("citations", ["It is old (Abel, 2020; Bell et al., 2021).", "Abel (2020) agrees."], 2),
        ("citations", ["It is old [1, 3-5].", "Others [5] use the range [10-200]."], 4),
        ("recent_citations", ["It is old (Abel, 1990; Bell, 2003; Cole, 2005)."], 2),
        ("recent_citations", ["It is old [1, 2]."], None),
    ],
)
def test_measures(check, sentences, value):
    assert measured(check, *sentences) == value


def test_numbered_citations_are_dated_by_the_reference_list():
    references = (
        "\n\nReferences\n\n[1] A. Abel. Socks. arXiv:2011.01234, 2024.\n\n[2] B. Bell. Hats, pp. 2020-2031, 1999."
    )
    paper = pe.Paper.from_text(paper_text("It is old [1, 2].") + references)
    assert features_of(paper).measures["recent_citations"].value == 1


@pytest.mark.parametrize(
    "padding",
    [
        "\nWe prove a lemma, ablate a baseline and give details in Appendix C (Abel et al., 2021)." * 50,
        "".join(f"\nThe plot of that run is drawn once more in Figure {n} and Table {n}." for n in range(2, 40)),
        "\n" + "theorem ablation baseline appendix imagenet details qualitative notably unseen lemma " * 2,
        "\n\n" + paper_text(*THOROUGH),
    ],
    ids=["one line", "renumbered lines", "keywords", "the paper again"],
)
def test_padding_earns_next_to_nothing(padding):
    text = paper_text(*THOROUGH)
    assert raw_of(text + padding) - raw_of(text) < 0.06


def test_length_saturates():
    text = f"{paper_text(*THOROUGH)} {filler(400, 20)}"
    assert raw_of(f"{text} {filler(1000, 21)}") == pytest.approx(raw_of(text), abs=0.01)


@pytest.mark.parametrize(
    ("paper", "doubt"),
    [
        (lambda: pe.Paper.from_text("We train a neural network to pair socks."), "bare abstract"),
        (lambda: paper_with(nouns=[f"{a}{b}ine" for a in "bcdf" for b in "aeiou"]), "not look like a machine-learning"),
        (lambda: pe.Paper.from_text(paper_text() * 2), "repeat others"),
        (lambda: pe.read_paper(FOLDER / "papers/sockmatch-network.pdf"), "shorter than any"),
    ],
)
def test_doubts(paper, doubt):
    (warning,) = pe.review_paper(paper()).warnings
    assert doubt in warning


def test_a_pdf_scores_as_its_text_does():
    pdf, text = (pe.read_paper(FOLDER / f"papers/sockmatch-network.{suffix}") for suffix in ("pdf", "md"))
    assert pe.review_paper(pdf).raw == pytest.approx(pe.review_paper(text).raw, abs=0.05)


def test_no_prose_is_not_scored():
    with pytest.raises(pe.PaperEvalError, match="no running prose"):
        pe.review_paper(pe.Paper.from_text("1 2 3 4"))


def test_the_weights_were_fitted_on_this_checklist():
    assert list(fitted().ensemble.checks) == list(checklist().checks)


def test_it_needs_no_numerical_library():
    code = "import sys, papereval as pe; pe.review_paper(pe.Paper.from_text('We pair socks.')); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.split()
    assert not {"sklearn", "scipy", "pandas"} & set(loaded)


PIECES = ["We", "İ", "Figure 1", "[1-3]", "[3-1]", "Abel (2020)", "Limitations", "References", "\n\n", "not", ".", "\0"]


@settings(derandomize=True, deadline=None, max_examples=40, database=None)
@given(st.lists(st.sampled_from(PIECES), max_size=40))
def test_any_text_gets_ratings_in_range_and_true_quotes(pieces):
    paper = pe.Paper.from_text("Abstract\nWe pair socks.\n\n" + " ".join(pieces))
    review = pe.review_paper(paper)
    assert 1 <= review.raw <= 10
    assert all(q.text == paper.text[q.start : q.end] != "" for finding in review.findings for q in finding.quotes)
