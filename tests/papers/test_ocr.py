from importlib.util import find_spec

import pytest

from papereval import errors
from papereval.core.store import MemoryStore
from papereval.errors import PaperEvalError
from papereval.papers.locate import locate
from papereval.papers.pages import quote_boxes
from papereval.papers.read import read_bytes
from tests.support.needs import missing
from tests.support.pdfs import HEIGHT, TITLE, Pdf

FINDING = "The wait felt shorter with the whistle (d = 0.62)."


@pytest.fixture(scope="module")
def original():
    return Pdf().heading(TITLE, size=18).heading("Abstract").text("We timed ninety adults.\n" + FINDING, y=140).bytes()


def remove_extra(monkeypatch):
    monkeypatch.setattr(errors, "find_spec", lambda name: None)


def test_a_scan_is_read_once_with_progress(original, monkeypatch):
    if not find_spec("rapidocr"):
        missing("the ocr extra")
    scan, store, steps = Pdf().picture_of(original).bytes(), MemoryStore(), []
    paper = read_bytes(scan, "scan.pdf", store=store, progress=lambda *step: steps.append(step))
    assert (paper.title, steps) == (TITLE, [(0, 1), (1, 1)])
    assert "read by OCR" in paper.warnings[0]
    [(page, (left, bottom, _, top))] = quote_boxes(paper, locate(paper, FINDING))
    assert (page, left) == (1, pytest.approx(72, abs=5))
    assert bottom < HEIGHT - 150 < top
    remove_extra(monkeypatch)
    assert read_bytes(scan, "scan.pdf", store=store) == paper


def test_without_the_extra_the_message_says_how_to_get_it(original, monkeypatch):
    remove_extra(monkeypatch)
    with pytest.raises(PaperEvalError, match=r"paper\.pdf is an image-only PDF.*--extra ocr"):
        Pdf().picture_of(original, scale=1).read()


def test_without_the_extra_one_scanned_page_is_only_a_warning(original, monkeypatch):
    remove_extra(monkeypatch)
    [warning] = Pdf().opening().page().picture_of(original, scale=1).read().warnings
    assert "page 2" in warning
    assert "--extra ocr" in warning
