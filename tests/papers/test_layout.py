import pickle
from concurrent.futures import ThreadPoolExecutor

from papereval.papers.locate import locate
from papereval.papers.read import read_bytes
from papereval.papers.sentences import sentences
from tests.support.pdfs import Pdf, prose


def texts(paper):
    return [sentence.text for sentence in sentences(paper)]


def test_columns_are_read_in_turn_even_when_drawn_row_by_row():
    left = [f"the left column goes on to its line {word} and then" for word in ("one", "two", "three", "four")]
    right = [line.replace("left", "right") for line in left]
    pdf = Pdf().opening()
    for row, (a, b) in enumerate(zip(left, right, strict=True)):
        pdf.text(a, y=400 + 12 * row).text(b, x=320, y=400 + 12 * row)
    assert " ".join(left + right) in pdf.read().text


def test_a_sentence_is_rejoined_across_a_page_a_footnote_and_a_caption():
    pdf = Pdf().opening().text(prose(3, 9) + " In the end the wait felt much shorter for those", y=640)
    pdf.text("The footnote stands at the foot of the first page.", y=700, size=8).page()
    pdf.text("Figure 1. Waits in each of the ninety kitchens that we were able to visit", gap=30)
    paper = pdf.text("who heard a whistle (d = 0.62). Nobody minded.").read()
    assert "In the end the wait felt much shorter for those who heard a whistle (d = 0.62)." in texts(paper)
    pages = [locate(paper, words).page for words in ("In the end", "who heard", "The footnote", "Figure 1")]
    assert (pages, paper.page_count) == ([1, 2, 1, 2], 2)


def test_running_heads_page_numbers_and_stamps_are_left_out():
    pdf = Pdf().opening()
    for number in range(1, 5):
        pdf.text(prose(12, 12 * number), y=400).text(f"Tea Letters, page {number}", y=40).text(str(number), y=760)
        pdf.canvas.rotate(90)
        pdf.canvas.drawString(300, -20, "Downloaded from a library")
        pdf.page()
    text = pdf.read().text
    assert not any(map(str.isdigit, text.partition("Introduction")[2]))
    assert "Tea Letters" not in text
    assert "Downloaded" not in text


def numbered_manuscript(*, together=False):
    lines = [
        *(prose(1, n)[:-1] + " and" for n in range(10)),
        "the effect of the whistle was large (d =",
        "0.62) in all.",
    ]
    pdf = Pdf().opening().page()
    for number, line in enumerate(lines, 41):
        y = 100 + 24 * (number - 41)
        if together:
            pdf.text(f"{number} {line.lower()}", y=y)
        else:
            pdf.text(line, y=y).text(str(number), x=40, y=y, size=8)
    return pdf.read()


def test_margin_line_numbers_do_not_land_in_statistics():
    for paper in (numbered_manuscript(), numbered_manuscript(together=True)):
        assert "and the effect of the whistle was large (d = 0.62) in all." in paper.text


def test_a_quote_may_hold_the_margins_own_numbers_and_no_others():
    paper = numbered_manuscript()
    assert locate(paper, "was large (d = 52 0.62) in all").text == "was large (d = 0.62) in all"
    assert locate(paper, "was large (d = 57 0.62) in all") is None
    assert locate(paper, "whistle 52 was large (d = 0.62)") is None


def test_line_end_hyphens_stay_only_in_compounds():
    words = "It was a well-made trial, and the sec-\nond one was also well-\nmade, with no COVID-\n19 in the kitchen."
    assert "the second one was also well-made, with no COVID-19 in" in Pdf().opening().text(words).read().text


def test_superscripts_neither_fuse_with_numbers_nor_hide_a_sentence_end():
    pdf = Pdf().opening().raised("The odds ratio was 1.5", "12", " in one study.", "3,4", " Ours had R", "2", " = .40.")
    assert texts(pdf.read())[-2:] == ["The odds ratio was 1.5¹² in one study.³,⁴", "Ours had R² = .40."]


def test_the_characters_of_damaged_fonts_are_kept():
    assert "(HR ¼ 0.72)" in Pdf().opening().text("The risk fell (HR ¼ 0.72).").read().text


def test_a_table_gives_one_line_a_row():
    pdf = Pdf().opening()
    for row, name in enumerate(("Whistling", "Silent", "Electric")):
        for column, cell in enumerate((name, f"{row}.25", "0.1 to 0.9")):
            pdf.text(cell, x=72 + 100 * column, y=400 + 12 * row, size=9)
    assert texts(pdf.read())[-2:] == ["Silent 1.25 0.1 to 0.9", "Electric 2.25 0.1 to 0.9"]


def test_sections_have_their_kinds():
    pdf = Pdf().opening().heading("Methods").heading("Ethics statement", size=10).text(prose(2, 5))
    pdf.heading("Results").heading("The felt wait", size=10).text(prose(2, 7)).heading("Discussion").text(prose(2, 9))
    pdf.heading("Funding").text("The kitchen paid for the tea that was drunk.").heading("References")
    paper = (
        pdf.text("A. Kettles. Tea, 1, 2 (2029). B. Pots. Tea, 3, 4 (2030).").heading("Appendix A").text(prose(2)).read()
    )
    assert [(section.heading, section.kind) for section in paper.sections[2:]] == [
        ("Introduction", "introduction"),
        ("Methods", "methods"),
        ("Ethics statement", "methods"),
        ("Results", "results"),
        ("The felt wait", "results"),
        ("Discussion", "discussion"),
        ("Funding", "back"),
        ("References", "references"),
        ("Appendix A", "back"),
    ]


def test_references_need_no_heading():
    pdf = Pdf().opening().text(prose(6, 9)).text("[1] A. Urn, Tea 1, 2 (2029).\n[2] B. Jug, Tea 3, 4 (2030).", size=8)
    assert pdf.read().sections[-1].kind == "references"


def test_a_page_set_sideways_is_read():
    pdf = Pdf().opening().page()
    pdf.canvas.translate(792, 0)
    pdf.canvas.rotate(90)
    assert prose(5, 30) in pdf.text(prose(5, 30), y=400).read().text


def test_threads_may_read_at_once_and_a_paper_survives_pickling():
    data = Pdf().opening().bytes()
    with ThreadPoolExecutor(8) as pool:
        papers = list(pool.map(lambda _: read_bytes(data, "paper.pdf"), range(24)))
    assert all(paper == pickle.loads(pickle.dumps(papers[0])) for paper in papers)
