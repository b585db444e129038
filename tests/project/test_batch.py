import threading

import pytest

import papereval as pe
from papereval.fixtures import sample_papers
from papereval.project.batch import Batch
from papereval.project.hype import hype_job
from tests.support.jobs import OBEY, write_papers
from tests.support.processes import output_of
from tests.support.servers import FakeGemini, Http


def test_a_crash_a_hang_or_a_fault_costs_only_that_paper(tmp_path):
    papers = write_papers(tmp_path, "First.", "A crash.", "A hang.", "A fault.", "", "Last.")
    outcomes = list(Batch(papers, OBEY, workers=2, seconds=4))
    assert [o.result and o.result.text for o in outcomes] == ["First.", None, None, None, None, "Last."]
    for outcome, cause in zip(outcomes[1:5], ("crashed", "more than 4 s", "ZeroDivisionError", "empty"), strict=True):
        assert cause in outcome.error
        assert outcome.source[-6:] in outcome.error


def test_the_same_file_twice_is_one_paper_and_a_rerun_reads_nothing(tmp_path, monkeypatch):
    monkeypatch.setenv("VISITS", str(tmp_path / "visits"))
    write_papers(tmp_path / "in", "A slow twin.", "A slow twin.", "Another.")
    project = pe.Project(tmp_path / "in/project")
    first, again = (list(Batch([tmp_path / "in"], OBEY, project=project)) for _ in range(2))
    assert len(project.papers()) == len((tmp_path / "visits").read_text().split()) == 2
    assert [o.result for o in again] == [o.result for o in first]


def test_cancelling_stops_at_once_and_keeps_what_is_done(tmp_path):
    papers = write_papers(tmp_path / "in", "First.", "A hang.", "A second hang.")
    project, cancelled, seen = pe.Project(tmp_path / "project"), threading.Event(), []
    for outcome in Batch(papers, OBEY, project=project, workers=3, cancelled=cancelled, seconds=10_000):
        seen.append(outcome.result.text)
        cancelled.set()
    assert seen == ["First."]
    assert [entry["error"] for entry in project.store.items("visits").values()] == [""]


def test_a_folder_without_papers_says_so(tmp_path):
    (outcome,) = Batch([tmp_path], OBEY)
    assert "no .pdf, .txt or .md" in outcome.error


def test_a_script_needs_no_main_guard(tmp_path):
    script = "import sys, papereval as pe; print(pe.Project(sys.argv[1]).score_hype(sys.argv[2]).verdict[0])"
    paper = sample_papers()[0]
    assert output_of(script, tmp_path, paper).strip() == pe.score_hype(pe.read_paper(paper)).verdict


def nothing_found(call):
    return {name: [] for name in call.schema["properties"]}


def test_calls_are_counted_first_and_never_paid_for_twice(tmp_path):
    project, papers = pe.Project(tmp_path), sample_papers()[:2]
    with FakeGemini(nothing_found) as server:
        batch = Batch([*papers, papers[0]], hype_job(backend="gemini"), project=project)
        assert (batch.planned_calls(), len(server.calls)) == (6, 0)
        assert all(outcome.result for outcome in batch)
        assert (batch.planned_calls(), len(server.calls)) == (0, 6)


def test_a_wrong_key_stops_the_calls_and_a_rerun_makes_good(tmp_path):
    project = pe.Project(tmp_path / "project")
    papers = write_papers(tmp_path / "in", *(f"Paper number {n}." for n in range(12)))
    with FakeGemini(lambda call: Http(401)) as server:
        outcomes = list(Batch(papers, hype_job(backend="gemini"), project=project))
    assert all("key" in outcome.error and outcome.result is None for outcome in outcomes)
    assert len(server.calls) < 3 * len(papers)
    with FakeGemini(nothing_found):
        assert set(project.score_hype(backend="gemini").verdict) == {"Honest"}


def test_a_removed_paper_returns_with_its_corrections(tmp_path):
    project, file = pe.Project(tmp_path), sample_papers()[0]
    paper = project.add_paper(file)
    pe.Corrections(paper, store=project.store).reject(pe.score_hype(paper).claims[0], reason="Hedged nearby")
    project.remove_paper(paper.id)
    assert project.papers() == []
    assert list(project.score_hype(file).corrections) == [1]


def test_a_lost_copy_is_named_and_adding_the_paper_again_restores_it(tmp_path):
    project, file = pe.Project(tmp_path), sample_papers()[0]
    paper = project.add_paper(file)
    copy = tmp_path / project.papers()[0].file
    copy.write_bytes(copy.read_bytes()[::-1])
    with pytest.raises(pe.PaperEvalError, match="missing or altered"):
        project.read_paper(paper.id)
    project.add_paper(file)
    assert project.read_paper(paper.id).text == paper.text
