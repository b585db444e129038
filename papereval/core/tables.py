"""Tables as people save them (CSV, TSV, XLSX), and tables that a spreadsheet opens without running anything."""

import csv
import io
import math
import os
import re
import unicodedata
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from ..errors import PaperEvalError, UsageError
from .files import as_path, decode_text, write_file
from .workbooks import CONTINUED, is_workbook, read_sheets, workbook_bytes

Columns = Mapping[str, Sequence[str]]
"""Each field's headings, best first. Letter case, accents, spaces and punctuation do not matter."""

_DELIMITERS = ",\t;|"
_NO_DELIMITER = "\x1f"  # in a plain list, a comma is only a comma
_HEADER_WITHIN = 50
_NOTHING = ("", "```")  # a table pasted from a chat brings its code fence
_FORMULA = re.compile(r"'*\s*[=+\-@]|'*[\t\r]")
_SEP_LINE = re.compile(r'"?sep=(.)"?[,;\t]*\n', re.IGNORECASE)


class Row(NamedTuple):
    line: int
    """Where the row starts in the file or sheet, counted from 1."""
    cells: dict[str, str]
    """Every field asked for, stripped; "" where the cell is blank or the column is missing."""
    text: str
    """The start of the row as it stands, to quote in a message."""
    fault: str = ""
    """Why the cells may be in the wrong columns."""
    sheet: str = ""
    """Named only when the workbook has several."""


class Table(NamedTuple):
    fields: frozenset[str]
    """The fields that have a column."""
    rows: list[Row]
    delimiter: str
    """Empty for a workbook. A semicolon suggests decimal commas."""
    skipped_sheets: tuple[str, ...] = ()


class NoHeaderError(PaperEvalError):
    """No row names the columns that are needed."""


def read_table(data: bytes, name: str, columns: Columns, *, required: Collection[str]) -> Table:
    """The rows under the header, which is the row that names the most columns, one of `required` among them."""
    if not is_workbook(data):
        return parse_table(decode_text(data, name), name, columns, required=required)
    sheets = read_sheets(data, name)
    fields: set[str] = set()
    rows: list[Row] = []
    skipped: list[str] = []
    for sheet, lines in sheets.items():
        if header := _find_header(lines, columns, required):
            fields.update(header.places)
            rows += _rows(lines, header, columns, sheet if len(sheets) > 1 else "")
        else:
            skipped.append(sheet)
    if not fields:
        raise _no_header(name, columns, required)
    return Table(frozenset(fields), rows, "", tuple(skipped))


def parse_table(text: str, name: str, columns: Columns, *, required: Collection[str]) -> Table:
    """As `read_table`, for delimited text that is already decoded."""
    csv.field_size_limit(max(csv.field_size_limit(), len(text)))
    declared = _SEP_LINE.match(text)
    lines = [line + "\n" for line in text.replace("\0", "").removesuffix("\n").split("\n")]
    headers = {
        delimiter: header
        for delimiter in (declared[1].strip('"') if declared else "") + _DELIMITERS
        if (header := _find_header(_split(lines, delimiter), columns, required))
    }
    if not headers:
        raise _no_header(name, columns, required)
    delimiter = max(headers, key=lambda mark: (len(headers[mark].places), len(headers[mark].cells)))
    header = headers[delimiter]
    rows = _split(lines, delimiter if len(header.cells) > 1 else _NO_DELIMITER, header)
    cells = ((line, [_unguarded(cell) for cell in row]) for line, row in rows)
    return Table(frozenset(header.places), list(_rows(cells, header, columns, "")), delimiter)


class _Header(NamedTuple):
    line: int
    cells: list[str]
    places: dict[str, list[int]]


def _plain(heading: str) -> str:
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", heading[:80]).casefold()))


def _no_header(name: str, columns: Columns, required: Collection[str]) -> NoHeaderError:
    wanted = " or ".join(repr(columns[field][0]) for field in required)
    return NoHeaderError(f"{name} has no column headed {wanted}. Add a row that names the columns.")


def _find_header(rows: Iterable[tuple[int, list[str]]], columns: Columns, required: Collection[str]) -> _Header | None:
    aliases = {field: [_plain(heading) for heading in headings] for field, headings in columns.items()}
    found = []
    for line, cells in islice(rows, _HEADER_WITHIN):
        named: dict[str, list[int]] = {}
        for place, cell in enumerate(cells):
            named.setdefault(_plain(cell), []).append(place)
        places = {field: [at for name in names for at in named.get(name, ())] for field, names in aliases.items()}
        if any(places[field] for field in required):
            found.append(_Header(line, cells, {field: at for field, at in places.items() if at}))
    return max(found, key=lambda header: len(header.places), default=None)


def _split(lines: list[str], delimiter: str, header: _Header | None = None) -> Iterator[tuple[int, list[str]]]:
    """Rows with their first lines. A quotation mark that is never closed must not swallow the rows after it."""
    at = header.line - 1 if header else 0
    while at < len(lines):
        rest = (lines[index] for index in range(at, len(lines)))
        reader = csv.reader(rest, delimiter=delimiter, strict=True, skipinitialspace=delimiter != " ")
        try:
            cells, used = next(reader), reader.line_num
        except csv.Error:
            cells, used = _split_loosely(lines[at], delimiter), 1
        if header and used > 1 and _are_whole_rows(lines[at : at + used], delimiter, len(header.cells)):
            cells, used = _split_loosely(lines[at], delimiter), 1
        yield at + 1, cells
        at += used


def _are_whole_rows(lines: list[str], delimiter: str, width: int) -> bool:
    """Databases write tab-separated files without any quoting."""
    return delimiter == "\t" and width > 2 and all(line.count("\t") >= width - 1 for line in lines)


def _split_loosely(line: str, delimiter: str) -> list[str]:
    """Quotation marks enclose a cell only if they stand at both of its ends; all others are text."""
    pieces = line.rstrip("\n").split(delimiter)
    if delimiter == "\t":
        return pieces
    last_close = max((at for at, piece in enumerate(pieces) if piece.rstrip().endswith('"')), default=-1)
    cells, at = [], 0
    while at < len(pieces):
        end, piece = at, pieces[at].strip()
        if piece.startswith('"') and at <= last_close and (piece.count('"') % 2 or piece.endswith('"')):
            while end < last_close and not (pieces[end].rstrip().endswith('"') and (end > at or len(piece) > 1)):
                end += 1
            piece = delimiter.join(pieces[at : end + 1]).strip()[1:-1].replace('""', '"')
        cells.append(piece)
        at = end + 1
    return cells


def _rows(lines: Iterable[tuple[int, list[str]]], header: _Header, columns: Columns, sheet: str) -> Iterator[Row]:
    width = len(header.cells)
    overflow = [
        (header.cells.index(heading.removesuffix(CONTINUED)), at)
        for at, heading in enumerate(header.cells)
        if heading.endswith(CONTINUED) and heading.removesuffix(CONTINUED) in header.cells
    ]
    for line, cells in lines:
        if line <= header.line or cells == header.cells or "".join(cells).strip() in _NOTHING:
            continue
        surplus = any(map(str.strip, cells[width:]))
        fault = f"it has {len(cells)} cells but the header has {width}" if surplus else ""
        cells = cells + [""] * (width - len(cells))
        for start, rest in overflow:
            cells[start] += cells[rest]
        values = dict.fromkeys(columns, "")
        for field, places in header.places.items():
            values[field] = next(filter(None, (cells[at].strip() for at in places)), "")
        yield Row(line, values, ", ".join(cell[:80] for cell in cells if cell)[:80], fault, sheet)


def _unguarded(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell


def _guarded(value: object) -> object:
    """An apostrophe keeps a spreadsheet from taking text for a formula; reading takes it off again."""
    return f"'{value}" if isinstance(value, str) and _FORMULA.match(value) else value


def table_bytes(suffix: str, header: Sequence[str], rows: Iterable[Sequence[object]]) -> bytes:
    """A ".csv", ".tsv" or ".xlsx" file. Numbers stay numbers, text stays text, and None and NaN are blank."""
    filled = ([None if isinstance(value, float) and math.isnan(value) else value for value in row] for row in rows)
    if suffix == ".xlsx":
        return workbook_bytes(header, filled)
    text = io.StringIO()
    writer = csv.writer(text, delimiter="\t" if suffix == ".tsv" else ",", quoting=csv.QUOTE_MINIMAL)
    writer.writerow(map(_guarded, header))
    writer.writerows(map(_guarded, row) for row in filled)
    return text.getvalue().encode("utf-8-sig", "replace")  # without the mark, Excel garbles accents


def write_table(path: str | os.PathLike[str], header: Sequence[str], rows: Iterable[Sequence[object]]) -> Path:
    suffix = as_path(path).suffix.lower()
    if suffix not in (".csv", ".tsv", ".xlsx"):
        raise UsageError(f"{path} does not say which kind of table to write. End its name in .csv, .tsv or .xlsx.")
    return write_file(path, table_bytes(suffix, header, rows))
