"""A student marks a paper before seeing the machine's reading."""

import os
import re
from itertools import groupby

from papereval.core.files import as_path, write_file
from papereval.course.classroom import causes
from papereval.course.marks import Mark, Sheet, machine_sheet, read_sheet, sentences_in, values_in
from papereval.course.samples import sample_paper
from papereval.errors import PaperEvalError
from papereval.hype import labels
from papereval.hype.schema import KINDS

from ..view import Action, View, render


class BlindScoring(View):
    """The marks are saved in `folder` at every step, and are back after a restart."""

    def __init__(self, paper: str, *, folder: str | os.PathLike[str] = ".") -> None:
        super().__init__(
            pick=self._pick,
            mark=self._mark,
            remove=self._remove,
            hand_in=self._hand_in,
            download=lambda _: self._download(),
            again=lambda _: self._save(self._sheet.model_copy(update={"handed_in": False, "blind": False})),
        )
        self._text, self._sentences, self._picked = sample_paper(paper).text, sentences_in(paper), ""
        self._file = as_path(folder).resolve() / f"marks-{paper}.json"
        self._sheet = read_sheet(self._file) if self._file.exists() else Sheet(paper=paper)
        self._draw()

    def _pick(self, action: Action) -> None:
        self._picked = self._sentences[int(action.value)].text
        self._draw()

    def _mark(self, action: Action) -> None:
        mark = Mark.model_validate({"sentence": self._picked, **action.fields})
        self._save(self._sheet.with_marks([*self._sheet.marks, mark]))

    def _remove(self, action: Action) -> None:
        self._save(self._sheet.with_marks(m for at, m in enumerate(self._sheet.marks) if at != int(action.value)))

    def _hand_in(self, action: Action) -> None:
        if not (student := " ".join(action.fields["student"].split())[:80]):
            raise PaperEvalError("Give a name or a nickname, so that the tutor can tell the files apart.")
        self._save(self._sheet.model_copy(update={"student": student, "handed_in": True}))
        self._download()

    def _download(self) -> None:
        name = re.sub(r"\W+", "-", self._sheet.student).strip("-")
        self.download(f"marks-{name}.json", self._file.read_bytes())

    def _save(self, sheet: Sheet) -> None:
        write_file(self._file, sheet.model_dump_json(indent=1, exclude_none=True))
        self._sheet = sheet
        self._draw()

    def _draw(self) -> None:
        sheet = self._sheet
        if sheet.handed_in:
            machine = machine_sheet(sheet.paper)
            parts = causes(machine.marks, sheet.marks)
            values = {"sheet": sheet, "machine": machine, "causes": parts, "sentences": self._sentences}
            self.show(render("lessons/templates/revealed.html", **values))
            return
        paragraphs = groupby(enumerate(self._sentences), lambda entry: self._text.count("\n", 0, entry[1].start))
        self.show(
            render(
                "lessons/templates/blind.html",
                sheet=sheet,
                paragraphs=[list(paragraph) for _, paragraph in paragraphs],
                picked=self._picked,
                values=values_in(self._picked),
                kinds=KINDS,
                labels=labels,
            )
        )
