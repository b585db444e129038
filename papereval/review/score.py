"""Reviewing a paper with a chosen judge."""

import os
from collections.abc import Sequence

from ..core.files import as_path, decode_text, read_file
from ..core.store import MemoryStore, Store
from ..errors import PaperEvalError, UsageError, require_choice
from ..papers.outline import NO_ABSTRACT
from ..papers.paper import Paper
from .anchors import calibration_of
from .calibration import Calibration
from .form import Judge, raw_score
from .result import PaperReview

BACKENDS = ("offline", "gemini", "openai", "sakana")
DATA_FILE_BYTES = 200_000

Files = Sequence[str | os.PathLike[str]]


def review_paper(
    paper: Paper,
    *,
    backend: str = "offline",
    model: str | None = None,
    files: Files = (),
    calibration: Calibration | None = None,
    store: Store | None = None,
) -> PaperReview:
    """Five reviews, their mean, and that mean read against the judge's anchors.

    `files` are small data files for a language model to read with the paper. `calibration` takes the place of the
    judge's own: the one saved in `store`, or for the offline judge the one that it ships with.
    """
    if not isinstance(paper, Paper):
        raise UsageError(f"Expected a Paper, not {paper!r:.60}. Make one with read_paper or Paper.from_text.")
    store = store or MemoryStore()
    judge = open_judge(backend, model=model, files=files, store=store)
    try:
        reading = judge.read(paper)
    except PaperEvalError as error:
        raise type(error)(f"{paper.name or paper.title or 'The text'}: {error}") from None
    review = PaperReview(
        paper_id=paper.id,
        title=paper.title or paper.name or "Untitled",
        method=judge.method,
        reviews=tuple(reading.reviews),
        raw=raw_score(reading.reviews),
        reviewer_decision=reading.decision,
        findings=tuple(reading.findings),
        warnings=tuple(note for note in (*paper.warnings, *reading.warnings) if note != NO_ABSTRACT),
    )
    return review.recalibrated(calibration or calibration_of(review.method, store))


def open_judge(backend: str, *, model: str | None = None, files: Files = (), store: Store | None = None) -> Judge:
    require_choice(backend, BACKENDS, "back end")
    if files and backend in ("offline", "sakana"):
        raise UsageError(f"The {backend} judge reads no data files. Leave them out, or choose gemini or openai.")
    if backend == "offline":
        from .offline.judge import OfflineJudge

        if model:
            raise UsageError(f"The offline judge has no model {model!r}. Leave it out, or choose another back end.")
        return OfflineJudge()
    if backend == "sakana":
        from .sakana import SakanaJudge

        return SakanaJudge(model, store or MemoryStore())
    from ..llm import open_model
    from .llm import ModelJudge

    return ModelJudge(open_model(backend, model, store=store), read_data_files(files))


def read_data_files(files: Files) -> list[tuple[str, str]]:
    """The name and text of each."""
    paths = [as_path(file) for file in ([files] if isinstance(files, str | os.PathLike) else files)]
    return [(path.name, decode_text(read_file(path, DATA_FILE_BYTES), str(path))) for path in paths]
