"""The recall curve and stopping test, the PRISMA diagram, and the exports."""

import io
from pathlib import Path
from tempfile import TemporaryDirectory

from papereval.plots.screening import prisma_diagram, recall_curve
from papereval.plots.style import to_svg

from ..view import Action
from .panel import Desk, Panel


class Exports(Panel):
    def __init__(self, desk: Desk) -> None:
        super().__init__(export=self._export)
        self._desk = desk

    def draw(self) -> None:
        self._fill("exports", by=self._desk.by)

    def _export(self, action: Action) -> None:
        screening, activity = self._desk.screening, self._desk.activity
        by = self._desk.by if action.fields.get("own") else None

        def export() -> None:
            with TemporaryDirectory() as folder:
                file = screening.export(Path(folder, f"screening.{action.value}"), by=by)
                self.download(file.name, file.read_bytes())

        activity.start("Exporting", export)


class Results(Panel):
    def __init__(self, desk: Desk) -> None:
        super().__init__(diagram=self._download_diagram)
        self._desk = desk

    def draw(self) -> None:
        screening, by = self._desk.screening, self._desk.by
        if not len(screening):
            self._fill("empty", text="Import a search first.")
            return
        progress = screening.progress(by=by)
        self._fill(
            "results",
            progress=progress,
            by=by,
            curve=to_svg(recall_curve(progress), "Records found against records screened"),
            diagram=to_svg(prisma_diagram(screening.prisma()), "PRISMA 2020 flow diagram"),
        )

    def _download_diagram(self, action: Action) -> None:
        file = io.BytesIO()
        prisma_diagram(self._desk.screening.prisma()).savefig(file, format=action.value, dpi=300)
        self.download(f"prisma.{action.value}", file.getvalue())
