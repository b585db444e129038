"""Choose the learner's settings by leave-one-review-out: `python -m benchmarks.screening_learner`.

Each review is scored with the settings that did best on the others, which estimates the work saved on a new review.
"""

from collections.abc import Iterator
from itertools import product

import numpy as np
import pandas as pd

from papereval.relevance.features import Features
from papereval.relevance.learner import SETTINGS, Labels, Settings, likeliest
from papereval.relevance.terms import Floats

from .screening_reviews import Review, reviews

GRID = [
    SETTINGS._replace(fit=fit, neighbours=neighbours, title_only=title_only, index_returns=returns)
    for fit, neighbours, title_only, returns in product((0.1, 0.25, 0.6), (0, 0.5), (0, 0.7), (0.3, 1.0))
]


def screened(wanted: Floats, features: Features, scores: Floats, settings: Settings) -> Iterator[bool]:
    """Retrains after every tenth more of the records, which is several times quicker than a reviewer's schedule."""
    order, waiting = np.array([], dtype=np.intp), np.arange(len(wanted))
    while True:
        batch = likeliest(max(3, len(order) // 10), features, scores, Labels(order, wanted[order]), waiting, settings)
        order, waiting = np.append(order, batch), np.setdiff1d(waiting, batch, assume_unique=True)
        yield from map(bool, wanted[batch])


def work_saved(review: Review) -> list[float]:
    screening = review.assessed()
    screening.next_up()
    features, scores = screening._queue._features, screening._queue._matrix(screening._scores())
    wanted = np.array(list(review.wanted.values()), dtype=float)
    return [review.work_saved(screened(wanted, features, scores, settings)) for settings in GRID]


def main() -> None:
    names = [f"fit {s.fit}, neighbours {s.neighbours}, title {s.title_only}, returns {s.index_returns}" for s in GRID]
    table = pd.DataFrame({review.name[:10]: work_saved(review) for review in reviews()}, index=names)
    left_out = {name: table[name].iloc[table.drop(columns=name).mean(axis=1).argmax()] for name in table.columns}
    table.loc["chosen on the other reviews"] = pd.Series(left_out)
    print(table.assign(mean=table.mean(axis=1)).round(3).to_string())


if __name__ == "__main__":
    main()
