"""Typeset the sample papers from their Markdown sources: `python -m benchmarks.build_fixtures`.

The same sources always give the same bytes.
"""

import re
from collections.abc import Iterator
from io import BytesIO
from pathlib import Path
from xml.sax.saxutils import escape

from reportlab.lib.colors import HexColor
from reportlab.lib.enums import TA_JUSTIFY
from reportlab.lib.pagesizes import A4
from reportlab.lib.styles import ParagraphStyle
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import (
    BaseDocTemplate,
    Flowable,
    Frame,
    FrameBreak,
    NextPageTemplate,
    PageTemplate,
    Paragraph,
    Table,
)

from fixtures import FOLDER

# Each paper's journal, for the running head, and its number of columns.
LAYOUTS = {
    "ferry-commute-cohort": ("Imaginary Epidemiology", 2),
    "houseplant-survey": ("Journal of Make-Believe Education", 1),
    "humming-experiment": ("Invented Memory Research", 1),
    "morning-walk-trial": ("Annals of Invented Sleep", 2),
    "resonant-meetings-essay": ("Review of Imaginary Management", 1),
    "sockmatch-network": ("Workshop on Fictional Learning", 2),
}
WIDTH, HEIGHT = A4
MARGIN, GUTTER = 68, 20
INK = HexColor("#1f3a5f")

BODY = ParagraphStyle("body", fontName="Times-Roman", fontSize=10.5, leading=14, spaceAfter=7, alignment=TA_JUSTIFY)
HEADING = ParagraphStyle("heading", fontName="Helvetica-Bold", textColor=INK, keepWithNext=True, spaceAfter=4)
HEADINGS = {
    "#": ParagraphStyle("title", HEADING, fontSize=18, leading=22, spaceAfter=12),
    "##": ParagraphStyle("section", HEADING, fontSize=12, leading=15, spaceBefore=10),
    "###": ParagraphStyle("subsection", HEADING, fontSize=10.5, leading=13, spaceBefore=5),
}
SMALL = ParagraphStyle("small", fontName="Times-Roman", fontSize=9, leading=11.5, spaceAfter=6)


def table(block: str) -> Table:
    head, _, *rows = [[cell.strip() for cell in line.strip("|").split("|")] for line in block.splitlines()]
    result = Table([head, *rows], spaceBefore=4, spaceAfter=6)
    result.setStyle(
        [
            ("FONT", (0, 0), (-1, -1), "Times-Roman", 9),
            ("ALIGN", (1, 0), (-1, -1), "RIGHT"),
            ("LINEABOVE", (0, 0), (-1, 1), 0.5, INK),
            ("LINEBELOW", (0, -1), (-1, -1), 0.5, INK),
        ]
    )
    return result


def flowable(block: str) -> Flowable:
    marks, _, heading = block.partition(" ")
    if marks in HEADINGS:
        return Paragraph(escape(heading), HEADINGS[marks])
    if marks == "|":
        return table(block)
    return Paragraph(escape(block), SMALL if re.match(r"\[\d|Table \d\.", block) else BODY)


def frames(columns: int, top: float) -> Iterator[Frame]:
    width = (WIDTH - 2 * MARGIN - (columns - 1) * GUTTER) / columns
    for column in range(columns):
        yield Frame(MARGIN + column * (width + GUTTER), MARGIN, width, top - MARGIN, leftPadding=0, rightPadding=0)


def typeset(source: Path) -> bytes:
    journal, columns = LAYOUTS[source.stem]

    def running_head(canvas: Canvas, _: BaseDocTemplate) -> None:
        canvas.setFont("Helvetica", 8)
        canvas.drawString(MARGIN, HEIGHT - 44, journal)
        canvas.drawRightString(WIDTH - MARGIN, HEIGHT - 44, "A fictional sample paper")
        canvas.setLineWidth(0.4)
        canvas.line(MARGIN, HEIGHT - 50, WIDTH - MARGIN, HEIGHT - 50)
        canvas.drawCentredString(WIDTH / 2, 40, str(canvas.getPageNumber()))

    blocks = source.read_text(encoding="utf-8").strip().split("\n\n")
    story = [flowable(block) for block in blocks]
    top = HEIGHT - MARGIN
    pages = [PageTemplate("later", list(frames(columns, top)), onPage=running_head)]
    if columns > 1:
        # The title, the abstract's heading and the abstract span both columns.
        height = 40 + sum(item.wrap(WIDTH - 2 * MARGIN, HEIGHT)[1] + item.getSpaceAfter() for item in story[:3])
        masthead = Frame(MARGIN, top - height, WIDTH - 2 * MARGIN, height, leftPadding=0, rightPadding=0)
        pages.insert(0, PageTemplate("first", [masthead, *frames(columns, top - height)], onPage=running_head))
        story[3:3] = [NextPageTemplate("later"), FrameBreak()]
    output = BytesIO()
    title = blocks[0].removeprefix("# ")
    # Uncompressed, because builds of zlib differ in the bytes that they write.
    BaseDocTemplate(output, pageTemplates=pages, title=title, author="", invariant=1, pageCompression=0).build(story)
    return output.getvalue()


if __name__ == "__main__":
    for markdown in sorted((FOLDER / "papers").glob("*.md")):
        markdown.with_suffix(".pdf").write_bytes(typeset(markdown))
