"""The reviewer's playgrounds: calibration, and the noise in a mean of reviews."""

from functools import cache
from statistics import fmean

from papereval.core.numbers import count_of, shown
from papereval.course.noise import chances_of_means
from papereval.plots.lessons import chances_on_zones, dots_on_zones
from papereval.plots.style import AMBER, GREEN, MUTED, RED, to_svg
from papereval.review.calibration import ACCEPT_AT, PUBLISHED_ACCEPTED_RAW, PUBLISHED_BAR, CalibratedScore, Calibration
from papereval.review.form import ENSEMBLE
from papereval.review.series import Series

from .controls import Control, Ground, Shown, Values

_ZONES = (("Under the bar", RED), ("Publish", AMBER), ("Accept", GREEN))
_TONES = {"Accept": "green", "Reject, but publishable": "amber", "Reject, under the bar": "red"}


def _outcome(score: CalibratedScore) -> str:
    return list(_TONES)[0 if score.verdict == "accept" else 1 if score.publishable else 2]


@cache
def _published() -> list[tuple[str, float]]:
    table = Series.published().table()
    return list(zip(table["title"], table["raw"], strict=True))


def _show_calibration(values: Values) -> Shown:
    ratings = [values[f"rating{n}"] for n in range(ENSEMBLE)]
    calibration = Calibration(accepted_mean=values["accepted"], rejected_mean=values["rejected"], anchors="")
    score, bar = calibration.apply(fmean(ratings)), calibration.bar or 0.0
    others = [(title, calibration.apply(raw)) for title, raw in _published()]
    places = [score.calibrated, bar, ACCEPT_AT, *(other.calibrated for _, other in others)]
    edges = (min(places) - 0.7, min(bar, ACCEPT_AT), ACCEPT_AT, max(places) + 0.7)
    dots = [(other.calibrated, MUTED, title) for title, other in others]
    figure = dots_on_zones(dots, edges, _ZONES, "Calibrated score", step=0.05, marked=score.calibrated)
    calibrated, factor = shown(score.calibrated, thresholds=(bar, ACCEPT_AT)), f"{calibration.factor:.4f}"
    accepted = sum(other.verdict == "accept" for _, other in others)
    return Shown(
        tone=_TONES[_outcome(score)],
        verdict=_outcome(score),
        detail=f"{calibrated} calibrated",
        plot=to_svg(figure, "Your paper among the source's, on the calibrated scale"),
        steps=[
            ("Raw", f"({' + '.join(f'{rating:g}' for rating in ratings)}) / {ENSEMBLE}", shown(score.raw)),
            ("Factor", f"{ACCEPT_AT} / {values['accepted']:g}", factor),
            ("Calibrated", f"{score.raw:g} × {factor}", calibrated),
            ("Publishing bar", f"{values['rejected']:g} × {factor}", shown(bar)),
        ],
        note=f"The dots are the source's {len(others)} papers. With these anchors, {accepted} are accepted and "
        f"{sum(not other.publishable for _, other in others)} are under the bar.",
    )


def _show_noise(values: Values) -> Shown:
    calibration, reviews = Calibration.published(), int(values["reviews"])
    chances = chances_of_means(values["typical"], values["spread"], reviews)
    outcomes = dict.fromkeys(_TONES, 0.0)
    for raw, chance in chances.items():
        outcomes[_outcome(calibration.apply(raw))] += chance
    rescaled = {raw * calibration.factor: chance for raw, chance in chances.items()}
    figure = chances_on_zones(rescaled, (1, PUBLISHED_BAR, ACCEPT_AT, 10), _ZONES, "Calibrated score")
    likeliest = max(outcomes, key=outcomes.__getitem__)
    return Shown(
        tone=_TONES[likeliest],
        verdict=likeliest,
        detail=f"{outcomes[likeliest]:.0%} of the time",
        plot=to_svg(figure, "The chance of each score that one paper may get"),
        steps=[(outcome, "", f"{outcomes[outcome]:.0%}") for outcome in _TONES],
        note=f"One paper, scored again and again with {count_of(reviews, 'fresh review')}. This is our model, with "
        "independent whole-number ratings: the source publishes no spread.",
    )


CALIBRATION = Ground(
    {
        "Overall ratings": [
            Control(f"rating{n}", f"Review {n + 1}", 4 + (n == 2), (1, 10, 1)) for n in range(ENSEMBLE)
        ],
        "The judge's mean raw score on": [
            Control("accepted", "Accepted papers", PUBLISHED_ACCEPTED_RAW, (2, 8, 0.01)),
            Control(
                "rejected", "Rejected papers", round(PUBLISHED_BAR / Calibration.published().factor, 2), (2, 8, 0.01)
            ),
        ],
    },
    _show_calibration,
)
NOISE = Ground(
    {
        "One paper": [
            Control("typical", "Its typical rating", 3.8, (2, 6, 0.1)),
            Control("spread", "Spread of ratings (sd)", 0.8, (0.1, 2, 0.1)),
            Control("reviews", "Reviews in the mean", ENSEMBLE, (1, 50, 1)),
        ]
    },
    _show_noise,
)
