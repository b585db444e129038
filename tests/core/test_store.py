"""The in-memory store and the project's behave alike."""

import pytest

import papereval as pe
from papereval.core.store import MemoryStore


@pytest.fixture(params=["memory", "sqlite"])
def store(request, tmp_path):
    return MemoryStore() if request.param == "memory" else pe.Project(tmp_path).store


def test_values_come_back_as_json_in_the_order_first_put(store):
    store.put("space", {"b%": (1, 2), "a": {"é": None}, "bx": "'; DROP TABLE entries; --"})
    store.put("space", {"b%": [3]})
    assert list(store.items("space").items()) == [("b%", [3]), ("a", {"é": None}), ("bx", "'; DROP TABLE entries; --")]
    assert store.items("space", prefix="b%") == {"b%": [3]}
    assert (store.get("space", "c"), store.get("other", "bx")) == (None, None)


def test_a_log_can_be_followed_from_where_it_was_left(store):
    first = store.append("log", {"n": 1}, by="first screener")
    store.append("other", {"n": 2})
    with store.transaction(), store.transaction():
        last = store.append("log", {"n": 3})
    assert store.events("log") == [first, last]
    assert store.events("log", after=first.number) == [last]
    assert first.by == "first screener"
