"""The two tables that a lab keeps: scores.csv and its log of runs. A file with a fault is not imported at all."""

import os
import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from datetime import date
from typing import NamedTuple, TypeVar

from ..core.files import MEGABYTE, as_path, read_file
from ..core.numbers import count_of
from ..core.results import Method, fingerprint
from ..core.tables import Columns, Row, read_table
from ..errors import PaperEvalError
from .calibration import HIGHEST_RATING, LOWEST_RATING, Verdict
from .dates import day_order, parse_date
from .progress import OUTCOMES, Outcome

LIMIT = 20 * MEGABYTE
NOTES_SHOWN = 5

_SCORE_COLUMNS = {
    "raw": ["raw", "raw score", "raw mean", "raw ensemble mean", "score raw", "ensemble mean", "score", "overall"],
    "title": ["title", "paper title", "paper", "name"],
    "date": ["date", "publication date", "published at", "published", "published on", "scored on", "day"],
    "id": ["id", "paper id"],
    "judge": ["judge"],
    "decision": ["reviewer decision", "raw decision"],
}
_RUN_COLUMNS = {
    "outcome": ["outcome", "status", "result", "state"],
    "run": ["run", "run id", "run name", "id", "name", "title"],
    "date": ["date", "ended", "finished", "started"],
}
_OUTCOME_WORDS: dict[Outcome, str] = {
    "futile": "futil",
    "cancelled": "cancel|abort|abandon",
    "failed": "fail|error|crash",
    "published": "^(?:published|shipped)$",
}
_UNFINISHED = re.compile(r"running|queued|pending|active|ongoing|(?:in.)?progress|started")
_FOOTER = re.compile(r"(?:grand |sub)?totals?:?|(?:mean|average|sum):?", re.IGNORECASE)
_BLANKS = frozenset({"", "-", "–", "—", "na", "n/a", "#n/a", "nan", "null", "none", "not scored"})
_NUMBER = re.compile(r"'?\+?(\d{1,9}(?:[.,]\d{0,20})?(?:e[+-]?\d\d?)?)(?:/10)?")

T = TypeVar("T")


class ScoreRow(NamedTuple):
    id: str
    title: str
    date: date | None
    raw: float
    judge: Method | None
    decision: Verdict | None


class Imported(NamedTuple):
    """How many rows were new, how many were there already, and why any were left out."""

    new: int
    known: int
    skipped: tuple[str, ...]

    def __str__(self) -> str:
        left_out = [f"Left out: {'; '.join(self.skipped[:NOTES_SHOWN])}."] if self.skipped else []
        more = [f"So were {len(self.skipped) - NOTES_SHOWN:,} more."] if len(self.skipped) > NOTES_SHOWN else []
        return " ".join([f"{count_of(self.new, 'new row')}, {self.known:,} already there.", *left_out, *more])


class _Skip(Exception):
    """The row is no fault, but holds nothing to import."""


def read_scores(path: str | os.PathLike[str], *, day_first: bool | None = None) -> tuple[list[ScoreRow], list[str]]:
    """The rows, and a note on each that was left out."""
    rows, seen = _rows(path, _SCORE_COLUMNS, "raw"), Counter[str]()
    order = day_order(row.cells["date"] for row in rows) if day_first is None else day_first

    def score(cells: dict[str, str]) -> ScoreRow:
        title = " ".join(cells["title"].split())
        if _is_blank(cells["raw"]):
            raise _Skip("no raw score")
        if _FOOTER.fullmatch(title):
            raise _Skip("a summary row")
        day = None if _is_blank(cells["date"]) else parse_date(cells["date"], day_first=order)
        # Without ids, a paper is known by its title, so that a corrected or longer file can be imported again.
        name = _numbered(cells["id"] or title or str(day), seen)
        decisions: dict[str, Verdict] = {"accept": "accept", "reject": "reject"}
        return ScoreRow(
            id=name if re.fullmatch("[0-9a-f]{64}", name) else fingerprint(name, title),
            title=title or f"Paper {seen.total()}",
            date=day,
            raw=parse_raw(cells["raw"]),
            judge=parse_judge(cells["judge"]),
            decision=decisions.get(cells["decision"].lower()),
        )

    return _parsed(path, rows, score)


def read_runs(path: str | os.PathLike[str]) -> tuple[dict[str, Outcome], list[str]]:
    """Each finished run's outcome by its name, and a note on each row that was left out."""
    seen = Counter[str]()

    def run(cells: dict[str, str]) -> tuple[str, Outcome]:
        word = " ".join(cells["outcome"].lower().split())
        if _is_blank(word) or _UNFINISHED.fullmatch(word):
            raise _Skip("not finished")
        for outcome, words in _OUTCOME_WORDS.items():
            if re.search(words, word):
                return _numbered(cells["run"] or cells["date"] or "unnamed", seen), outcome
        if _FOOTER.fullmatch(cells["run"]):
            raise _Skip("a summary row")
        raise ValueError(f"{cells['outcome']!r:.40} is not an outcome. Write one of: {', '.join(OUTCOMES)}")

    runs, skipped = _parsed(path, _rows(path, _RUN_COLUMNS, "outcome"), run)
    return dict(runs), skipped


def parse_raw(text: str) -> float:
    """No score reaches a thousand, so a comma in one is always a decimal mark."""
    bare = "".join(unicodedata.normalize("NFKC", text[:80]).lower().split())
    if bare.endswith("*"):
        raise ValueError(f"{text!r:.40} has the asterisk of a calibrated score. Give the raw one")
    number = _NUMBER.fullmatch(bare)
    if not number or not LOWEST_RATING <= (raw := float(number[1].replace(",", "."))) <= HIGHEST_RATING:
        raise ValueError(f"{text!r:.40} is not a raw score. Write a number from {LOWEST_RATING} to {HIGHEST_RATING}")
    return raw


def parse_judge(text: str) -> Method | None:
    """A method as it prints; any other words name a judge outside papereval."""
    backend, *rest = (part.strip() for part in text.split("·"))
    if rest and rest[-1].startswith("method "):
        return Method(backend=backend, model=" · ".join(rest[:-1]), version=rest[-1].removeprefix("method "))
    return Method(backend="imported", model=text, version="1") if text else None


def _is_blank(cell: str) -> bool:
    return cell.lower() in _BLANKS


def _numbered(name: str, seen: Counter[str]) -> str:
    seen[name] += 1
    return name if seen[name] == 1 else f"{name} ({seen[name]})"


def _rows(path: str | os.PathLike[str], columns: Columns, required: str) -> list[Row]:
    return read_table(read_file(path, LIMIT), as_path(path).name, columns, required=[required]).rows


def _parsed(
    path: str | os.PathLike[str], rows: Iterable[Row], parse: Callable[[dict[str, str]], T]
) -> tuple[list[T], list[str]]:
    parsed, skipped, faults = [], [], []
    for row in rows:
        place = f"line {row.line}" + (f" of {row.sheet}" if row.sheet else "")
        try:
            if row.fault:
                raise ValueError(f"{row.fault}. Put quotation marks around cells that hold a comma")
            parsed.append(parse(row.cells))
        except _Skip as reason:
            skipped.append(f"{place} ({reason})")
        except ValueError as fault:
            faults.append(f"On {place}, {fault}.")
    if faults or not parsed:
        raise PaperEvalError(f"Nothing was imported from {as_path(path).name}. {_summary(faults)}")
    return parsed, skipped


def _summary(faults: Sequence[str]) -> str:
    if not faults:
        return "It has no filled rows under its header. Add some."
    return faults[0] + (
        f" {count_of(len(faults) - 1, 'other row has', 'other rows have')} a fault too." if faults[1:] else ""
    )
