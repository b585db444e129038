"""Import, scoring and the wait for the next record, in a saved project: `python -m benchmarks.screening_scale [N...]`.

Each size runs in its own process. Times are CPU seconds; a decision also waits for the disk.
"""

import random
import resource
import sys
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path

import pandas as pd

from papereval.project.folder import Project
from papereval.records.export import write_records
from papereval.records.read import import_file
from papereval.records.record import Record
from papereval.relevance.protocol import Protocol

from .screening_reviews import reviews

DECIDED = (20, 2000)


def write_search(path: Path, size: int) -> Protocol:
    """Distinct records of real length and vocabulary, each spliced from the halves of two real ones."""
    everything, choose = reviews(), random.Random(0).sample
    real = [record for review in everything for record in review.records if record.abstract]

    def spliced(first: str, second: str) -> str:
        head, tail = first.split(), second.split()
        return " ".join(head[: len(head) // 2] + tail[len(tail) // 2 :])

    pairs = enumerate(choose(real, 2) for _ in range(size))
    made = (
        Record(id=str(n), title=spliced(a.title, b.title), abstract=spliced(a.abstract, b.abstract))
        for n, (a, b) in pairs
    )
    write_records(path, made, {})
    return everything[0].protocol


def seconds(work: Callable[[], object]) -> float:
    start = time.process_time()
    work()
    return time.process_time() - start


def measure(search: Path, protocol: Protocol) -> dict[str, float]:
    project = Project(search.with_suffix(""))
    screening = project.screening(protocol=protocol)
    figures = {
        "import": seconds(lambda: screening.add(import_file(search))),
        "assess": seconds(screening.assess),
        "first record": seconds(screening.next_up),
        "tiers": seconds(lambda: screening.tiers(threshold=30)),
        "table": seconds(screening.table),
    }

    def one_more() -> None:
        screening.decide(screening.next_up()[0].id, "exclude")

    for decided in DECIDED:
        with project.store.transaction():
            for n, record in enumerate(screening.next_up(decided - len(screening.decisions()))):
                screening.decide(record.id, "exclude" if n % 8 else "include")
        one_more()
        figures[f"next, {decided} decided"] = max(seconds(one_more) for _ in range(5))
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return figures | {"peak MB": peak / (1e6 if sys.platform == "darwin" else 1e3)}


def main() -> None:
    figures = {}
    for size in map(int, sys.argv[1:] or ("5000", "50000")):
        pool = ProcessPoolExecutor(1, get_context("spawn"), max_tasks_per_child=1)
        with tempfile.TemporaryDirectory() as folder, pool:
            search = Path(folder, "search.ris")
            protocol = pool.submit(write_search, search, size).result()
            figures[size] = pool.submit(measure, search, protocol).result()
    print(pd.DataFrame(figures).round(3).to_string())


if __name__ == "__main__":
    main()
