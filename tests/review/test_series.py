import datetime

import pytest

import papereval as pe
from papereval.core.results import Method
from papereval.errors import UsageError
from papereval.review import anchors
from papereval.review.series import Series
from tests.support.reviews import JUDGE, paper_with, scored

OTHER = Method(backend="gemini", model="another-model", version="1")


def series_of(*raws):
    series = Series()
    for number, raw in enumerate(raws):
        series.add(scored(f"Paper {number}", raw))
    return series


def test_the_published_headline():
    headline = Series.published().headline()
    assert (headline.papers, headline.accepted, headline.publishable, headline.tier) == (54, 2, 17, 1)
    assert (f"{headline.recent_calibrated:.1f}", headline.borrowed) == ("4.7", False)
    assert all(text in headline._repr_html_() for text in ("4.72*", "2 of 54"))
    assert Series.published().table().date.isna().all()


def test_a_change_of_judge_starts_a_new_series():
    series = series_of(3, 4)
    series.add(scored("Paper 0", 8, OTHER))
    assert (series.judges, series.judge, list(series.table().raw)) == ([JUDGE, OTHER], OTHER, [8])
    assert list(series.of(JUDGE).table().raw) == [3, 4]
    with pytest.raises(UsageError, match="pinned"):
        series.of(JUDGE).add(scored("Paper 2", 5, OTHER))


def test_recalibration_is_reversible():
    series = series_of(4, 5)
    before = series.table()
    series.calibrate(pe.Calibration.published(), by="tester", reason="no anchors yet")
    assert list(series.table().verdict) == ["reject", "accept"]
    assert series.headline().borrowed
    assert series.review(before.id[1]).verdict == "accept"
    assert series.of(OTHER).calibration is None
    series.calibrate(None)
    assert series.table().equals(before)


def test_papers_stand_in_date_order_and_no_rerun_undoes_a_correction():
    series = series_of(3, 4, 5)
    first, second, third = series.table().id
    assert set(series.table().date) == {datetime.date.today().isoformat()}
    series.amend(third, date="8 June 2001")
    series.amend(second, shown=False)
    for number, raw in enumerate((3, 4, 5)):
        series.add(scored(f"Paper {number}", raw))
    assert list(series.table().id) == [third, first]
    series.amend(second, shown=True)
    assert list(series.table().raw) == [5, 3, 4]


def test_a_project_keeps_everything(tmp_path):
    series = pe.Project(tmp_path).series()
    review = pe.review_paper(paper_with("We compare with a baseline."))
    series.add(review, date=datetime.date(2026, 6, 8))
    series.lab.log_run("futile")
    series.lab.update(window=2, citations=[5, 2, 1])
    again = pe.Project(tmp_path).series()
    assert (again.headline(), again.review(review.paper_id)) == (series.headline(), review)
    assert (again.headline().h_index, again.headline().window, again.headline().runs.futile) == (2, 2, 1)


def test_a_series_keeps_its_anchors_when_the_offline_judge_is_refitted(monkeypatch):
    series, review = Series(), pe.review_paper(paper_with())
    series.add(review)
    monkeypatch.setattr(anchors, "_shipped", lambda judge: None)
    assert series.calibration == review.calibration


def test_the_tier_follows_the_window_and_the_citations():
    series = series_of(3, 4.2, 4.2)
    series.calibrate(pe.Calibration.published())
    tiers = [series.headline().tier]
    for change in ({"window": 2}, {"citations": [200] * 200}):
        series.lab.update(**change)
        tiers.append(series.headline().tier)
    assert tiers == [1, 2, 3]


def test_a_run_can_be_corrected_or_removed():
    lab = Series().lab
    for outcome in ("failed", "published", "failed"):
        lab.log_run(outcome)
    lab.log_run(None, name="Run 2")
    lab.log_run("futile", name="Run 1")
    lab.log_run("cancelled")
    assert lab.runs == {"Run 1": "futile", "Run 3": "failed", "Run 4": "cancelled"}


@pytest.mark.parametrize(
    "call",
    [
        lambda series: series.amend("unknown", shown=False),
        lambda series: series.add(scored("Late", 4), date="01/02/2026"),
        lambda series: series.lab.update(window=0),
        lambda series: series.lab.update(citations=[3, -1]),
        lambda series: series.lab.log_run("running"),
        lambda series: series.lab.log_run(None, name="unknown"),
    ],
)
def test_wrong_calls_change_nothing(call):
    series = series_of(4)
    before = series.headline()
    with pytest.raises(UsageError):
        call(series)
    assert series.headline() == before
