"""The papers that a project keeps, each once, under its SHA-256."""

import hashlib
import os
from collections.abc import Iterable, Sequence
from pathlib import Path

from ..core.files import MEGABYTE, as_path, decode_text, read_file, write_file
from ..core.results import Frozen
from ..core.store import Store, now
from ..errors import PaperEvalError
from ..papers.links import parse_link
from ..papers.read import MAX_BYTES, PaperFile
from .database import StorageError

PAPER_SUFFIXES = (".pdf", ".txt", ".md")
DATABASE = "papereval.sqlite"


class StoredPaper(Frozen):
    id: str
    name: str
    title: str
    file: str
    """From the project folder, so that the folder can move."""
    added_at: str
    warning: str = ""
    """About how it was obtained, such as a download that gave only the abstract."""
    removed: bool = False


Source = str | os.PathLike[str] | StoredPaper


def expand(sources: Iterable[Source]) -> list[Source]:
    """Put in each folder's place its papers, at any depth, and in each list's place its links.

    A folder with no papers stays, to be reported.
    """
    expanded: list[Source] = []
    for source in sources:
        if isinstance(source, StoredPaper):
            expanded.append(source)
        elif os.path.isdir(path := as_path(source)):  # noqa: PTH112 - Path.is_dir raises on an overlong name
            expanded += [each for file in _papers_in(path) for each in _links_in(file) or [file]] or [source]
        else:
            expanded += _links_in(path) or [source]
    return expanded


def _links_in(path: Path) -> Sequence[Source]:
    """The lines of a text file that holds mostly links. Its other lines stay, so that each is reported by name."""
    if path.suffix.lower() not in (".txt", ".md", ".csv"):
        return []
    try:
        text = decode_text(read_file(path, MEGABYTE), path.name)
    except PaperEvalError:
        return []
    lines = [line for raw in text.split("\n") if (line := raw.strip(' \t"-*,;')) and not line.startswith("#")]
    return lines if 2 * sum(parse_link(line) is not None for line in lines) > len(lines) else []


def _papers_in(folder: Path) -> list[Path]:
    found = []
    for parent, folders, files in os.walk(folder):
        # Hidden folders hold checkpoints, and a project inside the folder holds copies of these same papers.
        folders[:] = [f for f in folders if not f.startswith(".") and not Path(parent, f, DATABASE).exists()]
        found += [Path(parent, f) for f in files if _is_paper(f.lower())]
    return sorted(found)


def _is_paper(name: str) -> bool:
    return name.endswith(PAPER_SUFFIXES) and not name.startswith((".", "readme.", "license.", "licence."))


class Library:
    def __init__(self, folder: Path, store: Store) -> None:
        self._folder, self._store = folder, store

    def papers(self) -> list[StoredPaper]:
        papers = (StoredPaper(**fields) for fields in self._store.items("papers").values())
        return [paper for paper in papers if not paper.removed]

    def get(self, paper_id: str) -> StoredPaper:
        if fields := self._store.get("papers", paper_id):
            return StoredPaper(**fields)
        raise PaperEvalError(f"The project in {self._folder} has no paper {paper_id}. Choose one of project.papers().")

    def keep(self, file: PaperFile, title: str) -> None:
        name = f"papers/{file.id}{'.pdf' if b'%PDF-' in file.data[:1024] else '.txt'}"
        known = self._store.get("papers", file.id)  # also fails if the folder has moved, before it can be made anew
        path = self._folder / name
        # The file goes first: a crash in between leaves a spare file, never an entry without one.
        if not path.is_file() or path.read_bytes() != file.data:
            try:
                write_file(path, file.data)
            except PaperEvalError as error:
                raise StorageError(str(error)) from error
        first = {"id": file.id, "name": file.name, "file": name, "added_at": now(), "warning": file.warning}
        fields = {**(known or first), "title": title, "removed": False}
        if fields != known:
            self._store.put("papers", {file.id: fields})

    def remove(self, paper_id: str) -> None:
        """Take a paper off the lists. Its file, scores and corrections stay, and return if it is added again."""
        self._store.put("papers", {paper_id: self.get(paper_id).model_dump() | {"removed": True}})

    def open(self, paper: StoredPaper) -> PaperFile:
        path = self._folder / paper.file
        data = read_file(path, MAX_BYTES) if path.is_file() else b""
        if hashlib.sha256(data).hexdigest() != paper.id:
            raise PaperEvalError(f"{paper.name}: the project's copy, {path}, is missing or altered. Add it again.")
        return PaperFile(paper.id, paper.name, data, paper.warning)
