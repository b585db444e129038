"""scores.csv, in and out."""

from collections.abc import Callable
from pathlib import Path

import ipywidgets

from papereval.core.results import Method
from papereval.core.tables import table_bytes
from papereval.review.series import COLUMNS, Series

from ..dropzone import DropZone
from ..view import Action, View, render

DAY_FIRST = {"day": True, "month": False}


class SheetPanel(ipywidgets.VBox):
    def __init__(self, series: Series, show: Callable[[Method], object]) -> None:
        self._all = self._series = series
        self._show, self._note, self._options = show, "", {"order": "", "into": ""}
        self.export = View(download=self._download)
        self.options = View(option=self._set_options)
        zone = DropZone(
            self.take,
            label="Drop scores.csv here, or click to browse",
            hint="CSV or XLSX with a raw column; title, date and judge are optional",
            limit_mb=20,
        )
        super().__init__([self.options, zone, self.export])

    def take(self, files: list[Path]) -> None:
        into, day_first = self._series if self._options["into"] else self._all, DAY_FIRST.get(self._options["order"])
        self._note = " ".join(f"{file.name}: {into.import_scores(file, day_first=day_first)}" for file in files)
        self._show(self._all.judge)

    def refresh(self, series: Series) -> None:
        self._series = series
        self.options.show(render("review/templates/import.html", judge=series.judge, note=self._note, **self._options))
        self.export.show(render("review/templates/export.html", headline=series.headline()))
        self._note = ""

    def _set_options(self, action: Action) -> None:
        self._options = {name: action.fields[name] for name in self._options}

    def _download(self, action: Action) -> None:
        self.export.download(f"scores{action.value}", table_bytes(action.value, COLUMNS, self._series._rows()))
