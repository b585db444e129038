"""A sentence as tokens, in which a measure's name, an interval or a p-value is a single token."""

import re
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass

from ...printed import FIVE_FOR_EQUALS, LETTER, NUMBER, SPELLED, value_of
from .vocabulary import Measure, phrases, words

OPEN, CLOSE = frozenset("([{"), frozenset(")]}")
LEVELS = (80, 89, 90, 95, 97.5, 98, 99, 99.9)
PADDING = 6
"""Empty tokens after the last, so that a rule may look ahead, or behind the first, without checking."""

_SIGNS = frozenset("<>≤≥:")
_MISREAD_SIGNS = frozenset("5,.bo!")
_WORD = rf"""[{LETTER}]+
    (?: (?!\d{{1,3}}[.·]\d|9[059]%)\d+[{LETTER}]*    # F1 and rs7412, but not OR1.5 or CI95%
      | (?<![a-z]{{2}})²p? )?                        # R² and η²p, but not a citation
"""
_WORD_END = rf"['’ʼ´`]s?(?!\w)|[-‐‑_](?=[{LETTER}])"
_TOKEN = re.compile(
    rf"(?P<word>{_WORD})(?:{_WORD_END})? | (?P<five>{FIVE_FOR_EQUALS}) | (?P<number>{NUMBER}) | [^\s_^$\\]",
    re.VERBOSE,
)


@dataclass(slots=True)
class Token:
    key: str
    """A word in lower case, a mark, or a class: <number>, <range>, <bounds>, <measure>, <p> and so on."""
    text: str
    start: int
    end: int
    value: float = 0.0
    measure: Measure | None = None
    ends: "tuple[Token, Token] | None" = None
    """The two numbers of a <range>, or of <bounds>, which is a range labelled as a confidence interval."""

    @property
    def is_decimal(self) -> bool:
        return self.key == "<number>" and not self.text.lstrip("-−–").isalnum() and abs(self.value) < 1000


_NOTHING = Token("", "", 0, 0)
Folded = tuple[Token, int] | None
"""A token that replaces several, and the position after the last of them."""


def tokenize(text: str) -> list[Token]:
    tokens = [_token(match) for match in _TOKEN.finditer(text)] + [_NOTHING] * PADDING
    tokens = _fold(tokens, dict.fromkeys(phrases().keys() & {token.key for token in tokens}, _phrase))
    tokens = _fold(tokens, {"<number>": _level, "<interval>": _label, "<measure>": _five})
    companions = dict.fromkeys(("p", "ps", "pinteraction", "ptrend", "padj", *words().companions), _companion)
    return _fold(tokens, {"<interval>": _bounds, "<number>": _range, "(": _pair, "[": _pair, **companions})


def _token(match: re.Match[str]) -> Token:
    start, end = match.span()
    if match.lastgroup == "number":
        return Token("<number>", match[0], start, end, value_of(match[0]))
    if word := match["word"]:
        word = word if word.isascii() else unicodedata.normalize("NFKC", word)
        key = word.lower()
        return Token("<spelled>", word, start, end, SPELLED[key]) if key in SPELLED else Token(key, word, start, end)
    return Token("=" if match["five"] or match[0] < " " else match[0], match[0], start, end)


def _fold(tokens: list[Token], rules: dict[str, Callable[[list[Token], int], Folded]]) -> list[Token]:
    folded, resume = [], 0
    for at, token in enumerate(tokens):
        if at >= resume:
            if token.key in rules and (found := rules[token.key](tokens, at)):
                token, resume = found
            folded.append(token)
    return folded


def _joined(key: str, tokens: list[Token], at: int, stop: int) -> tuple[Token, int]:
    return Token(key, tokens[at].text, tokens[at].start, tokens[stop - 1].end), stop


def _phrase(tokens: list[Token], at: int) -> Folded:
    for phrase in phrases()[tokens[at].key]:
        stop = at + len(phrase.pieces)
        if phrase.pieces == tuple(t.text if phrase.match_case else t.text.lower() for t in tokens[at:stop]):
            token, _ = _joined(phrase.key, tokens, at, stop)
            token.measure = phrase.measure
            return token, stop
    return None


def _five(tokens: list[Token], at: int) -> Folded:
    """In "HR 5 0.65" the 5 is an equals sign in a publisher's font."""
    if tokens[at + 1].text == "5" and tokens[at + 2].is_decimal:
        tokens[at + 1].key = "="
    return None


def _level(tokens: list[Token], at: int) -> Folded:
    """The "95%" of "95% CI", or of "95% bootstrap CI"."""
    if not 80 <= tokens[at].value < 100:
        return None
    after = at + 1 + (tokens[at + 1].key == "%")
    if tokens[at].value in LEVELS and after > at + 1 and tokens[after].key not in (",", ";", "(", "[", "<number>"):
        after += tokens[after].key != "<interval>"
    if tokens[after].key != "<interval>":
        return None
    return _joined("<interval>", tokens, at, _label_end(tokens, after))


def _label(tokens: list[Token], at: int) -> Folded:
    return _joined("<interval>", tokens, at, _label_end(tokens, at))


def _label_end(tokens: list[Token], at: int) -> int:
    """Past the "[CI]" of "confidence interval [CI]", or the "95%" of "CI 95%"."""
    opens = tokens[at + 1].key in OPEN
    stop = at + 1 + opens
    if tokens[stop].value in LEVELS and tokens[stop + 1].key not in words().dashes:
        stop += 1 + (tokens[stop + 1].key == "%")
    stop += tokens[stop].key == "<interval>"
    if not opens:
        return stop
    return stop + 1 if tokens[stop].key in CLOSE else at + 1


def _bounds(tokens: list[Token], at: int) -> Folded:
    low = at + 1
    while low < at + 5 and (tokens[low].key in words().links or tokens[low].key in words().equals):
        low += 1
    high = _second_number(tokens, low, words().dashes | {",", ";", "and", "/", ":", "=", "\ufffd"}, touching=True)
    # In "OR, 95% CI: 1.5, 1.2 to 1.9" the first number is the estimate.
    if not high or _second_number(tokens, high, words().dashes):
        return None
    opened = sum((t.key in OPEN) - (t.key in CLOSE) for t in tokens[at:low]) > 0
    return _span("<bounds>", tokens, at, high + 1 + (opened and tokens[high + 1].key in CLOSE), low, high)


def _range(tokens: list[Token], at: int) -> Folded:
    high = _second_number(tokens, at, words().dashes)
    return _span("<range>", tokens, at, high + 1, at, high) if high else None


def _pair(tokens: list[Token], at: int) -> Folded:
    """Two numbers in brackets: "[0.2, 0.9]", and also the "(1, 38)" of an F test."""
    high = _second_number(tokens, at + 1, frozenset(",;"))
    return _span("<pair>", tokens, at, high + 2, at + 1, high) if high and tokens[high + 1].key in CLOSE else None


def _second_number(tokens: list[Token], at: int, separators: frozenset[str], *, touching: bool = False) -> int:
    """Where the number stands that is joined to the one at `at`; 0 if none is."""
    if tokens[at].key != "<number>":
        return 0
    after = at + 1 + (tokens[at + 1].key in ("%", "<points>"))
    if tokens[after].key in separators:
        after += 1 + (tokens[after + 1].key == "+")
    elif not touching:
        return 0
    return after if tokens[after].key == "<number>" else 0


def _span(key: str, tokens: list[Token], at: int, stop: int, low: int, high: int) -> Folded:
    token, _ = _joined(key, tokens, at, stop)
    if tokens[high].value < 0 < tokens[low].value and (high == low + 1 or tokens[high - 1].key == "-"):
        # In "1.2 -1.9" and "1.2--1.9" the minus is part of the dash.
        tokens[high].text, tokens[high].start = tokens[high].text[1:], tokens[high].start + 1
        tokens[high].value *= -1
    token.ends = tokens[low], tokens[high]
    return token, stop


def _companion(tokens: list[Token], at: int) -> Folded:
    """A p-value, sample size or standard error, with its label."""
    names_p = tokens[at].key not in words().companions
    label_end = at + 1 + (tokens[at + 1].key in ("value", "values", "trend", "interaction"))
    after = label_end + (names_p and tokens[label_end].text in _MISREAD_SIGNS and tokens[label_end + 1].is_decimal)
    while after < label_end + 2 and (tokens[after].key in words().equals or tokens[after].key in _SIGNS):
        after += 1
    is_step = tokens[at].key == "sd" and (
        tokens[at - 1].text in ("per", "each", "one", "1") or tokens[at - 2].text == "1"
    )
    if tokens[after].key != "<number>" or is_step:  # "HR per SD 1.2"
        return None
    is_p = names_p and 0 <= tokens[after].value < 1 and tokens[after].is_decimal
    token, stop = _joined("<p>" if is_p else "<companion>", tokens, at, after + 1)
    token.ends = tokens[after], tokens[after]
    return token, stop
