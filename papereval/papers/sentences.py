"""A paper's sentences, with their offsets."""

import re
from typing import NamedTuple

from .paper import Paper, Scope, Section

_BOUNDARY = re.compile(r"(?<=[.!?])(?<!\bal\.)(?<!\bvs\.)(?<!e\.g\.)(?<!i\.e\.)(?<!Fig\.) +(?=[A-Z“\"(])|\n+")


class Sentence(NamedTuple):
    text: str
    start: int
    end: int
    section: Section


def sentences(paper: Paper, scope: Scope = "paper") -> list[Sentence]:
    return [sentence for section in paper.sections_in(scope) for sentence in sentences_of(paper, section)]


def sentences_of(paper: Paper, section: Section) -> list[Sentence]:
    found, start = [], section.start
    gaps = [match.span() for match in _BOUNDARY.finditer(paper.text, section.start, section.end)]
    for end, following in [*gaps, (section.end, section.end)]:
        if end > start:
            found.append(Sentence(paper.text[start:end], start, end, section))
        start = following
    return found
