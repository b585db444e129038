"""Find a paper's claims: sentences by the authors, about their own work, in the wording of `rules/claims.toml`."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ...papers.paper import Paper
from ...papers.sentences import Sentence
from ..schema import Claim, ClaimKind, Design
from .causal import causal_claim
from .voice import Statement, own_names, speaker, stance, statements
from .wording import Match, cue, find

WORDED_KINDS: tuple[ClaimKind, ...] = (
    "superlative",
    "novelty",
    "generalization",
    "certainty_overstatement",
    "significance_inflation",
)
HEDGED, EMPHATIC = 1, 3


class _Context(NamedTuple):
    """What the rest of the paper says about any one sentence."""

    names: frozenset[str]
    observational: bool
    has_theorems: bool


def find_claims(paper: Paper, sentences: Sequence[Sentence], design: Design) -> list[Claim]:
    """At most one claim of a kind from each sentence; a verbatim repeat counts once."""
    read = list(statements(sentences))
    context = _Context(
        names=own_names(paper.title, read),
        observational=design.kind == "observational",
        has_theorems=any(word in paper.text for word in ("Theorem", "Lemma")),
    )
    found: dict[tuple[str, str], Claim] = {}
    for statement in read:
        sentence, words, _ = statement
        for kind, intensity, match in (*_worded_claims(statement, context), *_causal_claims(statement, context)):
            quote = paper.quote(sentence.start, sentence.end)
            claim = Claim(kind=kind, intensity=intensity, quote=quote, cue=cue(words, match))
            found.setdefault((kind, sentence.text), claim)
    return list(found.values())


def _worded_claims(statement: Statement, context: _Context) -> Iterator[tuple[ClaimKind, int, Match]]:
    for kind in WORDED_KINDS:
        matches = find(f"claims.{kind}", statement.words)
        if not matches or (kind == "certainty_overstatement" and _is_mathematics(statement, context)):
            continue
        rated = [(_intensity(statement, kind, m, matches), m) for m in matches if _is_own(statement, kind, m, context)]
        intensity, match = max(rated, key=lambda pair: pair[0], default=(0, matches[0]))
        if intensity:
            yield kind, intensity, match


def _causal_claims(statement: Statement, context: _Context) -> Iterator[tuple[ClaimKind, int, Match]]:
    if context.observational and (start := _finding_start(statement)) is not None:
        causal = causal_claim(statement, start)
        if causal and _is_own(statement, "causal_overreach", causal[1], context):
            yield "causal_overreach", *causal


def _finding_start(statement: Statement) -> int | None:
    """Where a sentence begins to draw the paper's own conclusion. Other causes are ones that it takes for granted."""
    place = statement.sentence.section.kind
    if place in ("introduction", "methods") or (place != "abstract" and find("voice.citation", statement.words)):
        return None
    if statement.part in ("title", "conclusions"):
        return 0
    return next((match.start for match in find("causal.finding", statement.words)), None)


def _is_mathematics(statement: Statement, context: _Context) -> bool:
    proofs = {match.label for match in find("claims.proof", statement.words)}
    return "mathematical" in proofs or (context.has_theorems and "empirical" not in proofs)


def _is_own(statement: Statement, kind: ClaimKind, match: Match, context: _Context) -> bool:
    if who := speaker(statement, match, context.names):
        return who == "authors"
    # An unsigned sentence is the authors' own where a paper ranks methods in its results, or sums itself up.
    if kind == "superlative" and statement.sentence.section.kind == "results":
        return any(map(match.overlaps, find("claims.ranking", statement.words)))
    return statement.part not in ("background", "body")


def _intensity(statement: Statement, kind: ClaimKind, match: Match, matches: list[Match]) -> int:
    """From 1 to 5; 0 when the sentence does not assert it."""
    held = stance(statement, match)
    # "We aimed to test a novel drug" does say that the drug is new; "we aim to be the best" says nothing yet.
    if held == "withheld" or (held == "intended" and kind != "novelty"):
        return 0
    # In "comparable or better than the state of the art", the modest wording governs the bold.
    if held == "hedged" or any(int(other.label) == HEDGED and other.overlaps(match) for other in matches):
        return HEDGED
    if kind == "superlative" and any(0 <= match.start - m.end <= 1 for m in find("claims.emphasis", statement.words)):
        return max(EMPHATIC, int(match.label))
    return int(match.label)
