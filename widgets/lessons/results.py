"""The tutor's view of a class's blind scores."""

import os
from collections.abc import Sequence
from itertools import count
from pathlib import Path

from papereval.core.files import as_path, write_file
from papereval.course.classroom import agreement, causes, marks_by_sentence, read_class, simulated_class
from papereval.course.marks import Sheet, machine_sheet, read_sheet
from papereval.errors import PaperEvalError
from papereval.plots.lessons import class_spread
from papereval.plots.style import to_svg

from ..dropzone import DropZone
from ..view import View, Workbench, render

REHEARSAL_PAPER = "ferry-commute-cohort"


class ClassResults(Workbench):
    """Shows the files in `folder`, and copies dropped ones there. Use one folder for each class."""

    def __init__(self, folder: str | os.PathLike[str] = "class") -> None:
        self._folder = as_path(folder).resolve()
        self._view = View(rehearse=lambda _: self._draw(simulated_class(REHEARSAL_PAPER), [], simulated=True))
        hint = "The .json files that the lesson saved, all at once"
        super().__init__([DropZone(self._take, label="Drop the class's files here", hint=hint, limit_mb=1), self._view])
        self._take([])

    def _take(self, files: Sequence[Path]) -> None:
        refused = []
        for file in files:
            try:
                read_sheet(file)
                self._keep(file)
            except PaperEvalError as error:
                refused.append(str(error))
        sheets, faults = read_class(sorted(self._folder.glob("[!.]*")))
        self._draw(sheets, refused + faults)

    def _keep(self, file: Path) -> None:
        """Two students may share a name, so a different file never replaces one that is there."""
        content = file.read_bytes()
        places = (self._folder / f"{file.stem}{f' ({n})' if n > 1 else ''}{file.suffix}" for n in count(1))
        write_file(next(place for place in places if not place.exists() or place.read_bytes() == content), content)

    def _draw(self, sheets: Sequence[Sheet], faults: Sequence[str], *, simulated: bool = False) -> None:
        values: dict[str, object] = {"sheets": sheets, "faults": faults, "simulated": simulated}
        if sheets:
            machine = machine_sheet(sheets[0].paper)
            values |= {
                "machine": machine,
                "plot": to_svg(class_spread(sheets, machine.score), "Each student's gap on the verdict bands"),
                "agreement": agreement(sheets),
                "sentences": marks_by_sentence(machine.paper, sheets),
                "students": [(s, causes(machine.marks, s.marks)) for s in sorted(sheets, key=lambda s: s.score.gap)],
            }
        self._view.show(render("lessons/templates/class.html", **values))
