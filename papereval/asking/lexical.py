"""The offline search: rare words in common, words that mean the same, and the signs of a known topic."""

import re
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from .index import Index, Scores
from .knowledge import Topic, pairs, stems, terms_of, topics_of

# All ours.
ALIKE = 0.6
"""What a stand-in is worth beside the question's own word."""
PHRASE = 0.4
HEADING = 0.5
SIGN = 1.0
WEAK_SIGN = 0.5
NEARBY = (0.5, 0.3)
"""What a clue is worth one and two sentences away."""
USUAL_PLACE = 1.2
PLACES = {"front": 0.7, "introduction": 0.8, "back": 0.9}
"""Introductions share a question's words, but mostly describe other work."""
LEAST_COVERAGE = 0.3


class Match(NamedTuple):
    scores: Scores
    coverage: float
    """How much of the question the paper's best sentence and its neighbours account for, from 0 to 1."""


def match(index: Index, question: str) -> Match:
    terms, topics = terms_of(question), topics_of(question)
    words = [_word_clue(index, term, alike) for term, alike in terms.items()]
    phrases = [PHRASE * _rarity(index.holding(pair)) for pair in pairs(stems(question)) if {*pair.split()} <= {*terms}]
    signs = [(topic, clue) for topic in topics for clue in _topic_clues(index, topic)]
    clues = [*words, *phrases, *(clue for _, clue in signs)]
    if not words and not signs:
        return Match(np.zeros(len(index)), 0.0)
    scores = np.sum([_spread(index, clue) for clue in clues], axis=0) * _plausibility(index, topics)
    return Match(scores, _coverage(index, list(terms), words, [clue for topic, clue in signs if not topic.weak]))


def _rarity(found: NDArray[np.bool_]) -> Scores:
    """The inverse sentence frequency, for the sentences where something was found."""
    return found * _weight(found)


def _weight(found: NDArray[np.bool_]) -> float:
    return float(np.log(1 + len(found) / (found.sum() + 1)))


def _word_clue(index: Index, term: str, alike: set[str]) -> Scores:
    exact = index.holding(term)
    stand_ins = [ALIKE * np.minimum(_rarity(index.holding(other)), _weight(exact)) for other in alike]
    return np.max([_rarity(exact), HEADING * _weight(exact) * index.headed_by(term), *stand_ins], axis=0)


def _topic_clues(index: Index, topic: Topic) -> list[Scores]:
    worth = WEAK_SIGN if topic.weak else SIGN
    headings = [sentence.section.heading.lower() for sentence in index.sentences]
    signs = [worth * _rarity(_matching(sign, index.lowered)) for sign in topic.signs]
    return [*signs, worth * HEADING * _rarity(_matching(topic.headings, headings))]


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


def _plausibility(index: Index, topics: list[Topic]) -> Scores:
    usual = {kind: USUAL_PLACE for topic in topics for kind in topic.kinds}
    places = np.array([{**PLACES, **usual}.get(sentence.section.kind, 1.0) for sentence in index.sentences])
    lengths = np.array([len(text) for text in index.lowered])
    return np.asarray(places / (0.85 + 0.15 * np.maximum(lengths / lengths.mean(), 1)))


def _coverage(index: Index, terms: list[str], words: list[Scores], signs: list[Scores]) -> float:
    possible = sum(_weight(index.holding(term)) for term in terms)
    found = np.sum([_spread(index, clue) for clue in (*words, *signs)], axis=0).max(initial=0) if words or signs else 0
    return min(1.0, float(found) / possible) if possible else float(found > 0)
