import contextlib
import datetime

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import papereval as pe
from papereval.review.dates import parse_date
from papereval.review.series import Series
from papereval.review.sheets import parse_judge, parse_raw
from tests.support.reviews import JUDGE, scored

SEEDED = settings(derandomize=True, deadline=None, max_examples=60, database=None)


@pytest.fixture
def saved(tmp_path):
    def save(text, encoding="utf-8"):
        (tmp_path / "lab.csv").write_text(text, encoding=encoding)
        return tmp_path / "lab.csv"

    return save


@pytest.mark.parametrize("suffix", [".csv", ".xlsx"])
def test_an_export_reads_back_the_same(tmp_path, suffix):
    series, copy = Series(), Series()
    series.add(scored('=SUM(A1), "naïve"', 10 / 3), date="2026-06-08")
    series.add(scored("Second", 4.2))
    file = series.export_scores(tmp_path / f"scores{suffix}")
    copy.import_scores(file)
    columns = ["id", "date", "title", "judge"]
    assert copy.table()[columns].equals(series.table()[columns])
    assert (list(copy.table().raw), copy.judge) == (pytest.approx([10 / 3, 4.2]), JUDGE)
    assert series.import_scores(file)[:2] == (0, 2)
    assert all(series.review(paper) for paper in series.table().id)


def test_a_european_spreadsheet(saved):
    series = Series()
    text = "Our scores;;\n\nTitle;Raw score;Date\nCafé;3,4;23.08.2026\nTea;4;08.06.26\nSoon;;\nMean;3,7;\n"
    imported = series.import_scores(saved(text, "cp1252"))
    assert series.table()[["title", "raw", "date"]].to_numpy().tolist() == [
        ["Tea", 4, "2026-06-08"],
        ["Café", 3.4, "2026-08-23"],
    ]
    assert str(imported) == "2 new rows, 0 already there. Left out: line 6 (no raw score); line 7 (a summary row)."
    assert series.calibration is None


def test_an_ambiguous_date_stops_the_import_unless_something_settles_it(saved):
    series = Series()
    with pytest.raises(pe.PaperEvalError, match=r"lab.csv. On line 3, the date '01/02/2026' is ambiguous"):
        series.import_scores(saved("title,raw,date\nA,3,2026-01-01\nB,4,01/02/2026\n"))
    assert series.judges == []
    series.import_scores(saved("title,raw,date\nB,4,01/02/2026\n"), day_first=True)
    assert list(series.table().date) == ["2026-02-01"]
    series.import_scores(saved("title,raw,date\nB,4,01/02/2026\nC,4,01/13/2026\n"))
    assert list(series.table().date) == ["2026-01-02", "2026-01-13"]


def test_undated_rows_keep_their_places_and_namesakes_stay_apart(saved):
    series = Series()
    series.import_scores(saved("title,raw,date\nA,3,2026-06-08\nA,4,\nB,5,\nC,6,2026-08-23\n"))
    assert list(series.table().raw) == [3, 4, 5, 6]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("title,calibrated\nA,4.3\n", "no column headed 'raw'"),
        ("title,raw\n", "no filled rows"),
        ("title,raw\nA,34\nB,x\n", "line 2, '34' is not a raw score.*1 other row"),
        ("title,raw\nA,4.7*\n", "asterisk"),
        ("title,raw\nA,3,4\n", "3 cells"),
        ("raw,date\n3,Jun 8\n", "a day, a month and a year"),
        ("raw,date\n3,2026-02-30\n", "not in the calendar"),
    ],
)
def test_faults_are_named(saved, text, message):
    with pytest.raises(pe.PaperEvalError, match=message):
        Series().import_scores(saved(text))


def test_a_growing_log_of_runs_counts_each_once(saved):
    series, log = Series(), "Run,Status\na,Published\nb,FAILED\nb,canceled\nc,Stopped as futile\nd,running\n"
    series.lab.import_runs(saved(log))
    assert series.lab.import_runs(saved(log.replace("running", "published")))[:2] == (1, 4)
    assert series.headline().runs.model_dump() == {"published": 2, "failed": 1, "cancelled": 1, "futile": 1}
    with pytest.raises(pe.PaperEvalError, match="line 2, 'not published' is not an outcome"):
        series.lab.import_runs(saved("outcome\nnot published\n"))


@pytest.mark.parametrize("text", ["46181", "46181.5", "Mon, June 8th, 2026", "2026-06-08T23:30:00Z", "6/8/26 9:05 PM"])
def test_spellings_of_one_day(text):
    assert parse_date(text, day_first=False) == datetime.date(2026, 6, 8)


@SEEDED
@given(
    st.dates(datetime.date(1970, 1, 1), datetime.date(2069, 12, 31)),
    st.sampled_from(["%Y-%m-%d", "%Y%m%d", "%d/%m/%Y", "%d.%m.%y", "%d-%b-%y", "%B %d, %Y", "%Y/%m/%d 00:00:00"]),
)
def test_dates_read_back(day, layout):
    assert parse_date(day.strftime(layout), day_first=True) == day


@SEEDED
@given(st.floats(1, 10), st.sampled_from(["{}", " {} / 10", "'{}", "+{}", "{:.17E}"]), st.sampled_from(".,"))
def test_scores_read_back(raw, layout, mark):
    assert parse_raw(layout.format(raw).replace(".", mark)) == raw


@SEEDED
@given(st.text("0123456789-/.,:*·e tjunmay²٣", max_size=24))
def test_any_cell_is_read_or_refused(text):
    with contextlib.suppress(ValueError):
        assert 1900 <= parse_date(text).year <= 2200
    with contextlib.suppress(ValueError):
        assert 1 <= parse_raw(text) <= 10
    assert (parse_judge(text) is None) == (not text)
