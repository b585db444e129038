import contextlib
import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from papereval import PaperEvalError, Protocol
from papereval.relevance.assessors.query import Query, inclusion_criteria
from papereval.relevance.protocol import protocol_from

CAFE = Protocol(topic="Café noise and reading", keywords=["noise", "open plan"])
TOML = 'topic = "Café noise and reading"\nkeywords = ["noise", "open plan"]\n'


@pytest.mark.parametrize(
    "data",
    [
        TOML.encode(),
        TOML.encode("utf-8-sig"),
        TOML.replace("\n", "\r\n").encode("utf-16"),
        TOML.encode("cp1252"),
        f"[Protocol]\n{TOML.replace('topic', 'Topic')}".encode(),
        json.dumps({"topic": CAFE.topic, "Keywords": "noise; open plan,", "context": None}).encode(),
    ],
)
def test_a_protocol_reads_the_same_however_it_was_saved(tmp_path, data):
    (tmp_path / "protocol.txt").write_bytes(data)
    assert Protocol.load(tmp_path / "protocol.txt") == CAFE


def test_criteria_may_be_a_list():
    assert Protocol(topic="Noise", criteria=["Adults", "Offices"]).criteria == "Adults\nOffices"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('keywords = ["noise"]', "topic"),
        ('topic = " "', "no topic"),
        ('topic = "Noise"\nkeywrds = []', "keywrds"),
        ("topic = “Noise”", "curly quotes"),
        ('{"topic": ', "not valid JSON"),
        ('{"topic": "a", "Topic": "b"}', "twice"),
        ('{"topic": "a", "topic": "b"}', "twice"),
        ("topic = 3", "topic"),
    ],
)
def test_a_bad_protocol_is_refused_with_its_name_and_cause(text, cause):
    with pytest.raises(PaperEvalError, match=rf"mine\.toml.*{cause}"):
        protocol_from(text.encode(), "mine.toml")


@pytest.mark.parametrize(
    "criteria",
    [
        "Include adults. Exclude rats.",
        "Adults, excluding rats",
        "Inclusion:\n- adults\nExclusion:\n- rats\n- more rats",
        "Exclusion criteria\n1. Rats\nInclusion criteria\n1. Adults",
        "Exclude: mice; rats. Include adults.",
        "Studies of rats were excluded. Adults took part.",
    ],
)
def test_what_the_criteria_exclude_is_not_searched_for(criteria):
    kept = inclusion_criteria(criteria).lower()
    assert "adults" in kept and "rats" not in kept


@settings(derandomize=True, deadline=None, max_examples=60)
@given(st.binary(max_size=60), st.text(max_size=80))
def test_any_file_is_read_or_refused_and_any_text_makes_a_query(data, text):
    with contextlib.suppress(PaperEvalError):
        assert protocol_from(data, "any").topic
    protocol = Protocol(topic=f"noise {text}", criteria=text, keywords=text, methodology=text)
    assert protocol_from(protocol.model_dump_json().encode(), "any") == protocol
    assert "noise" in Query(protocol).topic.values()


def test_an_endless_dotted_key_is_refused():
    with pytest.raises(PaperEvalError, match="hundred dots"):
        protocol_from(b"a" + b".a" * 200_000 + b" = 1", "deep.toml")


def test_a_protocol_copied_from_a_page_reads_like_a_clean_one():
    copied = '```toml\ntopic =\xa0"Café noise\xa0and reading"\nkeywords = ["noise", "open plan"]\n```\n'
    assert protocol_from(copied.encode(), "copied.toml") == CAFE
