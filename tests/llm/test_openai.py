import pytest

from papereval.llm import ServiceUnavailable, TooLong, open_model, settings
from tests.support.questions import Rating, question
from tests.support.servers import KEY, FakeOpenAI, Http, Loopback


def test_text_goes_in_and_a_schema_is_asked_for():
    with FakeOpenAI(lambda call: {"stars": 4}) as server:
        open_model("openai", "llama").ask(question(pdf=b"%PDF"))
    (call,) = server.calls
    assert (call.model, call.material, call.schema) == ("llama", "A short paper.", Rating.model_json_schema())
    assert (call.seed, call.body["temperature"], call.body["store"]) == (1729, 0, False)
    assert call.headers["authorization"] == f"Bearer {KEY}"
    assert "A short paper." not in call.instructions


def test_there_is_no_default_host():
    assert settings.address("openai") == ""
    with pytest.raises(ServiceUnavailable, match="Set OPENAI_BASE_URL"):
        open_model("openai", "llama").ask(question())


def test_an_unnamed_model_is_the_servers_only_one():
    with FakeOpenAI(None, models=["only"]):
        assert open_model("openai").name == "only"
    with FakeOpenAI(None, models=["one", "two"]), pytest.raises(ServiceUnavailable, match="several models: one, two"):
        open_model("openai").ask(question())


def test_a_local_server_is_never_reached_through_a_proxy(monkeypatch):
    with Loopback(lambda *request: Http(502)) as proxy, FakeOpenAI(lambda call: {"stars": 4}):
        for name, value in {"http_proxy": proxy.url, "no_proxy": "", "NO_PROXY": ""}.items():
            monkeypatch.setenv(name, value)
        assert open_model("openai").ask(question()).stars == 4
    assert proxy.requests == []


@pytest.mark.parametrize(("characters", "tokens_read"), [(60_000, 2050), (22_000, 4096)])
def test_a_prompt_that_the_server_silently_cut_is_refused(characters, tokens_read):
    cut = FakeOpenAI.says('{"stars": 5}', prompt_tokens=tokens_read)
    with FakeOpenAI(lambda call: cut), pytest.raises(TooLong, match="dropped the rest"):
        open_model("openai").ask(question("x" * characters))


def test_a_long_prompt_that_was_read_whole_is_accepted():
    with FakeOpenAI(lambda call: FakeOpenAI.says('{"stars": 5}', prompt_tokens=13_000)):
        assert open_model("openai").ask(question("x" * 60_000)).stars == 5


def test_a_model_that_cannot_reason_is_asked_without_an_effort():
    refusal = Http(400, {"error": {"message": '"llama" does not support thinking'}})
    with FakeOpenAI(lambda call: refusal if "reasoning_effort" in call.body else {"stars": 2}):
        assert open_model("openai").ask(question(effort="high")).stars == 2
