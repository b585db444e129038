"""The Hype Gap's playground. It opens on the source's worked example."""

from papereval.course.worked import checked_statistic, work_out
from papereval.hype import formula
from papereval.hype.labels import kind_name
from papereval.hype.result import Weights, score_numbers, shown_gap
from papereval.hype.schema import KINDS
from papereval.plots.lessons import on_the_plane
from papereval.plots.style import to_svg

from .controls import Control, Ground, Shown, Values

_CLAIMS, _STATISTICS = ({"": "None"} | {k: kind_name(k) for k in KINDS[role]} for role in ("claim", "statistic"))


def _show(values: Values) -> Shown:
    claims = [(values[f"claim{n}"], int(values[f"intensity{n}"])) for n in (1, 2) if values[f"claim{n}"]]
    claims += [("novelty", 1)] * int(values["more"])
    statistics = [checked_statistic((values[f"kind{n}"], values[f"value{n}"])) for n in (1, 2) if values[f"kind{n}"]]
    weights = Weights(
        claims={kind: values[kind] for kind in formula.CLAIM_WEIGHTS},
        pervasiveness=values["count"],
        bands=tuple(values[name] for name in formula.BAND_NAMES),
        neutral=values["neutral"],
        bonus=values["bonus"],
    )
    score, published = (score_numbers(claims, statistics, values["justified"], w) for w in (weights, Weights()))
    return Shown(
        tone=score.verdict,
        verdict=score.verdict,
        detail=f"gap {shown_gap(score.gap)}",
        plot=to_svg(on_the_plane(score, published), "Hype against evidence, over the verdict bands"),
        steps=work_out(claims, statistics, values["justified"], weights).steps[:-1],
        note="" if score == published else f"The ring is this paper under the usual weights: {published}.",
    )


GAP = Ground(
    {
        "Claims": [
            Control("claim1", "First claim", "superlative", options=_CLAIMS),
            Control("intensity1", "Its intensity", 3, (1, 5, 1)),
            Control("claim2", "Second claim", "", options=_CLAIMS),
            Control("intensity2", "Its intensity", 2, (1, 5, 1)),
            Control("more", "More mild claims", 0, (0, 200, 1)),
        ],
        "Evidence": [
            Control("kind1", "First statistic", "cohens_d", options=_STATISTICS),
            Control("value1", "Its value", 0.9),
            Control("kind2", "Second statistic", "", options=_STATISTICS),
            Control("value2", "Its value", 0.3),
            Control("justified", "Justifies its effect size", False),
        ],
        "Weights (published)": [
            *(Control(kind, kind_name(kind), weight, (0, 2, 0.1)) for kind, weight in formula.CLAIM_WEIGHTS.items()),
            Control("count", "Pervasiveness", formula.PERVASIVENESS, (0, 2, 0.1)),
            Control("neutral", "Neutral evidence", formula.NEUTRAL_EVIDENCE, (0, 10, 0.5)),
            Control("bonus", "Justification bonus", formula.JUSTIFICATION_BONUS, (1, 1.5, 0.05)),
        ],
        "Band scores (only the last is published)": [
            Control(name, name.capitalize(), score, (0, 10, 0.5))
            for name, score in zip(formula.BAND_NAMES, formula.BAND_SCORES, strict=True)
        ],
    },
    _show,
)
