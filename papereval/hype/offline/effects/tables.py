"""Effect sizes in tables whose header names the measure, as "OR (95% CI)" does."""

from collections.abc import Iterator

from ...formula import BAND_EDGES, RATIOS
from .grammar import Estimate
from .intervals import Interval, interval_after
from .tokens import Token

PATIENCE = 6
"""How many lines without an estimate, such as subheadings and reference rows, may interrupt a table."""


class Table:
    """Follows a paper line by line, and knows which measure the table being read is of."""

    def __init__(self) -> None:
        self._kinds: set[str] = set()
        self._idle = 0

    @property
    def is_open(self) -> bool:
        return bool(self._kinds)

    def read(self, tokens: list[Token], text: str) -> list[Estimate]:
        headed = set(_column_kinds(tokens))
        if headed:
            self._kinds = headed | (self._kinds if self._idle == -1 else set())  # a header may take several lines
        found = list(self._cells(tokens)) if _is_row(tokens, text) else []
        self._idle = 0 if found else -1 if headed else max(self._idle, 0) + 1
        if self._idle > PATIENCE or not (headed or _is_row(tokens, text)):
            self._kinds = set()
        return found

    def _cells(self, tokens: list[Token]) -> Iterator[Estimate]:
        banded = self._kinds & BAND_EDGES.keys()
        if len(banded) != 1 or "other_ratio" in self._kinds:
            return
        (kind,) = banded
        for at, token in enumerate(tokens):
            interval = interval_after(tokens, at) if token.is_decimal else None
            if interval and tokens[at + 1].key != "%" and self._fits(kind, token, interval):
                yield Estimate(kind, token, interval)

    def _fits(self, kind: str, number: Token, interval: Interval) -> bool:
        if kind in RATIOS:
            return interval.fits_ratio(number) and (len(self._kinds) == 1 or not interval.is_centred_on(number))
        # Nothing tells a d from a mean beside it, so it must be the table's only measure.
        return len(self._kinds) == 1 and kind != "percentage_point" and interval.holds(number)


def _column_kinds(tokens: list[Token]) -> Iterator[str]:
    """Measures that are named beside a confidence level and without a value."""
    if any(token.key == "<interval>" for token in tokens):
        for at, token in enumerate(tokens):
            after = tokens[at + 1 : at + 3]
            if not token.measure or any(t.is_decimal or t.key == "<bounds>" for t in after):
                continue
            if token.measure.style != "letters" or any(t.key == "<interval>" for t in after):
                yield token.measure.kind


def _is_row(tokens: list[Token], text: str) -> bool:
    word_count = sum(token.key.isalpha() for token in tokens)
    numbers = sum(token.key in ("<number>", "<range>", "<pair>") for token in tokens)
    return not text.endswith(".") or word_count < max(4, 2 * numbers)
