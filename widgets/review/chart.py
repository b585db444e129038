"""The chart with its headline figures, the paper that is open, and the table of papers."""

from functools import cached_property
from typing import Any

import ipywidgets

from papereval.core.results import Method
from papereval.plots.review import chart_svg
from papereval.review.series import Series

from ..table import Column, Table
from ..view import Action, View, render

SAMPLE = "sample"


class ChartPanel(ipywidgets.VBox):
    """Shows the published sample until the project has a score of its own."""

    def __init__(self, series: Series) -> None:
        self._series, self._judge = series, series.judge
        self._sampling, self._raw, self._open = not series.judges, False, ""
        self.chart = View(
            series=self._pick, scale=self._rescale, open=lambda a: self._turn_to(a.value), restore=self._restore
        )
        self.paper = View(
            close=lambda _: self._turn_to(""), date=self._redate, remove=self._remove, restore=self._restore
        )
        columns = [
            Column("order", "No.", numeric=True),
            Column("title", "Paper", cell=self._cell("title")),
            Column("date", "Date", cell=self._cell("date")),
            Column("raw", "Raw", numeric=True, cell=self._cell("raw")),
            Column("calibrated", "Calibrated", numeric=True, cell=self._cell("calibrated")),
            Column("verdict", "Verdict", cell=self._cell("verdict")),
        ]
        self.papers = Table(columns, self._turn_to)
        super().__init__([self.chart, self.paper, self.papers])

    @property
    def own(self) -> Series:
        """The project's series that was chosen last, even while the sample is on show."""
        return self._series.of(self._judge)

    @property
    def shown(self) -> Series:
        return self._sample if self._sampling else self.own

    @cached_property
    def _sample(self) -> Series:
        return Series.published()

    def choose(self, judge: Method, paper_id: str = "") -> None:
        self._judge, self._sampling, self._open = judge, False, paper_id

    def _turn_to(self, paper_id: str) -> None:
        self._open = paper_id
        self.refresh()
        if paper_id:
            self.paper.reveal()

    def refresh(self, _: Series | None = None) -> None:
        series = self.shown
        points, removed = series._points(), series._points(shown=False)
        self._points, self._calibration = {point.id: point for point in (*points, *removed)}, series.calibration
        point = self._points.get(self._open)
        values = {"calibration": self._calibration, "sampling": self._sampling, "removed": removed}
        self.paper.show(
            point and render("review/templates/paper.html", point=point, review=series.review(point.id), **values)
        )
        self.chart.show(
            render(
                "review/templates/chart.html",
                judges=self._judges(),
                headline=series.headline(),
                raw=self._raw,
                chart=chart_svg(series, raw=self._raw, chosen=self._open) if points else None,
                **values,
            )
        )
        self.papers.set_rows(series.table().assign(order=range(1, len(points) + 1)).iloc[::-1])
        self.papers.mark(self._open)

    def _judges(self) -> dict[str, Method]:
        return {str(judge): judge for judge in (*reversed(self._series.judges), self._judge)}

    def _cell(self, name: str) -> Any:
        def cell(row: Any) -> str:
            point = self._points.get(row.id)
            return (
                render("review/templates/cell.html", name=name, point=point, calibration=self._calibration)
                if point
                else ""
            )

        return cell

    def _pick(self, action: Action) -> None:
        self.choose(self._judges().get(action.value, self._judge))
        self._sampling = action.value == SAMPLE
        self.refresh()

    def _rescale(self, action: Action) -> None:
        self._raw = action.value == "raw"
        self.refresh()

    def _redate(self, action: Action) -> None:
        self.own.amend(self._open, date=action.fields["date"])
        self.refresh()

    def _remove(self, _: Action) -> None:
        self.own.amend(self._open, shown=False)
        self.refresh()

    def _restore(self, action: Action) -> None:
        self.own.amend(action.value, shown=True)
        self.refresh()
