"""Which numbers in a sentence are the values of which measures.

A number takes its measure by the first of these rules that fits:

    suffix     11.5 percentage points; 2.3 times the odds
    adjacent   OR 1.5; odds ratio [OR] (95% CI), 1.5; r(48) = .31
    announced  the hazard ratio for stroke was 0.8
    listed     ORs were 1.2, 1.5 and 1.9, respectively
    implied    0.91 (0.75 to 1.11), after an odds ratio was named
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from ...formula import BAND_EDGES, RATIOS
from .intervals import Interval, interval_after
from .tokens import CLOSE, OPEN, PADDING, Token
from .vocabulary import Measure, words

REACH = 40
"""The most tokens between a measure's name and a value."""
LARGEST_D = 6
SLOWEST_PULSE = 25
_SUBSCRIPTED = re.compile(r"[a-z]{0,6}(OR|HR)(?!Q[oO]?L|V$)\w{0,14}")  # ORmen, pooledHR
_ASIDES = frozenset({"<bounds>", "<range>", "<pair>", "<p>", "<companion>", "<interval>", "%"}) | OPEN | CLOSE


class Estimate(NamedTuple):
    kind: str
    number: Token
    interval: Interval | None = None
    name: Token | None = None
    """The measure's name, when the sentence has it."""
    in_table: bool = False
    is_bound: bool = False
    """As in "all rs < .2"."""


def estimates(tokens: list[Token], implied: str = "") -> list[Estimate]:
    """`implied` is the kind of the measure last named before this sentence."""
    found: list[Estimate] = []
    named = last = taken = -1
    for at, token in enumerate(tokens):
        if token.measure and not _is_part_of_name(tokens, named, at):
            named, last = at, -1
        elif token.key in ("<number>", "<spelled>", "<range>", "<pair>") and at > taken:
            new = list(_suffixed(tokens, at)) or list(_named(tokens, at, named, last))
            if new and (measure := tokens[named].measure) and (new[0].name or new[0].kind == measure.kind):
                last = at
            new = new or list(_implied(tokens, at, named, implied))
            if new and new[0].interval:
                taken = new[0].interval.position
            found += new
    # "2.3 times the odds (OR 2.3)" is one estimate.
    stated = {(e.kind, e.number.value) for e in found if e.name}
    return [e for e in found if e.name or e.interval or (e.kind, e.number.value) not in stated]


def _is_part_of_name(tokens: list[Token], named: int, at: int) -> bool:
    """The second name in "effect size (d)" or "the odds ratio for mean pressure" starts no new measure."""
    first, second = tokens[named].measure, tokens[at].measure
    if not first or not second or at - named > REACH or any(t.is_decimal for t in tokens[named:at]):
        return False
    if first.kind == second.kind:
        return second.style in ("letters", "terms") and first.style == "names" and at - named <= 3
    if _is_any_effect_size(tokens[at]):
        return at - named <= 2 and first.kind != "other_summary"
    followed = tokens[at + 1].key.isalpha() and tokens[at + 1].key not in words().links
    return followed and first.kind in BAND_EDGES and (second.kind not in BAND_EDGES or second.style == "letters")


def _is_any_effect_size(name: Token) -> bool:
    """Whether the name is just "effect size", which is a d unless something says otherwise."""
    return name.text.lower() in ("effect", "es", "ess") and name.measure is not None and name.measure.kind == "cohens_d"


def _suffixed(tokens: list[Token], at: int) -> Iterator[Estimate]:
    token, after = tokens[at], at + 1 + (tokens[at + 1].key in ("-", "‐", "‑", "–"))
    if token.key == "<pair>" or (token.ends and tokens[at - 1].key in OPEN | {",", ";"}):
        return
    interval = None if token.ends else interval_after(tokens, at)
    if interval and tokens[after].key in OPEN | {"<bounds>"}:  # "4.2 (1.1 to 7.3) percentage points"
        after = interval.position + 1 + (tokens[interval.position + 1].key in CLOSE)
    if _is_points(tokens, after) or _shares_points(tokens, at) or _is_gain(tokens, at):
        for number in token.ends or (token,):
            yield Estimate("percentage_point", number, interval)
    elif tokens[after].key in words().multiples and token.is_decimal:
        noun = next(t.key for t in tokens[after + 1 :] if t.key not in words().increases)
        if noun in ("odds", "hazard"):
            yield Estimate(f"{noun}_ratio", token, interval)


def _is_points(tokens: list[Token], at: int) -> bool:
    """But "pp" also means pages, and "PP" per protocol."""
    if tokens[at].key != "<points>" or tokens[at].text == "PP":
        return False
    return tokens[at].text != "pp" or all(t.key not in ("<number>", "<range>") for t in tokens[at + 1 : at + 3])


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


def _named(tokens: list[Token], at: int, named: int, last: int) -> Iterator[Estimate]:
    name, token = tokens[named], tokens[at]
    if not name.measure or token.key in ("<spelled>", "<pair>") or at - max(named, last) > REACH:
        return
    if token.ends and any(t.key == "<interval>" for t in tokens[max(0, named - 3) : at]):
        return  # "the 95% CI for the odds ratio was 1.1 to 3.6"
    interval = None if token.ends else interval_after(tokens, at)
    if last >= 0:
        fits = _listed(tokens, named, last, at, interval)
    else:
        fits = _adjacent(name.measure, tokens, named, at) or _announced(name.measure, tokens, named, at, interval)
    for number in (token.ends or (token,)) if fits else ():
        if kind := _kind(tokens, name, at, number, interval):
            yield Estimate(kind, number, interval, name, is_bound=tokens[at - 1].key in words().bounds)


def _adjacent(measure: Measure, tokens: list[Token], named: int, at: int) -> bool:
    gap = tokens[named + 1 : at]
    if tokens[at + 1].key in CLOSE and tokens[at + 2].key in words().equals:
        return False  # degrees of freedom
    if len(gap) > 2 and gap[0].key in OPEN and gap[2].key in CLOSE:
        gap = gap[3:]  # degrees of freedom, or an abbreviation
    keys = [t.key for t in gap if t.key not in ("<pair>", "<interval>", "<measure>", "+", "?")]
    signs = words().equals | words().bounds
    if measure.style == "letters":
        keys = keys[tokens[named - 1].key in OPEN and gap[:1] != [] and gap[0].key in CLOSE :]  # "an effect (d) of"
        return " ".join(keys) in words().letter_links or (0 < len(keys) <= 2 and all(key in signs for key in keys))
    if _leaves_bracket(gap) and not any(t.measure for t in gap) and tokens[named - 1].key not in OPEN:
        return False
    return all(key in signs or key in words().links or key in words().dashes for key in keys) and keys[-1:] != ["to"]


def _announced(measure: Measure, tokens: list[Token], named: int, at: int, interval: Interval | None) -> bool:
    if measure.style not in ("names", "symbols") or _leaves_bracket(tokens[named + 1 : at]):
        return False
    if interval and (interval.labelled or interval.holds(tokens[at])) and measure.kind in RATIOS:
        return True
    if (
        interval
        and interval.holds(tokens[at])
        and measure.kind != "correlation"
        and not _is_any_effect_size(tokens[named])
    ):
        return tokens[at - 1].key not in OPEN
    verb = at - 1
    while tokens[verb].key in words().hedges:
        verb -= 1
    if tokens[verb].key in ("from", "to", "between"):
        return tokens[verb - 1].key in words().ranging
    if tokens[verb].key in ("=", "¼", ":") and measure.kind not in RATIOS:
        return False
    return tokens[verb].key in words().verbs and not any(t.key in ("<p>", "p") for t in tokens[named:at])


def _listed(tokens: list[Token], named: int, last: int, at: int, interval: Interval | None) -> bool:
    token, previous = tokens[at], tokens[last]
    if token.ends or _leaves_bracket(tokens[named + 1 : at]) or tokens[at - 1].key not in words().joiners:
        return False
    if not interval and (_looks_like_bounds(tokens, last, at) or tokens[at - 2].key == "<interval>"):
        return False
    if all(t.key in _ASIDES or t.key in words().joiners or t.key == "." for t in tokens[last + 1 : at]):
        return True
    return bool(interval) or (tokens[at - 1].key != ";" and _places(token) == _places(previous) > 0)


def _looks_like_bounds(tokens: list[Token], last: int, at: int) -> bool:
    """The last two numbers of "OR 1.5, 1.2, 1.9"."""
    low = at if at == last + 2 else at - 2
    if low != last + 2 or tokens[low + 1].key != "," or tokens[low + 2].key != "<number>":
        return False
    return tokens[low].value < tokens[last].value < tokens[low + 2].value and tokens[low + 3].key in CLOSE | {";"}


def _implied(tokens: list[Token], at: int, named: int, implied: str) -> Iterator[Estimate]:
    token, measure = tokens[at], tokens[named].measure
    subscripted = _SUBSCRIPTED.fullmatch(tokens[at - 1 - (not tokens[at - 1].text[:1].isalpha())].text)
    if subscripted:
        measure = Measure("odds_ratio" if subscripted[1] == "OR" else "hazard_ratio", "symbols")
    kind = measure.kind if measure and measure.style != "letters" else implied
    if kind not in RATIOS or not token.is_decimal or tokens[at + 1].key in words().units:
        return
    interval = interval_after(tokens, at)
    if not interval or not interval.fits_ratio(token) or tokens[interval.position + 1].key in words().units:
        return
    if (measure and measure.kind == kind) or tokens[at - 1].key in OPEN | {";", ",", ":"}:
        yield Estimate(kind, token, interval)


def _kind(tokens: list[Token], name: Token, at: int, number: Token, interval: Interval | None) -> str:
    """The kind of statistic, or "" when this cannot be a value of the measure that was named."""
    assert name.measure
    kind, before, after = name.measure.kind, tokens[at - 1], tokens[at + 1]
    per_cent = after.key == "%"
    if name.text in ("r2", "R2") and any(t.text in ("r1", "R1") for t in tokens):
        kind = "correlation"  # the second of a series, not a square
    if kind.startswith("other"):
        return "other" if number.is_decimal or per_cent or interval else ""
    if per_cent and (kind == "percentage_point" or (interval and (kind == "difference" or _is_any_effect_size(name)))):
        return "percentage_point"
    if kind in ("difference", "percentage_point"):
        return "other" if interval or per_cent else ""
    if after.key in words().units or (after.key in ("/", "<measure>") and after.start == number.end):
        return ""
    if _is_any_effect_size(name) and (abs(number.value) > LARGEST_D or _names_another_measure(tokens)):
        return "other"
    if kind == "hazard_ratio" and name.measure.style == "symbols" and number.value > SLOWEST_PULSE:
        return kind if interval and interval.fits_ratio(number) and not interval.is_centred_on(number) else ""
    if number.is_decimal:
        return kind
    # A whole number is more often a count, a citation or a variable's setting.
    stated = before.key in words().equals or before.key in ("of", "was")
    return kind if kind in RATIOS and (interval or (stated and number.value < 20)) else ""


def _names_another_measure(tokens: list[Token]) -> bool:
    return any(t.text.lower().startswith(("eta", "η", "omega", "ω", "cram")) or t.text in ("f", "f2") for t in tokens)


def _leaves_bracket(gap: list[Token]) -> bool:
    depth = 0
    for position, token in enumerate(gap):
        depth += (token.key in OPEN) - (token.key in CLOSE)
        if depth < 0 and not (position <= 1 and all(t.measure or t.key.isalpha() for t in gap[:position])):
            return True
        depth = max(depth, 0)
    return False


def _places(number: Token) -> int:
    return len(number.text.replace("·", ".").partition(".")[2])
