import json

import pytest

from papereval import Project, read_records
from tests.support.searches import SAMPLE
from tests.support.servers import FakeOpenAI

SEARCH, PROTOCOL = SAMPLE / "search.ris", ("--protocol", SAMPLE / "protocol.toml")


def test_the_ranking_goes_to_standard_output_and_the_import_to_standard_error(cli, tmp_path):
    code, out, err = cli("screen", SEARCH, *PROTOCOL, "--out", tmp_path / "ranked.csv")
    assert code == 0 and "walking" in out.splitlines()[1] and "141 records at a threshold of 40.1" in out
    assert "10 duplicates" in err and len(read_records(tmp_path / "ranked.csv")) == 151


def test_json_has_a_line_for_each_record_and_each_bad_file(cli, tmp_path):
    code, out, _ = cli("screen", tmp_path / "absent.ris", SEARCH, *PROTOCOL, "--json")
    failure, *rows = map(json.loads, out.splitlines())
    assert code == 1 and "absent.ris" in failure["error"] and len(rows) == 141
    assert rows[0]["ri"] >= rows[-1]["ri"] and rows[0]["evidence"] and rows[0]["decision"] is None
    assert (rows[0]["schema_version"], rows[0]["source"], rows[0]["method"]["backend"]) == (1, "search.ris", "offline")


def test_a_project_keeps_its_records_protocol_and_decisions(cli, tmp_path):
    cli("screen", SEARCH, *PROTOCOL, "--project", tmp_path)
    screening = Project(tmp_path).screening()
    screening.decide(screening.next_up()[0].id, "maybe")
    code, out, _ = cli("screen", "--project", tmp_path)
    assert code == 0 and "maybe" in out.splitlines()[1]


def test_records_that_a_model_fails_on_are_errors_not_zeros(cli, tmp_path):
    (tmp_path / "one.csv").write_text("title,abstract\nA walk,We walked.\n")
    with FakeOpenAI(lambda call: "no JSON"):
        code, out, err = cli("screen", tmp_path / "one.csv", *PROTOCOL, "--backend", "openai", "--json")
    row = json.loads(out)
    assert (code, row["ri"]) == (1, None) and row["error"] and "1 call to the model" in err


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ((SEARCH,), "--protocol"),
        (PROTOCOL, "one or more exports"),
        ((SEARCH, *PROTOCOL, "--out", "ranked.doc"), ".xlsx"),
        ((SEARCH, *PROTOCOL, "--backend", "psychic"), "Choose one of"),
    ],
)
def test_a_wrong_call_exits_with_2(cli, arguments, message):
    code, out, err = cli("screen", *arguments)
    assert (code, out) == (2, "") and message in err


def test_an_export_is_never_overwritten(cli, tmp_path):
    export = tmp_path / "search.ris"
    export.write_bytes(SEARCH.read_bytes())
    assert cli("screen", export, *PROTOCOL, "--out", export)[0] == 2 and export.read_bytes() == SEARCH.read_bytes()
