import pytest

from papereval import PaperEvalError, ask
from papereval.llm.encoder import embed
from papereval.llm.reranker import rerank
from tests.support.needs import missing


@pytest.fixture(scope="module", autouse=True)
def models():
    try:
        embed(["tea"])
        rerank("tea", ["tea"])
    except PaperEvalError as error:
        missing(f"the semantic back end: {error}")


def test_the_reranker_gives_the_scores_on_its_model_card():
    passages = [
        "Berlin had a population of 3,520,031 registered inhabitants in an area of 891.82 square kilometers.",
        "Berlin is well known for its museums.",
    ]
    assert rerank("How many people live in Berlin?", passages) == pytest.approx([8.607, -4.320], abs=0.02)


def test_it_finds_a_passage_that_shares_no_word_with_the_question(paper):
    question = "Which kitchen appliance stopped functioning?"
    assert not ask(paper, question).passages
    reply = ask(paper, question, backend="semantic")
    assert "oven" in reply.highlights[0].text
    assert "MiniLM" in reply.method.model


def test_it_finds_nothing_for_an_unrelated_question(paper):
    assert not ask(paper, "Which telescope observed the quasar?", backend="semantic").passages
