"""What every assessor reports, and the calibration that its raw scores pass through."""

import json
from collections.abc import Generator, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple, Protocol

from ...core.results import Method
from ...records.record import Record
from .. import protocol as review
from ..formula import SCALE, WEIGHTS, Dimension
from ..terms import Search

CALIBRATIONS = Path(__file__).with_name("calibrations.json")
Lines = dict[Dimension, tuple[float, float]]
"""Alpha and beta for each dimension."""
Span = tuple[Dimension, str, int, int]
"""A dimension, the record's field that bears on it, and offsets into that field."""


class Reading(NamedTuple):
    raw: dict[Dimension, float]
    """Without the dimensions that the protocol leaves blank. Empty when the reading failed."""
    justification: str
    evidence: list[Span] | None = None
    """None where the evidence is the protocol's own words, which are found again when wanted."""


class Step(NamedTuple):
    """Some work done: how many records it dealt with, and any readings that are ready to store."""

    advance: int
    readings: dict[str, Reading]


Steps = Generator[Step, None, None]


class Assessor(Protocol):
    method: Method

    def read(self, search: Search, wanted: Sequence[Record], protocol: review.Protocol) -> Steps:
        """Read the wanted records of the search. Closing the generator cancels the rest."""


@cache
def calibration_of(backend: str) -> tuple[Lines, bool]:
    """The back end's lines, and whether they were fitted. Unfitted ones only shrink 0-100 to the index's scale."""
    fitted = json.loads(CALIBRATIONS.read_text(encoding="utf-8")).get(backend)
    return fitted or dict.fromkeys(WEIGHTS, (0.0, SCALE / 100)), fitted is not None
