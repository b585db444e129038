"""The Relativity Index's playgrounds: one record, and what a threshold costs a whole search."""

from papereval.core.numbers import shown
from papereval.course.samples import sample_search
from papereval.errors import UsageError
from papereval.plots.lessons import dots_on_zones, parts_on_zones
from papereval.plots.style import AMBER, BLUE, GREEN, LINE, RED, to_svg
from papereval.relevance import formula
from papereval.relevance.formula import NAMES, SCALE, Dimension

from .controls import Control, Ground, Shown, Values

_ZONES = (("Excluded", RED), ("Manual review", AMBER), ("Included", GREEN))
_TONES = {"excluded": "red", "manual review": "amber", "included": "green"}
_THRESHOLD = Control("threshold", "Inclusion threshold", formula.INCLUDE_AT, (0, SCALE, 0.1))
_WEIGHTS = [Control(f"weight_{d}", NAMES[d], weight, (0, 1, 0.002)) for d, weight in formula.WEIGHTS.items()]


def _weights(values: Values) -> dict[Dimension, float]:
    """Scaled to add up to 1."""
    total = sum(values[f"weight_{d}"] for d in NAMES)
    if not total:
        raise UsageError("Give at least one dimension some weight.")
    return {d: values[f"weight_{d}"] / total for d in NAMES}


def _edges(threshold: float) -> tuple[float, ...]:
    return 0, formula.review_from(threshold), threshold, SCALE


def _show_index(values: Values) -> Shown:
    weights, threshold = _weights(values), values["threshold"]
    scores = {d: formula.calibrated(values[d], values[f"alpha_{d}"], values[f"beta_{d}"]) for d in NAMES}
    index = formula.index_of(scores, weights)
    tier, parts = formula.tier(index, threshold), {d.upper(): weights[d] * scores[d] for d in NAMES}
    steps = [
        (
            d.upper(),
            f"{values[f'alpha_{d}']:g} + {values[f'beta_{d}']:g} × {values[d]:g} → {scores[d]:.1f}, × {weights[d]:.3f}",
            shown(parts[d.upper()]),
        )
        for d in NAMES
    ]
    total = shown(index, thresholds=_edges(threshold)[1:3])
    return Shown(
        tone=_TONES[tier],
        verdict=tier.capitalize(),
        detail=f"index {total}",
        plot=to_svg(parts_on_zones(parts, _edges(threshold), _ZONES, "Relativity Index"), "The index, part by part"),
        steps=[*steps, ("Index", "the sum", total)],
        note="Sub-scores are held to 0–65, and the weights are scaled to add up to 1.",
    )


def _show_threshold(values: Values) -> Shown:
    weights, threshold = _weights(values), values["threshold"]
    records = sample_search().sort_values("wanted", ascending=False, kind="stable").to_dict("records")
    for r in records:
        r["ri"] = formula.index_of({d: r[d] for d in NAMES}, weights)
    unread = [r for r in records if formula.tier(r["ri"], threshold, has_abstract=r["has_abstract"]) == "excluded"]
    missed, wanted = [r for r in unread if r["wanted"]], sum(r["wanted"] for r in records)
    dots = [(r["ri"], BLUE if r["wanted"] else LINE, r["title"]) for r in records]
    figure = dots_on_zones(dots, _edges(threshold), _ZONES, "Relativity Index (wanted records in blue)", step=1.5)
    return Shown(
        tone="red" if missed else "green",
        verdict=f"{len(missed)} of {wanted} missed",
        detail=f"to skip {len(unread)} of {len(records)} records",
        plot=to_svg(figure, "Every record of the search, by its index"),
        steps=[
            ("Excluded below", f"{threshold:g} − {formula.REVIEW_BAND}", f"{formula.review_from(threshold):g}"),
            ("Reading saved", f"{len(unread)} / {len(records)}", f"{len(unread) / len(records):.0%}"),
            ("Recall", f"{wanted - len(missed)} / {wanted}", f"{1 - len(missed) / wanted:.0%}"),
        ],
        note="Point at a dot for its title. A record with no abstract is never excluded.",
    )


INDEX = Ground(
    {
        "Raw sub-scores": [
            Control(d, NAMES[d], raw, (0, 100, 1)) for d, raw in zip(NAMES, (55, 35, 90, 20), strict=True)
        ],
        "Tiers": [_THRESHOLD],
        "Weights (published)": _WEIGHTS,
        "Calibration (not published)": [
            control
            for d in NAMES
            for control in (
                Control(f"alpha_{d}", f"{d.upper()} α", 9, (-60, 40, 1)),
                Control(f"beta_{d}", f"{d.upper()} β", 0.6, (0, 2, 0.05)),
            )
        ],
    },
    _show_index,
)
THRESHOLD = Ground({"Tiers": [_THRESHOLD], "Weights (published)": _WEIGHTS}, _show_threshold)
