import papereval as pe
from papereval.fixtures import FOLDER
from papereval.report.frame import Report
from tests.support.reviews import JUDGE, scored


def test_with_nothing_given_it_shows_the_published_series():
    report = Report("review")
    assert all(text in report.summary.markup for text in ("4.72*", "2 of 54", "Tier 1"))
    assert report.summary.markup.count('<a href="#paper-') == 55
    assert report.details.markup.count('<tr id="paper-') == len(report.table) == 54


def test_a_weekly_report_says_what_is_new_changed_and_failed(tmp_path):
    paper, project = tmp_path / "draft.md", tmp_path / "project"
    paper.write_bytes((FOLDER / "papers/sockmatch-network.md").read_bytes())
    Report("review", [paper], project=project).finish()
    pe.Project(project).series().calibrate(pe.Calibration.published())
    report = Report("review", [FOLDER / "papers/morning-walk-trial.md", tmp_path / "absent.pdf"], project=project)
    assert all(
        text in report.changes.markup for text in ("1 new paper, 1 changed", "1 failed", "because of the method")
    )
    assert "Borrowed" in report.summary.markup
    assert "Comparison with baselines" in report.details.markup


def test_it_covers_one_judge_and_names_the_others(tmp_path):
    series = pe.Project(tmp_path).series()
    series.add(scored("<i>Ours</i>", 4))
    series.import_scores(FOLDER / "series/published-scores.csv")
    for choice in ({"backend": "gemini"}, {"judge": str(JUDGE)}):
        report = Report("review", project=tmp_path, **choice)
        assert (len(report.table), "1 undecided" in report.changes.markup) == (1, True)
        assert "imported" in report.method.markup
        assert "&lt;i&gt;Ours" in report.details.markup
