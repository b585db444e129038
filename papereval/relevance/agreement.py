"""How far two screeners agree."""

from collections import Counter
from collections.abc import Hashable, Sequence

from .ledger import Ledger
from .schema import Agreement, Conflict


def cohens_kappa(pairs: Sequence[tuple[Hashable, Hashable]]) -> float | None:
    """Agreement beyond chance (Cohen 1960). None where chance alone would agree every time."""
    firsts, seconds = Counter(first for first, _ in pairs), Counter(second for _, second in pairs)
    by_chance = sum(count * seconds[answer] for answer, count in firsts.items())
    observed, possible = len(pairs) * sum(first == second for first, second in pairs), len(pairs) ** 2
    return (observed - by_chance) / (possible - by_chance) if possible > by_chance else None


def agreement_of(ledger: Ledger) -> Agreement:
    """Between the named screeners, or else the two who decided most."""
    votes = ledger.tally.votes
    busiest = Counter(name for cast in votes.values() for name in cast).most_common(2)
    names = ledger.screeners or tuple(name for name, _ in busiest)
    shared = [cast for cast in votes.values() if len(cast.keys() & names) == 2]
    pairs = [(cast[names[0]].decision, cast[names[1]].decision) for cast in shared]
    conflicts = [
        Conflict(record_id=record_id, decisions=tuple(votes[record_id].values()))
        for record_id, outcome in ledger.tally.outcomes().items()
        if outcome.decision == "conflict"
    ]
    agreed = sum(first == second for first, second in pairs)
    kappa = cohens_kappa(pairs)
    return Agreement(screeners=names, both=len(pairs), agreed=agreed, kappa=kappa, conflicts=tuple(conflicts))
