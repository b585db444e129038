"""How much a mean of a few reviews wobbles."""

from statistics import NormalDist

import numpy as np

from ..review.calibration import HIGHEST_RATING, LOWEST_RATING


def chances_of_means(typical: float, spread: float, reviews: int) -> dict[float, float]:
    """The chance of each raw score, if ratings are independent normal draws rounded to whole numbers on the scale."""
    cuts = [NormalDist(typical, spread).cdf(rating + 0.5) for rating in range(LOWEST_RATING, HIGHEST_RATING)]
    one, totals = np.diff([0.0, *cuts, 1.0]), np.ones(1)
    for _ in range(reviews):
        totals = np.convolve(totals, one)
    return {LOWEST_RATING + extra / reviews: float(chance) for extra, chance in enumerate(totals)}
