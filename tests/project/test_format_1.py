"""A project saved in format 1 opens whole. Its folder is a record of what users have, so it is never rebuilt."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

import papereval as pe
from papereval.asking import memory
from papereval.project.hype import readings
from papereval.widgets import AskWorkbench, HypeWorkbench, ReviewWorkbench, ScreeningWorkbench

SAVED = Path(__file__).with_name("format-1")


@pytest.fixture
def project(tmp_path):
    return pe.Project(shutil.copytree(SAVED, tmp_path / "old project"))


def test_the_fixture_is_format_1():
    with closing(sqlite3.connect(f"{(SAVED / 'papereval.sqlite').as_uri()}?immutable=1", uri=True)) as database:
        assert database.execute("PRAGMA user_version").fetchone() == (1,)


def test_papers_readings_and_corrections(project):
    (stored,) = project.papers()
    paper = project.read_paper(stored.id)
    assert (stored.name, paper.page_count) == ("ferry-commute-cohort.pdf", 2)
    standing = pe.Corrections(paper, store=project.store).standing()
    assert [(c.action, c.by, c.reason) for c in standing] == [
        ("reject", "analyst", "Hedged further on"),
        ("change", "analyst", "A subgroup"),
        ("add", "analyst", "Missed"),
    ]
    saved = {result.method.backend: result for result in readings(project, paper.id).values()}
    assert (str(saved["offline"].machine), saved["offline"].verdict) == ("Reasonable, gap +2.80", "Honest")
    assert (len(saved["gemini"].unverified), saved["gemini"].incomplete) == (1, True)
    assert all(correction.applied for correction in pe.score_hype(paper, store=project.store).corrections)


def test_the_screening(project):
    screening = project.screening()
    assert (len(screening), screening.threshold, screening.screeners) == (5, 35, ("first", "second"))
    assert screening.protocol.topic == "Walking programmes to improve sleep in adults"
    assert [(d.decision, d.by, d.reason, d.note) for d in screening.decisions()] == [
        ("include", "first; second", "", "Ask for the data"),
        ("exclude", "lead", "Wrong design", ""),
    ]
    assert [d.decision for d in screening.decisions(by="first")] == ["include", "exclude", "maybe"]
    assert (len(screening.duplicates()), screening.agreement().both) == (1, 2)
    assert screening.table().ri.notna().all()


def test_the_series(project):
    series = project.series()
    (point,) = series.table().itertuples()
    assert (series.judge.backend, point.date, len(series.review(point.id).reviews)) == ("offline", "2026-06-08", 5)
    assert series.calibration.accepted_mean == 5.5
    assert list(series.of(series.judges[0]).table().raw) == [3.2, 4.0]
    assert (series.lab.runs, series.lab.window, series.lab.citations) == ({"a": "published", "b": "futile"}, 3, [4, 2])


def test_questions_and_thresholds(project):
    (reply,) = memory.conversation(project.store, project.read_paper(project.papers()[0].id))
    assert reply.question == "Who funded it?"
    assert "Board of Health" in reply.passages[0].text
    assert memory.calibration(project.store).detector.config["below_threshold"] == pytest.approx(0.05)


def test_the_next_report_is_compared_with_the_last(project):
    assert "ferry" in pe.Report("hype", project=project.folder).details.markup
    assert len(project.store.get("reports", "hype")["entries"]) == 1


@pytest.mark.parametrize("workbench", [HypeWorkbench, ScreeningWorkbench, ReviewWorkbench, AskWorkbench])
def test_every_workbench_opens(project, workbench):
    def errors(widget):
        return [getattr(widget, "error", ""), *(e for child in getattr(widget, "children", ()) for e in errors(child))]

    assert not any(errors(workbench(project)))
