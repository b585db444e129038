"""The semantic assessor: the offline one, with topical relevance judged by meaning as well as by words.

All the numbers here are ours. Embeddings are stored as they are made, so a run resumes and an edited protocol is
scored again in seconds.
"""

import base64
from collections.abc import Generator, Sequence

import numpy as np

from ...core.results import Method, fingerprint
from ...core.store import Store
from ...llm.encoder import MINILM, embed
from ...records.record import Record
from ..protocol import Protocol
from ..terms import Floats, Search, standardised
from .offline import TYPICAL_BEST, Matches, blended, likeness
from .query import inclusion_criteria
from .reading import Step, Steps

VERSION = "1"
EMBEDDINGS = "embeddings"
TOKENS = 128
"""The length that MiniLM was trained on. Reading twice as far takes over twice as long, and ranks little better."""
MEANING_SHARE = 0.6
ON_TOPIC_COSINE = 0.3
"""A search whose best matches are further than this from the protocol misses its topic, and is held down."""
BATCH = 32


class SemanticAssessor:
    method = Method(backend="semantic", model=MINILM, version=VERSION)

    def __init__(self, store: Store) -> None:
        self._store = store

    def read(self, search: Search, wanted: Sequence[Record], protocol: Protocol) -> Steps:
        sought = embed(_descriptions(protocol), max_tokens=TOKENS).mean(axis=0)
        vectors = yield from self._embedded(search.records, {record.id for record in wanted})
        matches, direct = Matches(search, protocol), vectors @ sought
        best = matches.best_matches(standardised(direct) + standardised(matches.raw["tr"]))
        on_topic = np.clip(best @ direct / ON_TOPIC_COSINE, 0, 1)
        meaning = np.minimum(100, TYPICAL_BEST * on_topic * blended(direct, likeness(vectors, best), best))
        matches.raw["tr"] = MEANING_SHARE * meaning + (1 - MEANING_SHARE) * matches.raw["tr"]
        for step in matches.steps(wanted):
            yield Step(0, step.readings)

    def _embedded(self, records: Sequence[Record], wanted: set[str]) -> Generator[Step, None, Floats]:
        """Every record's embedding, since each is scored against the best matches of the whole search."""
        stored, keys = self._store.items(EMBEDDINGS), [_key(record) for record in records]
        missing = [(key, record) for key, record in zip(keys, records, strict=True) if key not in stored]
        yield Step(len(wanted - {record.id for _, record in missing}), {})
        for start in range(0, len(missing), BATCH):
            batch = missing[start : start + BATCH]
            vectors = embed([_text(record) for _, record in batch], max_tokens=TOKENS)
            made = {key: _packed(vector) for (key, _), vector in zip(batch, vectors, strict=True)}
            self._store.put(EMBEDDINGS, made)
            stored |= made
            yield Step(sum(record.id in wanted for _, record in batch), {})
        return np.array([np.frombuffer(base64.b64decode(stored[key]), dtype="<f2") for key in keys], dtype=np.float32)


def _descriptions(protocol: Protocol) -> list[str]:
    parts = list(filter(None, (protocol.topic, ", ".join(protocol.keywords), inclusion_criteria(protocol.criteria))))
    return [*parts, ". ".join(parts)]


def _text(record: Record) -> str:
    return f"{record.title}\n{record.abstract if record.has_abstract else ''}"


def _key(record: Record) -> str:
    return fingerprint(MINILM, TOKENS, _text(record))[:32]


def _packed(vector: Floats) -> str:
    return base64.b64encode(vector.astype("<f2").tobytes()).decode()
