"""Find a paper's claims: sentences by the authors, about their own work, in the wording of `rules/claims.toml`."""

from collections.abc import Iterator, Sequence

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
LONGEST_SENTENCE = 150
"""In words and marks. Anything longer is a table or a list that was run together."""


def find_claims(paper: Paper, sentences: Sequence[Sentence], design: Design) -> list[Claim]:
    """At most one claim of a kind from each sentence; a verbatim repeat counts once."""
    names = own_names(paper, sentences)
    found: dict[tuple[str, str], Claim] = {}
    for statement in statements(sentences):
        sentence, words, _ = statement
        if len(words.tokens) > LONGEST_SENTENCE:
            continue
        for kind, intensity, match in _claims_in(statement, names, design):
            quote = paper.quote(sentence.start, sentence.end)
            claim = Claim(kind=kind, intensity=intensity, quote=quote, cue=cue(words, match))
            found.setdefault((kind, sentence.text), claim)
    return list(found.values())


def _claims_in(statement: Statement, names: frozenset[str], design: Design) -> Iterator[tuple[ClaimKind, int, Match]]:
    for kind in WORDED_KINDS:
        matches = find(f"claims.{kind}", statement.words)
        if not matches or (kind == "certainty_overstatement" and find("claims.mathematics", statement.words)):
            continue
        rated = [(_intensity(statement, kind, m, matches), m) for m in matches if _is_own(statement, kind, m, names)]
        intensity, match = max(rated, key=lambda pair: pair[0], default=(0, matches[0]))
        if intensity:
            yield kind, intensity, match
    if design.kind == "observational" and (start := _finding_start(statement)) is not None:
        causal = causal_claim(statement, start)
        if causal and _is_own(statement, "causal_overreach", causal[1], names):
            yield "causal_overreach", *causal


def _finding_start(statement: Statement) -> int | None:
    """Where a sentence begins to draw the paper's own conclusion. Other causes are ones that it takes for granted."""
    place = statement.sentence.section.kind
    if place in ("introduction", "methods") or (place != "abstract" and find("voice.citation", statement.words)):
        return None
    if statement.part in ("title", "conclusions"):
        return 0
    return next((match.start for match in find("causal.finding", statement.words)), None)


def _is_own(statement: Statement, kind: ClaimKind, match: Match, names: frozenset[str]) -> bool:
    if who := speaker(statement, match, names):
        return who == "authors"
    # An unsigned sentence is the authors' own where a paper sums itself up, or ranks methods in its results.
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
    if held == "hedged" or any(other.label == "1" and other.overlaps(match) for other in matches):
        return 1
    if kind == "superlative" and any(0 <= match.start - m.end <= 1 for m in find("claims.emphasis", statement.words)):
        return max(3, int(match.label))
    return int(match.label)
