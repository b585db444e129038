"""Screen each review by its labels: work saved, time taken, and how often the stopping rule stops too soon.

    python -m benchmarks.screening [--peer PYTHON_WITH_ASREVIEW] [--backend semantic] [--stopping]

Times are CPU seconds from records in memory to 95% recall, without imports, on the same schedule for both tools.
"""

import argparse
import json
import subprocess
import time
from operator import itemgetter
from pathlib import Path

import pandas as pd

from papereval.relevance.stopping import p_value

from .screening_reviews import ONE_AT_A_TIME, THEN_BY, Review, reviews

RUNS = 3


def ours(review: Review, backend: str) -> dict[str, float]:
    start = time.process_time()
    saved = review.work_saved(review.screen(review.assessed(backend)))
    return {"work saved": saved, "seconds": time.process_time() - start}


def peer(review: Review, python: str) -> dict[str, float]:
    arguments = [Path(__file__).with_name("screening_peer.py"), review.file, review.needed, ONE_AT_A_TIME, THEN_BY]
    # -P keeps this folder's modules from hiding the peer's own.
    run = subprocess.run([python, "-P", *map(str, arguments)], stdout=subprocess.PIPE, check=True)
    result = json.loads(run.stdout)
    name = f"ASReview {result['version']}"
    return {name: review.work_saved(iter(result["labels"])), "its seconds": result["seconds"]}


def stopping(review: Review, backend: str) -> dict[str, float]:
    """Where a reviewer stops who consults the rule after every decision, which is the likeliest way to be misled."""
    labels = []
    for wanted in review.screen(review.assessed(backend)):
        labels.append(wanted)
        if p_value(labels, len(review.records)) < 0.05:
            break
    recall = sum(labels) / sum(review.wanted.values())
    return {"read at stop": len(labels) / len(review.records), "recall at stop": recall, "missed": recall < 0.95}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--peer", metavar="PYTHON")
    parser.add_argument("--backend", default="offline")
    parser.add_argument("--stopping", action="store_true")
    options, rows, everything = parser.parse_args(), {}, reviews()
    ours(min(everything, key=lambda review: len(review.records)), options.backend)  # leaves imports out of the times
    for review in everything:
        # A shared machine's noise only ever adds time, so each tool gets the best of several runs.
        runs = range(RUNS if options.peer else 1)
        rows[review.name] = min((ours(review, options.backend) for _ in runs), key=itemgetter("seconds"))
        if options.peer:
            rows[review.name] |= min((peer(review, options.peer) for _ in runs), key=itemgetter("its seconds"))
        if options.stopping:
            rows[review.name] |= stopping(review, options.backend)
    table = pd.DataFrame(rows, dtype=float).T
    table.loc["mean"] = table.mean()
    print(table.round(3).to_string())


if __name__ == "__main__":
    main()
