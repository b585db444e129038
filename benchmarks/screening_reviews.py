"""The labelled systematic reviews of the corpus, and a reviewer who screens one by its labels."""

import json
import math
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import pandas as pd

from papereval.core.files import write_file
from papereval.core.store import MemoryStore
from papereval.records.record import Record
from papereval.relevance.assessors.semantic import EMBEDDINGS
from papereval.relevance.protocol import Protocol
from papereval.relevance.screening import Screening

from .corpus import CORPUS

EMBEDDINGS_CACHE = Path(tempfile.gettempdir(), "papereval-embeddings")
ONE_AT_A_TIME, THEN_BY = 60, 10
"""The queue is asked for one record at a time at first, and then for ten."""


class Review(NamedTuple):
    name: str
    file: Path
    records: list[Record]
    protocol: Protocol
    wanted: dict[str, bool]

    @property
    def needed(self) -> int:
        """How many of the wanted records make 95%."""
        return math.ceil(round(0.95 * sum(self.wanted.values()), 9))

    def assessed(self, backend: str = "offline") -> Screening:
        """A new screening in memory. Embeddings alone are kept between runs, since they take minutes."""
        store, cache = MemoryStore(), EMBEDDINGS_CACHE / f"{self.name}.json"
        if backend == "semantic" and cache.exists():
            store.put(EMBEDDINGS, json.loads(cache.read_bytes()))
        screening = Screening(self.records, self.protocol, store=store)
        screening.assess(backend)
        if backend == "semantic":
            write_file(cache, json.dumps(store.items(EMBEDDINGS)))
        return screening

    def screen(self, screening: Screening) -> Iterator[bool]:
        """Decide records in the queue's order, yielding whether each was wanted."""
        seen = 0
        while records := screening.next_up(1 if seen < ONE_AT_A_TIME else THEN_BY):
            for record in records:
                screening.decide(record.id, "include" if self.wanted[record.id] else "exclude")
                seen += 1
                yield self.wanted[record.id]

    def work_saved(self, labels: Iterator[bool]) -> float:
        """Work saved over random order at 95% recall (WSS@95; Cohen et al. 2006)."""
        needed, seen = self.needed, 0
        while needed:
            needed, seen = needed - next(labels), seen + 1
        return 0.95 - seen / len(self.records)


def reviews() -> list[Review]:
    found = []
    for file in sorted(CORPUS.glob("screening/*/records.csv*")):
        rows = pd.read_csv(file, dtype=str, keep_default_na=False)
        records = [Record(id=row.id, title=row.title, abstract=row.abstract) for row in rows.itertuples()]
        wanted = dict(zip(rows.id, rows.included == "1", strict=True))
        found.append(Review(file.parent.name, file, records, Protocol.load(file.with_name("protocol.json")), wanted))
    return found
