"""The grammar's rules for a value that no measure's name comes before."""

import re
from collections.abc import Iterator

from ...formula import RATIOS
from .estimate import REACH, Estimate
from .intervals import Interval, interval_after
from .tokens import CLOSE, OPEN, PADDING, Token
from .vocabulary import words

_SUBSCRIPTED = re.compile(r"[a-z]{0,6}(OR|HR)(?!Q[oO]?L|V$)\w{0,14}")  # ORmen, pooledHR


def suffixed(tokens: list[Token], at: int) -> Iterator[Estimate]:
    token, after = tokens[at], at + 1 + (tokens[at + 1].key in ("-", "‐", "‑", "–"))
    if token.key == "<pair>" or (token.ends and tokens[at - 1].key in OPEN | {",", ";"}):
        return
    interval = None if token.ends else interval_after(tokens, at)
    if interval and tokens[after].key in OPEN | {"<bounds>"}:  # "4.2 (1.1 to 7.3) percentage points"
        after = interval.position + 1 + (tokens[interval.position + 1].key in CLOSE)
    if _is_points(tokens, token, after) or _shares_points(tokens, at) or _is_gain(tokens, at):
        for number in token.ends or (token,):
            yield Estimate("percentage_point", number, interval)
    elif tokens[after].key in words().multiples and token.is_decimal:
        noun = next(t.key for t in tokens[after + 1 :] if t.key not in words().increases)
        if noun in ("odds", "hazard"):
            yield Estimate(f"{noun}_ratio", token, interval)


def _is_points(tokens: list[Token], number: Token, at: int) -> bool:
    """But "pp" also means pages, "PP" per protocol, and "90% points" most of the data points."""
    unit = tokens[at]
    if unit.key != "<points>" or unit.text in ("PP", "pP") or (unit.text == "%" and number.value > 50):
        return False
    return unit.text != "pp" or all(t.key not in ("<number>", "<range>", "pdf") for t in tokens[at + 1 : at + 3])


def _is_gain(tokens: list[Token], at: int) -> bool:
    """As in "accuracy rose to 89.5% (+2.3%)." """
    if tokens[at - 1].key != "+" or tokens[at + 1].key != "%" or tokens[-PADDING - 1].key != ".":
        return False
    near = tokens[max(0, at - REACH) : at + REACH]
    return all(t.key != "relative" for t in near) and any(t.measure and t.measure.kind == "other_metric" for t in near)


def _shares_points(tokens: list[Token], at: int) -> bool:
    """The first numbers of "3, 5 and 8 percentage points"."""
    for position in range(at + 1, min(at + 12, len(tokens) - 1)):
        key = tokens[position].key
        if key == "<points>":
            return any(t.key in ("and", "or") for t in tokens[at:position]) and tokens[at].value <= 100
        if key not in (",", "and", "or", "<number>"):
            break
    return False


def implied(tokens: list[Token], at: int, named: int, last_measure: str) -> Iterator[Estimate]:
    token = tokens[at]
    interval = interval_after(tokens, at) if token.is_decimal and tokens[at + 1].key not in words().units else None
    if not interval or not interval.fits_ratio(token) or _describes_a_group(tokens, at, interval):
        return
    measure = tokens[named].measure
    if measure and (measure.style == "letters" or measure.kind == "other_summary"):
        measure = None
    kind = _ratio_in_other_words(tokens, at, named) or (measure.kind if measure else "")
    if not kind and tokens[at - 1].key in OPEN | {";", ",", ":"}:
        kind = last_measure
    if kind in RATIOS:
        yield Estimate(kind, token, interval)


def _ratio_in_other_words(tokens: list[Token], at: int, named: int) -> str:
    """As in "ORmen = 1.5" and "higher odds of death (1.5"."""
    if subscripted := _SUBSCRIPTED.fullmatch(tokens[at - 1 - (not tokens[at - 1].text[:1].isalpha())].text):
        return "odds_ratio" if subscripted[1] == "OR" else "hazard_ratio"
    nouns = [t.key for t in tokens[max(named + 1, at - REACH // 2) : at] if t.key in ("odds", "hazard")]
    return f"{nouns[-1]}_ratio" if nouns and named < 0 else ""


def _describes_a_group(tokens: list[Token], at: int, interval: Interval) -> bool:
    """A median with its quartiles can look just like a ratio with its interval."""
    after = interval.position + 1 + (tokens[interval.position + 1].key in CLOSE)
    compared = not {tokens[at - 1].key, tokens[at - 2].key, tokens[after].key}.isdisjoint(("vs", "versus"))
    return tokens[after].key in words().units or (compared and not interval.labelled)
