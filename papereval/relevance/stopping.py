"""When to stop: the hypergeometric test of Callaghan and Müller-Hansen (2020), Systematic Reviews 9:273."""

from collections.abc import Sequence
from itertools import accumulate

import numpy as np

from ..core.numbers import count_of, shown
from ..errors import UsageError
from .schema import Progress


def p_value(labels: Sequence[bool], total: int, recall: float = 0.95) -> float:
    """How likely the latest decisions would find so little if the target recall had not been reached.

    `labels` are in screening order, True for relevant. Each run of latest decisions is treated as a random sample of
    what was left when it began, which errs on the safe side while the queue is better than chance.
    """
    from scipy.stats import hypergeom

    if len(labels) >= total:
        return 0.0
    # Of the runs that hold the same finds, the longest is the most telling: it starts just after a find.
    starts = np.append(0, np.flatnonzero(labels) + 1)
    found, found_before = len(starts) - 1, np.arange(len(starts))
    fewest_that_miss = np.floor(np.round(found / recall, 9)) + 1
    left, relevant_left = total - starts, fewest_that_miss - found_before
    if fewest_that_miss - found > total - len(labels):
        return 0.0
    return float(hypergeom.cdf(found - found_before, left, relevant_left, len(labels) - starts).min())


def progress_of(labels: Sequence[bool], total: int, recall: float, confidence: float) -> Progress:
    for name, share in (("recall", recall), ("confidence", confidence)):
        if not isinstance(share, int | float) or not 0 < share < 1:
            raise UsageError(f"The {name} must be a share between 0 and 1, such as 0.95, not {share!r}.")
    p = p_value(labels, total, recall)
    may_stop = bool(labels) and p < 1 - confidence
    tested = f"{100 * recall:g}% of the relevant records are found (p = {shown(p, thresholds=[1 - confidence])})"
    if not labels:
        advice = "Nothing is screened yet."
    elif len(labels) == total:
        advice = "Every record is screened."
    elif may_stop:
        unread = count_of(total - len(labels), "record")
        advice = f"You may stop with {unread} unread: with {100 * confidence:g}% confidence, at least {tested}."
    else:
        advice = f"Keep screening: it is not yet shown that {tested}."
    curve = tuple(accumulate(map(int, labels)))
    return Progress(
        total=total,
        screened=len(labels),
        found=sum(labels),
        curve=curve,
        recall=recall,
        confidence=confidence,
        p_value=p,
        may_stop=may_stop,
        advice=advice,
    )
