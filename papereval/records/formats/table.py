"""Records in rows: the CSV, TSV and XLSX files of databases, reference managers and spreadsheets."""

import re

from ...core.tables import Row, Table, parse_table, read_table
from ..record import Problem
from .entry import Entry, Parsed, names, quoted

_REQUIRED = ("title", "abstract")
_FORMATS = {"": "XLSX", "\t": "tab-separated text"}
_INITIALS = re.compile(r"(?:[^\W\d_]\.[ -]?){1,5}[^\W\d_]?|[A-Z](?:-?[A-Z]){0,3}|Jr\.?|Sr\.?")
_TOTAL = re.compile(r"(?:grand )?totals?\W*\d*", re.IGNORECASE)
_SCOPUS_ID = re.compile(r" \(\d{6,}\)")


def parse_rows(content: bytes | str, name: str) -> Parsed:
    columns = names()["table"]
    if isinstance(content, str):
        table = parse_table(content, name, columns, required=_REQUIRED)
    else:
        table = read_table(content, name, columns, required=_REQUIRED)
    parsed = Parsed(_FORMATS.get(table.delimiter, "CSV"), [], _sheet_problems(table))
    for row in table.rows:
        place = f"in sheet {quoted(row.sheet)}, " if row.sheet else ""
        if not _is_record(row):
            message = f"{place}a row that is not a record was skipped: {quoted(row.text)}"
            parsed.problems.append(Problem(line=row.line, message=message, lost=True))
            continue
        if row.fault:
            message = f"{place}this row was read, but {row.fault}; check its quotation marks: {quoted(row.text)}"
            parsed.problems.append(Problem(line=row.line, message=message))
        parsed.entries.append(_entry(row))
    return parsed


def _is_record(row: Row) -> bool:
    filled = {field for field, text in row.cells.items() if text}
    is_total = _TOTAL.fullmatch(row.cells["title"]) and not filled & {"abstract", "authors", "papereval_id"}
    return bool(filled - {"accession"}) and not is_total


def _sheet_problems(table: Table) -> list[Problem]:
    return [
        Problem(line=None, message=f"sheet {quoted(sheet)} has no title or abstract column and was skipped")
        for sheet in table.skipped_sheets
    ]


def _entry(row: Row) -> Entry:
    values = {field: [text] for field, text in row.cells.items() if text}
    if "authors" in values:
        authors = row.cells["authors"]
        values["authors"] = authors.split("; ") if "papereval_id" in values else split_authors(authors)
    return Entry(row.line, values)


def split_authors(cell: str) -> list[str]:
    """Commas stand both between people and between a surname and its initials, so they are tried last."""
    cell = _SCOPUS_ID.sub("", cell)
    for separator in (";", "\n", "//", "|"):
        if separator in cell:
            return cell.split(separator)
    return [name for part in re.split(r" and | & ", cell) for name in _split_at_commas(part)]


def _split_at_commas(text: str) -> list[str]:
    pieces = [piece for piece in map(str.strip, text.split(",")) if piece]
    if len(pieces) == 2 and not _INITIALS.fullmatch(pieces[0].rpartition(" ")[2]):
        is_two_full_names = all(" " in piece for piece in pieces) and pieces[0][0].isupper() and text[-1] != "."
        return pieces if is_two_full_names else [text]
    people: list[list[str]] = []
    for piece in pieces:
        if people and _INITIALS.fullmatch(piece):
            people[-1].append(piece)
        else:
            people.append([piece])
    return [", ".join(parts) for parts in people]
