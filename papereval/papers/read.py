"""A file, its bytes or a link into a Paper."""

import hashlib
import os
import re
from typing import NamedTuple

from ..core.files import MEGABYTE, as_path, check_size, decode_text, read_file
from ..core.store import Store
from ..errors import PaperEvalError
from .paper import LONGEST_TEXT, Paper, Progress

MAX_BYTES = 100 * MEGABYTE

_WEB_PAGE = re.compile(r"\s*(?:<!--.{0,500}?-->\s*)?<(?:!doctype|html|head|body|script|meta|\?xml)\b", re.I | re.S)
_PDF = re.compile(rb"%PDF-\d")


class PaperFile(NamedTuple):
    """A paper not yet read. It carries its bytes, so a worker needs no shared disk."""

    id: str
    name: str
    data: bytes
    warning: str = ""
    """About how it was obtained, such as a download that gave only the abstract."""

    def read(self, store: Store | None = None, progress: Progress | None = None) -> Paper:
        """The content decides the format, whatever the name says."""
        data, name = self.data, self.name
        check_size(len(data), name, MAX_BYTES)
        if _PDF.search(data, 0, 1024) and (data[:1024].lstrip().startswith(b"%PDF") or b"endobj" in data):
            from .pdf import read_pdf

            paper = read_pdf(data, name, self.id, store, progress)
        else:
            paper = Paper.from_text(_text_of(data, name))
        warnings = (self.warning, *paper.warnings) if self.warning else paper.warnings
        return paper.model_copy(update={"id": self.id, "name": name, "warnings": warnings})


def read_paper(
    source: str | os.PathLike[str], *, store: Store | None = None, progress: Progress | None = None
) -> Paper:
    """Read a PDF, plain-text or Markdown file, or fetch an arXiv, bioRxiv or medRxiv link, id or DOI.

    Scanned pages are slow to read: `progress(done, total)` follows them, and a `store` keeps their text for next time.
    """
    return fetch(source, store).read(store, progress)


def read_bytes(data: bytes, name: str, *, store: Store | None = None, progress: Progress | None = None) -> Paper:
    return _paper_file(name, data).read(store, progress)


def fetch(source: str | os.PathLike[str], store: Store | None = None) -> PaperFile:
    """The bytes of a file or a link."""
    path = as_path(source)
    if isinstance(source, str) and not os.path.lexists(path):
        from .links import download, parse_link

        if link := parse_link(source):
            return _paper_file(*download(link, store=store))
        if source.lower().startswith(("http://", "https://", "doi:")):
            raise PaperEvalError(
                f"{source} is not an arXiv, bioRxiv or medRxiv link. Download the PDF and give its path instead."
            )
    return _paper_file(path.name, read_file(path, MAX_BYTES))


def _paper_file(name: str, data: bytes, warning: str | None = None) -> PaperFile:
    # A file name need not be valid Unicode, and stored text must be.
    return PaperFile(hashlib.sha256(data).hexdigest(), name.encode(errors="replace").decode(), data, warning or "")


def _text_of(data: bytes, name: str) -> str:
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"{\\rtf")):
        raise PaperEvalError(f"{name} is a word-processor file or an archive. Export the paper as a PDF or plain text.")
    named_pdf = name.lower().endswith(".pdf")
    not_a_pdf = PaperEvalError(f"{name} is not a PDF, whatever its name says. Download or export the paper again.")
    if len(data) > LONGEST_TEXT and named_pdf:
        raise not_a_pdf
    check_size(len(data), name, LONGEST_TEXT)
    try:
        text = decode_text(data, name)
    except PaperEvalError:
        other = PaperEvalError(f"{name} is neither a PDF nor text. Export the paper as a PDF or plain text.")
        raise (not_a_pdf if named_pdf else other) from None
    if _WEB_PAGE.match(text[:2000]):
        raise PaperEvalError(
            f"{name} is a web page (HTML or XML), not a PDF; publishers send one in place of a paper that needs a "
            "login. Open the link in a browser and download the PDF from there."
        )
    if not text.strip():
        raise PaperEvalError(f"{name} is empty but for blank space. Save or download it again.")
    if named_pdf and len(text.split(maxsplit=50)) < 50:  # a server's refusal, saved under the paper's name
        raise not_a_pdf
    return text
