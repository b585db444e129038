"""Decisions added up: each screener's own, and the team's."""

from collections.abc import Iterable, Mapping

from .schema import Decision


class Tally:
    """Every mapping is by record, in screening order. A later decision replaces the same person's earlier one."""

    def __init__(self, screeners: Iterable[str]) -> None:
        self._named = set(screeners)
        self.votes: dict[str, dict[str, Decision]] = {}
        """Then by screener. A resolution is not a vote."""
        self._own: dict[str, dict[str, Decision]] = {}
        self._team: dict[str, Decision] = {}

    def add(self, record_id: str, decision: Decision) -> None:
        if decision.resolves:
            self._team[record_id] = decision
            return
        cast = self.votes.setdefault(record_id, {})
        cast[decision.by] = self._own.setdefault(decision.by, {})[record_id] = decision
        if record_id in self._team and self._team[record_id].resolves:
            return
        # A record that neither screener has decided keeps any decision from before they were named.
        if self._named <= cast.keys() or self._named.isdisjoint(cast):
            self._team[record_id] = _joint(cast)
        else:
            self._team.pop(record_id, None)

    def outcomes(self, by: str | None = None) -> Mapping[str, Decision]:
        """One screener's decisions, or the team's."""
        return self._own.get(by, {}) if by else self._team


def _joint(cast: Mapping[str, Decision]) -> Decision:
    decisions = list(cast.values())
    if len(decisions) == 1:
        return decisions[0]

    def joined(texts: Iterable[str]) -> str:
        return "; ".join(sorted(set(filter(None, texts))))

    return Decision(
        record_id=decisions[0].record_id,
        decision=decisions[0].decision if len({d.decision for d in decisions}) == 1 else "conflict",
        by=joined(cast),
        at=max(d.at for d in decisions),
        reason=joined(d.reason for d in decisions),
        note=joined(d.note for d in decisions),
    )
