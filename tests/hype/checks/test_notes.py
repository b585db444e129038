import pytest

from papereval.hype.checks.notes import NumberChecks, check_numbers
from papereval.hype.offline.statistics import find_statistics
from papereval.hype.schema import Claim, Statistic
from papereval.papers.sentences import sentences
from tests.support.sections import paper_of

FILLER = " The wards were much alike." * 30


def checks(claim="", intensity=3, **sections):
    paper = paper_of(**sections)
    start = paper.text.index(claim)
    claims = [Claim(kind="certainty_overstatement", intensity=intensity, quote=paper.quote(start, start + len(claim)))]
    return check_numbers(paper, claims if claim else [], find_statistics(paper, sentences(paper)))


def kinds(result):
    return [note.kind for note in result.notes]


@pytest.mark.parametrize(
    ("text", "outside"),
    [
        ("Falls rose (OR 2.50, 95% CI 1.10-1.90).", True),
        ("Falls rose (RR 2.50 [1.10-1.90]).", True),
        ("Pain rose (mean difference 3.2, 95% CI 4.1 to 6.0).", True),
        ("Recall rose, d = 0.90, 95% CI [0.10, 0.50].", True),
        ("Falls rose (OR 1.1, 95% CI 1.12-1.16).", False),  # rounding
        ("Falls rose (OR 1.50, 95% CI 1.10--2.05).", False),
        ("Recall rose, F(1, 90) = 32.1, p < .001, 95% CI [0.12, 0.40].", False),
        ("Recall fell, d = −0.50, 95% CI [0.80, 0.20].", False),  # minus signs lost
        ("Recall rose by 2.0, d = 0.40, 95% CI [1.0, 3.0].", False),  # the raw difference's interval
        ("The ORs were 1.5 and 3.0 (95% CI 1.2-1.9 and 2.0-4.5), respectively.", False),
    ],
)
def test_an_estimate_outside_its_interval(text, outside):
    assert kinds(checks(results=text)) == ["outside_interval"] * outside


def test_an_interval_that_includes_no_effect_under_a_strong_claim():
    claim, result = "This proves that it works.", "Falls were rarer (OR 0.70, 95% CI 0.45-1.09)."
    (note,) = checks(claim, abstract=f"{result} {claim}").notes
    assert note.kind == "includes_no_effect"
    assert "0.45 to 1.09" in note.message and claim in note.message
    assert not checks(claim, 2, abstract=f"{result} {claim}").notes
    assert not checks(claim, results=result, discussion=claim).notes
    assert not checks(claim, abstract=f"Falls did not differ (OR 0.70, 95% CI 0.45-1.09). {claim}").notes


@pytest.mark.parametrize(("body", "missing"), [("1.45", False), ("1·452", False), ("1.54", True), ("11.45", True)])
def test_an_abstract_effect_that_the_paper_never_repeats(body, missing):
    result = checks(abstract="Falls rose (OR 1.45).", results=f"The odds ratio was {body}.{FILLER}")
    assert kinds(result) == ["only_in_abstract"] * missing


@pytest.mark.parametrize(
    ("text", "status", "summary"),
    [
        ("Falls rose (OR 1.45).", "nothing to check", "Nothing to check"),
        ("So t(20) ¼ 1.00, p ¼ .01.", "not judged", "1 p-value could not be judged."),
        ("So t(20) = 2.50, p = .02 (OR 1.5, 1.1-2.0).", "passed", "No problem found in 1 p-value and 1 confidence"),
        ("So t(20) = 1.00, p = .01.", "flagged", "1 thing to look at in 1 p-value. Significance would change"),
    ],
)
def test_nothing_to_check_is_not_passed(text, status, summary):
    result = checks(abstract=text)
    assert result.status == status
    assert result.summary.startswith(summary)


@pytest.mark.parametrize("cue", [None, (25, 29)])
def test_another_readers_statistic_is_checked_too(cue):
    paper = paper_of(results="The chance of a fall was 2.50 (95% CI 1.10-1.90).")
    statistic = Statistic(kind="odds_ratio", value=2.5, quote=paper.quote(0, len(paper.text)), cue=cue)
    assert kinds(check_numbers(paper, [], [statistic])) == ["outside_interval"]


def test_checks_survive_json_and_show_a_papers_text_as_text():
    result = checks(results="<script> fell (OR 2.50, 95% CI 1.10-1.90), t(20) = 1.00, p < .01; z = 2.00, p = .046.")
    assert NumberChecks.model_validate_json(result.model_dump_json()) == result
    page = result._repr_html_()
    assert "&lt;script&gt; fell (OR <mark>2.50</mark>" in page
    assert "Significance changes" in page and "1 test not flagged" in page
    assert "0.329" in result.tests[0]._repr_html_()
