import json

from papereval.fixtures import FOLDER

TRIAL = FOLDER / "papers/morning-walk-trial.pdf"


def test_passages_come_with_their_pages(cli):
    code, out, _ = cli("ask", TRIAL, "Was anyone blinded?")
    assert code == 0
    assert out.startswith("[1] page 1")
    assert "blind to group allocation" in out


def test_nothing_found_is_no_failure(cli):
    code, out, _ = cli("ask", TRIAL, "Which telescope observed the quasar?")
    assert code == 0
    assert out.startswith("No passage found")


def test_a_project_supplies_the_history(cli, tmp_path):
    for question in ("How long was the walk?", "but where", "and when"):
        out = cli("ask", TRIAL, question, "--project", tmp_path, "--json")[1]
    assert json.loads(out)["check"]["signals"]["requery"] == 1 / 3


def test_exit_codes(cli, tmp_path):
    assert cli("ask", tmp_path / "absent.pdf", "Why?")[0] == 1
    assert cli("ask", TRIAL, " ")[0] == 2
    assert cli("ask", TRIAL, "Why?", "--backend", "oracle", "--project", tmp_path / "new")[0] == 2
    assert not (tmp_path / "new").exists()
