"""Records as the learner sees them: words, word pairs, title words and broad themes."""

import numpy as np
from scipy import sparse

from .terms import Floats, Search, Sparse, TermIndex, counted, standardised, tf_idf

# Each view's share of the likeness between two records. Ours.
WORDS, PAIRS, TITLE, THEMES, LENGTH = 0.33, 0.23, 0.1, 0.34, 0.01
THEME_COUNT = 100
THEME_SAMPLE = 4000
"""Themes settle long before a large search is read to its end."""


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
        lengths = np.column_stack([np.sqrt(index.abstracts.sum(axis=1)), [r.has_abstract for r in search.records]])
        dense = [THEMES**0.5 * _themes(tf_idf(counts)), LENGTH**0.5 * standardised(lengths)]
        self.dense = np.hstack(dense, dtype=np.float32)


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
    from sklearn.utils.extmath import randomized_svd

    sample = vectors[:: -(-vectors.shape[0] // THEME_SAMPLE)]
    count = min(THEME_COUNT, min(sample.shape) // 2)
    if not count:
        return np.zeros((vectors.shape[0], 0))
    axes = randomized_svd(sample, count, n_iter=1, power_iteration_normalizer="none", random_state=0)[2]
    themes = vectors @ axes.T
    return np.asarray(themes / np.maximum(np.linalg.norm(themes, axis=1, keepdims=True), 1e-6))
