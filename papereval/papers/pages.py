"""A quote on its page: the rectangles around its words, and a picture with them highlighted."""

from contextlib import closing
from io import BytesIO
from itertools import zip_longest
from typing import TYPE_CHECKING, NamedTuple

from .paper import Paper, Quote
from .places import Place, places_between
from .typography import tidy

if TYPE_CHECKING:
    import pypdfium2

    from .pdfium import Box, Pixels

_HIGHLIGHT = (255, 226, 110)
_PAGE_PIXELS = 1400
_CROP_SCALE = 1.8
_CONTEXT = 20
"""Points of the page that a crop shows above and below the quote."""
_PAGE_COLOURS, _CROP_COLOURS = 128, 16


class Highlight(NamedTuple):
    """The part of a quote that stands on one line."""

    page: int
    box: "Box"


def quote_boxes(paper: Paper, quote: Quote) -> list[Highlight]:
    """In reading order, over as many pages as the quote touches. Empty when the paper has no PDF."""
    if not paper.pdf or not quote.text or paper.text[quote.start : quote.end] != quote.text:
        return []
    from .pdfium import open_page, open_pdf

    lines = places_between(paper.places, quote.start, quote.end)
    found = []
    with open_pdf(paper.pdf, paper.name) as document:
        for line, following in zip_longest(lines, lines[1:]):
            text = paper.text[line.start : following.start if following else None].rstrip(" \n")
            start, end = max(quote.start - line.start, 0), min(quote.end - line.start, len(text))
            if start >= end:
                continue
            if end - start == len(text) or line.last < 0:
                box = _share_of(line, start / len(text), end / len(text))
            else:
                with open_page(document, line.page) as page, closing(page.get_textpage()) as text_page:
                    box = _words_of(line, text_page, text, start, end)
            found.append(Highlight(line.page, box))
    return found


def _share_of(line: Place, start: float, end: float) -> "Box":
    """OCR gives a box for the whole line only, so words are placed by counting characters."""
    if line.turn >= 2:
        start, end = 1 - end, 1 - start
    width, height = line.right - line.left, line.top - line.bottom
    if line.turn % 2:
        return line.left, line.bottom + start * height, line.right, line.bottom + end * height
    return line.left + start * width, line.bottom, line.left + end * width, line.top


def _words_of(line: Place, text_page: "pypdfium2.PdfTextPage", text: str, start: int, end: int) -> "Box":
    from .runs import characters

    drawn = characters(text_page)
    # Tidying adds and drops spaces and spells out ligatures, but keeps the other characters in order.
    indices = [index for index in range(line.first, line.last + 1) for _ in tidy(drawn[index])]
    if line.number and drawn[line.first : line.last + 1].startswith(f"{line.number} ") and text[0] != drawn[line.first]:
        indices = indices[len(str(line.number)) :]
    skipped, through = (len(text[:at].replace(" ", "")) for at in (start, end))
    boxes = [text_page.get_charbox(index) for index in indices[skipped:through]]
    if not boxes:
        return _share_of(line, start / len(text), end / len(text))
    if line.turn % 2:
        return line.left, min(box[1] for box in boxes), line.right, max(box[3] for box in boxes)
    return min(box[0] for box in boxes), line.bottom, max(box[2] for box in boxes), line.top


def page_image(paper: Paper, quote: Quote, *, crop: bool = False) -> bytes | None:
    """A PNG of the page on which the quote starts, or with `crop` of the lines around the quote, wherever they are."""
    if not (highlights := quote_boxes(paper, quote)):
        return None
    import numpy as np
    from PIL import Image

    from .pdfium import open_page, open_pdf

    lines = [line for line in places_between(paper.places, quote.start, quote.end) if line.start < quote.end]
    pictures = []
    with open_pdf(paper.pdf or b"", paper.name) as document:
        for number, region, turn in _regions(lines) if crop else [(highlights[0].page, None, lines[0].turn)]:
            with open_page(document, number) as page:
                marked = _marked(page, region, [each.box for each in highlights if each.page == number])
            pictures.append(np.rot90(marked, -turn))
    width = max(picture.shape[1] for picture in pictures)
    padded = [np.pad(each, ((0, 6), (0, width - each.shape[1]), (0, 0)), constant_values=255) for each in pictures]
    image = Image.fromarray(np.concatenate(padded)[:-6])
    colours = _CROP_COLOURS if crop else _PAGE_COLOURS
    image.quantize(colours, Image.Quantize.MAXCOVERAGE, dither=Image.Dither.NONE).save(png := BytesIO(), "PNG")
    return png.getvalue()


def _regions(lines: list[Place]) -> list[tuple[int, "Box", int]]:
    """A region for each column and page that the lines are in, with the way its text runs."""
    groups = [lines[:1]]
    for line in lines[1:]:
        last = groups[-1][-1]
        apart = max(line.left - last.right, last.left - line.right, line.bottom - last.top, last.bottom - line.top)
        if line.page != last.page or apart > 2 * _CONTEXT:
            groups.append([])
        groups[-1].append(line)
    regions = []
    for group in groups[:3]:
        across, along = (_CONTEXT, 6) if group[0].turn % 2 else (6, _CONTEXT)
        left, bottom = min(line.left for line in group) - across, min(line.bottom for line in group) - along
        right, top = max(line.right for line in group) + across, max(line.top for line in group) + along
        regions.append((group[0].page, (left, bottom, right, top), group[0].turn))
    return regions


def _marked(page: "pypdfium2.PdfPage", region: "Box | None", boxes: list["Box"]) -> "Pixels":
    import numpy as np

    from .pdfium import draw

    picture = draw(page, region or page.get_bbox(), _CROP_SCALE if region else 3, _PAGE_PIXELS)
    pixels, window = picture.pixels, picture.window
    tinted = (pixels * (np.array(_HIGHLIGHT) / 255)).astype(np.uint8)
    for box in boxes:
        pixels[window(box)] = tinted[window(box)]
    return pixels
