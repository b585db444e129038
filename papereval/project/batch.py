"""Many papers through one job: in parallel, cancellable, and never doing again what is stored."""

import os
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import CancelledError, ThreadPoolExecutor, wait
from contextlib import AbstractContextManager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Generic, TypeVar

from pydantic import BaseModel

from ..core.store import MemoryStore, Store
from ..errors import PaperEvalError, UsageError, explain
from ..llm import ServiceUnavailable
from ..llm.tally import announced
from ..papers.paper import OCR_SPACE, READER_VERSION, Paper
from ..papers.read import PaperFile, fetch
from .crews import ClusterCrew, Crew, LocalCrew, usable_cores
from .database import StorageError
from .library import Source, StoredPaper, expand
from .worker import Delivery, Order

if TYPE_CHECKING:
    from .folder import Project

R = TypeVar("R", bound=BaseModel)
SECONDS_PER_PAPER = 120.0
PAPERS_AT_A_SERVICE = 4


@dataclass(frozen=True)
class Job(Generic[R]):
    space: str
    """Where in the store its results go."""
    key: str
    """All that decides a result besides the paper: back end, model, method version and options."""
    result_type: type[R]
    run: Callable[..., R]
    """Called as run(paper, store=...). An offline job's runs in a worker, so it must pickle."""
    calls_needed: Callable[..., int] | None = None
    """Called like `run`. A job that has it calls a service: it runs in threads, and stores replies as they arrive."""

    def slot(self, paper_id: str) -> str:
        return f"{paper_id}/{READER_VERSION}/{self.key}"

    def stored(self, store: Store, paper_id: str) -> "Outcome[R] | None":
        """The result, or the last failure, or None if the job has not met this paper."""
        if (entry := store.get(self.space, self.slot(paper_id))) is None:
            return None
        result = self.result_type.model_validate(entry["result"]) if entry["result"] else None
        return Outcome("", paper_id, entry["title"], result, entry["error"])


@dataclass(frozen=True)
class Outcome(Generic[R]):
    source: str
    paper_id: str = ""
    """Empty when the paper could not be read."""
    title: str = ""
    result: R | None = None
    error: str = ""
    """Why it is not scored, when there is no result."""

    @property
    def name(self) -> str:
        """The file's name without its folders, or the whole link."""
        return self.source if "://" in self.source else Path(self.source).name


class Batch(Generic[R]):
    """Iterate to run it. Outcomes come in the order of the sources; each is stored as soon as it is done."""

    def __init__(
        self,
        sources: Iterable[Source],
        job: Job[R],
        *,
        project: "Project | None" = None,
        workers: int | None = None,
        scheduler: str | None = None,
        progress: Callable[[int, int, str], object] = lambda done, total, detail: None,
        cancelled: threading.Event | None = None,
        seconds: float = SECONDS_PER_PAPER,
    ) -> None:
        if workers is not None and workers < 1:
            raise UsageError(f"workers must be 1 or more, not {workers}.")
        self.sources = expand(sources)
        self.store: Store = project.store if project else MemoryStore()
        self._library = project._library if project else None
        self._job, self._workers, self._scheduler, self._seconds = job, workers, scheduler, seconds
        self._progress, self._cancelled = progress, cancelled or threading.Event()
        self._turns: dict[str, threading.Lock] = {}
        self._counting = threading.Lock()
        self._outage = ""

    def __iter__(self) -> Iterator[Outcome[R]]:
        return self._each(self._score)

    def planned_calls(self) -> int:
        """How many calls to a service the batch will make. It reads the papers to find out, and sends nothing."""
        needed, counts = self._job.calls_needed, {}

        def count(file: PaperFile) -> Outcome[R]:
            if needed and not self._finished(file) and (paper := self._read(file, None).value):
                counts[file.id] = needed(paper, store=self.store)
            return Outcome("")

        if needed:
            deque(self._each(count), maxlen=0)
        return sum(counts.values())

    def announced(self) -> AbstractContextManager[None]:
        """To run the batch in, where a person reads standard error."""
        return announced(self.planned_calls() if self._job.calls_needed else None)

    def _each(self, handle: Callable[[PaperFile], Outcome[R]]) -> Iterator[Outcome[R]]:
        self._crew: Crew = (
            ClusterCrew(self._scheduler) if self._scheduler else LocalCrew(self._workers or usable_cores())
        )
        self._stopped, self._done = False, 0
        # One lane more than the crew keeps it busy while another lane is saving.
        lanes = ThreadPoolExecutor(PAPERS_AT_A_SERVICE if self._job.calls_needed else self._crew.size + 1)
        self._progress(0, len(self.sources), "")
        try:
            pending = deque(lanes.submit(self._outcome, source, handle) for source in self.sources)
            while pending and not self._cancelled.is_set():
                if wait([pending[0]], timeout=0.2).done:
                    yield pending.popleft().result()
        finally:
            self._stopped = True
            self._crew.close()
            lanes.shutdown(cancel_futures=True)

    def _outcome(self, source: Source, handle: Callable[[PaperFile], Outcome[R]]) -> Outcome[R]:
        label = source.name if isinstance(source, StoredPaper) else os.fspath(source)
        try:
            if isinstance(source, StoredPaper) and self._library:
                file = self._library.open(source)
            elif Path(label).is_dir():
                raise PaperEvalError(f"The folder {label} holds no .pdf, .txt or .md file. Check its name.")
            else:
                file = fetch(label, self.store)
            # The same file twice is one paper: the second waits, then finds the first one's result.
            with self._turns.setdefault(file.id, threading.Lock()):
                outcome = replace(handle(file), source=label)
        except (StorageError, CancelledError):
            raise
        except Exception as error:
            outcome = Outcome(label, error=explain(label, error))
        with self._counting:
            self._done += 1
            self._progress(self._done, len(self.sources), "")
        return outcome

    def _finished(self, file: PaperFile) -> Outcome[R] | None:
        stored = self._job.stored(self.store, file.id)
        return stored if stored and stored.result else None

    def _score(self, file: PaperFile) -> Outcome[R]:
        job = self._job
        if finished := self._finished(file):
            self._keep(file, finished.title)
            return finished
        title, result, error, _ = self._read(file, None if job.calls_needed else job.run)
        if title is None:
            return Outcome("", error=error)
        self._keep(file, title)
        if job.calls_needed:
            result, error = self._call_service(result)
        entry = {"title": title, "result": result and result.model_dump(mode="json"), "error": error}
        self.store.put(job.space, {job.slot(file.id): entry})
        return Outcome("", file.id, title, result, error)

    def _call_service(self, paper: Paper) -> tuple[R | None, str]:
        assert self._job.calls_needed
        try:
            # After a failure that would hit every paper, only those whose replies are all stored go on.
            if self._outage and self._job.calls_needed(paper, store=self.store):
                return None, f"{paper.name} was not sent, after this failure: {self._outage}"
            return self._job.run(paper, store=self.store), ""
        except StorageError:
            raise
        except PaperEvalError as error:
            if isinstance(error, ServiceUnavailable):
                self._outage = str(error)
            return None, str(error)

    def _read(self, file: PaperFile, run: Callable[..., R] | None) -> Delivery:
        def on_page(done: int, total: int) -> None:
            self._progress(self._done, len(self.sources), f"{file.name} is a scan: reading page {done} of {total}")

        ocr = self.store.items(OCR_SPACE, prefix=file.id)
        delivery = self._crew.run(Order(file, run, ocr, self._seconds), on_page)
        if self._stopped:
            raise CancelledError
        if delivery.ocr and delivery.ocr != ocr:
            self.store.put(OCR_SPACE, delivery.ocr)
        return delivery

    def _keep(self, file: PaperFile, title: str) -> None:
        if self._library:
            self._library.keep(file, title)
