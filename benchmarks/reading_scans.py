"""OCR on pictures of real pages, beside rapidocr's default settings. Needs the ocr extra.

python -m benchmarks.reading_scans
"""

import re
import time
from collections import Counter
from io import BytesIO
from typing import Any

import numpy as np
import pypdfium2
from PIL import Image
from rapidocr import RapidOCR

from benchmarks.corpus import CORPUS
from papereval.papers.read import read_bytes

PAGES = {"bmc-rheumatic-heart-disease": 0, "preprint-inferring-envy": 28, "psychsci-mind-the-depth": 4}
DOTS_PER_INCH = 200
ONE_QUIET_THREAD = {"Global.log_level": "error", "EngineConfig.onnxruntime.intra_op_num_threads": 1}


def scan(name: str, index: int) -> tuple[str, Image.Image]:
    """A page's true text, and a grey picture of it that lies a little askew."""
    with pypdfium2.PdfDocument(CORPUS / f"papers/{name}.pdf") as document:
        page = document[index]
        picture = page.render(scale=DOTS_PER_INCH / 72).to_pil().convert("L")
        text = page.get_textpage().get_text_range().replace("\ufffe", "")
    return text, picture.rotate(0.4, Image.Resampling.BICUBIC, fillcolor=255)


def recall(pattern: str, found: str, truth: str) -> str:
    wanted = Counter(re.findall(pattern, truth))
    return f"{(Counter(re.findall(pattern, found)) & wanted).total()} of {wanted.total()}"


def with_defaults(picture: Image.Image) -> str:
    result: Any = RapidOCR(params=ONE_QUIET_THREAD)(np.array(picture.convert("RGB")))
    return "\n".join(result.txts).replace("-\n", "")


def with_ours(picture: Image.Image) -> str:
    picture.save(file := BytesIO(), "PDF", resolution=DOTS_PER_INCH)
    return read_bytes(file.getvalue(), "scan.pdf").text


if __name__ == "__main__":
    truths, pictures = zip(*(scan(*page) for page in PAGES.items()), strict=True)
    for label, read in (("papereval", with_ours), ("rapidocr's defaults", with_defaults)):
        start = time.process_time()
        found, truth = " ".join(map(read, pictures)), " ".join(truths)
        spent = (time.process_time() - start) / len(PAGES)
        words, decimals = recall(r"[A-Za-z]{3,}", found, truth), recall(r"\d*\.\d+", found, truth)
        print(f"{label}: {spent:.1f} s of CPU a page; words {words}; decimals {decimals}")
