"""The offline search: rare words in common, words that mean the same, and the signs of a known topic.

Each of these is a clue, with a score for every sentence. A sentence's score is the sum of its clues.
"""

import re
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from .index import Index, Scores
from .knowledge import Topic, is_everyday, terms_of, topics_of

# All ours. The first five say what a clue is worth beside the question's own word in the sentence itself.
STAND_IN = 0.75
EVERYDAY = 0.6
HEADING = 0.5
WEAK_SIGN = 0.8
NEARBY = (0.5, 0.3)
"""One and two sentences away."""
USUAL_PLACE = 1.2
OTHER_PLACES = {"front": 0.6, "introduction": 0.7, "discussion": 0.9, "back": 0.9}
"""Introductions and discussions share a question's words, but often describe other work."""
LEAST_COVERAGE = 0.48


class Match(NamedTuple):
    scores: Scores
    coverage: float
    """How much of the question the best sentence and its neighbours account for, from 0 to 1."""


def match(index: Index, question: str) -> Match:
    topics, nothing = topics_of(question), np.zeros(len(index))
    words = {term: _word_clue(index, term, stand_ins) for term, stand_ins in terms_of(question).items()}
    firm = sum((clue for _, clue in words.values()), nothing)
    firm += sum((_topic_clue(index, topic) for topic in topics if not topic.weak), nothing)
    telling = [word for term, word in words.items() if not is_everyday(term)] or words.values()
    weak = sum((WEAK_SIGN * _topic_clue(index, topic) for topic in topics if topic.weak), nothing)
    coverage = min(1.0, float(firm.max()) / max(1.0, sum(weight for weight, _ in telling)))
    return Match((firm + weak) * _places(index, topics), coverage)


def _word_clue(index: Index, term: str, stand_ins: set[str]) -> tuple[float, Scores]:
    """The word's weight, and how much of that each sentence earns."""
    exact, others = index.holding(term), [index.holding(other) for other in stand_ins]
    # "People" is rare in papers but "participants" is not, so a word is also weighed with its stand-ins.
    weight = (_rarity(exact) + _rarity(np.any([exact, *others], axis=0))) / 2
    weight *= EVERYDAY if is_everyday(term) else 1
    ways = [weight * exact, HEADING * weight * index.headed_by(term)]
    ways += [STAND_IN * min(_rarity(other), weight) * other for other in others]
    return weight, _spread(index, np.max(ways, axis=0))


def _topic_clue(index: Index, topic: Topic) -> Scores:
    headed = _matching(topic.headings, [sentence.section.heading.lower() for sentence in index.sentences])
    signs = [_matching(sign, index.lowered) for sign in topic.signs]
    clues = (_spread(index, np.where(sign, _rarity(sign), 0.0)) for sign in signs)
    return sum(clues, np.where(headed, HEADING * _rarity(headed), 0.0))


def _rarity(found: NDArray[np.bool_]) -> float:
    """Inverse document frequency, with the paper's sentences as the documents."""
    return float(np.log(1 + len(found) / (found.sum() + 1)))


def _matching(pattern: re.Pattern[str], texts: list[str]) -> NDArray[np.bool_]:
    return np.array([pattern.search(text) is not None for text in texts], dtype=bool)


def _spread(index: Index, clue: Scores) -> Scores:
    """A sentence leans on its neighbours in the same section for the words that it leaves out."""
    spread = clue.copy()
    for step, worth in enumerate(NEARBY, start=1):
        together = worth * (index.section_numbers[step:] == index.section_numbers[:-step])
        spread[step:] = np.maximum(spread[step:], together * clue[:-step])
        spread[:-step] = np.maximum(spread[:-step], together * clue[step:])
    return spread


def _places(index: Index, topics: list[Topic]) -> Scores:
    worth = OTHER_PLACES | {kind: USUAL_PLACE for topic in topics for kind in topic.kinds}
    return np.array([worth.get(sentence.section.kind, 1.0) for sentence in index.sentences])
