"""What a playground is made of: groups of controls, and a function from their values to what is shown."""

import math
from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from markupsafe import Markup

from papereval.errors import UsageError

Values = Mapping[str, Any]


class Control(NamedTuple):
    """The default's type picks the element: a tick box, a slider if it has a span, a list if it has options."""

    name: str
    label: str
    default: float | str | bool
    span: tuple[float, float, float] | None = None
    """Lowest, highest and step."""
    options: Mapping[str, str] | None = None

    def parse(self, text: str) -> float | str | bool:
        if isinstance(self.default, bool):
            return bool(text)
        if isinstance(self.default, str):
            return text
        try:
            value = float(text)
        except ValueError:
            value = math.nan
        if not math.isfinite(value):
            raise UsageError(f"{self.label} needs a number.")
        return value


class Shown(NamedTuple):
    tone: str
    verdict: str
    detail: str
    plot: Markup
    steps: Sequence[tuple[str, str, str]]
    note: str = ""


class Ground(NamedTuple):
    groups: Mapping[str, Sequence[Control]]
    show: Callable[[Values], Shown]
