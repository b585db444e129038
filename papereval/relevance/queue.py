"""Which record to show next."""

from collections.abc import Mapping
from functools import cached_property

import numpy as np

from ..records.record import Record
from .assessors.offline import Matches
from .assessors.reading import calibration_of
from .features import Features
from .formula import Dimension
from .learner import Labels, likeliest
from .schema import Decision
from .scores import Score, Scoresheet, score_of
from .terms import Floats, Search, standardised

HINTS: tuple[Dimension, ...] = ("tr", "mr", "ka")
RELEVANCE = {"include": 1.0, "maybe": 0.5, "conflict": 0.5, "exclude": 0.0}


class Queue:
    """Keeps what is slow to work out for one set of records: their features, and their scores as a matrix."""

    def __init__(self, search: Search) -> None:
        self.search = search
        self._scores: tuple[Scoresheet, int, Floats] | None = None

    def first(self, n: int, sheet: Scoresheet, outcomes: Mapping[str, Decision], hidden: list[str]) -> list[Record]:
        records, position = self.search.records, self.search.position
        decided = np.array([position[record_id] for record_id in outcomes], dtype=np.intp)
        is_waiting = np.ones(len(records), dtype=bool)
        is_waiting[decided] = is_waiting[[position[record_id] for record_id in hidden]] = False
        waiting = np.flatnonzero(is_waiting)
        if not len(waiting):
            return []
        # Built at the first call, even with nothing to learn from, so that no decision is followed by a long wait.
        features = self._features
        labels = Labels(decided, np.array([RELEVANCE[outcome.decision] for outcome in outcomes.values()]))
        return [records[at] for at in likeliest(n, features, self._matrix(sheet), labels, waiting)]

    @cached_property
    def _features(self) -> Features:
        return Features(self.search)

    def _matrix(self, sheet: Scoresheet) -> Floats:
        """Each record's index, TR, MR and KA. One that is not scored stands at the average."""
        if self._scores is None or self._scores[:2] != (sheet, sheet.seen):
            seen, scores = sheet.seen, [sheet[record.id] for record in self.search.records]
            if all(score.ri is None for score in scores):
                scores = self._provisional(sheet) or scores
            rows = [(score.ri, *(score.reading.raw.get(name) for name in HINTS)) for score in scores]
            known = np.ma.masked_invalid(np.array(rows, dtype=float))
            filled = np.where(known.mask, known.mean(axis=0).filled(0), known)
            self._scores = sheet, seen, standardised(filled).astype(np.float32)
        return self._scores[2]

    def _provisional(self, sheet: Scoresheet) -> list[Score]:
        """Until the records are assessed, the offline assessor orders them. Its scores are neither kept nor shown."""
        steps = Matches(self.search, sheet.protocol).steps(self.search.records) if sheet.protocol else ()
        lines, _ = calibration_of("offline")
        return [score_of(reading, lines) for step in steps for reading in step.readings.values()]
