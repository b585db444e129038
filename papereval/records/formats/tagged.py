"""Formats with a tag at the start of each line: RIS, MEDLINE, Web of Science, EndNote and their kin.

The dialect is chosen record by record, so files of different kinds that were joined together read too.
"""

import csv
import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cache

from ..record import Problem
from .entry import Entry, Names, Parsed, entry_from, names, quoted

# What databases print between records: numbers, rules, links and the file's own opening and closing lines.
_FURNITURE = re.compile(
    r"(?:[\W\d]*|```\w+|EF|Record\W{0,3}\d+(?: of \d+)?\W*)$|link to |https?://|FN |VR \d"
    r'|(?:Provider|Database|Content|Tagformat): ?|"?SEARCH QUERY',
    re.IGNORECASE,
)
_SEPARATOR = re.compile(r"link to (?:the |full|ovid|ext)|<\d+>\s*$|Record #\d", re.IGNORECASE)
_TITLE_LINES = 5


@dataclass(frozen=True)
class _Dialect:
    name: str
    start: re.Pattern[str]
    line: re.Pattern[str]
    fields: Names
    known: frozenset[str]
    end: str = ""
    indents: bool = False
    cells: bool = False


@cache
def _dialects() -> list[_Dialect]:
    return [
        _Dialect(
            name=name,
            known=frozenset(tag for tags in spec["fields"].values() for tag in tags) | {spec.get("end", "")},
            **spec | {"start": re.compile(spec["start"]), "line": re.compile(spec["line"])},
        )
        for name, spec in names()["tagged"].items()
    ]


def _opened_by(line: str) -> _Dialect | None:
    return next((dialect for dialect in _dialects() if dialect.start.match(line)), None)


def first_start(lines: Iterable[str]) -> int | None:
    """The index of the first line that opens a record. Some RIS files have no TY lines at all."""
    starts = (at for at, line in enumerate(lines) if _opened_by(line) or line.startswith(("TI  - ", "T1  - ")))
    return next(starts, None)


def parse_tagged(text: str) -> Parsed:
    lines = text.split("\n")
    reader = _Reader(_opened_by(lines[first_start(lines) or 0]) or _dialects()[0])
    for number, line in enumerate(lines, 1):
        reader.read(number, line)
    reader.close(unfinished="the file ends inside this record, which may be cut short; check that the export finished")
    reader.report_stray()
    return Parsed(" and ".join(reader.formats), reader.entries, reader.problems)


@dataclass
class _Reader:
    dialect: _Dialect
    entries: list[Entry] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)
    formats: dict[str, None] = field(default_factory=dict)
    tags: dict[str, list[list[str]]] = field(default_factory=dict)
    """Of the open record: each tag's values, and each value's lines."""
    tag: str = ""
    first_line: int = 0
    style: str = ""
    """How the open record spaces its dash."""
    after_blank: bool = True
    ends_records: bool = False
    stray: list[tuple[int, str]] = field(default_factory=list)

    def read(self, number: int, line: str) -> None:
        if not line or line.isspace():
            self.after_blank = True
            return
        if (self.after_blank or not self.tags) and (dialect := _opened_by(line)) and dialect is not self.dialect:
            self.close()
            self.dialect, self.ends_records = dialect, False
        if (match := self.dialect.line.match(line)) and self._is_tag(match):
            self._add(number, match)
        elif self.tags and self._continues(line):
            self.tags[self.tag][-1].append(line)
        elif not _FURNITURE.match(line.strip()):
            self.stray.append((number, line))
        self.after_blank = False

    def _is_tag(self, match: re.Match[str]) -> bool:
        """In RIS, a wrapped line of text such as "MS-related fatigue" only looks like a tag."""
        line, tag = match.string, match[1]
        if not self.tags and _FURNITURE.match(line.strip()):
            return False
        if self.dialect.name != "RIS" or line[2:4].isspace() or self.dialect.start.match(line):
            return True
        if self.tags and line[match.end(1) : match.start(2)] == self.style:
            return True
        return tag in self.dialect.known and not match[2][:1].strip()

    def _continues(self, line: str) -> bool:
        if _SEPARATOR.match(line):
            return False
        if not self.after_blank or line[0].isspace():
            return True
        if self.dialect.indents or _FURNITURE.match(line.strip()):
            return False
        return bool(self.dialect.end) or self.tag in self.dialect.fields["abstract"]

    def _add(self, number: int, match: re.Match[str]) -> None:
        tag = match[1].upper()
        if tag == self.dialect.end:
            self.ends_records = True
            self.close()
            return
        if tag in self.tags and self._opens_next(tag, match.string):
            self.close(unfinished=f"this record has no {self.dialect.end} line and may be cut short")
        if not self.tags:
            if tag == "EF":
                return
            self.report_stray()
            self.first_line, self.style = number, match.string[match.end(1) : match.start(2)]
        values = _cells(match[2]) if self.dialect.cells else [match[2]]
        self.tags.setdefault(tag, []).extend([value] for value in values)
        self.tag = tag

    def _opens_next(self, tag: str, line: str) -> bool:
        """Whether a tag that the open record already has begins another record."""
        if tag in ("TY", "PMID", "%0", "TITLE", "RT"):
            return True
        if tag != next(iter(self.tags)) or tag == self.tag:
            return False
        if tag in self.dialect.fields["authors"] or not self.dialect.start.match(line):
            return self.after_blank and not self.ends_records
        return True

    def close(self, unfinished: str = "") -> None:
        if not self.tags:
            return
        found = {tag: self._values(tag, values) for tag, values in self.tags.items() if tag in self.dialect.known}
        self.entries.append(entry_from(self.first_line, found, self.dialect.fields))
        self.formats[self.dialect.name] = None
        if unfinished and self.dialect.end and (self.ends_records or (not self.entries[:-1] and "TY" in self.tags)):
            self.problems.append(Problem(line=self.first_line, message=unfinished))
        if len(titles := {title.strip() for title in found.get(self.dialect.fields["title"][0], ())} - {""}) > 1:
            message = f"this record has {len(titles)} titles, which were joined; check that it is one record"
            self.problems.append(Problem(line=self.first_line, message=message))
        self.tags = {}

    def _values(self, tag: str, values: list[list[str]]) -> list[str]:
        """A further line wraps a value, except where a list puts one item on each line."""
        fields = self.dialect.fields
        is_list = tag in fields["authors"] and self.dialect.name != "MEDLINE"
        if is_list or (tag in fields["keywords"] and not self.dialect.indents):
            return [line for lines in values for line in lines]
        return ["\n".join(lines) for lines in values]

    def report_stray(self) -> None:
        is_heading = not self.entries and len(self.stray) <= _TITLE_LINES
        if self.stray and not is_heading:
            (first, text), (last, _) = self.stray[0], self.stray[-1]
            extent = f" (to line {last:,})" if last > first else ""
            message = f"text outside any record was skipped{extent}: {quoted(text)}"
            self.problems.append(Problem(line=first, message=message, lost=len(self.stray) > 1))
        self.stray = []


def _cells(text: str) -> list[str]:
    csv.field_size_limit(max(csv.field_size_limit(), len(text)))
    return next(csv.reader([text])) or [""]
