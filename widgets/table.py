"""A sortable, searchable, paged table. Only the page in view goes to the browser, so size costs nothing there."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import pandas as pd

from .view import Action, View, render


class Column(NamedTuple):
    name: str
    heading: str
    numeric: bool = False
    cell: Callable[[Any], str] | None = None
    """Text or Markup for one row (a named tuple); the bare value by default."""


class Table(View):
    """Shows a DataFrame that has an `id` column, and tells `on_choose` the id of the row that was clicked."""

    def __init__(
        self,
        columns: Sequence[Column],
        on_choose: Callable[[str], object],
        *,
        search: Sequence[str] = ("title",),
        page_size: int = 10,
    ) -> None:
        super().__init__(sort=self._sort, page=self._turn, search=self._search, choose=lambda a: on_choose(a.value))
        self._columns, self._searched, self._page_size = columns, search, page_size
        self._all = self._rows = pd.DataFrame({"id": []})
        self._order: str | None = None
        self._descending, self._query, self._page, self._chosen = False, "", 0, ""

    def set_rows(self, rows: pd.DataFrame) -> None:
        self._all = rows
        self._arrange()

    def mark(self, row_id: str) -> None:
        """Show which row is open."""
        self._chosen = row_id
        self._draw()

    def _sort(self, action: Action) -> None:
        numeric = next(column.numeric for column in self._columns if column.name == action.value)
        self._descending = not self._descending if self._order == action.value else numeric
        self._order, self._page = action.value, 0
        self._arrange()

    def _search(self, action: Action) -> None:
        self._query, self._page = action.value, 0
        self._arrange()

    def _turn(self, action: Action) -> None:
        self._page = int(action.value)
        self._draw()

    def _arrange(self) -> None:
        rows = self._all
        for word in self._query.split() if len(rows) else ():
            hits = [rows[name].astype("str").str.contains(word, case=False, regex=False) for name in self._searched]
            rows = rows[pd.concat(hits, axis=1).any(axis=1)]
        if self._order and len(rows):
            rows = rows.sort_values(self._order, ascending=not self._descending, kind="stable", key=_caseless)
        self._rows = rows
        self._draw()

    def _draw(self) -> None:
        self._page = max(0, min(self._page, (len(self._rows) - 1) // self._page_size))
        first = self._page * self._page_size
        visible = self._rows.iloc[first : first + self._page_size].itertuples(index=False)
        markup = render(
            "templates/table.html",
            columns=self._columns,
            rows=[(row.id, [_cell(column, row) for column in self._columns]) for row in visible],
            order=self._order,
            descending=self._descending,
            query=self._query,
            page=self._page,
            first=first,
            total=len(self._rows),
            paged=len(self._all) > self._page_size or bool(self._query),
            chosen=self._chosen,
        )
        self.show(markup if len(self._all) else None)


def _caseless(values: "pd.Series[Any]") -> "pd.Series[Any]":
    return values.str.casefold() if values.dtype == "str" else values


def _cell(column: Column, row: Any) -> object:
    if column.cell:
        return column.cell(row)
    value = getattr(row, column.name)
    return "" if pd.isna(value) else value
