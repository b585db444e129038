"""ASReview's default model on one review. Run by benchmarks.screening, in the Python that has asreview."""

import json
import sys
import time
from importlib.metadata import version

import numpy as np
import pandas as pd
from asreview import ActiveLearningCycle, Simulate
from asreview.models.models import get_ai_config

SEED = 42


class EnoughFound:
    def __init__(self, needed: int) -> None:
        self.needed = needed

    def stop(self, results: pd.DataFrame, labels: object) -> bool:
        return bool(results["label"].sum() >= self.needed)


def simulate(file: str, needed: int, one_at_a_time: int, then_by: int) -> dict[str, object]:
    rows = pd.read_csv(file, dtype=str, keep_default_na=False)
    labels, random = rows.included.astype(int).to_numpy(), np.random.default_rng(SEED)
    cycle = ActiveLearningCycle.from_meta(get_ai_config()["value"])
    cycle.n_query = lambda results: 1 if len(results) < one_at_a_time else then_by
    start = time.process_time()
    simulation = Simulate(rows[["title", "abstract"]], labels, cycle, EnoughFound(needed), print_progress=False)
    simulation.label([int(random.choice(np.flatnonzero(labels == label))) for label in (1, 0)])
    simulation.review()
    seconds = time.process_time() - start
    return {"version": version("asreview"), "seconds": seconds, "labels": simulation._results["label"].tolist()}


if __name__ == "__main__":
    print(json.dumps(simulate(sys.argv[1], *map(int, sys.argv[2:]))))
