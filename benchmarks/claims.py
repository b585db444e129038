"""The offline readers of claims and design against labels, and their speed: `python -m benchmarks.claims`."""

import re
import time
from collections.abc import Callable
from typing import Any

import pandas as pd
import pypdfium2

from benchmarks.corpus import CORPUS, json_lines
from papereval.hype.offline.claims import find_claims
from papereval.hype.offline.design import find_design
from papereval.hype.offline.justifications import find_justifications
from papereval.hype.schema import Claim, Design
from papereval.papers.paper import Paper
from papereval.papers.read import read_paper
from papereval.papers.sentences import sentences

Found = list[tuple[str, str]]
"""Each claim's kind and sentence."""

KEYWORDS = {
    "superlative": r"state.of.the.art|outperform|superior|\bbest\b",
    "novelty": r"\bnovel\b|\bnew\b|the first",
    "generalization": r"universal|\bany\b",
    "certainty_overstatement": r"\bprove|guarantee",
    "significance_inflation": r"crucial|breakthrough|transformative",
    "causal_overreach": r"\bcauses?\b|leads to",
}


def read(paper: Paper) -> tuple[Design, list[Claim]]:
    found = sentences(paper)
    design = find_design(paper, found)
    find_justifications(paper, found)
    return design, find_claims(paper, found, design)


def ours(paper: Paper) -> Found:
    return [(claim.kind, claim.quote.text) for claim in read(paper)[1]]


def keywords(paper: Paper) -> Found:
    texts = [sentence.text for sentence in sentences(paper)]
    return [(kind, text) for text in texts for kind, words in KEYWORDS.items() if re.search(words, text, re.I)]


def letters(text: str) -> str:
    return re.sub(r"\W", "", text)


def agreement(reader: Callable[[Paper], Found], rows: list[dict[str, Any]]) -> str:
    hits = found = wanted = 0
    for row in rows:
        got = [(kind, letters(text)) for kind, text in reader(Paper.from_text(row["abstract"]))]
        found, wanted = found + len(got), wanted + len(row["claims"])
        for claim in row["claims"]:
            want = letters(row["abstract"][claim["start"] : claim["end"]])
            if same := [(kind, text) for kind, text in got if kind == claim["kind"] and (text in want or want in text)]:
                got.remove(same[0])
                hits += 1
    return f"precision {hits / found:.2f}  recall {hits / wanted:.2f}  F1 {2 * hits / (found + wanted):.3f}"


def designs_and_speed() -> None:
    right = 0
    bare = reading = 0.0
    rows = json_lines("papers/expected.jsonl")
    for row in rows:
        file = CORPUS / "papers" / row["file"]
        paper = read_paper(file)
        start = time.process_time()
        with pypdfium2.PdfDocument(file) as document:
            for page in document:
                page.get_textpage().get_text_range()
        middle = time.process_time()
        design, _ = read(paper)
        bare, reading = bare + middle - start, reading + time.process_time() - middle
        right += design.kind == row["design"]
    print(f"designs of whole papers: {right} of {len(rows)} agree with the labels")
    print(f"time: {reading / len(rows) * 1000:.0f} ms a paper, {reading / bare:.2f} times PDFium's bare text")


def trials() -> None:
    abstracts = pd.read_csv(CORPUS / "claims/spin_abstracts.csv").drop_duplicates("PMID").abstract
    print(
        "designs of trial abstracts:",
        pd.Series([read(Paper.from_text(a))[0].kind for a in abstracts]).value_counts().to_dict(),
    )


if __name__ == "__main__":
    labelled = json_lines("claims/hype_abstracts.jsonl")
    print("claims, offline reader:", agreement(ours, labelled))
    print("claims, keywords:      ", agreement(keywords, labelled))
    designs_and_speed()
    trials()
