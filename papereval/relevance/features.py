"""Records as the learner sees them: words, word pairs, title words, themes and nearest neighbours."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from scipy.linalg import qr

from .terms import Floats, Search, Sparse, TermIndex, counted, standardised, tf_idf

# Each view's share of the likeness between two records. Ours.
WORDS, PAIRS, TITLE, THEMES, BROAD_THEMES, LENGTH = 0.33, 0.23, 0.1, 0.18, 0.15, 0.01
THEME_COUNT, BROAD_THEME_COUNT = 100, 30
THEME_SAMPLE = 4000
"""Themes settle long before a large search is read to its end."""
NEIGHBOURS = 5
NEIGHBOURHOOD = 3000
"""Neighbours are sought among at most this many similar records, which keeps the cost linear."""


class Features:
    def __init__(self, search: Search) -> None:
        index = search.index
        counts = 2 * index.titles + index.abstracts
        views = [
            (WORDS, tf_idf(counts, rarity_power=0.5)),
            (PAIRS, tf_idf(_pair_counts(index))),
            (TITLE, tf_idf(index.titles)),
        ]
        self.words = sparse.hstack([share**0.5 * view for share, view in views], format="csr")
        self.has_abstract = np.array([record.has_abstract for record in search.records], dtype=bool)
        lengths = standardised(np.column_stack([np.sqrt(index.abstracts.sum(axis=1)), self.has_abstract]))
        themes = _unit(_themes(tf_idf(counts)))
        dense = [(THEMES, themes), (BROAD_THEMES, _unit(themes[:, :BROAD_THEME_COUNT])), (LENGTH, lengths)]
        self.dense = np.hstack([share**0.5 * view for share, view in dense], dtype=np.float32)
        self.neighbours = _neighbours(themes)


def _pair_counts(index: TermIndex) -> Sparse:
    """Neighbouring terms. Numbering the pairs through a sparse matrix takes far less memory than sorting them."""
    adjacent, terms = index.fields[1:] == index.fields[:-1], len(index.vocabulary)
    firsts, seconds = index.tokens[:-1][adjacent], index.tokens[1:][adjacent]
    if not len(firsts):
        return sparse.csr_array((index.size, 0), dtype=np.float32)
    numbers = counted(firsts, seconds, (terms, terms))
    numbers.data = np.arange(numbers.nnz, dtype=np.int32)
    return counted(index.fields[1:][adjacent] // 2, numbers[firsts, seconds], (index.size, numbers.nnz))


def _themes(vectors: Sparse) -> Floats:
    """Latent semantic analysis, which lets a decision reach records that say the same in other words."""
    sample = vectors[:: -(-vectors.shape[0] // THEME_SAMPLE)]
    count = min(THEME_COUNT, min(sample.shape) // 2)
    if not count:
        return np.zeros((vectors.shape[0], 0))
    # A randomised SVD (Halko et al. 2011) that factors only small matrices: twice as fast as scikit-learn's.
    probes = np.random.default_rng(0).standard_normal((sample.shape[1], count + 10), dtype=np.float32)
    span = qr(sample @ (sample.T @ (sample @ probes)), mode="economic", check_finite=False)[0]
    loadings = sample.T @ span
    strengths, turns = np.linalg.eigh(loadings.T @ loadings)
    strongest = (turns / np.sqrt(np.maximum(strengths, 1e-6)))[:, ::-1][:, :count]
    return np.asarray((vectors @ loadings) @ strongest)


def _unit(rows: Floats) -> Floats:
    return np.asarray(rows / np.maximum(np.linalg.norm(rows, axis=1, keepdims=True), 1e-6))


def _neighbours(themes: Floats) -> NDArray[np.intp]:
    """A column for each record: the positions of those most like it. One that is all alone gets its own."""
    count = max(1, min(NEIGHBOURS, len(themes) - 1))
    found = np.empty((count, len(themes)), dtype=np.intp)
    for block in _blocks(themes, np.arange(len(themes))):
        rows, own = themes[block], np.arange(len(block))
        likeness, nearest = rows @ rows.T, own
        for rank in range(count):  # for so few, quicker than partitioning each row
            likeness[own, nearest] = -np.inf
            nearest = likeness.argmax(axis=1)
            found[rank, block] = block[nearest]
    return found


def _blocks(themes: Floats, members: NDArray[np.intp]) -> Iterator[NDArray[np.intp]]:
    """Halves a large group, again and again, along the theme that divides it most."""
    if len(members) <= NEIGHBOURHOOD or not themes.shape[1]:
        yield from np.array_split(members, -(-len(members) // NEIGHBOURHOOD))
        return
    ordered = members[np.argsort(themes[members, themes[members].var(axis=0).argmax()], kind="stable")]
    for half in np.array_split(ordered, 2):
        yield from _blocks(themes, half)
