import json

from papereval import HVTail


def test_no_arguments_runs_the_demos(cli):
    code, out, _ = cli("tail")
    assert code == 0
    assert out.count("raw score") == 5
    assert "raw score 0.631, confidence 0.179" in out


def test_json_with_history_and_explanation(cli, tmp_path):
    (tmp_path / "h.json").write_text('["what dose", "but why"]')
    code, out, _ = cli("tail", "--query", "and when", "--history", tmp_path / "h.json", "--json", "--explain")
    result = json.loads(out)
    assert (code, result["schema_version"], result["signals"]["requery"]) == (0, 1, 1 / 3)
    assert "2 refinements in a row" in result["explanation"]


def test_saved_thresholds_apply(cli, tmp_path):
    HVTail(config={"below_threshold": 0.05}).save(tmp_path / "t.json")
    assert cli("tail", "--query", "Put it in terms of cost", "--config", tmp_path / "t.json")[1].startswith("ask")


def test_an_empty_query_is_scored_with_a_caveat(cli):
    code, out, err = cli("tail", "--query", "")
    assert (code, out.split()[0]) == (0, "proceed")
    assert "no words" in err


def test_a_bad_history_fails_and_a_history_alone_is_a_wrong_call(cli, tmp_path):
    (tmp_path / "h.json").write_text("{")
    code, out, err = cli("tail", "--query", "why", "--history", tmp_path / "h.json")
    assert (code, out) == (1, "")
    assert "h.json" in err
    assert cli("tail", "--history", tmp_path / "h.json")[0] == 2
