"""The user's project folder."""

import os
from collections.abc import Iterable
from typing import TYPE_CHECKING

from ..core.files import as_path
from ..core.store import Store
from ..errors import PaperEvalError
from ..papers.read import fetch
from .database import SQLiteStore
from .library import DATABASE, Library, Source, StoredPaper

if TYPE_CHECKING:
    import pandas as pd

    from ..papers.paper import Paper
    from ..records.record import Record
    from ..relevance.protocol import Protocol
    from ..relevance.screening import Screening
    from ..review.series import Series


class Project:
    """A folder that keeps papers, results, settings and decisions. It is made if it does not exist.

    Pass `project.store` as `store=` to any instrument, and its work is saved here.
    """

    def __init__(self, folder: str | os.PathLike[str] = ".") -> None:
        self.folder = as_path(folder).resolve()
        try:
            self.folder.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            cause = "a file has that name" if isinstance(error, FileExistsError) else error.strerror
            raise PaperEvalError(f"Cannot make a project in {self.folder}: {cause}. Choose another folder.") from error
        self.store: Store = SQLiteStore(self.folder / DATABASE)
        self._library = Library(self.folder, self.store)

    def __repr__(self) -> str:
        return f"Project({str(self.folder)!r})"

    def add_paper(self, source: str | os.PathLike[str]) -> "Paper":
        """Read a file or link, and keep it."""
        file = fetch(source, self.store)
        paper = file.read(self.store)
        self._library.keep(file, paper.title)
        return paper

    def papers(self) -> list[StoredPaper]:
        """Oldest first; each has `id`, `name`, `title` and `added_at`."""
        return self._library.papers()

    def read_paper(self, paper_id: str) -> "Paper":
        return self._library.open(self._library.get(paper_id)).read(self.store)

    def remove_paper(self, paper_id: str) -> None:
        """Take a paper off the lists. Its scores and corrections return if it is added again."""
        self._library.remove(paper_id)

    def score_hype(
        self,
        papers: Iterable[str | os.PathLike[str]] | None = None,
        *,
        scope: str = "paper",
        backend: str = "offline",
        model: str | None = None,
        workers: int | None = None,
        scheduler: str | None = None,
    ) -> "pd.DataFrame":
        """Score files, folders and links, or else the project's papers, on all cores. One row for each paper."""
        from .batch import Batch
        from .hype import distinct, hype_job, table

        sources: Iterable[Source] = self.papers() if papers is None else papers
        sources = [sources] if isinstance(sources, str | os.PathLike) else sources
        batch = Batch(sources, hype_job(scope, backend, model), project=self, workers=workers, scheduler=scheduler)
        return table(distinct(batch, self))

    def screening(
        self, records: "Iterable[Record]" = (), protocol: "Protocol | None" = None, *, name: str = "main"
    ) -> "Screening":
        """A screening that saves itself. With no arguments, the one saved before."""
        from ..relevance.screening import Screening

        return Screening(records, protocol, store=self.store, name=name)

    def series(self) -> "Series":
        """The reviewer's scores over time."""
        from ..review.series import Series

        return Series(store=self.store)
