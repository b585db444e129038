"""Against a stand-in that has the entry points of Sakana's reviewer, and none of its code."""

import json
import subprocess

import pytest

import papereval as pe
from papereval.core.store import MemoryStore
from papereval.errors import UsageError
from papereval.llm import ServiceUnavailable

LLM = """
import json, os, pathlib
from types import SimpleNamespace as Box

queue = json.loads(pathlib.Path(os.environ["REPLIES"]).read_text())

def complete(n, **_):
    count = 1 if os.environ.get("IGNORES_N") else n
    return Box(choices=[Box(message=Box(content=queue.pop(0))) for _ in range(count)])

def create_client(model):
    message = lambda **_: Box(content=[Box(text=queue.pop(0))])
    return Box(chat=Box(completions=Box(create=complete)), messages=Box(create=message)), model

def extract_json_between_markers(text):
    return json.loads(text) if text.startswith("{") else None
"""
REVIEWER = """
import json

def perform_review(text, model, client, num_reviews_ensemble, **_):
    assert "socks" in text
    if "claude" in model:
        return [json.loads(client.messages.create().content[0].text) for _ in range(num_reviews_ensemble + 1)][-1]
    ensemble = client.chat.completions.create(n=num_reviews_ensemble, seed=0).choices
    assert len([json.loads(choice.message.content) for choice in ensemble]) == 5
    return json.loads(client.chat.completions.create(n=1).choices[0].message.content)
"""
PAPER = pe.Paper.from_text("We pair socks.", title="Socks")
FIVE = [{"Overall": n, "Strengths": "Tidy.", "Soundness": 9, "Decision": "Reject"} for n in (3, 3, 4, 4, 4)]
FINAL = {"Overall": 4, "Decision": "Accept"}


def git(folder, *arguments):
    command = ["git", "-c", "user.name=test", "-c", "user.email=test@example.org", "-c", "commit.gpgsign=false"]
    return subprocess.run([*command, *arguments], cwd=folder, check=True, capture_output=True, text=True).stdout


@pytest.fixture
def checkout(tmp_path, monkeypatch):
    folder = tmp_path / "AI Scientist"
    (folder / "ai_scientist").mkdir(parents=True)
    (folder / "ai_scientist/llm.py").write_text(LLM)
    (folder / "ai_scientist/perform_review.py").write_text(REVIEWER)
    for step in (["init"], ["add", "."], ["commit", "-m", "Stand in"]):
        git(folder, *step)
    monkeypatch.setenv("PAPEREVAL_SAKANA_CHECKOUT", str(folder))
    monkeypatch.setenv("REPLIES", str(tmp_path / "replies.json"))
    return folder


def review(checkout, replies, **options):
    texts = [reply if isinstance(reply, str) else json.dumps(reply) for reply in replies]
    (checkout.parent / "replies.json").write_text(json.dumps(texts))
    return pe.review_paper(PAPER, backend="sakana", **options)


@pytest.mark.parametrize(("model", "ignores_n"), [(None, ""), (None, "yes"), ("claude-x", "")])
def test_five_ratings_are_recorded_unrounded_and_an_invalid_one_replaced(checkout, monkeypatch, model, ignores_n):
    monkeypatch.setenv("IGNORES_N", ignores_n)
    result = review(checkout, ["no JSON", *FIVE, FINAL], model=model)
    assert (result.raw, result.reviewer_decision, result.verdict) == (pytest.approx(3.6), "accept", None)
    assert (result.reviews[0].strengths, result.reviews[0].soundness) == (("Tidy.",), None)
    assert git(checkout, "rev-parse", "HEAD").startswith(result.method.version)
    assert git(checkout, "status", "--porcelain") == ""


def test_a_stored_run_is_reused_until_the_checkout_changes(checkout):
    store = MemoryStore()
    first = review(checkout, [*FIVE, FINAL], store=store)
    assert review(checkout, [], store=store) == first
    (checkout / "ai_scientist/llm.py").write_text(LLM + "# edited\n")
    assert review(checkout, [*FIVE, FINAL], store=store).method.version.startswith(first.method.version + "+edited")


def test_the_five_outlive_a_failed_meta_review(checkout):
    result = review(checkout, [*FIVE, "no JSON"])
    assert (len(result.reviews), result.reviewer_decision) == (5, None)
    assert "meta-review failed" in result.warnings[0]


def test_fewer_than_five_is_not_scored(checkout):
    with pytest.raises(pe.PaperEvalError, match=r"Socks: .* 4 of five reviews: .*no overall rating"):
        review(checkout, [*FIVE[:4], "no", {"Overall": 11}, {"Overall": "4"}])


def test_a_missing_requirement_stops_the_batch(checkout):
    (checkout / "ai_scientist/llm.py").write_text("import absent_package")
    with pytest.raises(ServiceUnavailable, match=r"absent_package.*requirements"):
        review(checkout, [])


@pytest.mark.parametrize(
    ("name", "value", "message"),
    [("CHECKOUT", "", "your own copy"), ("CHECKOUT", "nowhere", "perform_review"), ("PYTHON", "nowhere", "not a prog")],
)
def test_wrong_settings(checkout, monkeypatch, name, value, message):
    monkeypatch.setenv(f"PAPEREVAL_SAKANA_{name}", value)
    with pytest.raises(UsageError, match=message):
        review(checkout, [])
