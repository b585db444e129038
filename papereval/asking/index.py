"""A paper's sentences, indexed by word, and the passages that grow around the best of them."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..papers.paper import Paper
from ..papers.sentences import Sentence, sentences_of
from .knowledge import pairs, stems

PASSAGE_LENGTH = 700
"""In characters: as much as anyone reads of a search result."""

Scores = NDArray[np.float64]
"""One for each sentence."""

_PIECE = re.compile(rf"\S.{{0,{PASSAGE_LENGTH // 2}}}(?=\s|$)|\S{{1,{PASSAGE_LENGTH // 2}}}")
_HYPHENATED = re.compile(r"\b[A-Za-z]{2,30}-[a-z]{2,30}")
_SHORT = re.compile(r"\b[A-Z][A-Za-z\d]{0,6}[A-Z]")
_DEFINED = re.compile(rf"\(({_SHORT.pattern})s?[);,]")


class Passage(NamedTuple):
    """A run of sentences, by number, around the one that matched best."""

    first: int
    best: int
    last: int


class Index:
    """Everything but the title and the references: funding and data statements answer questions too."""

    def __init__(self, paper: Paper) -> None:
        self.paper = paper
        sections = [section for section in paper.sections if section.kind not in ("title", "references")]
        found = [
            (number, piece)
            for number, section in enumerate(sections)
            for sentence in sentences_of(paper, section)
            for piece in _pieces(sentence)
        ]
        self.sentences = [sentence for _, sentence in found]
        self.section_numbers = np.array([number for number, _ in found])
        self.lowered = [sentence.text.lower() for sentence in self.sentences]
        self._places: defaultdict[str, list[int]] = defaultdict(list)
        self._headed: defaultdict[str, list[int]] = defaultdict(list)
        meanings = _abbreviations(paper.text)
        for number, sentence in enumerate(self.sentences):
            for term in _terms(sentence.text, meanings):
                self._places[term].append(number)
        for number, section in enumerate(sections):
            for term in stems(section.heading):
                self._headed[term].append(number)

    def __len__(self) -> int:
        return len(self.sentences)

    def holding(self, term: str) -> NDArray[np.bool_]:
        """Which sentences hold this stem, or pair of stems."""
        held = np.zeros(len(self), dtype=bool)
        held[self._places.get(term, [])] = True
        return held

    def headed_by(self, term: str) -> NDArray[np.bool_]:
        return np.isin(self.section_numbers, self._headed.get(term, []))

    def span(self, first: int, last: int) -> tuple[int, int]:
        return self.sentences[first].start, self.sentences[last].end

    def passages(self, scores: Scores) -> Iterator[Passage]:
        """Best first, without overlaps, for as long as any sentence with a positive score is left."""
        free = np.ones(len(self), dtype=bool)
        for best in np.argsort(-scores, kind="stable")[: np.count_nonzero(scores > 0)]:
            if free[best]:
                passage = self._grown(int(best), scores, free)
                free[passage.first : passage.last + 1] = False
                yield passage

    def _grown(self, best: int, scores: Scores, free: NDArray[np.bool_]) -> Passage:
        """Adds the better neighbour until nothing fits. On a tie the next sentence wins: details follow a topic."""
        first = last = best
        while options := [n for n in (last + 1, first - 1) if self._fits(n, first, last) and free[n]]:
            chosen = max(options, key=lambda number: scores[number])
            first, last = min(first, chosen), max(last, chosen)
        return Passage(first, best, last)

    def _fits(self, number: int, first: int, last: int) -> bool:
        if not 0 <= number < len(self) or self.section_numbers[number] != self.section_numbers[first]:
            return False
        start, end = self.span(min(first, number), max(last, number))
        return end - start <= PASSAGE_LENGTH


@lru_cache(maxsize=2)
def index_of(paper: Paper) -> Index:
    """Questions come in runs about one paper."""
    return Index(paper)


def _terms(text: str, meanings: dict[str, list[str]]) -> set[str]:
    """Stems and pairs of them, with "pre-register" also as one word and abbreviations also in full."""
    words = stems(text)
    joined = stems(" ".join(_HYPHENATED.findall(text)).replace("-", ""))
    spelled_out = [word for short in _SHORT.findall(text) for word in meanings.get(short, ())]
    return {*words, *pairs(words), *joined, *spelled_out}


def _abbreviations(text: str) -> dict[str, list[str]]:
    """The stems behind each abbreviation that the paper defines, as in "body mass index (BMI)"."""
    meanings: dict[str, list[str]] = {}
    for match in _DEFINED.finditer(text):
        short = match[1]
        before = stems(text[max(0, match.start() - 150) : match.start()])[-len(short) - 1 :]
        starts = [place for place, word in enumerate(before) if word[0] == short[0].lower()]
        if starts:
            meanings.setdefault(short, before[starts[0] :])
    return meanings


def _pieces(sentence: Sentence) -> list[Sentence]:
    """Tables and lists can run on without a full stop."""
    if len(sentence.text) <= PASSAGE_LENGTH:
        return [sentence]
    return [
        sentence._replace(text=match[0], start=sentence.start + match.start(), end=sentence.start + match.end())
        for match in _PIECE.finditer(sentence.text)
    ]
