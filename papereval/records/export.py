"""Records, with what screening made of them, as RIS or as a table that reads back whole."""

import json
import math
import os
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path

from ..core.files import as_path, write_file
from ..core.tables import write_table
from ..errors import UsageError
from .fields import NOTE_PREFIX, tidy
from .record import Record

Extras = Mapping[str, Mapping[str, object]]
"""By record id, then by column: a decision, its reason, scores."""

_LEADING = ("title", "authors", "year", "journal")
_TRAILING = ("abstract", "doi", "volume", "issue", "pages", "kind", "keywords", "pmid", "url", "accession")
_RIS_TAGS = {
    "title": "TI",
    "authors": "AU",
    "year": "PY",
    "journal": "T2",
    "abstract": "AB",
    "doi": "DO",
    "volume": "VL",
    "issue": "IS",
    "pages": "SP",
    "kind": "M3",
    "keywords": "KW",
    "pmid": "C2",
    "url": "UR",
    "accession": "AN",
}
_RIS_TYPES = {"conf": "CONF", "proceedings": "CONF", "chap": "CHAP", "section": "CHAP", "book": "BOOK", "thes": "THES"}


def write_records(path: str | os.PathLike[str], records: Iterable[Record], extras: Extras) -> Path:
    """The end of the path chooses the format: .ris, .csv, .tsv or .xlsx."""
    suffix = as_path(path).suffix.lower()
    if suffix == ".ris":
        lines = (line for record in records for line in _ris_lines(record, extras.get(record.id, {})))
        return write_file(path, "".join(f"{line}\r\n" for line in lines))
    if suffix not in (".csv", ".tsv", ".xlsx"):
        raise UsageError(f"{path} does not say which format to write. End its name in .ris, .csv, .tsv or .xlsx.")
    columns = list(dict.fromkeys(column for extra in extras.values() for column in extra))
    rows = (
        [record.id, *_cells(record, _LEADING), *map(extras.get(record.id, {}).get, columns), *_cells(record, _TRAILING)]
        for record in records
    )
    return write_table(path, ["papereval_id", *_LEADING, *columns, *_TRAILING], rows)


def _cells(record: Record, fields: Iterable[str]) -> list[object]:
    return ["; ".join(value) if isinstance(value := getattr(record, field), tuple) else value for field in fields]


def _ris_lines(record: Record, extra: Mapping[str, object]) -> Iterator[str]:
    yield f"TY  - {next((code for word, code in _RIS_TYPES.items() if word in record.kind.lower()), 'JOUR')}"
    for field, tag in _RIS_TAGS.items():
        value = getattr(record, field)
        yield from (f"{tag}  - {tidy(str(item))}" for item in (value if isinstance(value, tuple) else [value]) if item)
    for column, value in {"id": record.id, **extra}.items():
        if value is not None and value != "" and not (isinstance(value, float) and math.isnan(value)):
            yield f"N1  - {NOTE_PREFIX}{tidy(column)}: {_on_one_line(str(value))}"
    if decision := extra.get("decision"):
        yield f"LB  - {tidy(str(decision))}"  # the label is a column that reference managers can sort by
    yield "ER  - "
    yield ""


def _on_one_line(text: str) -> str:
    """A line break in a note must not be able to begin a tag."""
    return text if text == tidy(text) and not text.startswith('"') else json.dumps(text)
