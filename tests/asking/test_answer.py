import pytest

from papereval import Paper, ask
from papereval.core.store import MemoryStore
from papereval.llm import ServiceUnavailable
from tests.support.servers import FakeGemini, FakeOpenAI, Http

TRUE = {"quote": "A total of 84 volunteers took part.", "says": "84 people did."}
QUESTION = "How many people took part?"


def saying(*statements):
    return lambda call: {"statements": list(statements)}


@pytest.mark.parametrize(("backend", "fake"), [("gemini", FakeGemini), ("openai", FakeOpenAI)])
def test_the_answer_cites_a_verified_quote_and_is_paid_for_once(paper, backend, fake):
    store = MemoryStore()
    with fake(saying(TRUE)) as server:
        reply = ask(paper, QUESTION, backend=backend, store=store)
        ask(paper, QUESTION, backend=backend, store=store)
    assert (reply.answer, reply.passages[0].text, reply.method.backend) == (
        "84 people did. [1]",
        TRUE["quote"],
        backend,
    )
    (call,) = server.calls
    assert QUESTION in call.instructions
    assert "Crumb Foundation" in call.material


@pytest.mark.parametrize(
    "false",
    [
        {"quote": "Ninety bakers were hired.", "says": "Ninety did."},
        {"quote": TRUE["quote"], "says": "85 people did."},
        {"quote": "tea", "says": "Everyone did."},
    ],
)
def test_an_unsupported_statement_is_left_out(paper, false):
    with FakeOpenAI(saying(false, TRUE)):
        assert ask(paper, QUESTION, backend="openai").answer == "84 people did. [1]"
    with FakeOpenAI(saying(false)):
        reply = ask(paper, QUESTION, backend="openai")
    assert reply.answer == "I don't know."
    assert "Left out 1 statement" in reply.warnings[-1]
    assert "84 volunteers" in reply.passages[0].text


def test_a_small_model_reads_the_likeliest_passages():
    filler = " ".join(f"Oven number {number} was warm." for number in range(600))
    paper = Paper.from_text(f"{filler} {TRUE['quote']} {filler}")
    with FakeOpenAI(saying(TRUE)) as server:
        reply = ask(paper, QUESTION, backend="openai")
    assert TRUE["quote"] in server.calls[0].material
    assert len(server.calls[0].material) < len(paper.text) / 2
    assert "too long for the model" in reply.warnings[-1]


def test_a_failure_is_raised_not_papered_over(paper):
    with FakeGemini(lambda call: Http(401)), pytest.raises(ServiceUnavailable, match="not answered"):
        ask(paper, QUESTION, backend="gemini")
