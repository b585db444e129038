"""The standing quote check: on five real papers, every quote that is shown is an exact substring of the paper."""

import csv

import pytest

import papereval as pe
from papereval.fixtures import arxiv
from papereval.llm import settings
from papereval.papers.links.downloads import cached_path
from papereval.papers.sentences import sentences
from tests.support.readings import claim, reporting, statistic
from tests.support.servers import FakeGemini

# Looked up before each test's environment is cleared, so that PAPEREVAL_CACHE counts.
FETCHED = {link: cached_path(link) for link in arxiv.links()}


@pytest.fixture(scope="module", params=FETCHED, ids=str)
def paper(request):
    """From the download cache (`python -m papereval.fixtures.arxiv` fills it), or else the corpus's copy."""
    if FETCHED[request.param].is_file():
        return pe.read_paper(FETCHED[request.param])
    folder = request.getfixturevalue("corpus") / "papers"
    rows = csv.DictReader((folder / "manifest.csv").read_text(encoding="utf-8").splitlines())
    files = {row["doi_or_arxiv_id"]: row["file"] for row in rows}
    return pe.read_paper(folder / files[f"arXiv:{request.param.versioned_id}"])


def assert_verbatim(paper, result):
    quotes = [finding.quote for finding in (*result.claims, *result.statistics, *result.justifications)]
    assert [quote.text for quote in quotes] == [paper.text[quote.start : quote.end] for quote in quotes]


def retyped(sentence):
    return sentence.replace("fi", "ﬁ").replace("’", "'").replace(" ", "\n", 1).replace("tion ", "-\ntion  ")


def test_offline(paper):
    assert_verbatim(paper, pe.score_hype(paper))


def test_a_model_that_retypes_some_sentences_and_rewords_others(paper):
    real = list(dict.fromkeys(s.text for s in sentences(paper) if " the " in s.text and 60 < len(s.text) < 300))[::8]
    reworded = [sentence.replace(" the ", " that other ", 1) for sentence in real]
    replies = reporting(list(map(claim, [*map(retyped, real), *reworded])), [statistic(text, 0.987) for text in real])
    with FakeGemini(replies):
        result = pe.score_hype(paper, backend="gemini")
    assert_verbatim(paper, result)
    assert len(real) > 3
    assert [found.quote.text for found in result.claims] == real
    assert result.statistics == ()
    assert {item.text for item in result.unverified if item.role == "claim"} == set(reworded)


@pytest.mark.live
def test_the_real_gemini(paper):
    if problem := settings.missing("gemini"):
        pytest.skip(problem)
    result = pe.score_hype(paper, backend="gemini")
    assert_verbatim(paper, result)
    assert len(result.unverified) <= len(result.claims) + len(result.statistics)
