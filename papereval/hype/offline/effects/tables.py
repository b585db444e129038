"""Effect sizes in tables whose header names the measure, as "OR (95% CI)" and "t df p d" do."""

from collections.abc import Container, Iterator

from ...formula import BAND_EDGES, RATIOS
from .estimate import Estimate
from .intervals import Interval, interval_after
from .tokens import Token
from .vocabulary import words

PATIENCE = 8
"""How many lines without an estimate, such as subheadings and reference rows, may interrupt a table."""
_CELLS = ("<number>", "<range>", "<pair>")


class Table:
    """Follows a paper line by line, and remembers the header of the table that it is in."""

    def __init__(self) -> None:
        self._close()

    def _close(self) -> None:
        self._kinds: set[str] = set()
        self._columns: list[Token] = []
        self._idle = 0
        self._in_header = False

    @property
    def is_open(self) -> bool:
        return bool(self._kinds or self._columns)

    def read(self, tokens: list[Token]) -> list[Estimate]:
        keys = [token.key for token in tokens if token.key]
        if keys[:2] in (["table", "<number>"], ["figure", "<number>"]):
            self._close()
        kinds, columns = set(_kinds_with_intervals(tokens)), _plain_columns(tokens)
        if kinds:
            self._kinds = kinds | (self._kinds if self._in_header else set())  # a header may take several lines
        self._in_header = bool(kinds or columns)
        if self._in_header:
            self._columns = columns
        found = (
            (list(self._by_interval(tokens)) or list(self._by_column(tokens)))
            if self.is_open and is_row(tokens)
            else []
        )
        self._idle = 0 if found or self._in_header else self._idle + 1
        if self._idle > PATIENCE or not (self._in_header or is_row(tokens)):
            self._close()
        return found

    def _by_interval(self, tokens: list[Token]) -> Iterator[Estimate]:
        banded = self._kinds & BAND_EDGES.keys()
        if len(banded) != 1 or "other_ratio" in self._kinds or _is_intercept(tokens):
            return
        (kind,) = banded
        for at, token in enumerate(tokens):
            interval = interval_after(tokens, at) if token.is_decimal else None
            if interval and tokens[at + 1].key != "%" and self._fits(kind, token, interval):
                yield Estimate(kind, token, interval, in_table=True)

    def _fits(self, kind: str, number: Token, interval: Interval) -> bool:
        if kind in RATIOS:
            return interval.fits_ratio(number) and (len(self._kinds) == 1 or not interval.is_centred_on(number))
        # Nothing tells a d from a mean beside it, so it must be the table's only measure.
        return len(self._kinds) == 1 and kind != "percentage_point" and interval.holds(number)

    def _by_column(self, tokens: list[Token]) -> Iterator[Estimate]:
        """Only from a row that fills every column, so that its cells can be counted from the right."""
        cells = _last_run([t for t in tokens if t.key not in ("", "<", ">", "*", "(", ")", "[", "]", "†")], _CELLS)
        if len(cells) < len(self._columns) or _is_intercept(tokens):
            return
        pairs = list(zip(reversed(self._columns), reversed(cells), strict=False))
        if all(_suits(column, cell) for column, cell in pairs):
            for column, cell in pairs:
                if column.measure and column.measure.kind in (*RATIOS, "cohens_d", "correlation") and cell.is_decimal:
                    yield Estimate(column.measure.kind, cell, in_table=True)


def is_row(tokens: list[Token]) -> bool:
    """Whether a line is unlike a sentence."""
    keys = [token.key for token in tokens if token.key]
    return keys[-1:] != ["."] or sum(map(str.isalpha, keys)) < max(4, 2 * sum(key in _CELLS for key in keys))


def _kinds_with_intervals(tokens: list[Token]) -> Iterator[str]:
    """Measures that are named beside a confidence level and without a value."""
    if any(token.key == "<interval>" for token in tokens):
        for at, token in enumerate(tokens):
            after = tokens[at + 1 : at + 3]
            if not token.measure or any(t.is_decimal or t.key == "<bounds>" for t in after):
                continue
            if token.measure.style != "letters" or any(t.key == "<interval>" for t in after):
                yield token.measure.kind


def _plain_columns(tokens: list[Token]) -> list[Token]:
    """The headings that end a line such as "Predictor b SE OR p", if a p-value's is among them."""
    headings = _last_run([t for t in tokens if t.key not in ("", "(", ")", "[", "]", "value")], words().columns)
    return headings if len(headings) >= 3 and any(t.key == "p" for t in headings) else []


def _last_run(tokens: list[Token], keys: Container[str]) -> list[Token]:
    start = len(tokens)
    while start and tokens[start - 1].key in keys:
        start -= 1
    return tokens[start:]


def _suits(column: Token, cell: Token) -> bool:
    if column.key == "<interval>":
        return cell.ends is not None
    return cell.key == "<number>" and (column.key != "p" or 0 <= cell.value <= 1)


def _is_intercept(tokens: list[Token]) -> bool:
    return any(token.key in ("intercept", "constant") for token in tokens[:2])
