"""Two screeners: their names, their agreement, and the conflicts left to settle."""

from functools import partial

from papereval.core.store import current_user
from papereval.relevance.schema import DECISIONS

from ..view import Action
from .panel import Desk, Panel

_CONFLICTS_SHOWN = 10


class TeamPanel(Panel):
    def __init__(self, desk: Desk) -> None:
        resolvers = {decision: partial(self._resolve, decision) for decision in DECISIONS}
        super().__init__(name=self._name, alone=self._work_alone, undo=self._undo, **resolvers)
        self._desk, self._resolved = desk, ""

    def draw(self) -> None:
        screening = self._desk.screening
        agreement = screening.agreement()
        self._fill(
            "team",
            agreement=agreement,
            done={name: len(screening.decisions(by=name)) for name in screening.screeners},
            total=len(screening),
            conflicts=[(screening.record(c.record_id), c.decisions) for c in agreement.conflicts[:_CONFLICTS_SHOWN]],
            resolved=self._resolved,
        )

    def forget(self) -> None:
        """Undo takes back a person's latest decision, which after a visit to another tab may be a different one."""
        self._resolved = ""

    def _name(self, action: Action) -> None:
        self._desk.screening.screeners = [action.fields["first"], action.fields["second"]]
        self._desk.changed()

    def _work_alone(self, _: Action) -> None:
        self._desk.screening.screeners = ()
        self._desk.changed()

    def _resolve(self, decision: str, action: Action) -> None:
        screening = self._desk.screening
        screening.resolve(action.value, decision, by=self._desk.by, reason=action.fields.get("reason", ""))
        self._resolved = f"Settled as {decision}: {screening.record(action.value).title}"
        self._desk.changed()

    def _undo(self, _: Action) -> None:
        if self._resolved:
            self.forget()
            self._desk.screening.undo(by=self._desk.by or current_user())
            self._desk.changed()
