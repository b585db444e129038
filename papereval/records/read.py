"""A file of references becomes Records. The format is told from the content, since a ".txt" may hold any of them."""

import os
import warnings
from collections import Counter
from itertools import islice
from typing import Any

from ..core.files import MEGABYTE, as_path, check_size, decode_text, read_file
from ..core.tables import NoHeaderError, parse_table
from ..core.workbooks import is_workbook
from ..errors import PaperEvalError
from .fields import content_id, record_fields, screening_fields, verdict_from, votes_from
from .formats import bibtex, tagged
from .formats.entry import Entry, Parsed, names
from .formats.table import parse_rows
from .formats.xml import is_xml, parse_xml
from .record import Import, Problem, Record

SIZE_LIMIT = 500 * MEGABYTE

_OPENING = 200_000
_PROBLEMS_IN_A_WARNING = 10
_FORMATS = "RIS, PubMed (nbib or XML), BibTeX, EndNote (XML or tagged), Web of Science, CSV, TSV or XLSX"


def read_records(path: str | os.PathLike[str]) -> list[Record]:
    """The records of a database's or reference manager's export, or the one record of a PDF, in the file's order.

    Duplicates are kept. Whatever could not be read is named in a warning, with its line.
    """
    result = import_file(path)
    if problems := result.problems:
        more = len(problems) - _PROBLEMS_IN_A_WARNING
        lines = result.summary()[: _PROBLEMS_IN_A_WARNING + 1] + [f"  and {more:,} more"] * (more > 0)
        warnings.warn("\n".join(lines), stacklevel=2)
    return list(result.records)


def import_file(path: str | os.PathLike[str]) -> Import:
    return import_bytes(read_file(path, SIZE_LIMIT), as_path(path).name)


def import_bytes(data: bytes, name: str) -> Import:
    check_size(len(data), name, SIZE_LIMIT)
    result = _assemble(_parse(data, name), name)
    if not result.records:
        cause = f" ({result.problems[0]})" if result.problems else ""
        raise PaperEvalError(f"{name} holds no records{cause}. Export the search again as {_FORMATS}.")
    return result


def _parse(data: bytes, name: str) -> Parsed:
    if data[:1024].lstrip().startswith(b"%PDF-"):
        return _parse_pdf(data, name)
    if is_workbook(data):
        return parse_rows(data, name)
    text = decode_text(data, name)
    if is_xml(text):
        return parse_xml(text, name)
    lines = text[:_OPENING].split("\n")
    first_entry = bibtex.START.search(text, 0, _OPENING)
    starts = {
        tagged.parse_tagged: tagged.first_start(lines),
        bibtex.parse_bibtex: text.count("\n", 0, first_entry.start()) if first_entry else None,
    }
    found = {parser: start for parser, start in starts.items() if start is not None}
    if found and not _has_header("\n".join(islice(lines, min(found.values()))), name):
        return min(found, key=found.__getitem__)(text)
    try:
        return parse_rows(text, name)
    except NoHeaderError:
        raise PaperEvalError(
            f"{name} is not a list of references that papereval knows. Export the search as {_FORMATS}. "
            "A table needs a column headed 'title' or 'abstract'."
        ) from None


def _has_header(text: str, name: str) -> bool:
    """A cell of a table may hold a whole RIS or BibTeX record, but then the table's header comes first."""
    try:
        return len(parse_table(text, name, names()["table"], required=["title"]).fields) > 1
    except NoHeaderError:
        return False


def _parse_pdf(data: bytes, name: str) -> Parsed:
    from ..papers.read import read_bytes

    paper = read_bytes(data, name)
    # Further on, a DOI is more likely that of a cited work.
    front = [paper.text[s.start : s.end] for s in paper.sections if s.kind == "front"]
    entry = Entry(1, {"title": [paper.title or name], "abstract": [paper.abstract], "doi": front})
    notes = [*paper.warnings, *([] if paper.abstract else ["no abstract was found in the PDF"])]
    return Parsed("PDF", [entry], [Problem(line=None, message=note) for note in notes])


def _assemble(parsed: Parsed, name: str) -> Import:
    records, lines, problems, decisions = [], [], parsed.problems, {}
    votes = {}
    uses: Counter[str] = Counter()
    for entry in parsed.entries:
        fields, screening = record_fields(entry), screening_fields(entry)
        if "papereval_id" not in screening and (problem := _lack(fields, entry.line)):
            problems.append(problem)
            if problem.lost:
                continue
        key = stem = screening.get("papereval_id") or content_id(fields)
        while uses[key]:
            uses[stem] += 1
            key = f"{stem}-{uses[stem]}"
        uses[key] += 1
        records.append(Record(id=key, **fields))
        lines.append(entry.line)
        if cast := votes_from(screening):
            votes[key] = cast
        elif verdict := verdict_from(screening):
            decisions[key] = verdict
        elif word := screening.get("decision"):
            message = f"the decision {word[:40]!r} is not include, maybe or exclude, so the record is left undecided"
            problems.append(Problem(line=entry.line, message=message))
    problems.sort(key=lambda problem: problem.line or 0)
    return Import(
        name=name,
        format=parsed.format,
        records=records,
        lines=lines,
        problems=problems,
        decisions=decisions,
        votes=votes,
    )


def _lack(fields: dict[str, Any], line: int) -> Problem | None:
    if fields["title"] or fields["abstract"]:
        return None
    if any(fields[name] for name in ("authors", "journal", "doi", "pmid", "url", "year")):
        return Problem(line=line, message="this record has neither a title nor an abstract; it was kept")
    return Problem(line=line, message="an entry with no title, abstract, author or source was skipped", lost=True)
