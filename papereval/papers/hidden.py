"""Text that a reader cannot see: tiny, off the page, invisible, the colour of its background, clipped or covered.

Drawing a page costs more than reading it, so only suspect text is drawn: once with it and once without.
"""

import re
from collections.abc import Iterable, Iterator
from ctypes import byref, c_float, c_int, c_size_t, c_uint, c_void_p
from dataclasses import dataclass, field, replace
from itertools import compress, groupby, repeat
from typing import Any, NamedTuple

import numpy as np
import pypdfium2
import pypdfium2.raw as raw

from .pdfium import Box, address, draw, unchecked
from .runs import Run, upright_box

Table = np.ndarray[Any, Any]

SMALLEST_SIZE = 3.1
"""In points. Anything under it counts as unreadable."""
_NARROWEST_LETTER = 0.6
_SIMILAR_SHADES = 70
_FAINTEST_MARK = 24
_MOST_PATCHES = 1000
_LONE_LETTER = re.compile(r"(?<= )[^ ](?=   )")
"""One letter is too thin to tell by itself, and goes with the hidden word after it."""
_STAMP_LENGTH = 400
"""A library's download stamp on a scan has fewer characters than this."""

_object = unchecked("FPDFPage_GetObject", c_size_t)
_form_object = unchecked("FPDFFormObj_GetObject", c_size_t)
_form_size = unchecked("FPDFFormObj_CountObjects")
_type = unchecked("FPDFPageObj_GetType")
_bounds = unchecked("FPDFPageObj_GetBounds")
_matrix = unchecked("FPDFPageObj_GetMatrix")
_colour = unchecked("FPDFPageObj_GetFillColor")
_fill_mode = unchecked("FPDFPath_GetDrawMode")
_segments = unchecked("FPDFPath_CountSegments")
_text_mode = unchecked("FPDFTextObj_GetTextRenderMode")
_clip = unchecked("FPDFPageObj_GetClipPath", raw.FPDF_CLIPPATH)
_clip_paths = unchecked("FPDFClipPath_CountPaths")
_set_active = unchecked("FPDFPageObj_SetIsActive")


class Sight(NamedTuple):
    seen: list[Run]
    hidden: list[Run]
    pictured: float
    """The share of the page that images cover."""
    ocr_layer: bool
    """Whether the page is a scan whose invisible transcript has been kept."""


@dataclass
class _Drawing:
    """What is painted on a page, in order."""

    texts: dict[int, int]
    """For each text object, how many patches are painted before it."""
    lettering: list[Box] = field(default_factory=list)
    """Dark shapes, about as tall as a line, that are intricate enough to be letters."""
    patches: list[tuple[float, ...]] = field(default_factory=list)
    """The box and shade of each filled shape. Images have no one shade: theirs is NaN."""
    image_area: float = 0

    def add(self, holder: c_void_p, count: int, matrix: pypdfium2.PdfMatrix | None = None) -> None:
        left, bottom, right, top, filled, stroked = c_float(), c_float(), c_float(), c_float(), c_int(), c_int()
        edges, get = (byref(left), byref(bottom), byref(right), byref(top)), _form_object if matrix else _object
        texts, patches = self.texts, self.patches
        for place in self._worth_a_look(map(get, repeat(holder), range(count))):
            if place in texts:
                texts[place] = len(patches)
                continue
            item = c_void_p(place)
            _bounds(item, *edges)
            if not matrix and (top.value - bottom.value < 3 or right.value - left.value < 8):
                continue
            kind, box = _type(item), (left.value, bottom.value, right.value, top.value)
            if kind == raw.FPDF_PAGEOBJ_FORM:
                _matrix(item, byref(own := raw.FS_MATRIX()))
                inner = pypdfium2.PdfMatrix.from_raw(own)
                self.add(item, _form_size(item), inner.multiply(matrix) if matrix else inner)
            elif kind == raw.FPDF_PAGEOBJ_PATH:
                if _fill_mode(item, byref(filled), byref(stroked)) and filled.value:
                    box, shade = matrix.on_rect(*box) if matrix else box, _shade(item)[0]
                    self.patches.append((*box, shade))
                    if shade < 255 - _SIMILAR_SHADES and _segments(item) > 20:
                        self.lettering.append(box)
            elif kind != raw.FPDF_PAGEOBJ_TEXT:
                box = matrix.on_rect(*box) if matrix else box
                self.patches.append((*box, np.nan))
                self.image_area += (box[2] - box[0]) * (box[3] - box[1]) * (kind == raw.FPDF_PAGEOBJ_IMAGE)

    def _worth_a_look(self, places: Iterable[int]) -> Iterator[int]:
        """Thousands of shapes in a row are a map or a scatter plot; a backdrop or a cover would be at one end."""
        for is_text, group in groupby(places, self.texts.__contains__):
            row = list(group)
            yield from row if is_text or len(row) < 2 * _MOST_PATCHES else row[:_MOST_PATCHES] + row[-_MOST_PATCHES:]


def look_at(page: pypdfium2.PdfPage, text_page: pypdfium2.PdfTextPage, runs: list[Run]) -> Sight:
    left, bottom, right, top = frame = page.get_bbox()
    legible = _legible(runs, frame)
    inks = _inks(legible)
    unpainted = inks[:, 1] == 0
    drawing = _Drawing({run.owner.value or 0: 0 for run in runs})
    drawing.add(address(page), raw.FPDFPage_CountObjects(page))
    pictured = drawing.image_area / max((right - left) * (top - bottom), 1)
    suspects = list(compress(legible, _are_suspect(legible, inks, drawing) & ~unpainted))
    changed = _visible_parts(page, text_page, suspects) if suspects else {}
    changed |= {run.first: None for run in _without_outlines(list(compress(legible, unpainted)), drawing)}
    seen = [part for run in legible if (part := changed.get(run.first, run))] if changed else legible
    ocr_layer = pictured > 0.5 and _length(seen) < min(_STAMP_LENGTH, _length(legible) / 2)
    seen = legible if ocr_layer else seen
    if seen is legible and len(seen) == len(runs):
        return Sight(seen, [], pictured, ocr_layer)
    kept = set(map(id, seen))
    return Sight(seen, [run for run in runs if id(run) not in kept], pictured, ocr_layer)


def _length(runs: list[Run]) -> int:
    return sum(len(run.text) for run in runs)


def _legible(runs: list[Run], frame: Box) -> list[Run]:
    """Those that are on the page, and neither tiny nor squeezed."""
    frames = [upright_box(turn, frame) for turn in range(4)]
    found = []
    for run in runs:
        left, top, right, bottom = frames[run.turn]
        on_page = run.right > left and run.left < right and top < run.base < bottom + run.size / 2
        if (
            on_page
            and run.size >= SMALLEST_SIZE
            and abs(run.right - run.left) >= _NARROWEST_LETTER * (len(run.text) - 3)
        ):
            found.append(run)
    return found


_CHANNELS = c_uint(), c_uint(), c_uint(), c_uint()
_TO_CHANNELS = tuple(map(byref, _CHANNELS))


def _shade(item: c_void_p) -> tuple[float, int]:
    """Lightness and opacity, from 0 to 255."""
    red, green, blue, alpha = _CHANNELS
    if not _colour(item, *_TO_CHANNELS):
        return np.nan, 255
    return 0.3 * red.value + 0.6 * green.value + 0.1 * blue.value, alpha.value


def _inks(runs: list[Run]) -> Table:
    """For each run: its lightness, its opacity, and whether it is clipped."""
    owners = [run.owner for run in runs]
    shade, alpha = np.array(list(map(_shade, owners))).reshape(-1, 2).T
    modes = np.fromiter(map(_text_mode, owners), int)
    # Outlined letters show without a fill; modes 3 and 7 paint nothing.
    alpha = np.where(modes % 4 == 3, 0, np.maximum(alpha, modes))
    # PDFium drops a plain clipping rectangle that holds the whole object, so few objects have one.
    clips = np.fromiter(map(_clip_paths, map(_clip, owners)), int)
    return np.column_stack([shade, alpha, clips])


def _are_suspect(runs: list[Run], inks: Table, drawing: _Drawing) -> Table:
    """Which runs are pale or clipped, lie under a patch, or lie on one that may be of their own colour."""
    shade, alpha, clipped = inks.T
    suspect: Table = (clipped > 0) | (shade > 255 - _SIMILAR_SHADES) | (alpha < _SIMILAR_SHADES)
    if runs and drawing.patches:
        patches = np.array(drawing.patches, np.float32)
        order = np.argsort((patches[:, 0] - patches[:, 2]) * (patches[:, 3] - patches[:, 1]))[:_MOST_PATCHES]
        left, bottom, right, top, tone = patches[order].T
        x0, y0, x1, y1 = np.array([run.box for run in runs], np.float32).T[..., None]
        wide = np.minimum(x1, right) - np.maximum(x0, left) > np.minimum(0.7 * (x1 - x0), 15)
        tall = np.minimum(y1, top) - np.maximum(y0, bottom) > np.minimum(0.7 * (y1 - y0), 15)
        above = order >= np.array([drawing.texts[run.owner.value or 0] for run in runs])[:, None]
        distinct = abs(tone - shade[:, None]) > _SIMILAR_SHADES
        suspect |= (wide & tall & (above | ~distinct)).any(axis=1)
    return suspect


def _without_outlines(runs: list[Run], drawing: _Drawing) -> list[Run]:
    """Browsers print some bold letters as shapes, with unpainted text on top so that they can be searched."""
    if not (runs and drawing.lettering):
        return runs
    left, bottom, right, top = np.array(drawing.lettering).T

    def is_outlined(run: Run) -> bool:
        (x0, y0, x1, y1), size = run.box, run.size
        spans = (left < x0 + size / 2) & (right > x1 - size / 2) & (bottom < y0 + size / 4) & (top > y1 - size / 4)
        return bool((spans & (top - bottom < 1.3 * size)).any())

    return [run for run in runs if not is_outlined(run)]


def _visible_parts(page: pypdfium2.PdfPage, text_page: pypdfium2.PdfTextPage, runs: list[Run]) -> dict[int, Run | None]:
    """What can be seen of each run, by its first index: the words whose removal changes the picture."""
    boxes = np.array([run.box for run in runs])
    region = (*(boxes[:, :2].min(axis=0) - 3), *(boxes[:, 2:].max(axis=0) + 3))
    before = draw(page, region, 1.25, 2000)
    for run in runs:
        _set_active(run.owner, 0)
    after = draw(page, region, 1.25, 2000)
    marks = np.maximum(before.pixels, after.pixels) - np.minimum(before.pixels, after.pixels) > _FAINTEST_MARK

    def shows(box: Box) -> bool:
        return bool(marks[before.window(box)].any())

    def visible(run: Run) -> Run | None:
        def word_if_shown(word: re.Match[str]) -> str:
            a, b = (text_page.get_charbox(run.first + index) for index in (word.start(), word.end() - 1))
            box = min(a[0], b[0]), min(a[1], b[1]), max(a[2], b[2]), max(a[3], b[3])
            inset = min(2, (box[2] - box[0]) / 3)  # clear of the words on either side
            return word[0] if shows((box[0] + inset, box[1], box[2] - inset, box[3])) else " " * len(word[0])

        if not shows(run.box):
            return None if any(map(str.isalnum, run.text)) else run  # a thin stroke may be too faint to tell
        text = re.sub(r"[^ ]{2,}", word_if_shown, run.text) if " " in run.text else run.text
        text = _LONE_LETTER.sub(" ", text) if text != run.text else text
        return run if text == run.text else replace(run, text=text)

    return {run.first: visible(run) for run in runs}
