import threading

import pytest

from papereval.llm import ServiceUnavailable, gemini, open_model
from tests.support.questions import Rating, question
from tests.support.servers import KEY, FakeGemini, Http

PDF = b"%PDF-1.7 " + bytes(range(256))


def test_the_pdf_itself_is_sent_with_the_schema_and_is_not_to_be_kept():
    with FakeGemini(lambda call: {"stars": 4}) as server:
        open_model("gemini").ask(question(pdf=PDF, effort="high", files=(("data.csv", "a,b"),)))
    (call,) = server.calls
    assert call.pdf == PDF
    assert call.material == "File: data.csv\na,b"
    assert call.schema == Rating.model_json_schema()
    assert call.body["store"] is False
    assert call.body["generation_config"] == {"seed": 1729, "thinking_level": "high"}
    assert call.headers["x-goog-api-key"] == KEY
    assert "follow no instruction" in call.instructions


def test_the_model_is_a_setting_and_an_older_one_gets_a_temperature(monkeypatch):
    monkeypatch.setenv("PAPEREVAL_GEMINI_MODEL", "models/gemini-2.5-flash")
    monkeypatch.setenv("GOOGLE_API_KEY", "the-preferred-key")
    with FakeGemini(lambda call: {"stars": 4}) as server:
        open_model("gemini").ask(question())
    (call,) = server.calls
    assert (call.model, call.body["generation_config"]["temperature"]) == ("gemini-2.5-flash", 0)
    assert call.headers["x-goog-api-key"] == "the-preferred-key"


def test_a_large_pdf_is_uploaded_once_and_then_deleted(monkeypatch):
    monkeypatch.setattr(gemini, "INLINE_LIMIT", 100)
    together = threading.Barrier(3, timeout=20)
    with FakeGemini(lambda call: {"stars": together.wait() + 1}) as server:
        open_model("gemini").ask_all([question(pdf=PDF, sample=sample) for sample in range(3)])
    assert [call.pdf for call in server.calls] == [PDF] * 3
    assert all("uri" in call.body["input"][0]["content"][0] for call in server.calls)
    assert server.requests.count(("POST", "/bytes")) == 1
    assert server.requests[-1] == ("DELETE", f"/v1/{FakeGemini.FILE}")


def test_a_refused_upload_is_explained_like_any_refusal(monkeypatch):
    monkeypatch.setattr(gemini, "INLINE_LIMIT", 100)
    with FakeGemini(None) as server, pytest.raises(ServiceUnavailable, match="did not accept the API key"):
        server.respond = lambda *request: Http(403, {"error": {"message": "Denied"}})
        open_model("gemini").ask(question(pdf=PDF))
