"""The editable numbers of a detector, checked, and their JSON file."""

import json
from collections.abc import Mapping
from os import PathLike
from typing import Any, NamedTuple

from ..core.files import MEGABYTE, decode_text, read_file
from ..core.numbers import is_number
from ..errors import PaperEvalError, UsageError, require_choice
from .formula import NORMALIZER, PUBLISHED, WEIGHTS, Thresholds

MAX_WEIGHT = 1e6


class Config(NamedTuple):
    weights: Mapping[str, float] = WEIGHTS
    normalizer: float = NORMALIZER
    thresholds: Thresholds = PUBLISHED

    def as_dict(self) -> dict[str, Any]:
        return {
            "weights": dict(self.weights),
            "normalizer": self.normalizer,
            "below_threshold": self.thresholds.below,
            "above_threshold": self.thresholds.above,
        }


def parse_config(given: object) -> Config:
    """Whatever is left out keeps its published value."""
    values = _over(Config().as_dict(), given, "setting")
    weights = _over(WEIGHTS, values["weights"], "signal")
    below, above = (_number(name, values[name], 0, 1) for name in ("below_threshold", "above_threshold"))
    if below > above:
        raise UsageError(f"below_threshold ({below:g}) is over above_threshold ({above:g}). Lower it, or swap them.")
    return Config(
        {name: _number(f"The weight of {name}", weight, 0, MAX_WEIGHT) for name, weight in weights.items()},
        _number("normalizer", values["normalizer"], 1 / MAX_WEIGHT, MAX_WEIGHT),
        Thresholds(below, above),
    )


def read_config(path: str | PathLike[str]) -> Config:
    text = decode_text(read_file(path, MEGABYTE), str(path))
    try:
        return parse_config(json.loads(text))
    except (ValueError, RecursionError) as error:
        raise PaperEvalError(f"{path} is not JSON ({error}). Correct it, or save the thresholds again.") from error
    except UsageError as error:
        raise PaperEvalError(f"{path}: {error}") from error


def _over(defaults: Mapping[str, Any], given: object, what: str) -> dict[str, Any]:
    if not isinstance(given, Mapping):
        raise UsageError(f"Expected {what}s by name, not {type(given).__name__}. Use any of: {', '.join(defaults)}.")
    for name in given:
        require_choice(name, defaults, what)
    return {**defaults, **given}


def _number(name: str, value: object, low: float, high: float) -> float:
    if not is_number(value) or not low <= value <= high:
        raise UsageError(f"{name} is {value!r}. Give a number from {low:g} to {high:g}.")
    return float(value)
