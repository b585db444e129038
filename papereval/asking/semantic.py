"""The semantic search: embeddings widen the offline search's shortlist, and a cross-encoder reads it."""

from functools import lru_cache
from itertools import islice

import numpy as np
from numpy.typing import NDArray

from ..llm.encoder import embed
from ..llm.reranker import rerank
from .index import Index, Passage, Scores
from .lexical import Match

MODELS = "all-MiniLM-L6-v2 + ms-marco-MiniLM-L6-v2"

# All ours.
SHORTLIST = 10
RERANKER = 0.15
"""Its weight is small because it learnt from web searches, and favours general statements over details."""
LEAST_RELEVANCE = -5.0
SURE_COVERAGE = 0.6
STANDS_OUT = 0.2
"""The lead, in cosine, of the closest sentence over the fourth. Nothing fits only when all three signs are missing."""


def search(index: Index, question: str, lexical: Match) -> list[Passage]:
    closeness = _vectors(index) @ embed([question])[0]
    scores = _standardised(lexical.scores) + _standardised(closeness)
    shortlist = list(islice(index.passages(scores - scores.min() + 1e-9), SHORTLIST))
    texts = [index.paper.text[slice(*index.span(passage.first, passage.last))] for passage in shortlist]
    relevance = np.array(rerank(question, texts))
    lead = np.ptp(np.sort(closeness)[-4:])
    if relevance.max() < LEAST_RELEVANCE and lexical.coverage < SURE_COVERAGE and lead < STANDS_OUT:
        return []
    combined = scores[[passage.best for passage in shortlist]] + RERANKER * relevance
    return [shortlist[place] for place in np.argsort(-combined, kind="stable")]


@lru_cache(maxsize=2)
def _vectors(index: Index) -> NDArray[np.float32]:
    return embed([sentence.text for sentence in index.sentences])


def _standardised(scores: NDArray[np.floating]) -> Scores:
    return np.asarray((scores - scores.mean()) / (scores.std() or 1), dtype=np.float64)
