"""The order of the queue: a ridge regression on the decisions so far, which starts from the index and outgrows it.

All the numbers here are ours. The order depends on the decisions alone, never on earlier calls, so a reopened
screening goes on as it would have.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse.linalg import LinearOperator, cg

from .features import Features
from .terms import Floats, Sparse, standardised

Positions = NDArray[np.intp]


class Settings(NamedTuple):
    fit: float = 0.3
    """How closely to follow the decisions: the inverse of the ridge penalty."""
    sub_scores: float = 0.12
    """The weight of the four sub-scores as features, beside words that weigh 1."""
    index_fades_by: float = 10.0
    """The number of finds after which the index counts half as much as at first."""
    index_returns: float = 1.0
    """How much the index counts again in a long run without a find, when the model has nothing more to offer."""
    dry_run: float = 50.0
    presumed: int = 100
    """How many unscreened records stand in as irrelevant, since most are (Cormack and Grossman 2015)."""
    presumed_weight: float = 0.05
    most_exclusions: int = 1500
    """Beyond this, an even sample stands for all, which keeps the wait for the next record short."""


SETTINGS = Settings()


class Labels(NamedTuple):
    """The decided records in screening order, and how relevant each is: 1, 0, or a half for "maybe"."""

    positions: Positions
    relevance: Floats


def priorities(
    features: Features, scores: Floats, labels: Labels, waiting: Positions, settings: Settings = SETTINGS
) -> Floats:
    """A number for each waiting record, highest first. A row of `scores` is a record's index, then its sub-scores."""
    index, finds = standardised(scores[waiting, 0]), np.flatnonzero(labels.relevance)
    if not len(labels.positions):
        return index
    dense = np.hstack([features.dense, settings.sub_scores * standardised(scores[:, 1:])], dtype=np.float32)
    rows, targets, weights = _examples(labels, waiting, settings)
    for_words, for_dense = _ridge(features.words[rows], dense[rows], targets, weights)
    learnt = standardised((features.words @ for_words + dense @ for_dense)[waiting])
    if not len(finds):
        return index + 0.3 * learnt
    dry = len(labels.positions) - 1 - finds[-1]
    fading = settings.index_fades_by / (settings.index_fades_by + len(finds))
    return np.asarray(learnt + (fading + settings.index_returns * dry / (dry + settings.dry_run)) * index)


def _examples(labels: Labels, waiting: Positions, settings: Settings) -> tuple[Positions, Floats, Floats]:
    """Rows to learn from, their targets and their weights. The relevant weigh as much in all as the irrelevant."""
    found = labels.relevance > 0
    excluded = _evenly(labels.positions[~found], settings.most_exclusions)
    presumed = _evenly(waiting, settings.presumed)
    against = np.append(np.ones(len(excluded)), np.full(len(presumed), settings.presumed_weight))
    in_favour = labels.relevance[found] * against.sum() / max(labels.relevance.sum(), 1)
    targets = np.append(np.ones(len(in_favour)), -np.ones(len(against)))
    rows = np.concatenate([labels.positions[found], excluded, presumed])
    return rows, targets.astype(np.float32), (settings.fit * np.append(in_favour, against)).astype(np.float32)


def _evenly(positions: Positions, most: int) -> Positions:
    return positions[np.linspace(0, len(positions) - 1, min(most, len(positions))).astype(np.intp)]


def _ridge(words: Sparse, dense: Floats, targets: Floats, weights: Floats) -> tuple[Floats, Floats]:
    """Weighted ridge regression, solved in its dual form: there are far fewer examples than features."""
    centre, by_word = np.average(dense, axis=0, weights=weights), words.T
    dense, root = dense - centre, np.sqrt(weights)

    def system(dual: Floats) -> Floats:
        scaled = root * dual
        return np.asarray(dual + root * (words @ (by_word @ scaled) + dense @ (scaled @ dense) + scaled.sum()))

    operator = LinearOperator((len(targets), len(targets)), matvec=system, dtype=np.float32)
    dual = root * cg(operator, root * targets, rtol=0.01, maxiter=30)[0]
    return by_word @ dual, dual @ dense
