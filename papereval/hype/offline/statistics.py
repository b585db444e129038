"""The offline statistics reader."""

from collections.abc import Sequence
from typing import cast

from ...papers.paper import Paper
from ...papers.sentences import Sentence
from ..formula import impossible
from ..schema import Statistic, StatisticKind
from .effects.grammar import estimates
from .effects.tokens import tokenize


def find_statistics(paper: Paper, sentences: Sequence[Sentence]) -> list[Statistic]:
    found = []
    for sentence in sentences:
        for e in estimates(tokenize(sentence.text)):
            reason = impossible(e.kind, e.number.value)
            found.append(
                Statistic(
                    kind=cast(StatisticKind, e.kind),
                    value=e.number.value,
                    quote=paper.quote(sentence.start, sentence.end),
                    cue=(e.number.start, e.number.end),
                    counted=not reason,
                    reason=reason,
                )
            )
    return found
