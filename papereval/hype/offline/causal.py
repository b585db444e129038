"""Tell causal wording from correlational and idle wording.

Rules find the words that could state a cause. Logistic weights, fitted on sentences that people labelled, then judge
the sentence as a whole: "smoking increased the risk" states a cause, and "we saw increased risk" does not.
"""

import json
import math
import re
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from itertools import pairwise

from .voice import Statement, stance
from .wording import RULES, Match, Words, find

WEIGHTS_FILE = RULES / "causal.json"
LIKELY = 0.35
"""The probability from which a sentence counts as causal. It is under a half because most sentences are not."""

FLAT = 3
"""The intensity of a causal statement that is neither softened nor sweeping."""

_CLEARLY_CAUSAL = ("able", "passive", "role")
_BARE_VERBS = ("present", "past", "plain")
_ENDINGS = ("ly", "ed", "ing", "s")


def causal_claim(statement: Statement, start: int = 0) -> tuple[int, Match] | None:
    """The intensity and place of a sentence's causal wording from word `start` on; None when it states no cause."""
    words = statement.words
    stances = {match: stance(statement, match) for match in candidates(words) if match.start >= start}
    if statement.part == "title":  # "The impact of X on Y" names a topic.
        stances = {match: held for match, held in stances.items() if match.label != "noun"}
    asserted = [match for match, held in stances.items() if held == "asserted"]
    if asserted and probability(features(words, stances), weights()) >= LIKELY:
        match = min(asserted, key=lambda match: (match.label == "noun", _clause_verbs(words, match) != "alone"))
        force = [int(m.label) for m in find("causal.force", words) if m.start < match.end]
        return max(force, default=FLAT), match
    hedged = (match for match, held in stances.items() if held == "hedged" and match.label in _CLEARLY_CAUSAL)
    return next(((1, match) for match in hedged), None)


def candidates(words: Words) -> list[Match]:
    found = find("causal.wording", words)
    other_uses = {match.end - 1 for match in find("causal.not_a_verb", words)} if found else set()

    def acts(at: int) -> bool:
        return at not in other_uses and not re.search(rf"\w-{words.tokens[at]}", words.text)  # As in "opioid-induced".

    return [match for match in found if match.label not in _BARE_VERBS or acts(match.start)]


def features(words: Words, stances: Mapping[Match, str]) -> set[str]:
    """The sentence's words and pairs of words, and the grammar around each candidate."""
    classed, shapes = list(words.tokens), [_shape(token) for token in words.tokens]
    for match in find("causal.classes", words):
        for at in range(match.start, match.end):
            classed[at] = shapes[at] = match.label.upper()
    found = {*words.tokens, *classed, *map(" ".join, pairwise(classed))}
    for match, held in stances.items():
        found |= {f"={held}", f"={held} {match.label}"}
        if held == "asserted":
            found.update(f"={feature}" for feature in _surroundings(words, match, shapes))
    return found


def probability(present: set[str], fitted: Mapping[str, float]) -> float:
    return 1 / (1 + math.exp(-math.fsum(fitted.get(feature, 0.0) for feature in present)))


@cache
def weights() -> dict[str, float]:
    """By feature. Every sentence has `^`, whose weight is the intercept."""
    fitted: dict[str, float] = json.loads(WEIGHTS_FILE.read_text(encoding="utf-8"))["weights"]
    return fitted


def _surroundings(words: Words, match: Match, shapes: Sequence[str]) -> Iterator[str]:
    group = "verb" if match.label in _BARE_VERBS else match.label
    verbs = _clause_verbs(words, match)
    yield f"{match.label} {verbs}"
    yield f"{group} is {verbs}"
    yield f"{match.label} after {shapes[match.start - 1]}"
    yield f"{group} before {shapes[min(match.end, len(shapes) - 1)]}"
    yield f"stem {words.tokens[match.start][:5]}"
    yield from (f"earlier {shape}" for shape in shapes[: match.start])


def _clause_verbs(words: Words, match: Match) -> str:
    """Where else its clause has a verb. With none, "increased" must be the verb, and not an adjective."""
    syntax = find("causal.syntax", words)
    openings = [m.start for m in syntax if m.label == "opening"]
    start = max(at for at in openings if at <= match.start)
    end = min((at for at in openings if at >= match.end), default=len(words.tokens))
    verbs = [m.start for m in syntax if m.label == "verb"]
    if any(start < at < match.start for at in verbs):
        return "preceded"
    return "followed" if any(match.end <= at < end for at in verbs) else "alone"


def _shape(token: str) -> str:
    if not token.isalpha():
        return token
    return next((f"-{ending}" for ending in _ENDINGS if token.endswith(ending)), "-")
