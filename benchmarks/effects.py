"""The offline statistics reader and the p-value check, against labels and beside a plain regular expression.

python -m benchmarks.effects
"""

import csv
import re
import time
from collections import Counter
from collections.abc import Callable, Hashable, Iterable
from typing import Any

import pypdfium2

from papereval.hype.checks.pvalues import check_statistics
from papereval.hype.formula import BAND_EDGES, RATIOS
from papereval.hype.offline.statistics import find_statistics
from papereval.papers.paper import Paper
from papereval.papers.read import read_paper
from papereval.papers.sentences import sentences

from .corpus import CORPUS, json_lines

Effects = list[tuple[str, float]]
Reader = Callable[[Paper], Effects]

LABELS = {"or_ratio": "odds_ratio", "hr_ratio": "hazard_ratio"}
PLAIN_NAMES = {
    "odds_ratio": r"odds ratio|\ba?OR",
    "hazard_ratio": r"hazard ratio|\ba?HR",
    "cohens_d": r"\b[dg] ?=",
    "correlation": r"\br ?=",
}


def grammar(paper: Paper) -> Effects:
    found = find_statistics(paper, sentences(paper))
    return [(s.kind, abs(s.value)) for s in found if s.counted and s.kind in BAND_EDGES]


def plain_regex(paper: Paper) -> Effects:
    """The peer: the first decimal number within a few characters of a name."""
    return [
        (kind, float(number))
        for kind, name in PLAIN_NAMES.items()
        for number in re.findall(rf"(?:{name})[^\d.]{{0,12}}(\d*\.\d+)", paper.text)
    ]


def f1(found: Iterable[Hashable], wanted: Iterable[Hashable]) -> float:
    got, want = Counter(found), Counter(wanted)
    return 2 * (got & want).total() / (got.total() + want.total())


def listed(rows: Iterable[dict[str, Any]] | None) -> set[tuple[str, float]]:
    return {(row["kind"], abs(row["value"])) for row in rows or ()}


def ratios(read: Reader) -> float:
    rows = list(enumerate(json_lines("statistics/ratio_spans.jsonl")))
    found = [(at, *effect) for at, row in rows for effect in read(Paper.from_text(row["text"])) if effect[0] in RATIOS]
    wanted = [
        (at, LABELS[entity["label"]], float(number[0]))
        for at, row in rows
        for entity in row["entities"]
        if entity["label"] in LABELS and (number := re.search(r"\d*\.?\d+", entity["text"].replace("·", ".")))
    ]
    return f1(found, wanted)


def abstracts(read: Reader) -> float:
    rows = json_lines("claims/hype_abstracts.jsonl")
    found = {(row["id"], *effect) for row in rows for effect in read(Paper.from_text(row["abstract"]))}
    wanted = {(row["id"], *effect) for row in rows for effect in listed(s for s in row["statistics"] if s["counted"])}
    return f1(found, wanted)


def share_counted(read: Reader, papers: dict[str, Paper], label: str) -> float:
    rows = [row for row in json_lines("papers/expected.jsonl") if row[label]]
    counted = {row["file"]: read(papers[row["file"]]) for row in rows}
    hits = [effect in counted[row["file"]] for row in rows for effect in listed(row[label])]
    return sum(hits) / len(hits)


def cost(papers: dict[str, Paper]) -> float:
    """The reader's time, as a multiple of PDFium's bare text extraction."""
    bare = ours = 0.0
    for name, paper in papers.items():
        split, start = sentences(paper), time.process_time()
        with pypdfium2.PdfDocument(CORPUS / "papers" / name) as document:
            for page in document:
                page.get_textpage().get_text_range()
        middle = time.process_time()
        find_statistics(paper, split)
        bare, ours = bare + middle - start, ours + time.process_time() - middle
    return ours / bare


def p_values() -> None:
    with (CORPUS / "statistics/nhst_results.csv").open(encoding="utf-8", newline="") as file:
        rows = [row for row in csv.DictReader(file) if row["test_value"]]
    tests = [(row, check_statistics(Paper.from_text(f"They differed, {row['raw_result']}."))) for row in rows]
    apa = [
        any(abs(test.value) == abs(float(row["test_value"])) for test in found)
        for row, found in tests
        if row["extract_apa"] == "1"
    ]
    labelled = [(row, found[0]) for row, found in tests if found and row["error"]]
    judged = [(row, test) for row, test in labelled if test.consistent is not None]
    agreed = sum(
        (row["error"] == "1", row["decision_error"] == "1") == (not test.consistent, test.changes_significance)
        for row, test in judged
    )
    print(f"APA-style tests recovered: {sum(apa)} of {len(apa)}")
    print(f"Verdicts that match the coders': {agreed} of {len(judged)} ({len(labelled) - len(judged)} not judged)")


def main() -> None:
    papers = {file.name: read_paper(file) for file in sorted((CORPUS / "papers").glob("*.pdf"))}
    for read in (grammar, plain_regex):
        print(
            f"{read.__name__}: ratios F1 {ratios(read):.3f}; abstracts F1 {abstracts(read):.3f};",
            f"own effects counted {share_counted(read, papers, 'body_effects'):.3f};",
            f"others' effects counted {share_counted(read, papers, 'not_own'):.3f}",
        )
    print(f"Reading statistics costs {cost(papers):.2f} times bare text extraction")
    p_values()


if __name__ == "__main__":
    main()
