"""The part of a paper that can earn points: its running prose, each thing said once."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate
from typing import NamedTuple

from ...papers.paper import NOT_MAIN_TEXT, Paper
from .checklist import checklist

LONGEST = 200_000
"""Characters read. Every measure has saturated long before."""
REPEAT = 7
"""This many words in an order seen before are a repetition, whatever numbers or letters stand among them."""
STUTTER = 30
"""What is repeated within this many words does not count even once."""
LIST = 20
"""This many words without a word of grammar are a table or a list of keywords."""

BLANK = "\0"
_WORD = re.compile(r"[^\W\d_]{2,}")

Span = tuple[int, int]


class Prose(NamedTuple):
    text: str
    """The paper's text with all the rest blanked, so that offsets still hold."""
    lower: str
    words: list[int]
    """Where each remaining word starts."""
    repeated: int
    """How many words were set aside as repetition."""

    def without(self, spans: Iterable[Span]) -> "Prose":
        return _prose(_blanked(self.text, spans), self.repeated)


def prose_of(paper: Paper) -> Prose:
    text = _blanked(paper.text[:LONGEST], _outside_main_text(paper))
    matches = list(_WORD.finditer(text))
    words = [match[0].lower() for match in matches]
    starts = [*(match.start() for match in matches), len(text)]
    repeats = list(_repeats(words))
    spans = ((starts[first], starts[after]) for first, after in [*repeats, *_lists(words)])
    return _prose(_blanked(text, spans), len({at for span in repeats for at in range(*span)}))


def _prose(text: str, repeated: int) -> Prose:
    lower = text.replace("İ", "I").lower()  # the one letter that grows in lower case
    return Prose(text, lower, [match.start() for match in _WORD.finditer(text)], repeated)


def _outside_main_text(paper: Paper) -> Iterator[Span]:
    """A section's heading stands between the end of the section before and its own start."""
    heading_start = 0
    for section in paper.sections:
        if section.kind in NOT_MAIN_TEXT:
            yield heading_start, section.end
        heading_start = section.end


def _repeats(words: Sequence[str]) -> Iterator[Span]:
    last_seen: dict[tuple[str, ...], int] = {}
    for at, run in enumerate(zip(*(words[shift:] for shift in range(REPEAT)), strict=False)):
        if (before := last_seen.get(run)) is not None:
            yield before if at - before <= STUTTER else at, at + REPEAT
        last_seen[run] = at


def _lists(words: Sequence[str]) -> Iterator[Span]:
    glue = checklist().glue
    seen = [0, *accumulate(word in glue for word in words)]
    return ((at, at + LIST) for at in range(len(seen) - LIST) if seen[at + LIST] == seen[at])


def _blanked(text: str, spans: Iterable[Span]) -> str:
    pieces, done = [], 0
    for start, end in sorted(spans):
        start, end = max(start, done), min(end, len(text))
        if start < end:
            pieces += [text[done:start], BLANK * (end - start)]
            done = end
    return "".join(pieces) + text[done:]
