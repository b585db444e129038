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
    fit: float = 0.25
    """How closely to follow the decisions: the inverse of the ridge penalty."""
    sub_scores: float = 0.11
    """The weight of TR, MR and KA as features, beside a text that weighs 1."""
    neighbours: float = 0.5
    """How much a record's nearest neighbours count beside its own words, which may be few or unusual."""
    title_only: float = 0.7
    """Added for a record without an abstract, in standard deviations: little text is not evidence against it."""
    prior: float = 2.0
    """How much the index counts at first, beside a model that counts 1."""
    index_fades_by: float = 12.0
    """The number of finds after which it counts half as much."""
    index_returns: float = 0.3
    """How much it counts again in a long run without a find, when the model has nothing more to offer."""
    dry_run: float = 100.0
    before_a_find: float = 0.3
    presumed: int = 100
    """How many unscreened records stand in as irrelevant, since most are (Cormack and Grossman 2015)."""
    presumed_weight: float = 0.15
    most_exclusions: int = 1500
    """Beyond this, an even sample stands for all, which keeps the wait for the next record short."""


SETTINGS = Settings()


class Labels(NamedTuple):
    """The decided records in screening order, and how relevant each is: 1, 0, or a half for "maybe"."""

    positions: Positions
    relevance: Floats


def likeliest(
    n: int, features: Features, scores: Floats, labels: Labels, waiting: Positions, settings: Settings = SETTINGS
) -> Positions:
    """The first n of the waiting records. `scores` has a standardised column each for the index, TR, MR and KA."""
    priorities = _priorities(features, scores, labels, waiting, settings)
    contenders = np.flatnonzero(priorities >= np.sort(priorities)[-min(n, len(waiting))])
    return waiting[contenders[np.argsort(-priorities[contenders], kind="stable")[:n]]]


def _priorities(features: Features, scores: Floats, labels: Labels, waiting: Positions, settings: Settings) -> Floats:
    index, finds = standardised(scores[waiting, 0]), np.flatnonzero(labels.relevance)
    if not len(labels.positions):
        return index
    rows, targets, weights = _examples(labels, waiting, settings)
    hints = settings.sub_scores * scores[:, 1:]
    for_words, for_dense = _ridge(
        features.words[rows], np.hstack([features.dense[rows], hints[rows]]), targets, weights
    )
    for_themes, for_hints = np.split(for_dense, [features.dense.shape[1]])
    own = features.words @ for_words + features.dense @ for_themes + hints @ for_hints
    learnt = standardised((own + settings.neighbours * own.take(features.neighbours).mean(axis=0))[waiting])
    if not len(finds):  # exclusions alone say a little about what to avoid, and nothing about what to seek
        return index + settings.before_a_find * learnt
    dry = len(labels.positions) - 1 - finds[-1]
    fading = settings.prior * settings.index_fades_by / (settings.index_fades_by + len(finds))
    learnt += settings.title_only * ~features.has_abstract[waiting]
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
    by_word, root = words.T, np.sqrt(weights)
    dense = dense - weights @ dense / weights.sum()

    def system(dual: Floats) -> Floats:
        scaled = root * dual
        return np.asarray(dual + root * (words @ (by_word @ scaled) + dense @ (scaled @ dense) + scaled.sum()))

    operator = LinearOperator((len(targets), len(targets)), matvec=system, dtype=np.float32)
    dual = root * cg(operator, root * targets, rtol=0.03, maxiter=30)[0]
    return by_word @ dual, dual @ dense
