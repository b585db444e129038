"""Each way a call can fail, through the real SDK and HTTP client."""

import json
import threading
import time
import traceback
from email.utils import formatdate

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from papereval.core.http import retry_after
from papereval.errors import PaperEvalError
from papereval.llm import InvalidReply, ServiceUnavailable, TooLong, open_model, usage
from papereval.llm.failures import refusal
from tests.support.questions import question
from tests.support.servers import KEY, FakeGemini, FakeOpenAI, Http, Loopback

FAKES = {"gemini": FakeGemini, "openai": FakeOpenAI}
both = pytest.mark.parametrize("backend", FAKES)


def error(status, message, **headers):
    return Http(status, {"error": {"code": status, "message": message}}, headers)


def failure(backend, response):
    with FAKES[backend](lambda call: response) as server, pytest.raises(PaperEvalError) as caught:
        open_model(backend, "some-model").ask(question())
    assert KEY not in "".join(traceback.format_exception(caught.value))
    return caught.value, len(server.calls)


@both
@pytest.mark.parametrize(
    ("response", "kind", "words", "calls"),
    [
        (error(400, "API key not valid."), ServiceUnavailable, "_API_KEY", 1),
        (error(401, f"Incorrect key: {KEY}"), ServiceUnavailable, "did not accept the API key", 1),
        (error(403, "Permission denied"), ServiceUnavailable, "did not accept the API key", 1),
        (error(404, "No such thing"), ServiceUnavailable, "does not know the model 'some-model'", 1),
        (error(400, "Model some-model not found"), ServiceUnavailable, "Choose another model", 1),
        (error(429, "Quota exceeded: RequestsPerDay"), ServiceUnavailable, "quota is spent", 1),
        (error(429, "Slow down"), ServiceUnavailable, "limiting the rate", 4),
        (error(429, "Slow down", **{"Retry-After": 3600}), ServiceUnavailable, "Run again later", 1),
        (Http(503, "<html>Unavailable</html>"), ServiceUnavailable, "out of service (HTTP 503)", 4),
        (Http(200, "<html>Log in</html>"), ServiceUnavailable, "not a model's reply", 1),
        (Http(200, {"hello": "world"}), ServiceUnavailable, "not a model's reply", 1),
        (error(400, "The input token count exceeds the maximum"), TooLong, "too long", 1),
        (error(400, "Blocked: RECITATION"), InvalidReply, "recitation", 1),
        (error(400, "The document has no pages."), PaperEvalError, "has no pages", 1),
        ("", InvalidReply, "empty", 1),
        ('{"stars": ', InvalidReply, "schema", 1),
        ({"stars": 11}, InvalidReply, "stars: Input should be less than or equal to 5", 1),
    ],
)
def test_a_failure_has_its_cause_and_a_bounded_number_of_calls(backend, response, kind, words, calls):
    raised, made = failure(backend, response)
    assert isinstance(raised, kind)
    assert isinstance(raised, ServiceUnavailable) == (kind is ServiceUnavailable)
    assert words in str(raised)
    assert made == calls


@pytest.mark.parametrize(
    ("backend", "response", "words"),
    [
        ("gemini", FakeGemini.says('{"stars": 3}', status="incomplete"), "cut off"),
        ("gemini", FakeGemini.says("", status="failed"), "blocked or failed"),
        ("gemini", FakeGemini.says("", status="failed", errors=[{"message": "SAFETY"}]), "SAFETY"),
        ("gemini", FakeGemini.says("", errors=[{"code": "recitation"}]), "as recitation"),
        (
            "gemini",
            FakeGemini.says("", steps=[{"type": "model_output", "error": {"message": "RECITATION"}}]),
            "as recit",
        ),
        ("openai", FakeOpenAI.says('{"stars": 3}', "length"), "cut off"),
        ("openai", FakeOpenAI.says(None, "content_filter"), "blocked"),
    ],
)
def test_an_unfinished_reply_is_refused_and_its_tokens_counted(backend, response, words):
    before = usage()
    raised, _ = failure(backend, response)
    assert isinstance(raised, InvalidReply)
    assert words in str(raised)
    assert (usage() - before).input_tokens == 100


@pytest.mark.parametrize(
    ("backend", "busy"),
    [
        ("gemini", error(429, "Slow down", **{"Retry-After": "0.3"})),
        ("gemini", Http(429, {"error": {"details": [{"retryDelay": "0.3s"}]}})),
        ("openai", error(503, "Loading model", **{"Retry-After": "0.3"})),
    ],
)
def test_a_retry_waits_as_long_as_the_server_asks(backend, busy):
    times = []

    def reply(call):
        times.append(time.monotonic())
        return busy if len(times) == 1 else {"stars": 5}

    with FAKES[backend](reply):
        assert open_model(backend, "some-model").ask(question()).stars == 5
    assert times[1] - times[0] >= 0.3


def test_retry_after_may_be_a_date():
    assert 50 < retry_after({"retry-after": formatdate(time.time() + 60, usegmt=True)}) <= 60
    assert retry_after({"retry-after": "soon"}) is None


@both
def test_a_silent_server_times_out(backend, monkeypatch):
    monkeypatch.setenv("PAPEREVAL_TIMEOUT", "0.2")
    done = threading.Event()
    with FAKES[backend](lambda call: str(done.wait(20))), pytest.raises(PaperEvalError, match="PAPEREVAL_TIMEOUT"):
        open_model(backend, "some-model").ask(question())
    done.set()


@both
def test_a_server_that_has_stopped(backend, monkeypatch):
    with FAKES[backend](None) as server:
        environment = server.environment()
    for name, value in environment.items():
        monkeypatch.setenv(name, value)
    with pytest.raises(ServiceUnavailable, match="could not be reached"):
        open_model(backend, "some-model").ask(question())


@both
def test_a_redirect_does_not_carry_the_paper_or_the_key_elsewhere(backend):
    with Loopback(lambda *request: Http()) as elsewhere:
        raised, _ = failure(backend, Http(307, headers={"Location": elsewhere.url}))
    assert "redirects elsewhere" in str(raised)
    assert elsewhere.requests == []


@pytest.mark.parametrize(("key", "words"), [("", "needs an API key"), ("pasted\u200bbadly", "Paste it again")])
def test_gemini_without_a_usable_key_sends_nothing(key, words):
    with FakeGemini(None) as server, pytest.MonkeyPatch.context() as patch:
        patch.setenv("GEMINI_API_KEY", key)
        with pytest.raises(ServiceUnavailable, match=words):
            open_model("gemini").ask(question())
    assert server.requests == []


JSON = st.recursive(st.text() | st.none(), lambda inner: st.lists(inner) | st.dictionaries(st.just("error"), inner))


@settings(derandomize=True, deadline=None, max_examples=60)
@given(st.integers(300, 599), JSON, st.text())
def test_any_refusal_becomes_one_short_line(status, body, wait):
    message = str(
        refusal("gemini", "m", status, body if isinstance(body, str) else json.dumps(body), {"retry-after": wait})
    )
    assert "\n" not in message
    assert len(message) < 450
