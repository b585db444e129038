"""The offline assessor: which of the protocol's words a record holds, and how like the best matches it reads.

All the numbers here are ours. Word matching is BM25 (Robertson and Zaragoza 2009), and likeness is Rocchio's relevance
feedback with the best matches standing in for relevant records.
"""

from collections.abc import Collection, Iterable, Sequence
from itertools import compress

import numpy as np

from ...core.results import Method
from ...records.record import Record
from ..formula import Dimension
from ..protocol import Protocol
from ..terms import Floats, Phrase, Search, Sparse, TermIndex, rarity, standardised, tf_idf
from .query import Query, telling
from .reading import Reading, Step, Steps

VERSION = "1"
TITLE_WEIGHT = 3.0
SATURATION, LENGTH_EFFECT = 2.0, 0.5
"""BM25's k1 and b."""
TOPIC_WEIGHT, KEYWORD_WEIGHT, CRITERIA_WEIGHT = 1.0, 1.5, 0.5
BEST_MATCHES = 40
LIKENESS_SHARE = 0.7
"""Of topical relevance in a large search. In a small one the best matches are too few to trust as much."""
TYPICAL_BEST = 70.0
"""The raw topical relevance of the search's best matches, provided that they hold enough of the protocol's terms."""
ENOUGH_TERMS = 0.25
BATCH = 5000


class OfflineAssessor:
    method = Method(backend="offline", version=VERSION)

    def read(self, search: Search, wanted: Sequence[Record], protocol: Protocol) -> Steps:
        yield from Matches(search, protocol).steps(wanted)


class Matches:
    """A whole search matched against a protocol. `raw` holds each dimension's scores, in the search's order."""

    def __init__(self, search: Search, protocol: Protocol) -> None:
        self._search, self._query = search, Query(protocol)
        index, query = search.index, self._query
        self._counts = TITLE_WEIGHT * index.titles + index.abstracts
        lengths = self._counts.sum(axis=1)
        self._half_way = SATURATION * (1 - LENGTH_EFFECT + LENGTH_EFFECT * lengths / max(lengths.mean(), 1))
        self._topic = self._term_counts(query.topic)
        self._keywords = _phrase_counts(index, query.keywords)
        self._designs, self._rivals = _phrase_counts(index, query.designs), _phrase_counts(index, query.rivals)
        self.raw: dict[Dimension, Floats] = {}
        if query.methodology:
            self.raw["mr"] = self._design_fit()
        if query.context:
            self.raw["cr"] = 100 * np.sqrt(self._coverage(self._term_counts(query.context)))
        if query.keywords:
            self.raw["ka"] = 100 * np.sqrt(self._coverage(self._keywords))
        self.raw["tr"] = self._topical()

    def best_matches(self, closeness: Floats) -> Floats:
        """Weights, summing to one, that fall away with a record's rank on closeness, keywords and design."""
        merit = standardised(closeness)
        for dimension, share in (("ka", 1.0), ("mr", 0.5)):
            merit = merit + sum(share * standardised(s) for name, s in self.raw.items() if name == dimension)
        outranked_by = np.searchsorted(np.sort(-merit), -merit)
        weights = np.exp(-outranked_by / np.clip(len(merit) / 10, 1, BEST_MATCHES))
        return np.asarray(weights / weights.sum())

    def steps(self, wanted: Sequence[Record]) -> Steps:
        for start in range(0, len(wanted), BATCH):
            batch = wanted[start : start + BATCH]
            yield Step(len(batch), {record.id: self._reading(record) for record in batch})

    def _term_counts(self, terms: Collection[str]) -> Floats:
        """A column for each term, of zeros where no record holds it."""
        numbers = np.array([self._search.index.vocabulary.get(term, -1) for term in terms], dtype=int)
        counts = np.zeros((len(self._half_way), len(terms)), dtype=np.float32)
        counts[:, numbers >= 0] = self._counts[:, numbers[numbers >= 0]].toarray()
        return counts

    def _coverage(self, counts: Floats) -> Floats:
        """From 0 to 1: how fully each record holds the columns' terms, with the rare ones counting for more."""
        holders = np.count_nonzero(counts, axis=0)
        weights = rarity(holders, len(counts)) * (holders > 0)
        return np.asarray((counts / (counts + self._half_way[:, None])) @ weights / max(weights.sum(), 1))

    def _design_fit(self) -> Floats:
        asked, rival = (np.sqrt((cues / (cues + 1)).sum(axis=1)) for cues in (self._designs, self._rivals))
        named = self._coverage(self._term_counts(self._query.methodology))
        return np.asarray(np.clip(20 + 20 * (asked - rival) + 60 * named, 0, 100))

    def _topical(self) -> Floats:
        query = self._query
        keyword_terms = {term.rstrip("*") for phrase in query.keywords for term in phrase}
        words = self._word_match(
            (query.topic, TOPIC_WEIGHT), (keyword_terms, KEYWORD_WEIGHT), (query.criteria, CRITERIA_WEIGHT)
        )
        best = self.best_matches(words)
        topical = blended(words, likeness(tf_idf(self._counts), best), best)
        # Scores are relative to the search's best, so a search that misses the topic altogether must be held down.
        held = best @ (self._term_counts(query.topic.keys() | keyword_terms) > 0).sum(axis=1)
        enough = ENOUGH_TERMS * np.clip(len(query.topic.keys() | keyword_terms), 1, 12)
        return np.asarray(np.minimum(100, TYPICAL_BEST * min(1, held / enough) * topical))

    def _word_match(self, *parts: tuple[Iterable[str], float]) -> Floats:
        index = self._search.index
        weights = np.zeros(len(index.vocabulary), dtype=np.float32)
        for terms, weight in parts:
            weights[[index.vocabulary[term] for term in terms if term in index.vocabulary]] += weight
        counts = self._counts[:, np.flatnonzero(weights)]
        counts.data /= counts.data + np.repeat(self._half_way, np.diff(counts.indptr))
        holders = np.bincount(counts.indices, minlength=counts.shape[1])
        return np.asarray(counts @ (weights[weights > 0] * rarity(holders, index.size)))

    def _reading(self, record: Record) -> Reading:
        at = self._search.position[record.id]
        raw = {name: round(float(scores[at]), 3) for name, scores in self.raw.items()}
        return Reading(raw, " ".join(filter(None, self._reasons(at, raw["tr"], record.has_abstract))))

    def _reasons(self, at: int, topical: float, has_abstract: bool) -> Iterable[str]:
        query, share = self._query, topical / TYPICAL_BEST
        yield "" if has_abstract else "No abstract: judged on its title."
        degree = "very close to" if share > 0.85 else "close to" if share > 0.6 else "partly on" if share > 0.4 else ""
        held = np.count_nonzero(self._topic[at])
        yield f"Reads as {degree or 'far from'} the topic, with {held} of its {len(query.topic)} words."
        if query.keywords:
            yield _listed("Keywords", compress(query.keywords.values(), self._keywords[at].tolist())) or "No keywords."
        designs = compress(query.designs.items(), self._designs[at].tolist())
        yield _listed("Signs of the design", (words for cue, words in designs if telling(cue)))
        yield _listed("Signs of another design", compress(query.rivals.values(), self._rivals[at].tolist()))


def likeness(vectors: Sparse | Floats, best: Floats) -> Floats:
    """Each row's mean cosine with the best matches, other than itself."""
    itself = best * (vectors * vectors).sum(axis=1)
    return np.asarray((vectors @ (best.astype(np.float32) @ vectors) - itself) / np.maximum(1 - best, 1e-6))


def blended(direct: Floats, alike: Floats, best: Floats) -> Floats:
    """Closeness to the protocol and likeness to the best matches as one score, where those matches are at 1."""
    share = LIKENESS_SHARE * len(best) / (len(best) + 100) if best @ alike > 1e-3 else 0.0
    direct, alike = (np.maximum(0, scores) / max(float(best @ scores), 1e-3) for scores in (direct, alike))
    return (1 - share) * direct + share * alike


def _phrase_counts(index: TermIndex, phrases: Collection[Phrase]) -> Floats:
    columns = [index.phrase_counts(phrase, TITLE_WEIGHT) for phrase in phrases]
    return np.array(columns, dtype=np.float32).reshape(len(phrases), index.size).T


def _listed(label: str, words: Iterable[str]) -> str:
    found = list(words)
    more = f" and {len(found) - 4} more" if len(found) > 4 else ""
    return f"{label}: {', '.join(found[:4])}{more}." if found else ""
