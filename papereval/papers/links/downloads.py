"""A link's PDF, downloaded once and kept; or its abstract, when the PDF is refused."""

import json
import os
import time
import uuid
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from ...core.store import MemoryStore, Store
from ...errors import PaperEvalError
from .link import Link
from .services import Entry, fetch_pdf, look_up, page_of
from .web import Refused

LINKS = "links"
FRESH_SECONDS = 24 * 3600
"""How long a download is taken to be the newest version. The services announce once a day."""


class Download(NamedTuple):
    name: str
    """A file name, ending in .pdf or, for an abstract, in .md."""
    data: bytes
    warning: str = ""


def download(link: Link, *, store: Store | None = None) -> Download:
    """A link without a version means the newest. A store then remembers which that was, and keeps to it."""
    store = store or MemoryStore()
    first = store.get(LINKS, str(link))
    found, result = _download(Link(*first) if first else link)
    if not first and not link.version and not result.warning:
        store.put(LINKS, {str(link): list(found)})
    return result


def cached_path(link: Link) -> Path:
    from platformdirs import user_cache_path

    folder = Path(os.environ.get("PAPEREVAL_CACHE") or user_cache_path("papereval")).expanduser() / "downloads"
    return folder / f"{link.service}-{link.versioned_id.replace('/', '_')}.pdf"


def _download(link: Link) -> tuple[Link, Download]:
    known, fresh = (link, True) if link.version else _last_known(link)
    kept = _kept(known)
    if kept and fresh:
        return known, kept
    try:
        entry = look_up(link)
    except Refused as refused:
        return (known, kept) if kept else (link, _without_api(link, refused))
    if entry is None:
        raise _not_found(link)
    if not link.version:
        _keep(cached_path(link).with_suffix(".json"), json.dumps(entry.link).encode())
    try:
        return entry.link, _kept(entry.link) or _fetched(entry.link)
    except Refused as refused:
        return entry.link, _abstract(entry, refused)


def _last_known(link: Link) -> tuple[Link, bool]:
    """The version that was newest when last asked, and whether that was recently."""
    note = cached_path(link).with_suffix(".json")
    try:
        return Link(*json.loads(note.read_bytes())), time.time() - note.stat().st_mtime < FRESH_SECONDS
    except (OSError, ValueError, TypeError):
        return link, False


def _without_api(link: Link, api: Refused) -> Download:
    """arXiv's API can be rate limited for hours while its PDFs are served as usual."""
    if link.service != "arXiv" and not link.version:
        raise _failure(link, api)
    try:
        return _fetched(link)
    except Refused as refused:
        raise (_not_found(link) if refused.status == 404 else _failure(link, refused)) from None


def _kept(link: Link) -> Download | None:
    try:
        return Download(cached_path(link).name, cached_path(link).read_bytes())
    except OSError:
        return None


def _fetched(link: Link) -> Download:
    data = fetch_pdf(link)
    _keep(cached_path(link), data)
    return Download(cached_path(link).name, data)


def _abstract(entry: Entry, refused: Refused) -> Download:
    if not entry.abstract:
        raise _failure(entry.link, refused)
    warning = (
        f"Abstract only: {entry.link.service} did not hand over the PDF ({refused}), so this is the title and abstract "
        f"from its API. For the whole paper, download the PDF from {page_of(entry.link)} and drop it in."
    )
    title, abstract = (" ".join(text.split()) for text in (entry.title, entry.abstract))
    text = f"# {title}\n\n## Abstract\n\n{abstract}\n"
    return Download(f"{cached_path(entry.link).stem}-abstract.md", text.encode(errors="replace"), warning)


def _not_found(link: Link) -> PaperEvalError:
    return PaperEvalError(f"{link}: not found. Check the id and its version; a new paper can take a day to appear.")


def _failure(link: Link, refused: Refused) -> PaperEvalError:
    return PaperEvalError(
        f"{link}: could not be downloaded ({refused}). Try again later, or download the PDF from {page_of(link)} "
        "and drop it in."
    )


def _keep(path: Path, data: bytes) -> None:
    """Whole or not at all. A full or read-only disk costs the copy, not the paper."""
    partial = path.with_suffix(f".{uuid.uuid4().hex}.part")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        partial.write_bytes(data)
        partial.replace(path)
    except OSError:
        with suppress(OSError):
            partial.unlink()
