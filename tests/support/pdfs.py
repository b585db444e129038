"""Small PDFs with their words in known places. Positions are in points from the top left of a letter page."""

from io import BytesIO

from reportlab.lib.utils import ImageReader, simpleSplit
from reportlab.pdfgen.canvas import Canvas

from papereval.papers.pdfium import draw, open_page, open_pdf
from papereval.papers.read import read_bytes

WIDTH, HEIGHT = 612, 792
TITLE = "Whistling kettles shorten the felt wait for tea"
ABSTRACT = (
    "People often say that a watched kettle never boils. We timed the waits of ninety adults who made tea with a "
    "whistling or a silent kettle, and asked them how long it had felt. The wait felt shorter with the whistle "
    "(d = 0.62), whatever the kettle had cost. Sound may fill an empty interval."
)
_THINGS = ("kettle", "teapot", "saucer", "strainer", "biscuit", "cosy", "spoon", "tray", "caddy", "jug", "urn")


def prose(sentences, seed=0):
    """Running text whose lines do not repeat from page to page."""
    picks = [(_THINGS[n % 11], _THINGS[n // 11 % 11], _THINGS[n * 7 // 3 % 11]) for n in range(seed, seed + sentences)]
    return " ".join(f"We set the {a} beside the {b} and noted where the {c} had been left." for a, b, c in picks)


class Pdf:
    """`Pdf().text("Title", size=18).text("Words").page().text("More").read()`"""

    def __init__(self, title="untitled", **options):
        self._file = BytesIO()
        self.canvas = Canvas(self._file, pagesize=(WIDTH, HEIGHT), invariant=True, **options)
        self.canvas.setTitle(title)
        self.y = 90

    def text(self, words, *, x=72, y=None, width=468, size=10, font="Times-Roman", pitch=1.2, gap=8, grey=0, mode=0):
        """Wrap a paragraph at `y`, or under the last one. A line break in the words forces one."""
        self.y = self.y if y is None else y
        for line in simpleSplit(words, font, size, width):
            self.canvas.saveState()
            text = self.canvas.beginText(x, HEIGHT - self.y)
            text.setFont(font, size)
            text.setFillGray(grey)
            text.setTextRenderMode(mode)
            text.textOut(line)
            self.canvas.drawText(text)
            self.canvas.restoreState()
            self.y += size * pitch
        self.y += gap
        return self

    def heading(self, words, **options):
        return self.text(words, **{"size": 12, "font": "Helvetica-Bold", "gap": 4, **options})

    def opening(self):
        """A title, an abstract and the start of an introduction."""
        self.heading(TITLE, size=18, gap=12).heading("Abstract").text(ABSTRACT)
        return self.heading("Introduction").text(prose(4))

    def raised(self, *parts, x=72):
        """One line, in which every second part is a superscript."""
        text = self.canvas.beginText(x, HEIGHT - self.y)
        for index, part in enumerate(parts):
            text.setFont("Times-Roman", 6 if index % 2 else 10)
            text.setRise(4 if index % 2 else 0)
            text.textOut(part)
        text.setRise(0)
        self.canvas.drawText(text)
        self.y += 12
        return self

    def box(self, x, y, width, height, grey):
        self.canvas.setFillGray(grey)
        self.canvas.rect(x, HEIGHT - y - height, width, height, stroke=0, fill=1)
        return self

    def picture_of(self, data, page=1, scale=2):
        """Fill this page with an image of a page of another PDF."""
        from PIL import Image

        with open_pdf(data, "original") as document, open_page(document, page) as original:
            pixels = draw(original, original.get_bbox(), scale, 4000).pixels
        self.canvas.drawImage(ImageReader(Image.fromarray(pixels).convert("L")), 0, 0, WIDTH, HEIGHT)
        return self

    def page(self):
        self.canvas.showPage()
        self.y = 90
        return self

    def bytes(self):
        self.canvas.save()
        return self._file.getvalue()

    def read(self, **options):
        return read_bytes(self.bytes(), "paper.pdf", **options)
