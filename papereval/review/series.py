"""A lab's scores over time. A series holds one pinned judge; a change of judge starts another."""

import datetime
import os
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ..core.results import Method, fingerprint
from ..core.store import MemoryStore, Store
from ..core.tables import write_table
from ..errors import UsageError
from .anchors import calibration_of, choose_calibration, keep_shipped
from .calibration import PUBLISHED_JUDGE, Calibration
from .dates import parse_date
from .headline import Headline, Point, headline_of
from .lab import Lab
from .result import PaperReview
from .score import open_judge
from .sheets import Imported, ScoreRow, read_scores

if TYPE_CHECKING:
    import pandas as pd

JUDGES, SCORES, REVIEWS, EDITS = "review.judges", "review.scores", "review.reviews", "review.edits"
UNNAMED_JUDGE = Method(backend="imported", version="1")
COLUMNS = (*Point._fields, "judge", "calibrated_to")


class Series:
    """The scores of the judge that was used last. `of` gives any other judge's. Every call reads the store afresh."""

    def __init__(self, *, store: Store | None = None) -> None:
        self._store = store or MemoryStore()
        self._pinned: Method | None = None
        self.lab = Lab(self._store)

    @classmethod
    def published(cls) -> "Series":
        """The 54 scores on Humanity First Research's chart, in memory."""
        from ..fixtures import FOLDER

        series = cls().of(PUBLISHED_JUDGE)
        series.import_scores(FOLDER / "series/published-scores.csv")
        return series

    def __repr__(self) -> str:
        return f"<Series of {len(self._points())}: {self.judge}{'' if self._store.saved else ', not saved'}>"

    @property
    def judges(self) -> list[Method]:
        """Those that have scores here, the most recently used last."""
        entries = sorted(self._store.items(JUDGES).values(), key=lambda entry: entry["turn"])
        return [Method(**entry["judge"]) for entry in entries]

    @property
    def judge(self) -> Method:
        return self._pinned or next(reversed(self.judges), None) or open_judge("offline").method

    def of(self, judge: Method) -> "Series":
        series = Series(store=self._store)
        series._pinned = judge
        return series

    def add(self, review: PaperReview, *, date: datetime.date | str | None = None, source: str = "") -> None:
        """Append a paper to its judge's series, dated today by default. One that is there keeps its place and date."""
        if self._pinned not in (None, review.method):
            raise UsageError(f"This series is pinned to {self._pinned}, so it cannot take a score by {review.method}.")
        key = _key(review.method, review.paper_id)
        with self._store.transaction():
            earlier = self._store.get(SCORES, key) or {}
            entry = {
                "title": review.title,
                "date": _iso(date) or earlier.get("date") or _iso(datetime.date.today()),
                "raw": review.raw,
                "decision": review.reviewer_decision,
                "ratings": [each.overall for each in review.reviews],
                "warnings": list(review.warnings),
                "source": earlier.get("source") or source,
            }
            if entry != earlier:
                self._store.put(REVIEWS, {key: review.recalibrated(None).model_dump(mode="json")})
                self._store.put(SCORES, {key: entry})
            self._use(review.method)

    def review(self, paper_id: str) -> PaperReview | None:
        """A paper's five reviews under the present calibration; None for an imported score."""
        stored = self._store.get(REVIEWS, _key(self.judge, paper_id))
        return PaperReview.model_validate(stored).recalibrated(self.calibration) if stored else None

    def amend(
        self,
        paper_id: str,
        *,
        date: datetime.date | str | None = None,
        shown: bool | None = None,
        by: str | None = None,
        reason: str = "",
    ) -> None:
        """Correct a paper's date, or take it off the series or put it back. Its score is kept either way."""
        if self._store.get(SCORES, key := _key(self.judge, paper_id)) is None:
            raise UsageError(f"This series has no paper {paper_id!r:.80}. The ids are in its table().")
        changes = {name: value for name, value in {"date": _iso(date), "shown": shown}.items() if value is not None}
        self._store.append(EDITS, {"key": key, "changes": changes, "reason": reason}, by=by)

    @property
    def calibration(self) -> Calibration | None:
        return calibration_of(self.judge, self._store)

    def calibrate(self, calibration: Calibration | None, *, by: str | None = None, reason: str = "") -> None:
        """Read all this judge's scores, past and future, against other anchors. None undoes every such choice."""
        choose_calibration(self.judge, calibration, self._store, by=by, reason=reason)

    def headline(self) -> Headline:
        return headline_of(self._points(), self.judge, self.calibration, self.lab)

    def table(self) -> "pd.DataFrame":
        """One row a paper, oldest first: the columns of scores.csv."""
        import pandas as pd

        return pd.DataFrame(self._rows(), columns=COLUMNS)

    def export_scores(self, path: str | os.PathLike[str]) -> Path:
        """As .csv, .tsv or .xlsx."""
        return write_table(path, COLUMNS, self._rows())

    def import_scores(self, path: str | os.PathLike[str], *, day_first: bool | None = None) -> Imported:
        """A table with a `raw` column and, if it likes, `title`, `date` and `judge`.

        Rows that name no judge go to the pinned one, or else to a series of their own that has no calibration yet.
        `day_first` settles dates such as 01/02/2026 when the rest of the column does not.
        """
        rows, skipped = read_scores(path, day_first=day_first)
        judges = [row.judge or self._pinned or UNNAMED_JUDGE for row in rows]
        with self._store.transaction():
            stored = self._store.items(SCORES)
            keyed = {_key(judge, row.id): row for judge, row in zip(judges, rows, strict=True)}
            self._store.put(SCORES, {key: _imported(row, stored.get(key)) for key, row in keyed.items()})
            for judge in dict.fromkeys(judges):
                self._use(judge)
        known = len(keyed.keys() & stored)
        return Imported(len(keyed) - known, known, tuple(skipped))

    def _use(self, judge: Method) -> None:
        if self.judges[-1:] != [judge]:
            turn = max((entry["turn"] for entry in self._store.items(JUDGES).values()), default=0) + 1
            self._store.put(JUDGES, {_key(judge, ""): {"judge": judge.model_dump(), "turn": turn}})
            keep_shipped(judge, self._store)

    def _points(self, *, shown: bool = True) -> list[Point]:
        """Dated papers are sorted among themselves, and an undated one keeps the place where it was added."""
        prefix, calibration = _key(self.judge, ""), self.calibration
        entries = self._store.items(SCORES, prefix=prefix)
        for edit in self._store.events(EDITS):
            entries.get(edit.body["key"], {}).update(edit.body["changes"])
        points = [
            _point(key.removeprefix(prefix), entry, calibration)
            for key, entry in entries.items()
            if entry.get("shown", True) == shown
        ]
        dated = iter(sorted((point for point in points if point.date), key=lambda point: str(point.date)))
        return [next(dated) if point.date else point for point in points]

    def _rows(self) -> list[tuple[object, ...]]:
        judge, calibration = self.judge, self.calibration
        anchors = calibration and calibration.anchors + (" (borrowed)" if calibration._borrowed_by(judge) else "")
        return [
            (
                point.id,
                _iso(point.date),
                *point[2:-3],
                " ".join(f"{rating:.3g}" for rating in point.ratings),
                " ".join(point.warnings),
                point.source,
                str(judge),
                anchors,
            )
            for point in self._points()
        ]


def _key(judge: Method, paper_id: str) -> str:
    return f"{fingerprint(str(judge))[:16]}/{paper_id}"


def _iso(date: datetime.date | str | None) -> str | None:
    try:
        return None if date is None else parse_date(str(date)).isoformat()
    except ValueError as fault:
        raise UsageError(f"{str(fault)[0].upper()}{str(fault)[1:]}.") from None


def _imported(row: ScoreRow, earlier: dict[str, Any] | None) -> dict[str, Any]:
    """A file can correct a date, but never a score that has its five reviews here."""
    date = _iso(row.date) or (earlier or {}).get("date")
    if earlier and earlier["ratings"]:
        return earlier | {"date": date}
    entry = {"title": row.title, "date": date, "raw": row.raw, "decision": row.decision}
    return entry | {"ratings": [], "warnings": [], "source": ""}


def _point(paper_id: str, entry: dict[str, Any], calibration: Calibration | None) -> Point:
    score = calibration.apply(entry["raw"]) if calibration else None
    return Point(
        id=paper_id,
        date=datetime.date.fromisoformat(entry["date"]) if entry["date"] else None,
        title=entry["title"],
        raw=entry["raw"],
        calibrated=score.calibrated if score else None,
        verdict=score.verdict if score else None,
        publishable=score.publishable if score else None,
        reviewer_decision=entry["decision"],
        ratings=tuple(entry["ratings"]),
        warnings=tuple(entry["warnings"]),
        source=entry["source"],
    )
