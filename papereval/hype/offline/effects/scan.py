"""A pass over a paper's sentences that carries what one sentence tells about the next."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Literal, NamedTuple

from ....papers.sentences import Sentence
from .estimate import Estimate
from .grammar import estimates
from .tables import Table
from .tokens import PADDING, Token, tokenize
from .unbanded import plain_result
from .vocabulary import words

MEMORY = 6
"""For how many sentences a ratio, once named, may be left unsaid."""
NEARBY = 14
"""How many tokens from a value its p-value may stand."""

# Most sentences are never tokenized.
_MAY_HOLD_RESULT = re.compile(
    r"\d(?:[.·∙⋅•:] ?\d|,\d\d\b|/\d| ?[%×±]|x\b|.fold| times| (?:out )?of (?:the )?\d|.?p\.?p\b)|[ =<>(−-]\. ?\d"
    r"|per ?cent|\bratios?\b|OR|HR|CI| of \d+ (?:pat|part)|\b[pP]\b[^.]{0,30}$"
)
_BROKEN_CELL = re.compile(r"\d[(\[][-−]?[\d.]|%CI")
_TESTS = frozenset({"t", "F", "z", "Z", "χ2", "U", "W", "BF", "BF10", "BF01"})


class Finding(NamedTuple):
    estimate: Estimate
    sentence: Sentence
    tested: bool
    """Whether it comes with an interval or a test, as assumed values do not."""
    setting: Literal["statistical", "mathematical", ""]
    """What its sentence is about, when the measure is a letter that could be a variable."""


def findings(sentences: Sequence[Sentence]) -> Iterator[Finding]:
    table, implied, named_at = Table(), "", 0
    sentences = list(_rejoined(sentences))
    for index, sentence in enumerate(sentences):
        if not table.is_open and not _MAY_HOLD_RESULT.search(sentence.text):
            continue
        if index - named_at > MEMORY or sentences[named_at].section.kind != sentence.section.kind:
            implied = ""
        tokens = tokenize(sentence.text)
        cells = table.read(tokens)
        taken = {cell.number.start for cell in cells}
        found = cells + [e for e in estimates(tokens, "" if cells else implied) if e.number.start not in taken]
        if measures := [estimate.measure for estimate in found if estimate.interval]:
            implied, named_at = measures[-1], index
        if not found and (plain := plain_result(tokens)):
            found = [plain]
        for estimate in sorted(found, key=lambda estimate: estimate.number.start):
            tested = estimate.in_table or bool(estimate.interval) or _has_test(tokens, estimate.number)
            yield Finding(estimate, sentence, tested, _setting(tokens) if _is_letter(estimate) else "")


def _rejoined(sentences: Sequence[Sentence]) -> Iterator[Sentence]:
    """A narrow cell breaks between an estimate and its interval. Such lines are put together again."""
    lines = iter(sentences)
    held, joins = next(lines, None), 0
    while held:
        line = next(lines, None)
        if line and joins < 8 and line.start == held.end + 1 and _BROKEN_CELL.match(f"{held.text[-1:]}{line.text[:4]}"):
            held, joins = held._replace(text=f"{held.text} {line.text}", end=line.end), joins + 1
        else:
            yield held
            held, joins = line, 0


def _has_test(tokens: list[Token], number: Token) -> bool:
    at = bisect_left(tokens, number.end, hi=len(tokens) - PADDING, key=lambda token: token.end)
    return any(
        token.key in ("<p>", "<bounds>", "ns") or (token.text in _TESTS and after.key in ("=", "¼", "(", "<pair>"))
        for token, after in pairwise(tokens[max(0, at - NEARBY) : at + NEARBY])
    )


def _is_letter(estimate: Estimate) -> bool:
    return bool(estimate.name and estimate.name.measure and estimate.name.measure.style == "letters")


def _setting(tokens: list[Token]) -> Literal["statistical", "mathematical", ""]:
    texts = [token.text.lower() for token in tokens]
    statistical, mathematical = tuple(words().statistical), tuple(words().mathematical)
    if any(t.measure and t.measure.style == "names" and t.measure.kind == "cohens_d" for t in tokens) or any(
        text.startswith(statistical) for text in texts
    ):
        return "statistical"
    return "mathematical" if any(text.startswith(mathematical) for text in texts) else ""
