"""Fit the offline judge on ICLR 2022 and write papereval/review/offline/ensemble.json.

python -m benchmarks.reviewer_fit
"""

import json
from collections.abc import Sequence
from functools import cache
from statistics import fmean
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import nnls

from papereval.core.results import Method, fingerprint
from papereval.papers.paper import Paper
from papereval.review.calibration import Calibration
from papereval.review.form import ENSEMBLE
from papereval.review.offline import checklist, ensemble
from papereval.review.offline.features import features_of

from .corpus import json_lines

RIDGE = 1000.0
"""Strong, because the checks are many, weak and alike."""
ACCEPTANCE = 1.5
"""Rating points added to an accepted paper's target: the decision knows things that the ratings do not."""
PERCENTILES = {"floor": 1, "median": 50, "ceiling": 95}
FOLDS = 10

Array = NDArray[np.float64]


class Case(NamedTuple):
    row: dict[str, Any]
    values: ensemble.Values

    @property
    def accepted(self) -> bool:
        return bool(self.row["accepted"])

    @property
    def rating(self) -> float:
        return fmean(self.row["human_scores"])


def main_text(row: dict[str, Any]) -> str:
    return str(row["text"].split("\nREFERENCES\n")[0])


def values_of(text: str, title: str) -> ensemble.Values:
    return {name: measure.value for name, measure in features_of(Paper.from_text(text, title=title)).measures.items()}


@cache
def cases(venue: str) -> list[Case]:
    return [Case(row, values_of(main_text(row), row["title"])) for row in json_lines(f"reviews/{venue}.jsonl.gz")]


def fit(training: Sequence[Case]) -> ensemble.Ensemble:
    checks = checklist.checklist().checks
    values = np.array([[case.values[name] for name in checks] for case in training], dtype=float)
    marks = {mark: np.nanpercentile(values, percentile, axis=0) for mark, percentile in PERCENTILES.items()}
    values = np.clip(values, marks["floor"], marks["ceiling"])
    marks["mean"] = np.nanmean(values, axis=0)
    units = np.nanstd(values, axis=0) * [-1 if check.fault else 1 for check in checks.values()]
    standard = np.nan_to_num((values - marks["mean"]) / units)
    ratings, accepted = np.array([c.rating for c in training]), np.array([c.accepted for c in training])
    # A balanced bootstrap: over the five resamples each paper is drawn five times, so their mean wastes no data.
    draws = np.random.default_rng(0).permutation(np.tile(np.arange(len(training)), ENSEMBLE)).reshape(ENSEMBLE, -1)
    bases, weights = zip(*(_member(standard[at], ratings[at], accepted[at]) for at in draws), strict=True)
    return ensemble.Ensemble(
        bases=_rounded(bases),
        checks={
            name: ensemble.Weights(
                members=_rounded([member[at] / units[at] for member in weights]),
                **dict(zip(marks, _rounded([mark[at] for mark in marks.values()]), strict=True)),
            )
            for at, name in enumerate(checks)
        },
    )


def _member(standard: Array, ratings: Array, accepted: Array) -> tuple[float, Array]:
    """Ridge regression in which no check can count against its own sense, stretched to the reviewers' scale."""
    target, width = ratings + ACCEPTANCE * accepted, standard.shape[1]
    design = np.vstack([standard - standard.mean(axis=0), np.sqrt(RIDGE) * np.eye(width)])
    weights = nnls(design, np.concatenate([target - target.mean(), np.zeros(width)]))[0]
    slope, base = np.polyfit(standard @ weights, ratings, 1)
    return base, slope * weights


def _rounded(numbers: Sequence[float]) -> tuple[float, ...]:
    return tuple(float(f"{number:.4g}") + 0.0 for number in numbers)


def out_of_fold(everything: Sequence[Case]) -> list[float]:
    """Each paper's raw score from members that never saw it."""
    folds = np.random.default_rng(0).permutation(len(everything)) % FOLDS
    fits = [fit([case for case, at in zip(everything, folds, strict=True) if at != fold]) for fold in range(FOLDS)]
    return [fits[fold].raw(case.values) for case, fold in zip(everything, folds, strict=True)]


def main() -> None:
    iclr = cases("iclr-2022")
    members, scored = fit(iclr), list(zip(iclr, out_of_fold(iclr), strict=True))
    version = f"1-{fingerprint(checklist.FILE.read_text(encoding='utf-8'), members.model_dump())[:6]}"
    calibration = Calibration.fit(
        accepted=[round(raw, 4) for case, raw in scored if case.accepted],
        rejected=[round(raw, 4) for case, raw in scored if not case.accepted],
        judge=Method(backend="offline", version=version),
    )
    calibration = calibration.model_copy(update={"anchors": f"{calibration.anchors} of ICLR 2022"})
    fitted = ensemble.Fitted(version=version, ensemble=members, calibration=calibration)
    ensemble.FILE.write_text(json.dumps(fitted.model_dump(mode="json"), indent=1) + "\n", encoding="utf-8")
    print(f"Wrote {ensemble.FILE.name}, method {version}: {calibration!r}")


if __name__ == "__main__":
    main()
