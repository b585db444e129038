"""A PDF page as runs: stretches of characters drawn in one go, so in one font, size and colour."""

import re
from collections import defaultdict
from ctypes import byref, c_double, c_size_t, c_void_p, create_string_buffer
from dataclasses import dataclass
from itertools import repeat
from math import hypot

import numpy as np
import pypdfium2
import pypdfium2.raw as raw

from .pdfium import Box, address, unchecked

_owner = unchecked("FPDFText_GetTextObject", c_size_t)
_unicode = unchecked("FPDFText_GetUnicode")
_origin = unchecked("FPDFText_GetCharOrigin")
_char_box = unchecked("FPDFText_GetLooseCharBox")
_matrix = unchecked("FPDFText_GetMatrix")
_font_size = unchecked("FPDFText_GetFontSize", c_double)
_font = unchecked("FPDFTextObj_GetFont", c_size_t)
_font_name = unchecked("FPDFFont_GetBaseFontName", c_size_t)

_STRIDES = (16, 4, 1)
_SUBSET = re.compile(r"^[A-Z]{6}\+|\+[0-9a-f]{2}$")


@dataclass(slots=True)
class Run:
    text: str
    first: int
    """PDFium's index of the first character."""
    spaced: bool
    """Whether a space comes before it."""
    owner: c_void_p
    """The object that draws it."""
    turn: int
    """Quarter turns to the left. The measures are as seen with the text upright; `base` grows downward."""
    left: float
    right: float
    base: float
    size: float
    font: str

    @property
    def box(self) -> Box:
        """Around the bodies of the letters."""
        return page_box(self.turn, self.left, self.base - 0.6 * self.size, self.right, self.base)


def page_box(turn: int, left: float, top: float, right: float, bottom: float) -> Box:
    if turn == 0:
        return left, -bottom, right, -top
    if turn == 1:
        return top, left, bottom, right
    return (-right, top, -left, bottom) if turn == 2 else (-bottom, -right, -top, -left)


def upright_box(turn: int, box: Box) -> Box:
    """The inverse of `page_box`: left, top, right and bottom."""
    left, bottom, right, top = box
    return [
        (left, -top, right, -bottom),
        (bottom, left, top, right),
        (-right, bottom, -left, top),
        (-top, -right, -bottom, -left),
    ][turn]


def characters(text_page: pypdfium2.PdfTextPage) -> str:
    """One character for each of PDFium's indices."""
    count, handle = text_page.count_chars(), address(text_page)
    text: str = text_page.get_text_range() if count > 0 else ""
    if len(text) != count:  # PDFium's text omits some control codes, and damaged fonts use them for = and minus
        codes = map(_unicode, repeat(handle), range(count))
        text = "".join(
            "-" if code == 2 and raw.FPDFText_IsHyphen(text_page, index) else chr(code if 0 < code < 0x110000 else 1)
            for index, code in enumerate(codes)
        )
    return text.replace("\ufffe", "-")


def read_runs(text_page: pypdfium2.PdfTextPage) -> list[Run]:
    """In the order in which they are drawn. Slanting text, such as a watermark, is left out."""
    text, handle = characters(text_page), address(text_page)
    x, y, box, matrix = c_double(), c_double(), raw.FS_RECTF(), raw.FS_MATRIX()
    to_x, to_y, to_box, to_matrix = byref(x), byref(y), byref(box), byref(matrix)
    fonts: dict[int, str] = {}
    runs, previous = [], 0
    for owner, start, end in _stretches(handle, len(text)):
        drawn = text[start:end].rstrip(" \xa0")
        if not (words := drawn.lstrip(" \xa0")):
            continue
        end = start + len(drawn)
        first, item = end - len(words), c_void_p(owner)
        _matrix(handle, first, to_matrix)
        _origin(handle, first, to_x, to_y)
        _char_box(handle, end - 1, to_box)
        nominal, a, b = _font_size(handle, first), matrix.a, matrix.b
        if not b and a * nominal > 0:
            turn, left, right, base, size = 0, x.value, box.right, -y.value, abs(nominal * matrix.d)
        elif 0.25 * abs(a) < abs(b) < 4 * abs(a):
            continue
        else:
            turn, left, right, base = _turned(a * nominal, b * nominal, x.value, y.value, box)
            size = abs(nominal * (a * matrix.d - b * matrix.c)) / (hypot(a, b) or 1)
        name = fonts.get(font := _font(item)) or fonts.setdefault(font, _name_of(font))
        spaced = first > previous and (" " in (gap := text[previous:first]) or "\xa0" in gap)
        runs.append(Run(words, first, spaced, item, turn, left, right, base, size, name))
        previous = end
    if any(name.startswith("?") for name in fonts.values()):
        _size_bitmap_fonts(runs)
    return runs


def _turned(across: float, up: float, x: float, y: float, last: raw.FS_RECTF) -> tuple[int, float, float, float]:
    if abs(across) >= abs(up):
        return (0, x, last.right, -y) if across >= 0 else (2, -x, -last.left, y)
    return (1, y, last.top, x) if up > 0 else (3, -y, -last.bottom, -x)


def _stretches(handle: c_void_p, count: int) -> list[tuple[int, int, int]]:
    """Each object's address, with the start and end of its characters. Spaces that PDFium adds have no object."""
    owners = np.zeros(count + _STRIDES[0], np.uint64)
    unknown = np.arange(len(owners)) < count
    for stride in _STRIDES:  # an object's characters are consecutive, so only its ends need looking for
        asked = np.flatnonzero(unknown[::stride]) * stride
        owners[asked] = np.fromiter(map(_owner, repeat(handle), asked.tolist()), np.uint64, len(asked))
        unknown[asked] = False
        probes = owners[::stride]
        within = np.repeat((probes[:-1] == probes[1:]) & (probes[1:] > 0), stride)
        unknown[: len(within)] &= ~within
    drawn = np.flatnonzero(owners)
    if not drawn.size:
        return []
    changes = np.flatnonzero(owners[drawn[1:]] != owners[drawn[:-1]])
    starts, ends = drawn[np.append(0, changes + 1)], drawn[np.append(changes, -1)] + 1
    return list(zip(owners[starts].tolist(), starts.tolist(), ends.tolist(), strict=True))


def _name_of(font: int) -> str:
    name = create_string_buffer(128)
    _font_name(c_void_p(font), name, c_size_t(len(name)))
    return _SUBSET.sub("", name.value.decode("latin-1")) or f"?{font}"


def _size_bitmap_fonts(runs: list[Run]) -> None:
    """Type 3 fonts have no name and may state any size, so both are told from how wide their letters are."""
    unnamed = defaultdict(list)
    for run in runs:
        if run.font.startswith("?"):
            unnamed[run.font, round(run.size, 2)].append(run)
    for (_, stated), group in unnamed.items():
        size = 2.2 * sum(run.right - run.left for run in group) / sum(len(run.text) for run in group)
        for run in group:
            run.font, run.size = "?", stated if size / 3 < stated < size * 3 else round(size)
