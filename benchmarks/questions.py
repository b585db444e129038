"""How often the answer to a question about a real paper is in the first three passages, beside two plain searches.

python -m benchmarks.questions [--semantic] [--questions FILE.jsonl]
"""

import argparse
import json
import time
from collections import Counter
from collections.abc import Callable
from functools import cache, partial
from pathlib import Path
from statistics import mean, median
from typing import Any

import numpy as np
from numpy.typing import NDArray
from sklearn.feature_extraction.text import TfidfVectorizer

from papereval.asking.index import index_of
from papereval.asking.reply import PASSAGES, ask
from papereval.llm.encoder import embed
from papereval.papers.paper import Paper
from papereval.papers.read import read_paper
from papereval.tail.detector import HVTail

from .corpus import CORPUS, letters

Search = Callable[[Paper, str], list[str]]
HARD_WORDING = ("word ", "in the ", "$`(", "x", "from a b ")


def ours(backend: str, paper: Paper, question: str) -> list[str]:
    return [passage.text for passage in ask(paper, question, backend=backend).passages[:PASSAGES]]


@cache
def chunks(paper: Paper) -> list[str]:
    """The paper end to end, in passages as long as ours."""
    index = index_of(paper)
    return [paper.text[slice(*index.span(p.first, p.last))] for p in index.passages(np.ones(len(index)))]


def nearest(paper: Paper, similarities: NDArray[Any]) -> list[str]:
    return [chunks(paper)[place] for place in np.argsort(-similarities)[:PASSAGES]]


def tfidf(paper: Paper, question: str) -> list[str]:
    vectors = TfidfVectorizer(stop_words="english", sublinear_tf=True).fit_transform([question, *chunks(paper)])
    return nearest(paper, (vectors[1:] @ vectors[0].T).toarray().ravel())


@cache
def embedded(paper: Paper) -> NDArray[np.float32]:
    return embed(chunks(paper))


def minilm(paper: Paper, question: str) -> list[str]:
    return nearest(paper, embedded(paper) @ embed([question])[0])


def measure(search: Search, rows: list[dict[str, Any]], papers: dict[str, Paper]) -> str:
    answered, abstained, seconds = [], [], []
    for row in rows:
        start = time.process_time()
        passages = search(papers[row["file"]], row["question"])
        seconds.append(time.process_time() - start)
        if row["answer_contains"]:
            answered.append(any(letters(answer) in letters(" ".join(passages)) for answer in row["answer_contains"]))
        else:
            abstained.append(not passages)
    return (
        f"answered {sum(answered)}/{len(answered)} = {mean(answered):.2f}; "
        f"abstained {sum(abstained)}/{len(abstained)}; "
        f"{median(seconds):.2f} s a question, {max(seconds):.2f} s at most"
    )


def tail_seconds(length: int) -> float:
    start = time.process_time()
    for piece in HARD_WORDING:
        HVTail().score(piece * (length // len(piece)))
    return (time.process_time() - start) / len(HARD_WORDING)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--semantic", action="store_true", help="also run the searches that need the semantic extra")
    parser.add_argument("--questions", type=Path, default=CORPUS / "papers/questions.jsonl")
    options = parser.parse_args()
    rows = [json.loads(line) for line in options.questions.read_bytes().splitlines()]
    papers = {name: read_paper(CORPUS / "papers" / name) for name in {row["file"] for row in rows}}
    searches: dict[str, Search] = {"offline": partial(ours, "offline"), "plain TF-IDF": tfidf}
    if options.semantic:
        searches |= {"semantic": partial(ours, "semantic"), "plain MiniLM": minilm}
    for name, search in searches.items():
        print(f"{name:<13}", measure(search, rows, papers), flush=True)
    print("hv-tail      ", dict(Counter(HVTail().score(row["question"])["recommendation"] for row in rows)))
    print("hv-tail      ", "; ".join(f"{n:,} characters in {tail_seconds(n):.2f} s" for n in (20_000, 200_000)))


if __name__ == "__main__":
    main()
