"""What each recommendation says to the reader. It comes with the passages, never in their place."""

from collections.abc import Mapping, Sequence
from typing import Any

from ..papers.paper import Quote

OPENINGS = {
    "ask": "A narrower question may find a better passage.",
    "reframe": "This question can be read in several ways, so the passages are grouped by section, one reading each.",
    "refuse": "The paper is unlikely to settle this. Any passages below are only the nearest in wording.",
}
NARROWING = {
    "framing": "Drop the framing, and use the paper's own terms.",
    "precision": "Name one quantity or method, as the paper writes it.",
    "undecidability": "Ask what the authors measured or found, not what can be known or proved.",
    "meta": "Ask about the paper: the search has no reasoning of its own to defend.",
    "negative": "Say what you want, and leave out what you don't: the search would match those words too.",
    "constraint": "Split it up, with one requirement to a question.",
    "dialect": "Try plainer words.",
    "requery": "Restate it as one whole question: earlier questions are not carried into the search.",
}
MOST_TIPS = 2


def advice(check: Mapping[str, Any], passages: Sequence[Quote]) -> tuple[str, ...]:
    recommendation, signals = check["recommendation"], check["signals"]
    if recommendation == "proceed":
        return ()
    if recommendation != "ask":
        return (OPENINGS[recommendation],)
    # Long words alone seldom need fixing, so that tip comes last.
    fired = sorted((name for name in signals if signals[name]), key=lambda name: (name == "dialect", -signals[name]))
    tips = [NARROWING[name] for name in fired[:MOST_TIPS]]
    if len(sections := list(dict.fromkeys(passage.section for passage in passages if passage.section))) > 1:
        tips.append(f"Say which part you mean: {'; '.join(sections)}.")
    return (OPENINGS["ask"], *tips)
