"""The one door to PDFium, which aborts the process when two threads are inside it."""

import ctypes
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import Any, NamedTuple

import numpy as np
import pypdfium2
import pypdfium2.raw as raw

from ..errors import PaperEvalError

Box = tuple[float, float, float, float]
"""Left, bottom, right and top, in the page's own points."""
Pixels = np.ndarray[Any, np.dtype[np.uint8]]

_LOCK = threading.RLock()


@contextmanager
def open_pdf(data: bytes, name: str) -> Iterator[pypdfium2.PdfDocument]:
    """Everything taken from the document must be closed inside this block: the garbage collector takes no lock."""
    with _LOCK:
        try:
            document = pypdfium2.PdfDocument(data)
        except pypdfium2.PdfiumError as error:
            if error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY):
                raise PaperEvalError(
                    f"{name} is encrypted. Open it with its password and save or print a copy that has none."
                ) from None
            raise PaperEvalError(f"{name} is a damaged PDF, or has no pages. Download or export it again.") from None
        with closing(document):
            yield document


@contextmanager
def open_page(document: pypdfium2.PdfDocument, number: int) -> Iterator[pypdfium2.PdfPage]:
    with closing(document[number - 1]) as page:
        yield page


class Picture(NamedTuple):
    """Part of a page, as it is before any rotation that the page asks for."""

    pixels: Pixels
    left: float
    top: float
    scale: float

    def window(self, box: Box) -> tuple[slice, slice]:
        """The rows and columns that hold a box, and one more all round."""
        left, right = ((x - self.left) * self.scale for x in (box[0], box[2]))
        bottom, top = ((self.top - y) * self.scale for y in (box[1], box[3]))
        return slice(max(int(top) - 1, 0), max(int(bottom) + 2, 0)), slice(
            max(int(left) - 1, 0), max(int(right) + 2, 0)
        )


def draw(page: pypdfium2.PdfPage, region: Box, scale: float, most_pixels: int) -> Picture:
    """A region of the page in RGB, at a lower scale if a side would have more than so many pixels."""
    x0, y0, x1, y1 = page.get_bbox()
    left, bottom = min(max(region[0], x0), x1 - 4), min(max(region[1], y0), y1 - 4)
    right, top = max(min(region[2], x1), left + 4), max(min(region[3], y1), bottom + 4)
    scale = min(scale, most_pixels / max(right - left, top - bottom))
    page.set_rotation(0)
    margins = (left - x0, bottom - y0, x1 - right, y1 - top)
    with closing(page.render(scale=scale, crop=margins, rev_byteorder=True, may_draw_forms=False)) as bitmap:
        return Picture(bitmap.to_numpy()[..., :3].copy(), left, top, scale)


def address(handle: Any) -> ctypes.c_void_p:
    return ctypes.cast(handle.raw, ctypes.c_void_p)


def unchecked(name: str, result: Any = ctypes.c_int) -> Any:
    """A PDFium function without ctypes' argument checks, which cost twice as much as the call itself.

    Pointers must be passed as `c_void_p` or `byref`, never as plain integers.
    """
    return ctypes.PYFUNCTYPE(result)(ctypes.cast(getattr(raw, name), ctypes.c_void_p).value or 0)
