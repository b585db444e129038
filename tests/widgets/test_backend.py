import pytest

from papereval.errors import UsageError
from papereval.widgets.backend import BackendChooser
from tests.support.servers import KEY, FakeOpenAI


def test_offline_is_the_default_even_with_a_key(monkeypatch):
    monkeypatch.setenv("GEMINI_API_KEY", KEY)
    chooser = BackendChooser()
    assert (chooser.backend, chooser.model) == ("offline", None)
    assert "Nothing leaves this machine" in chooser.html


def test_gemini_says_what_goes_to_google_and_what_is_missing():
    chooser = BackendChooser(what="each title and abstract")
    chooser.act("backend", "gemini")
    assert "Sends each title and abstract to <b>Google</b>" in chooser.html
    assert "GEMINI_API_KEY" in chooser.html


def test_choosing_a_local_server_sends_nothing():
    with FakeOpenAI(None) as server:
        chooser = BackendChooser(backend="openai")
    assert f"text to the server on this machine at <b>{server.url.removeprefix('http://')}" in chooser.html
    assert server.requests == []


def test_a_remote_server_is_named_without_its_password(monkeypatch):
    monkeypatch.setenv("OPENAI_BASE_URL", "https://me:secret@models.invalid/v1")
    html = BackendChooser(backend="openai").html
    assert "off this machine, to <b>models.invalid</b>" in html
    assert "secret" not in html


def test_each_back_end_keeps_its_own_model():
    chooser, seen = BackendChooser(backend="gemini"), []
    chooser.act("model", ' "><b> ')
    assert '"><b>' not in chooser.html
    chooser.observe(lambda _: seen.append((chooser.backend, chooser.model)), "backend")
    chooser.act("backend", "openai")
    chooser.act("backend", "gemini")
    assert seen == [("openai", None), ("gemini", '"><b>')]


def test_an_instrument_may_add_its_own_but_not_start_on_an_unknown_one():
    assert "Runs yours." in BackendChooser(["own"], others={"own": ("Own", "Runs yours.")}).html
    with pytest.raises(UsageError, match="offline, gemini, openai"):
        BackendChooser(backend="gpt")
