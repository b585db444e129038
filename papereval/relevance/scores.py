"""The stored scores of one protocol and one method. They are appended in batches, and never change."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from ..core.results import Method, fingerprint
from .assessors.reading import Reading, calibration_of
from .formula import WEIGHTS, Dimension, calibrated, index_of
from .ledger import Ledger
from .protocol import Protocol


class Score(NamedTuple):
    ri: float | None
    calibrated: dict[Dimension, float]
    reading: Reading


NOT_SCORED = Score(None, {}, Reading({}, "Not scored yet."))


class Scoresheet:
    def __init__(self, ledger: Ledger, protocol: Protocol | None, method: Method | None) -> None:
        self.protocol, self.method = protocol, method
        self.scores: dict[str, Score] = {}
        self.fitted = False
        self.seen = 0
        key = fingerprint(*(part and part.model_dump() for part in (protocol, method)))[:16]
        self._store, self._log = ledger.store, f"{ledger.log}/scores/{key}"

    def __getitem__(self, record_id: str) -> Score:
        return self.scores.get(record_id, NOT_SCORED)

    def write(self, method: Method, readings: Mapping[str, Reading]) -> None:
        """The calibration is kept with the readings, so that an upgrade cannot move a score."""
        lines, fitted = calibration_of(method.backend)
        self._store.append(self._log, {"calibration": lines, "fitted": fitted, "readings": readings})

    def catch_up(self) -> None:
        for event in self._store.events(self._log, after=self.seen):
            for record_id, fields in event.body["readings"].items():
                if self[record_id].ri is None:
                    self.scores[record_id] = score_of(Reading(*fields), event.body["calibration"])
            self.seen, self.fitted = event.number, event.body["fitted"]


def score_of(reading: Reading, lines: Mapping[Dimension, Any]) -> Score:
    scores = {name: calibrated(reading.raw[name], *lines[name]) for name in WEIGHTS if name in reading.raw}
    return Score(index_of(scores) if scores else None, scores, reading)
