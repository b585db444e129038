import pytest

from papereval.llm import model


@pytest.fixture(autouse=True)
def short_pauses(monkeypatch):
    monkeypatch.setattr(model, "PAUSES", (0.01, 0.01, 0.01))
