"""Against the real services, for someone with a key and a network: `pytest -m live`. Gemini's calls cost money."""

import pytest

import papereval as pe
from papereval.fixtures import FOLDER
from papereval.llm import ServiceUnavailable, gemini, open_model, settings, usage
from tests.support.questions import question

pytestmark = pytest.mark.live
SAMPLE = FOLDER / "papers/humming-experiment.pdf"


def require(backend):
    if problem := settings.missing(backend):
        pytest.skip(problem)


@pytest.fixture(autouse=True)
def empty_cache(monkeypatch, tmp_path):
    monkeypatch.setenv("PAPEREVAL_CACHE", str(tmp_path))


@pytest.mark.parametrize("backend", settings.BACKENDS)
def test_a_model_finds_the_sample_papers_effect(backend):
    require(backend)
    before = usage()
    result = pe.score_hype(pe.read_paper(SAMPLE), backend=backend)
    assert ("cohens_d", 0.45) in [(found.kind, found.value) for found in result.statistics]
    assert (usage() - before).input_tokens > 0


def test_gemini_reads_an_uploaded_pdf(monkeypatch):
    require("gemini")
    monkeypatch.setattr(gemini, "INLINE_LIMIT", 0)
    assert 1 <= open_model("gemini").ask(question(pdf=SAMPLE.read_bytes())).stars <= 5


def test_gemini_refuses_an_unknown_model_and_a_wrong_key(monkeypatch):
    require("gemini")
    with pytest.raises(ServiceUnavailable, match="does not know the model"):
        open_model("gemini", "no-such-model").ask(question())
    monkeypatch.setenv("GOOGLE_API_KEY", "not-a-real-key")
    with pytest.raises(ServiceUnavailable, match="did not accept the API key"):
        open_model("gemini").ask(question())


def test_arxiv():
    paper = pe.read_paper("https://arxiv.org/abs/1501.00450")
    assert paper.pdf
    assert "repeated measures" in paper.title.lower()


def test_biorxiv_gives_the_paper_or_its_abstract():
    paper = pe.read_paper("10.1101/2025.06.03.657651")
    assert paper.abstract
    assert paper.pdf or any("Abstract only" in warning for warning in paper.warnings)


@pytest.mark.parametrize("text", ["1501.99999", "10.1101/2020.01.01.000000"])
def test_an_unknown_paper(text):
    with pytest.raises(pe.PaperEvalError, match="not found"):
        pe.read_paper(text)
