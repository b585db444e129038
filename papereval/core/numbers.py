"""Comparing numbers with thresholds, and showing them without seeming to cross one."""

import math
from collections.abc import Iterable
from numbers import Real
from typing import TypeGuard


def settled(value: float) -> float:
    """Round away floating-point dust before a comparison: unrounded, 40.1 - 13.4 is above 26.7."""
    return round(value, 9)


def shown(value: float, *, digits: int = 2, thresholds: Iterable[float] = (), signed: bool = False) -> str:
    """Format a number, adding digits until it reads as on the same side of every threshold as it truly is."""
    value, edges = settled(value), [settled(edge) for edge in thresholds]
    while digits < 9 and any((round(value, digits) >= edge) != (value >= edge) for edge in edges):
        digits += 1
    rounded = round(value, digits)
    sign = "−" if rounded < 0 else "+" if signed and rounded > 0 else ""
    return f"{sign}{abs(rounded):.{digits}f}"


def is_number(value: object) -> TypeGuard[float]:
    """Finite, and not a truth value."""
    try:
        return isinstance(value, Real) and not isinstance(value, bool) and math.isfinite(value)
    except OverflowError:
        return False


def clamp(value: float, low: float, high: float) -> float:
    return max(low, min(high, value))


def count_of(number: int, noun: str, plural: str = "") -> str:
    """As in "1 paper" and "1,200 papers"."""
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"
