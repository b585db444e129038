import json
from importlib.metadata import version

import pytest

import papereval as pe
from papereval.fixtures import FOLDER
from tests.support.servers import FakeGemini

FERRY = FOLDER / "papers/ferry-commute-cohort.pdf"


def test_json_has_a_line_for_each_input_and_a_failure_exits_with_1(cli, tmp_path):
    (tmp_path / "login.pdf").write_text("<!doctype html><html>Please sign in</html>")
    code, out, err = cli("hype", tmp_path / "login.pdf", FERRY, "--json")
    failed, scored = map(json.loads, out.splitlines())
    assert code == 1
    assert failed.keys() == {"schema_version", "source", "error"}
    assert "web page" in failed["error"]
    assert "login.pdf" in err
    assert (scored["schema_version"], scored["source"], scored["verdict"]) == (1, str(FERRY), "Reasonable")
    assert scored["claims"][0]["quote"]["page"] == 1


def test_the_readable_form_has_the_verdict_the_arithmetic_and_the_deciding_quote(cli):
    code, out, _ = cli("hype", FERRY)
    assert code == 0
    for expected in (
        "Reasonable, gap +",
        "intensity 3 × weight 1.5",
        "ferry prevents hypertension",
        "not a paper's truth",
    ):
        assert expected in out


def test_a_projects_corrections_apply(cli, tmp_path):
    project = pe.Project(tmp_path)
    paper = project.add_paper(FERRY)
    pe.Corrections(paper, store=project.store).reject(pe.score_hype(paper).claims[0], reason="Retracted in proof")
    _, out, _ = cli("hype", FERRY, "--project", tmp_path)
    assert "as corrected; the machine's is Reasonable" in out
    assert "Retracted in proof" in out


def test_a_paper_cannot_steer_the_terminal(cli, tmp_path):
    (tmp_path / "sly.txt").write_text(
        "We present a novel \x1b[2J method for folding towels, which is easy to learn. " * 2
    )
    _, out, _ = cli("hype", tmp_path / "sly.txt")
    assert "novel" in out
    assert "\x1b" not in out


def test_calls_are_announced_and_tokens_reported(cli):
    with FakeGemini(lambda call: {name: [] for name in call.schema["properties"]}):
        code, out, err = cli("hype", FERRY, "--backend", "gemini")
    assert code == 0
    assert "gemini" in out
    assert "will make 3 calls" in err
    assert "tokens" in err


@pytest.mark.parametrize(
    "arguments", [[], [FERRY, "--scope", "all"], [FERRY, "--backend", "oracle"], [FERRY, "--loud"]]
)
def test_a_wrong_call_exits_with_2(cli, arguments):
    code, out, err = cli("hype", *arguments)
    assert (code, out) == (2, "")
    assert err


def test_help_lists_every_command(cli):
    code, out, _ = cli("--help")
    assert code == 0
    assert all(name in out for name in ("lab", "hype", "review", "screen", "ask", "tail", "report", "lessons"))


def test_version(cli):
    assert cli("--version")[:2] == (0, f"papereval {version('papereval')}\n")
