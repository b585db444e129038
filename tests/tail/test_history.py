import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from papereval import PaperEvalError
from papereval.tail.history import read_history


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_any_usual_encoding_reads_alike(tmp_path, encoding):
    (tmp_path / "h.json").write_bytes('["Who is Gödel?",\r\n"and why"]'.encode(encoding))
    assert read_history(tmp_path / "h.json") == ["Who is Gödel?", "and why"]


def test_a_chat_gives_the_users_turns(tmp_path):
    turns = [{"role": "user", "content": "why"}, {"role": "assistant", "content": "because"}]
    (tmp_path / "h.json").write_text(json.dumps(turns))
    assert read_history(tmp_path / "h.json") == ["why"]


@pytest.mark.parametrize(
    ("content", "cause"),
    [("", "empty"), ('["a",', "not JSON"), ("[" * 100_000, "not JSON"), ('"a"', "list"), ('["a", 2]', "item 2")],
    ids=["empty", "cut", "deep", "no list", "number"],
)
def test_a_malformed_file_is_named_with_its_fault(tmp_path, content, cause):
    (tmp_path / "h.json").write_text(content)
    with pytest.raises(PaperEvalError, match=rf"h\.json.*{cause}"):
        read_history(tmp_path / "h.json")


@settings(derandomize=True, deadline=None, max_examples=30)
@given(st.lists(st.text()))
def test_any_list_of_questions_reads_back(tmp_path_factory, questions):
    path = tmp_path_factory.getbasetemp() / "history.json"
    path.write_text(json.dumps(questions))
    assert read_history(path) == questions
