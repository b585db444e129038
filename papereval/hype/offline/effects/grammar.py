"""Which numbers in a sentence are the values of which measures.

A number takes its measure by the first of these rules that fits:

    suffix     11.5 percentage points; 2.3 times the odds
    adjacent   OR 1.5; odds ratio [OR] (95% CI), 1.5; r(48) = .31
    announced  the hazard ratio for stroke was 0.8
    listed     ORs were 1.2, 1.5 and 1.9, respectively
    implied    0.91 (0.75 to 1.11), after an odds ratio was named
"""

from collections.abc import Iterator

from ...formula import BAND_EDGES, RATIOS
from .estimate import REACH, Estimate
from .intervals import Interval, interval_after
from .tokens import CLOSE, OPEN, Token
from .unnamed import implied, suffixed
from .vocabulary import Measure, words

LARGEST_D = 6
"""A larger "effect size" is a raw difference."""
SLOWEST_PULSE = 25
"""A larger "HR" is a heart rate, unless its interval is that of a ratio."""
_ASIDES = frozenset({"<bounds>", "<range>", "<pair>", "<p>", "<companion>", "<interval>", "%"}) | OPEN | CLOSE


def estimates(tokens: list[Token], last_measure: str = "") -> list[Estimate]:
    """`last_measure` is that of the last estimate with an interval before this sentence."""
    found: list[Estimate] = []
    # Where the measure was named, where its latest value stands, and where the interval of that value does.
    named = last = taken = -1
    for at, token in enumerate(tokens):
        if token.measure and not _is_part_of_name(tokens, named, at):
            named, last = at, -1
        elif token.key in ("<number>", "<spelled>", "<range>", "<pair>") and at > taken:
            new = list(suffixed(tokens, at)) or list(_named(tokens, at, named, last))
            if new and (measure := tokens[named].measure) and (new[0].name or new[0].kind == measure.kind):
                last = at
            new = new or list(implied(tokens, at, named, last_measure))
            if new and new[0].interval:
                taken, last_measure = new[0].interval.position, new[0].measure
            is_reference = tokens[at + 1].key in OPEN and tokens[at + 2].key in ("ref", "reference", "referent")
            found += [] if is_reference else new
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
        if tokens[named - 1].key in OPEN and tokens[named + 1].key in CLOSE:  # "an effect (d) of"
            keys = keys[1:]
        return " ".join(keys) in words().letter_links or (0 < len(keys) <= 2 and all(key in signs for key in keys))
    if _leaves_bracket(gap) and not any(t.measure for t in gap) and tokens[named - 1].key not in OPEN:
        return False
    return all(key in signs or key in words().links or key in words().dashes for key in keys) and keys[-1:] != ["to"]


def _announced(measure: Measure, tokens: list[Token], named: int, at: int, interval: Interval | None) -> bool:
    if measure.style not in ("names", "symbols") or _leaves_bracket(tokens[named + 1 : at]):
        return False
    bracketed = bool(interval and interval.holds(tokens[at]))
    if measure.kind in RATIOS:  # an interval or a p-value marks the value out: "(OR men vs women 1.4; p = .01)"
        tested = at - named < 8 and tokens[named - 1].key in OPEN and tokens[at].is_decimal and _has_p(tokens, at)
        if bracketed or tested or (interval and interval.labelled):
            return True
    elif bracketed and measure.kind != "correlation" and not _is_any_effect_size(tokens[named]):
        return tokens[at - 1].key not in OPEN
    return _follows_verb(measure, tokens, named, at)


def _follows_verb(measure: Measure, tokens: list[Token], named: int, at: int) -> bool:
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
    if token.ends or _leaves_bracket(tokens[named + 1 : at]):
        return False
    if tokens[at - 1 - (tokens[at - 1].key == "of")].key not in words().joiners:
        alike = _places(token) == _places(previous) > 0 and _has_p(tokens, at) and _has_p(tokens, last)
        return alike and tokens[at - 1].key not in words().equals and any(t.key == "and" for t in tokens[last:at])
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


def _has_p(tokens: list[Token], at: int) -> bool:
    return "<p>" in (tokens[at + 1].key, tokens[at + 2].key)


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
    return kind if kind in RATIOS and (interval or _has_p(tokens, at) or (stated and number.value < 20)) else ""


def _names_another_measure(tokens: list[Token]) -> bool:
    return any(t.text.lower().startswith(("eta", "η", "omega", "ω", "cram")) or t.text in ("f", "f2") for t in tokens)


def _leaves_bracket(gap: list[Token]) -> bool:
    """A measure's reach ends with its bracket, unless that holds its name alone, as "(OR)" does."""
    depth = 0
    for position, token in enumerate(gap):
        depth += (token.key in OPEN) - (token.key in CLOSE)
        if depth < 0 and not (position <= 1 and all(t.measure or t.key.isalpha() for t in gap[:position])):
            return True
        depth = max(depth, 0)
    return False


def _places(number: Token) -> int:
    return len(number.text.replace("·", ".").partition(".")[2])
