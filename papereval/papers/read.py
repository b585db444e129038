"""A file, its bytes or a link into a Paper."""

import hashlib
import os
import re
import threading
from collections.abc import Callable
from pathlib import Path

from ..core.store import Store
from ..errors import PaperEvalError
from .paper import Paper, Section

Progress = Callable[[int, int], None]
_LOCK = threading.RLock()


def read_paper(source: str | os.PathLike[str], *, store: Store | None = None, progress: Progress | None = None) -> Paper:
    path = Path(source)
    if not path.is_file():
        raise PaperEvalError(f"{source}: no such file. Check the path.")
    return read_bytes(path.read_bytes(), path.name, store=store, progress=progress)


def read_bytes(data: bytes, name: str, *, store: Store | None = None, progress: Progress | None = None) -> Paper:
    import pypdfium2

    digest = hashlib.sha256(data).hexdigest()
    if b"%PDF-" not in data[:1024]:
        return Paper.from_text(data.decode(errors="replace")).model_copy(update={"id": digest, "name": name})
    try:
        with _LOCK, pypdfium2.PdfDocument(data) as document:
            pages = [" ".join(p.get_textpage().get_text_range().replace("\ufffe", "").split()) + " " for p in document]
    except pypdfium2.PdfiumError as error:
        raise PaperEvalError(f"{name}: the PDF is damaged. Download it again.") from error
    text = "".join(pages)
    starts = tuple(sum(map(len, pages[:n])) for n in range(len(pages)))
    end = max((m.start() for m in re.finditer("References|REFERENCES", text)), default=len(text))
    cut = min(2000, end)
    sections = (
        Section(heading="Abstract", kind="abstract", start=0, end=cut),
        Section(heading="Text", kind="body", start=cut, end=end),
        Section(heading="References", kind="references", start=end, end=len(text)),
    )
    return Paper(id=digest, name=name, title=text[:80], text=text, sections=sections, page_starts=starts, pdf=data)
