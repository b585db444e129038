from io import BytesIO

import numpy as np
import pytest
from PIL import Image
from reportlab.pdfbase.pdfmetrics import stringWidth

from papereval.papers.locate import locate
from papereval.papers.pages import page_image, quote_boxes
from papereval.papers.paper import Paper
from tests.support.pdfs import HEIGHT, Pdf, prose


def yellow(png):
    red, green, blue = np.array(Image.open(BytesIO(png)).convert("RGB")).astype(int).transpose(2, 0, 1)
    return (red > 220) & (green > 190) & (blue < 160)


def test_boxes_hold_just_the_quoted_words():
    paper = Pdf().opening().page().text("In all, the whistle helped a lot.", y=300).read()
    [(page, (left, bottom, right, top))] = quote_boxes(paper, locate(paper, "the whistle helped"))
    edges = [72 + stringWidth(words, "Times-Roman", 10) for words in ("In all, ", "In all, the whistle helped")]
    assert (page, [left, right]) == (2, pytest.approx(edges, abs=1))
    assert bottom < HEIGHT - 300 < top < bottom + 13


def test_a_quote_is_followed_across_pages():
    paper = Pdf().opening().text(prose(2, 9) + " It felt shorter for", y=690).page().text("those who heard it.").read()
    quote = locate(paper, "shorter for those who")
    assert [each.page for each in quote_boxes(paper, quote)] == [1, 2]
    rows = yellow(page_image(paper, quote, crop=True)).any(axis=1)
    assert np.count_nonzero(np.diff(rows.astype(int)) == 1) == 2


def test_the_highlight_is_where_the_words_are():
    paper = Pdf().opening().text("The whistle helped.", x=300, y=600).read()
    quote = locate(paper, "The whistle helped")
    marked = yellow(page_image(paper, quote))
    rows, columns = marked.nonzero()
    assert (rows.mean() / marked.shape[0], columns.min() / marked.shape[1]) == pytest.approx(
        (597 / 792, 300 / 612), abs=0.01
    )
    assert len(page_image(paper, quote, crop=True)) < 10_000


def test_text_has_no_page():
    paper = Paper.from_text("It worked.")
    assert (quote_boxes(paper, paper.quote(0, 2)), page_image(paper, paper.quote(0, 2))) == ([], None)
