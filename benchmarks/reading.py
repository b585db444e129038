"""Reading papers: titles and abstracts, speed beside PDFium's bare text, and growth with size.

python -m benchmarks.reading
"""

import csv
import re
import subprocess
import sys
import time
from collections.abc import Callable
from functools import partial
from io import BytesIO

import pypdfium2

from benchmarks.corpus import CORPUS, json_lines, letters
from papereval.errors import PaperEvalError
from papereval.hype.score import score_hype
from papereval.papers.locate import locate
from papereval.papers.pages import page_image
from papereval.papers.paper import Paper
from papereval.papers.read import read_bytes, read_paper
from papereval.papers.sentences import sentences

FILES = sorted((CORPUS / "papers").glob("*.pdf"))


def seconds(work: Callable[[], object]) -> float:
    start = time.process_time()
    work()
    return time.process_time() - start


def bare_text(data: bytes) -> list[str]:
    with pypdfium2.PdfDocument(data) as document:
        return [page.get_textpage().get_text_range() for page in document]


def accuracy(papers: dict[str, Paper]) -> None:
    with (CORPUS / "papers/manifest.csv").open(encoding="utf-8") as file:
        titles = {row["file"]: letters(row["title"]) for row in csv.DictReader(file)}
    ours = sum(letters(papers[name].title) == title for name, title in titles.items())
    stated = 0
    for path in FILES:
        with pypdfium2.PdfDocument(path) as document:
            stated += letters(document.get_metadata_value("Title")) == titles[path.name]
    print(f"Exact titles: {ours} of {len(titles)} (the title in the file's metadata: {stated})")
    rows = [row for row in json_lines("papers/expected.jsonl") if row["abstract_opens"]]
    right = 0
    for row in rows:
        abstract = papers[row["file"]].abstract
        whole = all(letters(row[end]) in letters(abstract) for end in ("abstract_opens", "abstract_closes"))
        right += whole and len(abstract.split()) <= 1.3 * row["abstract_words"] + 20
    print(f"Abstracts whole and not overlong: {right} of {len(rows)}")


def read_and_score(data: bytes) -> None:
    score_hype(read_bytes(data, "paper"))


def speed() -> None:
    files = [path.read_bytes() for path in FILES]
    read_and_score(files[-1])  # loads the rules
    times = [(seconds(partial(bare_text, data)), seconds(partial(read_and_score, data))) for data in files]
    bare, ours = map(sum, zip(*times, strict=True))
    middle = sorted(b / a for a, b in times)[len(times) // 2]
    print(
        f"Read and scored: {ours / len(files):.2f} s a paper, {ours / bare:.1f} times bare text (median {middle:.1f})"
    )
    for module in ("papereval", "pandas"):
        code = f"import time; start = time.perf_counter(); import {module}; print(time.perf_counter() - start)"
        print(f"import {module}: {float(subprocess.check_output([sys.executable, '-c', code])):.3f} s")


def quotes(papers: dict[str, Paper]) -> None:
    """Sentences retyped with other spacing and quote marks must be found; with one digit changed, they must not."""
    found = total = forged = forgeries = 0
    start = time.process_time()
    for paper in papers.values():
        for text in [each.text for each in sentences(paper) if len(each.text) > 80][::5]:
            retyped = text.replace(" = ", "=").replace("’", "'").replace("−", "-").replace(" ", "  ")
            found, total = found + bool(locate(paper, retyped)), total + 1
            changed = re.sub(r"(?<=\.)[0-9]", lambda digit: str((int(digit[0]) + 1) % 10), retyped, count=1)
            if changed != retyped:
                forged, forgeries = forged + bool(locate(paper, changed)), forgeries + 1
    each = 1000 * (time.process_time() - start) / (total + forgeries)
    print(f"Quotes: {found} of {total} found, {forged} of {forgeries} forgeries accepted, {each:.1f} ms each")
    start, middles = time.process_time(), [(paper, sentences(paper)[20]) for paper in papers.values()]
    sizes = [len(page_image(paper, paper.quote(s.start, s.end), crop=True) or b"") for paper, s in middles]
    print(f"Crops: {sum(sizes) / len(sizes) / 1000:.0f} kB, {(time.process_time() - start) / len(sizes):.2f} s each")


def long_pdf(pages: int) -> bytes:
    with pypdfium2.PdfDocument.new() as joined, pypdfium2.PdfDocument(FILES[3]) as source:
        while len(joined) < pages:
            joined.import_pages(source, list(range(min(len(source), pages - len(joined)))))
        joined.save(file := BytesIO())
    return file.getvalue()


def read_and_split(data: bytes) -> None:
    try:
        sentences(read_bytes(data, "long"))
    except PaperEvalError as error:
        print(f"  {error}")


def growth(paper: Paper) -> None:
    for pages in (100, 300, 900, 1001):
        print(f"{pages} pages: {seconds(partial(read_and_split, long_pdf(pages))):.1f} s")
    for megabytes in (1, 3, 9, 50):
        data = ((paper.text + "\n") * (megabytes * 10**6 // len(paper.text.encode()))).encode()
        print(f"{megabytes} MB of text: {seconds(partial(read_and_split, data)):.1f} s")


if __name__ == "__main__":
    read = {path.name: read_paper(path) for path in FILES}
    accuracy(read)
    speed()
    quotes(read)
    growth(read[FILES[0].name])
