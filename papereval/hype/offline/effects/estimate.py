"""A number, and the measure that it is a value of."""

from typing import NamedTuple

from .intervals import Interval
from .tokens import Token

REACH = 40
"""The most tokens between a measure's name and a value."""


class Estimate(NamedTuple):
    kind: str
    number: Token
    interval: Interval | None = None
    name: Token | None = None
    """The measure's name, when the sentence has it."""
    in_table: bool = False
    is_bound: bool = False
    """As in "all rs < .2"."""

    @property
    def measure(self) -> str:
        """Like `kind`, but telling apart the measures that are reported as `other`."""
        return self.name.measure.kind if self.name and self.name.measure else self.kind
