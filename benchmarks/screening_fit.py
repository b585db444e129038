"""Fit each assessor's alpha and beta, and report how the index does on reviews left out of the fit.

python -m benchmarks.screening_fit [--write] [BACKEND...]
"""

import argparse
import json
from collections.abc import Sequence

import numpy as np
import pandas as pd
from sklearn.metrics import roc_auc_score

from papereval.relevance.assessors.reading import CALIBRATIONS, Lines
from papereval.relevance.formula import INCLUDE_AT, SCALE, WEIGHTS, review_from

from .screening_reviews import Review, reviews

MAY_LOSE = 0.015
"""The share of wanted records that the excluded tier may hold in the fit: well under 5%, as reviews vary widely."""
TOP = 0.999
"""The quantile of raw scores that lands on the top of the scale."""


def raw_scores(review: Review, backend: str) -> pd.DataFrame:
    screening = review.assessed(backend)
    with screening._current():
        sheet = screening._scores()
    rows = pd.DataFrame([sheet[record.id].reading.raw for record in review.records])
    return rows.assign(wanted=list(review.wanted.values()), has_abstract=[r.has_abstract for r in review.records])


def index_of(rows: pd.DataFrame, lines: Lines) -> "pd.Series[float]":
    scores = pd.DataFrame({name: alpha + beta * rows[name] for name, (alpha, beta) in lines.items()})
    return (scores.clip(0, SCALE) * pd.Series(WEIGHTS)).sum(axis=1)


def outcome(rows: pd.DataFrame, lines: Lines) -> dict[str, float]:
    index = index_of(rows, lines)
    excluded, included = (index < review_from()) & rows.has_abstract, index >= INCLUDE_AT
    return {
        "excluded": excluded.mean(),
        "wanted in excluded": excluded[rows.wanted].mean(),
        "included": included.mean(),
        "wanted in included": included[rows.wanted].mean(),
    }


def fit(tables: Sequence[pd.DataFrame]) -> Lines:
    """Spread each dimension over the scale, then lower its foot as far as loses few wanted records."""
    tops = pd.concat(tables)[list(WEIGHTS)].quantile(TOP)
    for foot in np.arange(20, -40, -0.5):
        lower: Lines = {name: (float(foot), round((SCALE - foot) / tops[name], 4)) for name in WEIGHTS}
        if foot < 20 and np.mean([outcome(rows, lower)["wanted in excluded"] for rows in tables]) > MAY_LOSE:
            break
        lines = lower
    return lines


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("backends", nargs="*", default=["offline", "semantic"])
    parser.add_argument("--write", action="store_true", help="replace the shipped calibrations")
    options, fitted = parser.parse_args(), json.loads(CALIBRATIONS.read_text(encoding="utf-8"))
    for backend in options.backends:
        tables, results = {review.name: raw_scores(review, backend) for review in reviews()}, {}
        for name, rows in tables.items():
            lines = fit([others for other, others in tables.items() if other != name])
            results[name] = {"AUC": roc_auc_score(rows.wanted, index_of(rows, lines)), **outcome(rows, lines)}
        table = pd.DataFrame(results).T
        table.loc["mean"], fitted[backend] = table.mean(), fit(list(tables.values()))
        print(f"{backend}, each review left out of its fit\n{table.round(3).to_string()}\n{fitted[backend]}\n")
    if options.write:
        rows_of_file = ",\n".join(f'  "{backend}": {json.dumps(lines)}' for backend, lines in fitted.items())
        CALIBRATIONS.write_text(f"{{\n{rows_of_file}\n}}\n", encoding="utf-8")


if __name__ == "__main__":
    main()
