"""A PDF into a Paper."""

import re
from collections import defaultdict
from contextlib import closing
from dataclasses import dataclass, field
from itertools import groupby

import pypdfium2

from ..core.store import Store
from ..errors import PaperEvalError
from . import ocr
from .blocks import line_pitches, read_blocks
from .flow import read_paragraphs
from .hidden import SMALLEST_SIZE, look_at
from .lines import Line, even_out, read_lines, without_furniture
from .outline import assemble
from .paper import Paper, Progress
from .paragraph import Paragraph
from .pdfium import Box, open_page, open_pdf
from .places import Place, pack
from .runs import read_runs

MOST_PAGES = 1000

_STAMP_LENGTH = 300
_UNMAPPED = re.compile(r"[\x00-\x1f\ue000-\uf8ff\ufffd]")
_WORDS = re.compile(r"(?<![^ ])(?:[^\W\d]+[,:;]? ){2}[^\W\d]")
_STATISTIC = re.compile(r"\b[A-Za-z]{1,3} ?[=<>] ?[-−]?\d{0,3}\.\d")
_JOB_NUMBER = re.compile(r"\d+ ?[A-Z]+10\.\d{4}/")


@dataclass
class _Page:
    number: int
    frame: Box = (0, 0, 1, 1)
    lines: list[Line] = field(default_factory=list)
    hidden: bool = False
    pictured: float = 0
    drawn: bool = False
    state: str = "text"
    """Or the name of the warning that it needs."""

    @property
    def length(self) -> int:
        return sum(len(line.text) for line in self.lines)


_WARNINGS = {
    "damaged": "Left out because the PDF is damaged there: {pages}.",
    "layer": "The text of {pages} comes from a scan's own OCR layer, so check quoted numbers against the page.",
    "ocr": "The text of {pages} was read by OCR, so check quoted numbers against the page.",
    "scan": "Left out because there is only an image of the text: {pages}. {remedy}",
}


def read_pdf(data: bytes, name: str, digest: str, store: Store | None, progress: Progress | None) -> Paper:
    _check_complete(data, name)
    with open_pdf(data, name) as document:
        if len(document) > MOST_PAGES:
            raise PaperEvalError(
                f"{name} has {len(document):,} pages, over the limit of {MOST_PAGES:,}. Split it into smaller files."
            )
        stated_title = _stated_title(document)
        number_edges: set[int] = set()
        pages = [_read_page(document, number, number_edges) for number in range(1, len(document) + 1)]
    remedy = _read_scans(pages, data, name, digest, store, progress)
    for state, spread in (("layer", 1.14), ("ocr", 1.38)):
        even_out([line for page in pages if page.state == state for line in page.lines], spread)
    lines = without_furniture([page.lines for page in pages], [page.frame for page in pages])
    pitches = line_pitches(lines)
    blocks = [block for page in lines for block in read_blocks(page, pitches)]
    if not blocks:
        raise PaperEvalError(_why_empty(name, pages, remedy))
    paragraphs = read_paragraphs(blocks, stated_title)
    paper = assemble(paragraphs, id=digest, name=name, pdf=data, warnings=_warnings(pages, remedy))
    places = _places(paragraphs)
    turns = [next(group) for _, group in groupby(places, key=lambda place: place.page)]
    return paper.model_copy(
        update={
            "page_count": len(pages),
            "page_starts": tuple(place.start for place in turns),
            "page_numbers": tuple(place.page for place in turns),
            "places": pack(places),
        }
    )


def _check_complete(data: bytes, name: str) -> None:
    """PDFium opens some files that have lost their end, and would give part of a paper as if it were all."""
    end = max(data.rfind(b"startxref"), data.rfind(b"%%EOF"))
    if end < 0 or data.find(b" obj", end) >= 0:
        raise PaperEvalError(f"{name} is truncated: the end of the PDF is missing. Download or copy it again.")


def _stated_title(document: pypdfium2.PdfDocument) -> str:
    try:
        return str(document.get_metadata_value("Title"))[:1000]
    except UnicodeError:
        return ""


def _read_page(document: pypdfium2.PdfDocument, number: int, number_edges: set[int]) -> _Page:
    try:
        with open_page(document, number) as page, closing(page.get_textpage()) as text_page:
            sight = look_at(page, text_page, read_runs(text_page))
            frame, drawn = page.get_bbox(), pypdfium2.raw.FPDFPage_CountObjects(page) > 0
        lines = read_lines(sight.seen, number, number_edges)
    except (pypdfium2.PdfiumError, ValueError, OverflowError):  # the last two from coordinates that are no numbers
        return _Page(number, state="damaged")
    hidden = bool(sight.hidden) and any(map(_says_something, read_lines(sight.hidden, number, set())))
    text = " ".join(line.text for line in lines[:40])
    if len(text) > _STAMP_LENGTH and len(_UNMAPPED.findall(text)) > 0.3 * len(text):
        return _Page(number, frame, state="scan")  # its fonts do not say which letters they draw
    return _Page(number, frame, lines, hidden, sight.pictured, drawn, "layer" if sight.ocr_layer else "text")


def _says_something(hidden: Line) -> bool:
    """Stray words, the labels of a shrunken figure and the typesetter's job number are not worth alarming anyone."""
    text = hidden.text
    if _STATISTIC.search(text):
        return True
    if SMALLEST_SIZE / 2 < hidden.size < SMALLEST_SIZE and text.count(" ") < 7 and not text.endswith((".", "!")):
        return False
    return bool(_WORDS.search(text)) and not _JOB_NUMBER.match(text)


def _read_scans(
    pages: list[_Page], data: bytes, name: str, digest: str, store: Store | None, progress: Progress | None
) -> str:
    """Read the pages that are pictures of text. Returns what to do about it if they cannot be read."""
    bare = [page for page in pages if page.length < _STAMP_LENGTH and page.drawn and page.state == "text"]
    mostly = 2 * len(bare) > len(pages)
    for page in bare:
        # Among pages of text, a picture with margins around it is a figure.
        if page.pictured > (0.3 if mostly else 0.85) or (mostly and not page.lines and not page.hidden):
            page.state = "scan"
    scans = [page for page in pages if page.state == "scan"]
    if not scans:
        return ""
    try:
        read = ocr.read_scan(data, name, [page.number for page in scans], digest, store, progress)
    except PaperEvalError as error:
        return str(error)
    for page, lines in zip(scans, read, strict=True):
        page.lines, page.state = (lines, "ocr") if lines else (page.lines, "text")
    return ""


def _why_empty(name: str, pages: list[_Page], remedy: str) -> str:
    if remedy:
        return f"{name} is an image-only PDF, such as a scan, with no text to read. {remedy}"
    if any(page.state == "damaged" for page in pages):
        return f"{name} is a damaged PDF: none of its text can be read. Download or export it again."
    if any(page.hidden for page in pages):
        return f"{name} holds only hidden text, which a reader cannot see. Check that it is the right file."
    return (
        f"{name} has no text: its pages are empty, or images in which OCR found no words. Check that it is the paper."
    )


def _warnings(pages: list[_Page], remedy: str) -> tuple[str, ...]:
    states = defaultdict(list)
    for page in pages:
        states[page.state].append(page.number)
    found = [
        text.format(pages=_listed(states[state]), remedy=remedy) for state, text in _WARNINGS.items() if states[state]
    ]
    if hiding := [page for page in pages if page.hidden]:
        found.append(
            f"Hidden text, which a reader cannot see, was left out of {_listed([page.number for page in hiding])}. "
            "It may be left over from a figure, or be meant for automatic readers."
        )
    return tuple(found)


def _listed(numbers: list[int]) -> str:
    stretches = [[n for _, n in group] for _, group in groupby(enumerate(numbers), key=lambda pair: pair[1] - pair[0])]
    listed = ", ".join(f"{each[0]}–{each[-1]}" if len(each) > 1 else str(each[0]) for each in stretches)
    return f"pages {listed}" if len(numbers) > 1 else f"page {listed}"


def _places(paragraphs: list[Paragraph]) -> list[Place]:
    places, start = [], 0
    for paragraph in paragraphs:
        for offset, line in paragraph.lines:
            places.append(Place(start + offset, line.page, line.first, line.last, line.number, line.turn, *line.box))
        start += len(paragraph.text) + 1
    return places
