"""Where each line of a paper's text stands in its PDF, packed so that a Paper stays cheap to copy."""

import struct
from bisect import bisect_right
from collections.abc import Iterable
from typing import NamedTuple

_ROW = struct.Struct("<6i4f")


class Place(NamedTuple):
    start: int
    """In `Paper.text`. The line ends where the next one starts."""
    page: int
    first: int
    last: int
    """PDFium's indices of the line's characters; `last` is negative for a line read by OCR."""
    number: int
    """The line's number in the margin, or 0."""
    turn: int
    left: float
    bottom: float
    right: float
    top: float


def pack(places: Iterable[Place]) -> bytes:
    return b"".join(_ROW.pack(*place) for place in places)


def places_between(packed: bytes, start: int, end: int) -> list[Place]:
    """The lines that hold this stretch of the text, and the line after them if there is one."""
    rows = range(0, len(packed), _ROW.size)
    first, last = (bisect_right(rows, at, key=lambda row: _ROW.unpack_from(packed, row)[0]) for at in (start, end - 1))
    return [Place(*_ROW.unpack_from(packed, row)) for row in rows[max(first - 1, 0) : last + 1]]
