"""How long the screening notebook takes to answer a move of the slider, and a decision, in a saved project.

    python -m benchmarks.screening_view

Times run from the kernel receiving the act to the new page being ready to send.
"""

import statistics
import tempfile
import time
from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

import papereval as pe
from benchmarks.duplicates import large_search
from papereval import widgets

PROTOCOL = {"topic": "Cognitive rehabilitation after stroke", "keywords": ["stroke", "cognitive", "rehabilitation"]}
DECIDED = 1_000


def main() -> None:
    for count in (5_000, 50_000):
        with tempfile.TemporaryDirectory() as folder:
            bench = prepared(pe.Project(folder), count)
            timed(f"{count:,} records, next record", [partial(decide, bench)] * 30)
            timed(f"{count:,} records, opening the table", [partial(bench._opened, "Records")] * 3)
            timed(f"{count:,} records, slider", (partial(bench._slider.act, "move", str(at)) for at in range(20, 50)))


def prepared(project: Any, count: int) -> Any:
    """Partway through a review."""
    screening = project.screening(large_search(count), pe.Protocol(**PROTOCOL))
    screening.assess()
    with project.store.transaction():
        for record in screening.next_up(DECIDED):
            screening.decide(record.id, verdict(record))
    del screening
    bench = widgets.ScreeningWorkbench(project)
    bench._activity.wait()
    return bench


def verdict(record: Any) -> str:
    return "include" if "memory" in record.title.lower() else "exclude"


def decide(bench: Any) -> None:
    record = bench.screening.record(bench._card._record_id)
    bench._card.act(verdict(record), record=record.id)


def timed(label: str, acts: Iterable[Callable[[], object]]) -> None:
    wall, cpu = [], []
    for act in acts:
        start, start_cpu = time.perf_counter(), time.process_time()
        act()
        wall.append(time.perf_counter() - start)
        cpu.append(time.process_time() - start_cpu)
    print(
        f"{label}: median {statistics.median(wall):.3f} s (CPU {statistics.median(cpu):.3f} s), "
        f"slowest {max(wall):.3f} s"
    )


if __name__ == "__main__":
    main()
