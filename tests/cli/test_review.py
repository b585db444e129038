import json

import pytest

import papereval as pe
from papereval.fixtures import FOLDER
from tests.support.reviews import form
from tests.support.servers import FakeOpenAI

SOCKS, WALKS = FOLDER / "papers/sockmatch-network.md", FOLDER / "papers/morning-walk-trial.md"


def test_a_failure_costs_one_paper_and_the_rest_join_the_series(cli, tmp_path):
    code, out, err = cli("review", SOCKS, tmp_path / "absent.pdf", "--json", "--project", tmp_path, "--workers", 1)
    scored, failed = map(json.loads, out.splitlines())
    assert (code, len(scored["reviews"]), scored["verdict"], scored["schema_version"]) == (1, 5, "reject", 1)
    assert "absent.pdf" in failed["error"] and "absent.pdf" in err
    assert list(pe.Project(tmp_path).series().table().raw) == [scored["raw"]]


def test_calibrating_a_model_and_undoing_it(cli, tmp_path):
    options = ("--backend", "openai", "--model", "small-model", "--project", tmp_path, "--workers", 1)
    with FakeOpenAI(lambda call: form(6 if "SockMatch" in call.material else 3)) as server:
        code, out, _ = cli(
            "calibrate", "--accepted", SOCKS, "--rejected", WALKS, "--rejected", tmp_path / "absent.md", *options
        )
        assert code == 1
        assert all(text in out for text in ("1 accepted and 1 rejected", "raw x 0.968", "Too few anchors"))
        assert pe.Project(tmp_path).series().judges == []
        assert "5.81* accept, clears the publishing bar" in cli("review", SOCKS, *options)[1]
        assert "no calibration" in cli("calibrate", "--reset", *options)[1]
        assert "No verdict" in cli("review", SOCKS, *options)[1]
        assert "borrowed from another judge" in cli("review", SOCKS, "--borrow", *options)[1]
    assert len(server.calls) == 10


@pytest.mark.parametrize(
    "arguments",
    [
        ["review", SOCKS, "--backend", "gpt"],
        ["review", SOCKS, WALKS, "--backend", "gemini", "--data", "a.csv"],
        ["review", SOCKS, "--backend", "sakana"],
        ["calibrate"],
        ["calibrate", "--rejected", SOCKS],
        ["calibrate", "--borrow"],
    ],
)
def test_wrong_calls(cli, arguments):
    code, out, err = cli(*arguments)
    assert (code, out, bool(err)) == (2, "", True)
