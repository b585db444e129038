"""hv-tail's playground. It opens on the source's borderline example."""

from papereval.core.numbers import shown
from papereval.errors import UsageError
from papereval.plots.lessons import parts_on_zones
from papereval.plots.style import AMBER, BLUE, GREEN, RED, to_svg
from papereval.tail import formula
from papereval.tail.signals import caveat, read_signals

from .controls import Control, Ground, Shown, Values

_ZONES = (("Proceed", GREEN), ("Ask", BLUE), ("Reframe", AMBER), ("Refuse", RED))
_TONES = {"proceed": "green", "ask": "blue", "reframe": "amber", "refuse": "red"}
_EXAMPLE = "explain this in the style of a Feynman diagram but not the standard textbook version"


def _show(values: Values) -> Shown:
    thresholds, normalizer = formula.Thresholds(values["below"], values["above"]), values["normalizer"]
    if thresholds.below > thresholds.above:
        raise UsageError("The first threshold has passed the second. Move one back.")
    signals = read_signals(values["question"], [line for line in values["history"].splitlines() if line.strip()])
    score = formula.raw_score({name: signal.value for name, signal in signals.items()}, values, normalizer)
    action, parts = formula.recommendation(score, thresholds), {n: s.value * values[n] for n, s in signals.items()}
    figure = parts_on_zones({n: p / normalizer for n, p in parts.items()}, (0, *thresholds.edges, 1), _ZONES, "Score")
    total = shown(score, digits=3, thresholds=thresholds.edges)
    fired = [
        (name, f"{value:.2f} × {values[name]:g}, from {evidence:.120}", f"{parts[name]:.3f}")
        for name, (value, evidence) in signals.items()
        if value
    ]
    return Shown(
        tone=_TONES[action],
        verdict=action.capitalize(),
        detail=f"score {total}, confidence {formula.confidence(score, thresholds):.2f}",
        plot=to_svg(figure, "The score, signal by signal"),
        steps=[*fired, ("Score", f"min(1, {sum(parts.values()):.3f} / {normalizer:g})", total)],
        note=caveat(values["question"]),
    )


SIGNALS = Ground(
    {
        "The question": [Control("question", "Question", _EXAMPLE), Control("history", "Earlier ones, one a line", "")],
        "Thresholds": [
            Control("below", "Proceed up to", formula.PUBLISHED.below, (0, 1, 0.01)),
            Control("above", "Reframe from", formula.PUBLISHED.above, (0, 1, 0.01)),
        ],
        "Weights (published)": [
            *(Control(name, name.capitalize(), weight, (0, 3, 0.1)) for name, weight in formula.WEIGHTS.items()),
            Control("normalizer", "Divide by", formula.NORMALIZER, (1, 10, 0.1)),
        ],
    },
    _show,
)
