import html
import re

import pytest

import papereval as pe
from papereval.fixtures import FOLDER
from papereval.widgets import ReviewWorkbench
from tests.support.reviews import form, scored
from tests.support.servers import FakeOpenAI

SOCKS, WALKS = FOLDER / "papers/sockmatch-network.md", FOLDER / "papers/morning-walk-trial.md"


@pytest.fixture
def project(tmp_path):
    return pe.Project(tmp_path / "project")


def test_the_sample_gives_way_to_a_paper_scored_with_its_data(project, tmp_path):
    bench, data = ReviewWorkbench(project), tmp_path / "runs.csv"
    assert (len(bench.table()), project.series().judges) == (54, [])
    data.write_text("seed,score\n1,0.5\n")
    with pytest.raises(pe.PaperEvalError, match="not a paper"):
        bench._score([data])
    with FakeOpenAI(lambda call: form(4)) as server:
        bench._chooser.act("backend", "openai")
        bench._score([SOCKS, data])
        bench._runner.activity.wait()
        assert not server.calls
        bench._runner.consent.act("send")
        bench._runner.activity.wait()
    assert "1,0.5" in server.calls[0].material
    assert list(bench.table().raw) == [4]
    assert all(text in bench._chart.paper.html for text in ("SockMatch", "Review 5", "own decision"))


def test_a_paper_is_redated_removed_and_put_back(project):
    project.series().add(review := scored("Socks", 4))
    chart = ReviewWorkbench(project)._chart
    chart.chart.act("open", review.paper_id)
    chart.paper.act("date", date="2026-06-08")
    chart.paper.act("remove")
    assert (len(project.series().table()), "Taken off the chart (1)" in chart.chart.html) == (0, True)
    chart.chart.act("restore", review.paper_id)
    assert "8 Jun 2026" in chart.papers.html


def test_anchoring_on_dropped_papers(project):
    bench = ReviewWorkbench(project)
    panel, bench._tabs.selected_index = bench._anchors, 1
    panel.add("accepted", [SOCKS])
    panel.add("rejected", [WALKS])
    panel.step.act("calibrate")
    panel.runner.activity.wait()
    assert "1 accepted and 1 rejected" in panel.present.html
    assert project.series().table().empty
    panel.present.act("borrow")
    assert "Borrowed" in panel.present.html
    panel.present.act("reset")
    assert "ICLR 2022" in panel.present.html
    panel.present.act("again", html.unescape(re.findall('"again" data-value="(.*?)"', panel.present.html)[-1]))
    assert project.series().calibration.anchors == "1 accepted and 1 rejected paper"


def test_yield_and_tier(project):
    bench = ReviewWorkbench(project)
    panel, bench._tabs.selected_index = bench._lab, 2
    for outcome in ("published", "futile"):
        panel.runs.act("log", outcome=outcome, name="")
    assert all(text in panel.runs.html for text in ("50%", "100%", "1 of 2"))
    panel.tier.act("save", window="3", citations="9, 4\n3;0")
    assert (project.series().lab.citations, "now 3" in panel.tier.html) == ([9, 4, 3, 0], True)
    panel.tier.act("save", window="3", citations="1,200")
    assert "not a whole number" in panel.tier.error


def test_importing_with_the_day_first(project, tmp_path):
    bench, file = ReviewWorkbench(project), tmp_path / "scores.csv"
    panel, bench._tabs.selected_index = bench._sheet, 3
    file.write_text("title,raw,date\nA,4,01/02/2026\n")
    panel.options.act("option", order="day", into="")
    panel.take([file])
    assert ("1 new row" in panel.options.html, list(bench.table().date)) == (True, ["2026-02-01"])
