"""The Inclusion Threshold slider over the histogram, and the table of all records beneath it."""

from collections.abc import Callable
from typing import Any

import pandas as pd
from markupsafe import Markup

from papereval.core.numbers import shown
from papereval.plots.screening import HISTOGRAM_MARGINS, TIERS, Spread, histogram
from papereval.plots.style import to_svg
from papereval.relevance import formula

from ..table import Column, Table
from ..view import Action, render
from .panel import Desk, Panel

_DECISIONS = ("include", "maybe", "exclude", "conflict")


class ThresholdSlider(Panel):
    """Reads the screening's table once for each visit, so that a move of the slider only has to draw."""

    def __init__(self, desk: Desk, open_record: Callable[[str], object]) -> None:
        super().__init__(move=self._move, only=self._filter)
        self._desk, self._only = desk, ""
        columns = [
            Column("title", "Title", cell=lambda row: self._cell("title", row)),
            Column("year", "Year", numeric=True),
            Column("ri", "Index", numeric=True, cell=self._index),
            Column("tier", "Tier", cell=lambda row: self._cell("tier", row)),
            Column("decision", "Decision", cell=lambda row: self._cell("decision", row)),
        ]
        self.table = Table(columns, open_record, search=("title", "reason", "note", "id"))

    def draw(self) -> None:
        screening = self._desk.screening
        self._threshold, self._method = screening.threshold, screening.method
        self._rows = screening.table(by=self._desk.by)
        self._spread = Spread(self._rows, screening._ledger.records)
        self._redraw()

    def _move(self, action: Action) -> None:
        self._desk.screening.threshold = self._threshold = float(action.value)
        self._redraw()

    def _filter(self, action: Action) -> None:
        self._only = action.value
        self._redraw()

    def _redraw(self) -> None:
        tiers = pd.Series(pd.Categorical.from_codes(self._spread.ranks(self._threshold), pd.Index(TIERS)))
        figure = histogram(self._spread, self._threshold)
        self._fill(
            "threshold",
            plot=to_svg(figure, "Histogram of the records' Relativity Index, coloured by tier"),
            margins=HISTOGRAM_MARGINS,
            threshold=self._threshold,
            formula=formula,
            counts=tiers.value_counts().to_dict(),
            decided=int(self._spread.decided.sum()),
            total=len(self._rows),
            method=self._method,
            only=self._only,
            filters={"Suggested tier": TIERS, "Decision": _DECISIONS},
        )
        self.table.set_rows(self._chosen(self._rows.assign(tier=tiers)))

    def _chosen(self, rows: pd.DataFrame) -> pd.DataFrame:
        if self._only == "undecided":
            return rows[rows["decision"].isna()]
        return rows[rows["tier" if self._only in TIERS else "decision"] == self._only] if self._only else rows

    def _index(self, row: Any) -> str:
        edges = (self._threshold, formula.review_from(self._threshold))
        return "" if pd.isna(row.ri) else shown(row.ri, digits=1, thresholds=edges)

    def _cell(self, column: str, row: Any) -> Markup:
        return render("screening/templates/cell.html", column=column, row=row)
