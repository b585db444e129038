import pytest

import papereval as pe
from papereval.errors import UsageError
from tests.support.servers import FakeOpenAI

EXPORT = "title,abstract\nWalking and sleep <i>,Walking improved sleep.\nSteel bridges,They rust.\n"


@pytest.fixture
def files(tmp_path):
    (tmp_path / "search.csv").write_text(EXPORT)
    (tmp_path / "protocol.toml").write_text('topic = "Walking and sleep"')
    return {"inputs": [tmp_path / "search.csv"], "protocol": tmp_path / "protocol.toml", "project": tmp_path / "p"}


def test_with_nothing_named_it_reports_on_the_sample():
    report = pe.Report("screening")
    assert len(report.table) > 100
    assert "Records identified" in report.summary.markup


def test_the_next_report_says_what_was_decided(files):
    pe.Report("screening", **files).finish()
    screening = pe.Project(files["project"]).screening()
    screening.decide(screening.next_up()[0].id, "include", reason="A trial")
    report = pe.Report("screening", project=files["project"])
    assert "0 new records, 1 changed" in report.changes.markup
    assert "A trial" in report.details.markup and "sleep &lt;i&gt;" in report.details.markup


def test_a_file_that_cannot_be_read_is_a_failure_and_the_rest_is_reported(files):
    report = pe.Report("screening", **files | {"inputs": [*files["inputs"], "missing.ris"]})
    assert len(report.table) == 2
    assert [failure.split()[0] for failure in report.changes.failures] == ["missing.ris"]


def test_reporting_on_a_project_keeps_its_scores_and_calls_no_model(files):
    scores = dict.fromkeys(("topical", "methodological", "contextual", "keywords"), 50)
    with FakeOpenAI(lambda _: {"evidence": [], "justification": "Fits.", **scores}) as server:
        pe.Report("screening", **files, backend="openai")
        report = pe.Report("screening", project=files["project"])
    assert len(server.calls) == 2
    assert "Scored by <b>openai" in report.method.markup


def test_exports_need_a_protocol(files):
    with pytest.raises(UsageError, match="--protocol"):
        pe.Report("screening", files["inputs"])


def test_calls_are_announced_before_they_are_made(files, capsys):
    form = {"evidence": [], "justification": "", "topical": 50, "methodological": 0, "contextual": 0, "keywords": 0}
    with FakeOpenAI(lambda _: form):
        pe.Report("screening", backend="openai", **files)
    assert capsys.readouterr().err.splitlines() == [
        "This will make 2 calls to the model.",
        "Used 2 calls, 200 tokens in, 40 out.",
    ]
