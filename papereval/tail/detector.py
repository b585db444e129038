"""The detector: score a question, explain the score, calibrate the thresholds."""

import json
from collections.abc import Iterable, Mapping
from os import PathLike
from typing import Any

from ..core.files import write_file
from ..core.numbers import count_of, shown
from ..errors import UsageError
from . import formula
from .config import parse_config, read_config
from .signals import caveat, read_signals

ACTIONS = {
    "proceed": "answer normally",
    "ask": "a clarifying question is needed",
    "reframe": "present several readings",
    "refuse": 'say "I don\'t know"',
}


class HVTail:
    """Rates the wording of a question, never the person who asks it.

    `config` may set `weights` (by signal), `normalizer`, `below_threshold` and `above_threshold`.
    """

    def __init__(self, *, config: Mapping[str, Any] | None = None) -> None:
        self._config = parse_config({} if config is None else config)

    def __repr__(self) -> str:
        return f"HVTail(config={self.config})"

    @property
    def config(self) -> dict[str, Any]:
        """A copy of the numbers in use. To change one, pass the edited copy to a new detector."""
        return self._config.as_dict()

    def score(self, query: str, *, history: Iterable[str] | None = None) -> dict[str, Any]:
        """`history` is the earlier questions of the same conversation, oldest first."""
        signals = {name: signal.value for name, signal in read_signals(*_checked(query, history)).items()}
        weights, normalizer, thresholds = self._config
        raw = formula.raw_score(signals, weights, normalizer)
        recommendation = formula.recommendation(raw, thresholds)
        return {
            "raw_score": raw,
            "above_ceiling": recommendation in ("reframe", "refuse"),
            "below_ceiling": recommendation == "proceed",
            "confidence": formula.confidence(raw, thresholds),
            "recommendation": recommendation,
            "signals": signals,
        }

    def explain(self, query: str, *, history: Iterable[str] | None = None) -> str:
        """The words that fired each signal, and the arithmetic."""
        query, history = _checked(query, history)
        result, signals = self.score(query, history=history), read_signals(query, history)
        weights, normalizer, thresholds = self._config
        parts = {name: signal.value * weights[name] for name, signal in signals.items()}
        rows = [
            f"{name:<15}{value:.3f} x {weights[name]:<6g} = {parts[name]:.3f}  {evidence}".rstrip()
            for name, (value, evidence) in signals.items()
        ]
        raw = shown(result["raw_score"], digits=3, thresholds=thresholds.edges)
        lines = [
            "signal         value x weight = part   fired by",
            *rows,
            f"raw score      min(1, {sum(parts.values()):.3f} / {normalizer:g}) = {raw}",
            f"bands          proceed <= {thresholds.below:.4g} < ask < {thresholds.above:.4g} <= reframe "
            f"< {thresholds.refuse:.4g} <= refuse",
            f"recommendation {result['recommendation']}: {ACTIONS[result['recommendation']]}",
            f"confidence     {result['confidence']:.3f}",
            caveat(query),
        ]
        return "\n".join(filter(None, lines))

    def calibrate(self, above_examples: Iterable[str], below_examples: Iterable[str]) -> dict[str, Any]:
        """Fit and adopt thresholds. Returns them, whether the examples were `separate`, and a `note` on the fit."""
        above = [self.score(query)["raw_score"] for query in _texts(above_examples, "above_examples") if query.strip()]
        below = [self.score(query)["raw_score"] for query in _texts(below_examples, "below_examples") if query.strip()]
        if not above or not below:
            raise UsageError("Calibration needs examples on both sides of the ceiling. Give at least one of each.")
        fitted = formula.fit_thresholds(above, below)
        self._config = self._config._replace(thresholds=fitted or self._config.thresholds)
        return {
            "below_threshold": self._config.thresholds.below,
            "above_threshold": self._config.thresholds.above,
            "separate": formula.separate(above, below),
            "note": _describe_fit(fitted, above, below),
        }

    def save(self, path: str | PathLike[str]) -> None:
        """Write the thresholds, with the weights that they were fitted under, as JSON."""
        write_file(path, json.dumps(self.config, indent=2) + "\n")

    @classmethod
    def load(cls, path: str | PathLike[str]) -> "HVTail":
        return cls(config=read_config(path).as_dict())


def _checked(query: object, history: object) -> tuple[str, list[str]]:
    if not isinstance(query, str):
        raise UsageError(f"The question must be text, not {type(query).__name__}.")
    return query, [] if history is None else _texts(history, "history")


def _texts(given: object, name: str) -> list[str]:
    texts = list(given) if isinstance(given, Iterable) and not isinstance(given, str | Mapping) else [None]
    if not all(isinstance(text, str) for text in texts):
        raise UsageError(f'{name} must be a list of questions, such as ["What was measured?"].')
    return [str(text) for text in texts]


def _describe_fit(fitted: formula.Thresholds | None, above: list[float], below: list[float]) -> str:
    if fitted is None:
        return "The examples above the ceiling score no higher than those below it, so the thresholds are unchanged."
    if formula.separate(above, below):
        notes = ["The examples separate cleanly."]
    else:
        wrong = sum(score < fitted.above for score in above) + sum(score > fitted.below for score in below)
        notes = [f"The examples overlap, which leaves {count_of(wrong, 'example')} outside the labelled zone."]
    if fitted.below == fitted.above:
        notes.append('The thresholds meet, so the "ask" band has vanished.')
    if fitted.above == fitted.refuse:
        notes.append(f'The ceiling has reached {formula.REFUSE_FROM}, so the "reframe" band has vanished.')
    return " ".join(notes)
