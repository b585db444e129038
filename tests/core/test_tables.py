import io
from datetime import datetime

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from papereval.core.tables import read_table, table_bytes, write_table
from papereval.errors import PaperEvalError, UsageError

COLUMNS = {"title": ["title", "article title"], "year": ["year", "année"]}


def read(content):
    data = content.encode() if isinstance(content, str) else content
    return read_table(data, "a.csv", COLUMNS, required=["title"])


def pairs(content):
    return [(row.cells["title"], row.cells["year"]) for row in read(content).rows]


def workbook(**sheets):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(file)
    return file.getvalue()


@pytest.mark.parametrize(
    "text",
    [
        'title,year\n"Noise, at work",2020\nQuiet,2021\n',
        "TITLE;Année\r\nNoise, at work;2020\r\nQuiet;2021",
        "sep=|\nYear|Article_Title\n2020|Noise, at work\n2021|Quiet\n",
        "My search\n\n Title \tYear\t\n\t\t\nNoise, at work\t2020\t\n\nQuiet\t2021\t\n",
        'title, year\n"Noise, at work", 2020\ntitle, year\nQuiet, 2021\n',
        '```csv\ntitle,year\n"Noise, at work",2020\nQuiet,2021\n```\n',
    ],
)
def test_a_table_reads_the_same_however_it_was_saved(text):
    assert pairs(text) == [("Noise, at work", "2020"), ("Quiet", "2021")]


def test_line_numbers_count_the_lines_inside_cells():
    assert [row.line for row in read('Search\ntitle,year\n"a\nb",1\n\nc,2\n').rows] == [3, 6]


@pytest.mark.parametrize("mark", ",\t")
def test_stray_quotation_marks_swallow_no_rows(mark):
    titles = ['"Unclosed', "Plain", '"Quoted" start', 'The "middle" one', "Last"]
    assert pairs("\n".join(f"{title}{mark}1" for title in ["title", *titles])) == [(title, "") for title in titles]


def test_an_unquoted_tab_file_may_open_a_quotation_in_one_row_and_close_it_in_another():
    assert pairs('title\tyear\tn\n"Open\t1\t\nA disk of 5"\t2\t\n') == [('"Open', "1"), ('A disk of 5"', "2")]


def test_a_row_with_too_many_cells_is_marked():
    assert [bool(row.fault) for row in read("title,year\nNoise, at work,2020\nQuiet,2021,,\n").rows] == [True, False]


def test_a_single_column_keeps_its_commas():
    assert pairs("Title\nNoise, at work\n") == [("Noise, at work", "")]


def test_every_sheet_is_read_or_named_as_skipped():
    table = read(
        workbook(
            Notes=[["Searched in May"]], A=[["Title"], ["One"]], B=[[], ["Year", "Title"], [datetime(2020, 5, 1), 2.0]]
        )
    )
    assert [(row.sheet, row.line, *row.cells.values()) for row in table.rows] == [
        ("A", 2, "One", ""),
        ("B", 3, "2", "2020-05-01"),
    ]
    assert table.skipped_sheets == ("Notes",)


@pytest.mark.parametrize(
    ("data", "cause"),
    [(b"a,b\n1,2", "no column headed 'title'"), (b"PK\x03\x04xx", "damaged"), (b"\xd0\xcf\x11\xe0x", "old Office")],
)
def test_what_is_not_the_table_says_why(data, cause):
    with pytest.raises(PaperEvalError, match=cause):
        read(data)


@pytest.mark.parametrize("suffix", [".csv", ".tsv", ".xlsx"])
def test_text_that_looks_like_a_formula_or_is_very_long_reads_back_whole(suffix):
    titles = ["=1+1", "+a", "-b", "@c", "'=d", "'plain", 'a,"b"\nc\td', "x" * 70_000]
    assert pairs(table_bytes(suffix, ["title", "year"], [[t, -1.5] for t in titles])) == [(t, "-1.5") for t in titles]


def test_a_spreadsheet_finds_no_formula():
    rows = [["=1+1", -2, float("nan")]]
    assert table_bytes(".csv", "abc", rows).endswith(b"\r\n'=1+1,-2,\r\n")
    sheet = openpyxl.load_workbook(io.BytesIO(table_bytes(".xlsx", "abc", rows))).active
    assert [(cell.value, cell.data_type) for cell in sheet[2]] == [("=1+1", "s"), (-2, "n"), (None, "n")]


def test_an_unknown_ending_is_a_wrong_call(tmp_path):
    with pytest.raises(UsageError, match=r"\.xlsx"):
        write_table(tmp_path / "a.doc", ["a"], [])


@settings(derandomize=True, deadline=None, max_examples=100)
@given(st.lists(st.text("a ,;\t\n\"'=-é", min_size=1).map(str.strip).filter(bool)), st.sampled_from([".csv", ".tsv"]))
def test_any_text_reads_back(titles, suffix):
    assert pairs(table_bytes(suffix, ["year", "title"], [[1, title] for title in titles])) == [(t, "1") for t in titles]


@settings(derandomize=True, deadline=None, max_examples=100)
@given(st.text('a ,;\t\n"'))
def test_no_text_under_the_header_vanishes(body):
    assert bool(read(f"title,year\n{body}").rows) >= ("a" in body)
