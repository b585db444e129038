"""Words reduced to terms, and where each term stands in the records of a search."""

import re
import tomllib
import unicodedata
from array import array
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, cached_property, lru_cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from ..core.stems import stem
from ..records.record import Record

Floats = NDArray[np.floating[Any]]
Sparse = Any  # scipy.sparse.csr_array, which has no type information
Phrase = tuple[str, ...]
"""Terms in a row. One that ends in a star stands for every term that begins like it."""

WORD = re.compile(r"[^\W_]+")
_PLAIN = {code: chr(code).lower() if chr(code).isalnum() else " " for code in range(128)}
_LONGEST_WORD = 40


@cache
def word_lists() -> dict[str, Any]:
    lists = tomllib.loads(Path(__file__).with_name("words.toml").read_text(encoding="utf-8"))
    return lists | {name: frozenset(words.split()) for name, words in lists.items() if isinstance(words, str)}


@lru_cache(maxsize=100_000)
def term_of(word: str) -> str:
    """A word's stem, whatever its case, accents or side of the Atlantic. Empty for a stop word."""
    word = word.casefold()
    if not word.isascii():
        word = "".join(c for c in unicodedata.normalize("NFKD", word) if not unicodedata.combining(c))
    if word in word_lists()["stop"] or len(word) > _LONGEST_WORD:
        return ""
    return stem(word_lists()["irregular"].get(word, word))


def terms_of(text: str) -> list[str]:
    return list(filter(None, map(term_of, WORD.findall(text))))


def phrase_of(text: str) -> Phrase:
    words = re.findall(rf"({WORD.pattern})(\*?)", text)
    return tuple(term_of(word) + star for word, star in words if term_of(word))


def matches(term: str, wanted: str) -> bool:
    return term.startswith(wanted[:-1]) if wanted.endswith("*") else term == wanted


class _TermNumbers(dict[str, int]):
    """Each word's place in the vocabulary, or -1. Every spelling is stemmed once, however often it occurs."""

    def __init__(self) -> None:
        self.vocabulary: dict[str, int] = {}

    def __missing__(self, word: str) -> int:
        term = term_of(word)
        self[word] = self.vocabulary.setdefault(term, len(self.vocabulary)) if term else -1
        return self[word]


class Search:
    """The records of a screening at one moment. Their index is built once, for the assessor and the learner alike."""

    def __init__(self, records: Iterable[Record]) -> None:
        self.records = tuple(records)
        self.position = {record.id: position for position, record in enumerate(self.records)}

    @cached_property
    def index(self) -> "TermIndex":
        return TermIndex(self.records)


class TermIndex:
    """All the terms of all the records, end to end, and their counts by record."""

    def __init__(self, records: Sequence[Record]) -> None:
        numbers, tokens, lengths = _TermNumbers(), array("i"), array("i")
        for text in _fields(records):
            words = _words(text)
            tokens.fromlist(list(map(numbers.__getitem__, words)))
            lengths.append(len(words))
        kept = np.asarray(tokens) >= 0
        self.size, self.vocabulary = len(records), numbers.vocabulary
        self.tokens = np.asarray(tokens)[kept]
        self.fields = np.repeat(np.arange(2 * self.size, dtype=np.int32), lengths)[kept]
        """For each token, twice its record's position, plus one outside the title."""
        by_field = counted(self.fields, self.tokens, (2 * self.size, len(self.vocabulary)))
        self.titles, self.abstracts = by_field[::2], by_field[1::2]

    def phrase_counts(self, phrase: Phrase, title_weight: float) -> Floats:
        """How often each record holds these terms in a row."""
        starts = np.flatnonzero(self._is_term(self.tokens[: max(0, len(self.tokens) - len(phrase) + 1)], phrase[0]))
        for step, term in enumerate(phrase[1:], 1):
            starts = starts[self._is_term(self.tokens[starts + step], term)]
            starts = starts[self.fields[starts + step] == self.fields[starts]]
        counts = np.bincount(self.fields[starts], minlength=2 * self.size)
        return np.asarray(title_weight * counts[::2] + counts[1::2], dtype=np.float32)

    def _is_term(self, tokens: NDArray[np.int32], wanted: str) -> NDArray[np.bool_]:
        if wanted.endswith("*"):
            return np.isin(tokens, [number for term, number in self.vocabulary.items() if matches(term, wanted)])
        return np.equal(tokens, self.vocabulary.get(wanted, -1))


def counted(rows: NDArray[np.int32], columns: NDArray[np.int32], shape: tuple[int, int]) -> Sparse:
    return sparse.csr_array((np.ones(len(rows), dtype=np.float32), (rows, columns)), shape=shape)


def rarity(holders: NDArray[Any], size: int) -> Floats:
    """The inverse document frequency of terms that this many records hold."""
    return np.asarray(np.log((size + 1) / (holders + 1)) + 1, dtype=np.float32)


def tf_idf(counts: Sparse, *, rarity_power: float = 1.0) -> Sparse:
    """Rows of unit length. A term that only one record holds links it to nothing, and is left out."""
    holders = np.bincount(counts.indices, minlength=counts.shape[1])
    weights = counts[:, np.flatnonzero(holders > 1)]
    rarities = rarity(holders[holders > 1], counts.shape[0]) ** rarity_power
    weights.data = (1 + np.log(weights.data)) * rarities[weights.indices]
    squares = sparse.csr_array((weights.data**2, weights.indices, weights.indptr), shape=weights.shape)
    weights.data /= np.repeat(np.sqrt(squares.sum(axis=1)), np.diff(weights.indptr))
    return weights


def standardised(values: Floats) -> Floats:
    spread = values.std(axis=0)
    return np.asarray((values - values.mean(axis=0)) / np.where(spread > 1e-6, spread, np.inf))


def _words(text: str) -> list[str]:
    """What WORD finds, several times faster on the plain text that most records are."""
    return text.translate(_PLAIN).split() if text.isascii() else WORD.findall(text.lower())


def _fields(records: Sequence[Record]) -> Iterator[str]:
    for record in records:
        yield record.title
        yield " ".join((record.abstract, *record.keywords))
