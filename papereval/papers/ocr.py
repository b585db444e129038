"""Pages that are only pictures of text, read with rapidocr."""

import threading
from functools import cache
from statistics import median
from typing import Any

from ..core.store import Store
from ..errors import require_extra
from .lines import Line
from .paper import OCR_SPACE, Progress
from .pdfium import Picture, draw, open_page, open_pdf
from .runs import upright_box
from .typography import tidy

_VERSION = 1

_SCALE = 2.5
_MOST_PIXELS = 2400
_SETTINGS = {
    "Global.log_level": "error",
    "Global.use_cls": False,  # whole pages are turned, single lines are not
    "Global.max_side_len": _MOST_PIXELS,
    "Det.limit_type": "max",  # lines can be found in a smaller picture than they can be read in
    "Det.limit_side_len": 1120,
    "Rec.rec_batch_num": 1,  # a batch is padded to its widest line
    "Rec.rec_img_shape": [3, 48, 96],
    "EngineConfig.onnxruntime.intra_op_num_threads": 1,  # batches already run a process on each core
    "EngineConfig.onnxruntime.enable_cpu_mem_arena": True,
}
_LOCK = threading.Lock()

Row = tuple[str, float, float, float, float]
"""A line's text, left, right, baseline and height."""


def read_scan(
    data: bytes, name: str, numbers: list[int], digest: str, store: Store | None, progress: Progress | None
) -> list[list[Line]]:
    """The lines of these pages. Each page is stored once it is read, so that a cancelled reading resumes."""
    pages = []
    for done, number in enumerate(numbers):
        key = f"{digest}/{_VERSION}/{number}"
        if (page := store.get(OCR_SPACE, key) if store else None) is None:
            require_extra("ocr", "Reading a scan by OCR", "rapidocr", "onnxruntime")
            if progress:
                progress(done, len(numbers))
            page = _recognise(data, name, number)
            if store:
                store.put(OCR_SPACE, {key: page})
        pages.append([Line(text, number, page["turn"], *place) for text, *place in page["lines"]])
    if progress:
        progress(len(numbers), len(numbers))
    return pages


@cache
def _engine() -> Any:
    from rapidocr import RapidOCR

    return RapidOCR(params=_SETTINGS)


def _recognise(data: bytes, name: str, number: int) -> dict[str, Any]:
    with open_pdf(data, name) as document, open_page(document, number) as page:
        turn = page.get_rotation() // 90
        picture = draw(page, page.get_bbox(), _SCALE, _MOST_PIXELS)
    return {"turn": turn, "lines": _in_rows(_find_lines(picture, turn))}


def _find_lines(picture: Picture, turn: int) -> list[Row]:
    import numpy as np
    from PIL import Image

    upright = Image.fromarray(np.rot90(picture.pixels, -turn)).convert("L")
    darkest, lightest = upright.getextrema()
    if darkest == lightest:
        return []
    with _LOCK:
        result = _engine()(np.array(upright.convert("RGB")))
    # Where the upright picture's top left corner is, in the measures that lines use.
    height, width = (side / picture.scale for side in picture.pixels.shape[:2])
    origin = upright_box(turn, (picture.left, picture.top - height, picture.left + width, picture.top))[:2]
    rows = []
    for text, corners in zip(result.txts or (), result.boxes if result.txts else (), strict=True):
        x, y = (corners / picture.scale + origin).T.tolist()
        tall = (y[3] - y[0] + y[2] - y[1]) / 2
        if words := tidy(text):
            rows.append((words, min(x), max(x), sum(y) / 4 + 0.22 * tall, 0.75 * tall))
    return rows


def _in_rows(rows: list[Row]) -> list[Row]:
    """From the top down, joining the pieces of a line that wide spaces have parted."""
    size = median([row[4] for row in rows] or [1])
    bands: list[list[Row]] = []
    for row in sorted(rows, key=lambda row: row[3]):
        if not bands or row[3] - bands[-1][0][3] > 0.4 * size:
            bands.append([])
        bands[-1].append(row)
    joined = []
    for band in bands:
        first, *others = sorted(band, key=lambda row: row[1])
        joined.append(first)
        for row in others:
            text, left, right, base, height = joined[-1]
            if min(len(text), len(row[0])) < 15 and row[1] - right < 0.7 * size:
                joined[-1] = (f"{text} {row[0]}", left, row[2], base, max(height, row[4]))
            else:
                joined.append(row)
    return joined
