import hashlib

import pypdfium2
import pytest

from papereval.errors import PaperEvalError, UsageError
from papereval.papers import paper as paper_module
from papereval.papers import pdf, read
from papereval.papers.paper import Paper
from papereval.papers.read import read_bytes, read_paper
from tests.support.pdfs import ABSTRACT, TITLE, Pdf, prose

MARKDOWN = f"# {TITLE}\n\n## Abstract\n\n{ABSTRACT} Café.\n\n## Methods\n\n{prose(3)}\n"


@pytest.mark.parametrize("name", ["paper.pdf", "paper.txt", "no suffix"])
def test_the_content_decides_the_format(tmp_path, name):
    for data in (Pdf().opening().bytes(), MARKDOWN.encode()):
        (tmp_path / name).write_bytes(data)
        paper = read_paper(tmp_path / name)
        assert (paper.title, paper.name, paper.id) == (TITLE, name, hashlib.sha256(data).hexdigest())


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
def test_text_reads_the_same_however_it_was_saved(encoding, ending):
    assert read_bytes(MARKDOWN.replace("\n", ending).encode(encoding), "a.md").text == Paper.from_text(MARKDOWN).text


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: b"", "is empty"),
        (lambda: b" \n\n", "is empty"),
        (lambda: Pdf(encrypt="secret").opening().bytes(), "encrypted"),
        (lambda: Pdf().opening().bytes()[:-300], "truncated"),
        (lambda: b"%PDF-1.4\nnonsense\nstartxref\n%%EOF", "damaged"),
        (lambda: Pdf().page().bytes(), "no text"),
        (lambda: Pdf().text(ABSTRACT, grey=1).bytes(), "only hidden text"),
        (lambda: b"\xef\xbb\xbf<!DOCTYPE html><html>Sign in</html>", "HTML"),
        (lambda: b"Access denied", "not a PDF"),
        (lambda: bytes(range(256)) * 9, "not a PDF"),
        (lambda: b"PK\x03\x04 word/document.xml", "word-processor"),
    ],
)
def test_a_bad_file_is_named_with_its_cause(make, cause):
    with pytest.raises(PaperEvalError, match=rf"^bad\.pdf .*{cause}.*\. [A-Z].*\.$"):
        read_bytes(make(), "bad.pdf")


def test_limits_are_stated(monkeypatch):
    monkeypatch.setattr(pdf, "MOST_PAGES", 2)
    with pytest.raises(PaperEvalError, match="3 pages, over the limit of 2"):
        Pdf().opening().page().page().page().read()
    monkeypatch.setattr(read, "MAX_BYTES", 1_000_000)
    with pytest.raises(PaperEvalError, match="limit of 1 MB"):
        read_bytes(b"%PDF-1.4" + bytes(1_000_000), "big.pdf")
    with pytest.raises(PaperEvalError, match="limit of 10,000,000 characters"):
        Paper.from_text("a" * (paper_module.LONGEST_TEXT + 1))


def test_one_bad_page_does_not_lose_the_paper(monkeypatch):
    load = pypdfium2.PdfDocument.get_page

    def fail_on_the_second(document, index):
        if index == 1:
            raise pypdfium2.PdfiumError("Failed to load page.")
        return load(document, index)

    monkeypatch.setattr(pypdfium2.PdfDocument, "get_page", fail_on_the_second)
    paper = Pdf().opening().page().text(prose(3, 20)).page().text(prose(3, 40)).read()
    assert prose(3, 40) in paper.text
    assert paper.warnings == ("Left out because the PDF is damaged there: page 2.",)


def test_wrong_sources(tmp_path):
    with pytest.raises(PaperEvalError, match="does not exist"):
        read_paper(tmp_path / "missing.pdf")
    with pytest.raises(PaperEvalError, match="not an arXiv, bioRxiv or medRxiv link"):
        read_paper("http://127.0.0.1/paper.pdf")
    with pytest.raises(UsageError):
        read_paper(None)
    with pytest.raises(UsageError):
        Paper.from_text(b"bytes")


def test_the_notebook_display_keeps_text_as_text():
    shown = Paper.from_text("We <b>won</b>.", title="<script>x</script>")._repr_html_()
    assert "&lt;script&gt;x" in shown
    assert "We &lt;b&gt;won" in shown
