"""Results that name no measure: a share, a count, a multiple or a bare p-value."""

from .estimate import Estimate
from .tokens import Token
from .vocabulary import words


def plain_result(tokens: list[Token]) -> Estimate | None:
    """The first such number in a sentence or a table's row."""
    measured = False
    for at, token in enumerate(tokens):
        measured = measured or bool(token.measure and token.measure.style in ("names", "symbols"))
        after = tokens[at + 1 + (tokens[at + 1].key == "-")].key if token.key else ""
        if token.ends and (after == "%" or (token.key == "<p>" and words().legends.isdisjoint(t.key for t in tokens))):
            return Estimate("other", token.ends[0])
        if token.key not in ("<number>", "<spelled>") or tokens[at - 1].key in words().figures:
            continue
        if _is_count(tokens, at):
            return Estimate("raw_count", token)
        if after in ("%", "±", "<bounds>", "fold") or _is_multiple(tokens, at):
            return Estimate("other", token)
        if token.is_decimal and (measured or after in words().units or tokens[at + 1].is_decimal):
            return Estimate("other", token)
    return None


def _is_multiple(tokens: list[Token], at: int) -> bool:
    """As in "3 times faster" or "a 40× speed-up", but not "3 × 4"."""
    sign, word = tokens[at + 1], tokens[at + 2]
    attached = sign.key != "times" and sign.start == tokens[at].end and len(word.key) > 3 and word.key.isalpha()
    return sign.key in words().multiples and (attached or word.key in words().comparatives)


def _is_count(tokens: list[Token], at: int) -> bool:
    """As in "34 of 46", "34 out of the 46" or "34/46"."""
    total = at + 1
    while tokens[total].key in ("out", "of", "the", "/") and total < at + 4:
        total += 1
    part, whole = tokens[at], tokens[total]
    if total == at + 1 or whole.key != "<number>" or part.is_decimal or whole.is_decimal:
        return False
    if tokens[at + 1].key == "/":  # a date or a fraction, unless its percentage stands beside it
        return part.value <= whole.value and "%" in (t.key for t in tokens[max(0, at - 5) : total + 4])
    return 0 <= part.value <= whole.value and part.text.lower() != "one" and tokens[at - 1].key != "page"
