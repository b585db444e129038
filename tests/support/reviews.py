"""Papers, forms and scores for the reviewer's tests."""

import random
import re

from papereval.core.results import Method
from papereval.papers.paper import Paper
from papereval.review.form import Review
from papereval.review.result import PaperReview

JUDGE = Method(backend="gemini", model="a-model", version="1")
GRADES = ("originality", "quality", "clarity", "significance", "soundness", "presentation", "contribution")
NOUNS = re.split(
    " ", "encoder gradient layer sample kernel token signal margin filter buffer matrix vector graph window"
)
VERBS = re.split(" ", "shapes feeds limits tracks scales drives guides masks mixes sorts")


def form(overall=4, **changes):
    """A language model's valid reply."""
    lists = {name: [f"One of the {name}."] for name in ("strengths", "weaknesses", "questions", "limitations")}
    fields = {"summary": "Socks are paired.", "ethical_concerns": False, "confidence": 3, "decision": "reject"}
    return lists | fields | dict.fromkeys(GRADES, 2) | {"overall": overall} | changes


def scored(title, raw, judge=JUDGE):
    reviews = (Review(overall=raw),) * 5
    return PaperReview(paper_id=f"{sum(map(ord, title)):064x}", title=title, method=judge, reviews=reviews, raw=raw)


def filler(sentences, seed=0, nouns=NOUNS):
    """Prose that ticks no check and does not repeat itself."""
    pick = random.Random(seed).choice
    return " ".join(
        f"The {pick(nouns)} {pick(nouns)} {pick(VERBS)} {pick(nouns)} {pick(nouns)} in {pick(nouns)} {pick(nouns)}."
        for _ in range(sentences)
    )


def paper_text(*sentences, nouns=NOUNS):
    """A full-length paper with these sentences spread through it, a passage or more apart."""
    body = "\n\n".join(f"{filler(25, seed, nouns)} {sentence}" for seed, sentence in enumerate(sentences, start=2))
    return f"Abstract\n\n{filler(8, 0, nouns)}\n\n1 Introduction\n\n{filler(400, 1, nouns)}\n\n2 Experiments\n\n{body}"


def paper_with(*sentences, **options):
    return Paper.from_text(paper_text(*sentences, **options), title="Pairing socks")
