"""How a paper's own study was run: not a design that it cites or calls for."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ...papers.paper import Paper
from ...papers.sentences import Sentence
from ..schema import Design
from .voice import Statement, speaker, statements
from .wording import Match, find

# What one sentence counts for, by where it stands.
WEIGHTS = {"title": 6, "abstract": 4, "methods": 2}
DECLARED = 2
"""Added for a sentence whose purpose is to state the design."""
HINT = 0.7
"""For wording that only goes with a design, so that it takes three such sentences to be enough."""
ENOUGH = 2
# A trial also follows a cohort and hands out questionnaires, but a cohort study never assigns at random.
PRECEDENCE = {"randomised": 2.0, "experiment": 1.5, "other": 1.5, "observational": 1.0}


class _Sign(NamedTuple):
    kind: str
    weight: float
    sentence: Sentence


def find_design(paper: Paper, sentences: Sequence[Sentence]) -> Design:
    """The design with the most support, and the sentence that supports it best."""
    read = list(statements(sentences))
    signs = [sign for statement in read for sign in _signs(statement)]
    support = {kind: sum(sign.weight for sign in signs if sign.kind == kind) for kind in PRECEDENCE}
    candidates = [kind for kind in PRECEDENCE if support[kind] >= ENOUGH]
    if not candidates:
        return Design()
    kind = max(candidates, key=lambda kind: support[kind] * PRECEDENCE[kind])
    shown = max((s for s in signs if s.kind == kind), key=lambda s: (s.weight, -len(s.sentence.text))).sentence
    if kind == "randomised" and not any(find("design.clinical", s.words) for s in read if s.part != "body"):
        kind = "experiment"
    return Design(kind=kind, quote=paper.quote(shown.start, shown.end))


def _signs(statement: Statement) -> Iterator[_Sign]:
    sentence, words, part = statement
    place = sentence.section.kind
    # Outside these places, the name of a design is this paper's only when the authors say so.
    describing = place in WEIGHTS and part != "conclusions"
    kinds = {m.label for m in find("design.named", words) if _is_own(statement, m, unsigned=describing)}
    kinds |= {m.label for m in find("design.done", words) if _is_own(statement, m, unsigned=True)}
    for kind in kinds:
        yield _Sign(kind, _weight(statement), sentence)
    if place == "abstract" and part != "background" and not kinds:
        for kind in {match.label for match in find("design.hinted", words)}:
            yield _Sign(kind, HINT, sentence)


def _weight(statement: Statement) -> float:
    weight = WEIGHTS.get(statement.sentence.section.kind, 1)
    if find("design.declared", statement.words):
        return weight + DECLARED
    return weight / 2 if statement.part in ("background", "conclusions") else weight


def _is_own(statement: Statement, match: Match, *, unsigned: bool) -> bool:
    if any(map(match.overlaps, find("design.elsewhere", statement.words))):
        return False
    who = speaker(statement, match)
    return who == "authors" or (who is None and unsigned)
