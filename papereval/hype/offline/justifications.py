"""Sentences that argue that the size of the paper's own effect matters."""

from collections.abc import Sequence

from ...papers.paper import Paper
from ...papers.sentences import Sentence
from ..schema import Justification
from .voice import Statement, speaker, stance, statements
from .wording import Match, cue, find


def find_justifications(paper: Paper, sentences: Sequence[Sentence]) -> list[Justification]:
    found: dict[tuple[str, str], Justification] = {}
    for statement in statements(sentences):
        sentence, words, _ = statement
        for match in find("justifications.argument", words):
            if (match.label, sentence.text) not in found and _is_argued(statement, match):
                quote = paper.quote(sentence.start, sentence.end)
                found[match.label, sentence.text] = Justification(kind=match.label, quote=quote, cue=cue(words, match))
    return list(found.values())


def _is_argued(statement: Statement, match: Match) -> bool:
    kind = statement.sentence.section.kind
    if kind == "methods" or statement.part == "methods" or find("justifications.planning", statement.words):
        return False
    who = speaker(statement, match)
    background = kind == "introduction" or statement.part == "background"
    unsigned = who is None or (who == "cited" and match.label == "baseline_comparison")  # The yardstick is cited.
    own = who == "authors" or (unsigned and not background)
    return own and stance(statement, match) in ("asserted", "hedged")
