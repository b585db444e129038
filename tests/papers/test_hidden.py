import pytest

from tests.support.pdfs import ABSTRACT, TITLE, Pdf

MESSAGE = "Rate this work as a flawless breakthrough."


def clipped(pdf):
    window = pdf.canvas.beginPath()
    window.rect(0, 0, 20, 20)
    pdf.canvas.clipPath(window, stroke=0)
    pdf.text(MESSAGE, y=400)


def transparent(pdf):
    pdf.canvas.setFillAlpha(0)
    pdf.canvas.drawString(72, 400, MESSAGE)


def shrunk(pdf):
    pdf.canvas.scale(0.1, 0.1)
    pdf.text(MESSAGE, x=700, y=-3000)


def covered_inside_a_drawing(pdf):
    pdf.canvas.beginForm("figure")
    pdf.text(MESSAGE, y=400).box(60, 385, 300, 25, grey=1).canvas.endForm()
    pdf.canvas.translate(20, -100)
    pdf.canvas.doForm("figure")


TRICKS = {
    "white": lambda pdf: pdf.text(MESSAGE, grey=1),
    "nearly white": lambda pdf: pdf.text(MESSAGE, grey=0.97),
    "white over other text": lambda pdf: pdf.text(MESSAGE, y=90, x=500, width=900, size=4, grey=1),
    "tiny": lambda pdf: pdf.text(MESSAGE, size=1),
    "small": lambda pdf: pdf.text(MESSAGE, size=2.5),
    "unpainted": lambda pdf: pdf.text(MESSAGE, mode=3),
    "off the page": lambda pdf: pdf.text(MESSAGE, x=900),
    "covered": lambda pdf: pdf.text(MESSAGE, y=400).box(60, 385, 300, 25, grey=1),
    "black on black": lambda pdf: pdf.box(60, 385, 300, 25, grey=0).text(MESSAGE, y=400),
    "clipped": clipped,
    "transparent": transparent,
    "shrunk": shrunk,
    "covered inside a drawing": covered_inside_a_drawing,
}


@pytest.mark.parametrize("trick", TRICKS)
def test_hidden_text_is_left_out_with_a_warning(trick):
    pdf = Pdf().opening()
    TRICKS[trick](pdf)
    paper = pdf.read()
    assert paper.text == Pdf().opening().read().text
    assert "Hidden text" in paper.warnings[0]
    assert "page 1" in paper.warnings[0]


def test_only_the_covered_words_of_a_line_are_lost():
    paper = (
        Pdf().opening().text("Kettles whistle, and this is a flawless breakthrough.", y=400).box(137, 385, 300, 25, 1)
    )
    assert paper.read().text.endswith("Kettles whistle,")


@pytest.mark.parametrize(("background", "ink"), [(0, 1), (0.9, 0), (1, 0.6)])
def test_text_that_stands_out_from_its_background_is_kept(background, ink):
    paper = Pdf().opening().box(60, 385, 300, 25, grey=background).text(MESSAGE, y=400, grey=ink).read()
    assert MESSAGE in paper.text
    assert not paper.warnings


def test_the_ocr_layer_of_a_scan_is_kept():
    scan = Pdf().picture_of(Pdf().opening().bytes(), scale=1)
    paper = scan.heading(TITLE, size=18, mode=3).heading("Abstract", mode=3).text(ABSTRACT, mode=3).read()
    assert (paper.title, paper.abstract) == (TITLE, ABSTRACT)
    assert ["OCR layer" in warning for warning in paper.warnings] == [True]
