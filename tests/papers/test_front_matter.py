"""Titles and abstracts, in the manners of many publishers."""

import pytest

from papereval.papers.outline import NO_ABSTRACT
from tests.support.pdfs import ABSTRACT, TITLE, Pdf, prose

PARTS = {
    "Background": "People often say that a watched kettle never boils, but nobody has timed the feeling.",
    "Methods": "We timed the waits of ninety adults who made tea with a whistling or a silent kettle.",
    "Results": "The wait felt shorter with the whistle (d = 0.62), whatever the kettle had cost.",
    "Conclusions": "Sound may fill an empty interval in the kitchen as it does in the laboratory.",
}
ADDRESS = "Department of Kitchens, University of Nowhere, and the Institute of Hot Drinks, Nowhere"
LICENCE = "© 2031 The Authors. This is an open access article under a licence that lets anyone copy it, " + prose(2, 70)
LEFT, RIGHT = {"x": 50, "width": 245}, {"x": 317, "width": 245}


def columns(pdf, y, heading="1. Introduction"):
    pdf.y = y
    if heading:
        pdf.heading(heading, size=10, **LEFT)
    pdf.text(prose(7), **LEFT).text(prose(8, 20), y=y, **RIGHT)
    return pdf.page().heading("2. Methods", size=10).text(prose(45, 30)).heading("3. Results", size=10).text(prose(9))


def journal_name_larger_than_title():
    pdf = Pdf().text("Journal of Tea 12 (2031) 1-9", y=40, size=7).text("Hot Drinks and Human Behaviour", y=80, size=15)
    pdf.text("journal homepage: www.example.org", size=8).text(TITLE, x=50, y=160, size=13.5).text(ADDRESS, size=7)
    pdf.text("A R T I C L E  I N F O", x=50, y=230, size=8).text("A B S T R A C T", x=210, y=230, size=8)
    pdf.text("Keywords:\nKettles\nWaiting", x=50, y=250, size=7).text(ABSTRACT, x=210, y=250, width=350, size=8)
    return columns(pdf.text("© 2031 The Publisher. All rights reserved.", x=210, size=8), 340)


def bold_abstract_without_a_heading():
    pdf = Pdf().heading("ARTICLE", size=24).text(TITLE, size=20).text(ADDRESS, size=7)
    return columns(pdf.text(ABSTRACT, font="Times-Bold"), 260, heading="")


def abstract_drawn_last():
    pdf = (
        Pdf()
        .heading("1. Introduction", y=300, size=10, **LEFT)
        .text(prose(7), **LEFT)
        .text(prose(8, 9), y=300, **RIGHT)
    )
    return pdf.text(ABSTRACT, y=200, size=9).heading("Abstract", y=185).heading(TITLE, y=120, size=18)


def heading_run_into_the_text():
    pdf = Pdf().text(TITLE, size=24).text("Abstract—" + ABSTRACT, y=200, font="Times-Bold", size=9, gap=2, **LEFT)
    pdf.text("Index Terms—kettles, waiting", font="Times-Bold", size=9, **LEFT).text("I. INTRODUCTION", x=120)
    return pdf.text(prose(7), **LEFT).text(prose(14, 9), y=200, **RIGHT)


def sidebar():
    pdf = Pdf().heading("OPEN ACCESS", x=40, y=130, size=7).text(LICENCE, x=40, width=120, size=7)
    pdf.text(TITLE, x=200, y=130, width=360, size=21).text(ABSTRACT, x=200, width=360, font="Helvetica", size=9.5)
    return pdf.heading("1 Introduction", x=200).text(prose(20), x=200, width=360)


def cover_sheet():
    pdf = Pdf().heading("Nowhere Research Repository", size=22).text("This is the accepted version. " + LICENCE)
    return pdf.page().opening()


def manuscript():
    style = {"size": 12, "pitch": 2, "gap": 0}
    pdf = Pdf().text("Running head: KETTLES", y=50, **style).text(TITLE, x=180, y=250, **style)
    pdf.text("University of Nowhere", x=250, y=298, **style).text("Author Note", x=270, y=500, **style)
    pdf.text("Correspondence about this article goes to the kitchen. " + prose(2), **style).page()
    pdf.text("Abstract", x=280, **style).text(ABSTRACT, **style).text(
        "Keywords: kettles, waiting", x=108, **style
    ).page()
    return (
        pdf.text(TITLE, x=180, **style).text(prose(20), **style).page().text("Method", **style).text(prose(9), **style)
    )


def stated_title_beats_a_banner():
    pdf = Pdf(title=TITLE).heading("Quarterly Notes on Hot Drinks", size=20).heading(TITLE, size=14)
    return columns(pdf.heading("Summary").text(ABSTRACT, size=9), 260)


def stated_title_that_is_not_on_the_page():
    return Pdf(title="Microsoft Word - final draft of the kettle paper.docx").opening()


def abstract_across_pages():
    first, second = ABSTRACT.split(" and asked ")
    pdf = Pdf().heading(TITLE, size=18).heading("Abstract", y=600).text(first, size=9).text(LICENCE, y=690, size=7)
    return columns(pdf.page().text("and asked " + second, size=9), 200)


@pytest.mark.parametrize(
    "layout",
    [
        journal_name_larger_than_title,
        bold_abstract_without_a_heading,
        abstract_drawn_last,
        heading_run_into_the_text,
        sidebar,
        cover_sheet,
        manuscript,
        stated_title_beats_a_banner,
        stated_title_that_is_not_on_the_page,
        abstract_across_pages,
    ],
)
def test_title_and_abstract(layout):
    paper = layout().read()
    assert (paper.title, paper.abstract) == (TITLE, ABSTRACT)
    main = " ".join(paper.text[section.start : section.end] for section in paper.sections_in("paper"))
    assert prose(4) in main
    assert "©" not in main


@pytest.mark.parametrize("heading", ["Abstract", "abstract", ""])
@pytest.mark.parametrize("form", ["{label}: {text}", "{LABEL} {text}", "{label} {text}", "above", "beside"])
def test_structured_abstract(heading, form):
    pdf = Pdf().heading(TITLE, size=18).heading(heading)
    for label, text in PARTS.items():
        if form == "above":
            pdf.heading(label.upper(), size=8).text(text, size=9)
        elif form == "beside":
            pdf.text(text, x=150, size=9, gap=-10.8).heading(label, size=9, gap=12)
        else:
            pdf.text(form.format(label=label, LABEL=label.upper(), text=text), size=9)
    paper = columns(pdf, 340, heading="Background").read()
    assert all(text in paper.abstract for text in PARTS.values())
    assert "We set the" not in paper.abstract


def test_a_box_of_key_points_does_not_end_or_join_the_abstract():
    (a, b, c, d), style = [f"{label.upper()} {text}" for label, text in PARTS.items()], {"width": 330, "size": 9}
    pdf = Pdf().heading(TITLE, size=18).heading("Abstract", y=200).text(a, **style).text(b, **style)
    pdf.heading("Key Points", x=430, y=200).text("Findings A whistle helps the time to pass.", x=430, width=130, size=8)
    paper = columns(pdf.page().text(c, **style).text(d, **style), 200).read()
    assert paper.abstract.split("\n") == [a, b, c, d]


def test_the_papers_own_headings_end_a_labelled_abstract():
    whole = " ".join(f"{label}: {text}" for label, text in PARTS.items())
    pdf = Pdf().heading(TITLE, size=18).heading("Abstract").text(whole).heading("Methods").text(prose(3))
    paper = pdf.heading("Results").text(prose(3, 5)).read()
    assert [section.kind for section in paper.sections] == ["title", "abstract", "methods", "results"]


def test_a_letter_has_no_abstract_and_says_so():
    pdf = Pdf().heading(TITLE, size=18)
    for seed in range(0, 72, 8):
        pdf.text(prose(8, seed), gap=0)
    paper = pdf.read()
    assert (paper.abstract, paper.warnings) == ("", (NO_ABSTRACT,))
    assert paper.sections_in("paper")[-1].end == len(paper.text)


def test_a_title_keeps_its_subtitle_and_loses_its_footnote_mark():
    pdf = Pdf().heading(TITLE + ":", size=18, gap=0).text("a trial in ninety kitchens*", size=14)
    assert pdf.heading("Abstract").text(ABSTRACT).read().title == TITLE + ": a trial in ninety kitchens"
