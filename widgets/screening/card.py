"""One record at a time, with the criteria beside it and buttons that stay put."""

from collections.abc import Sequence

from papereval.core.store import current_user
from papereval.relevance import formula
from papereval.relevance.schema import Decision

from ..view import Action
from .panel import Desk, Panel

_COMMON_REASONS = ("Off topic", "Wrong population", "Wrong intervention", "Wrong outcome", "Wrong design")
_QUICK_REASONS = 7


class RecordCard(Panel):
    def __init__(self, desk: Desk) -> None:
        super().__init__(
            include=lambda action: self._decide(action, "include"),
            maybe=lambda action: self._decide(action, "maybe"),
            exclude=lambda action: self._decide(action, "exclude"),
            exclude_for=self._exclude_for,
            undo=self._undo,
            next=lambda _: self.go_to(None),
        )
        self._desk = desk
        self._sitting: tuple[str, str | None] | None = None
        self._record_id: str | None = None
        self._from_queue = True
        self._undone: Decision | None = None

    def go_to(self, record_id: str | None) -> None:
        """Show this record, or the next of the queue."""
        self._record_id, self._from_queue, self._undone = record_id, record_id is None, None
        self._sitting = (self._desk.screening.name, self._desk.by)
        self.draw()

    def leave(self) -> None:
        """A record stays up while it is being read. Elsewhere the queue may change, so the next visit asks again."""
        self._sitting = None

    def draw(self) -> None:
        screening, by = self._desk.screening, self._desk.by
        if screening.screeners and not by:
            self._fill("empty", text="Two people screen this review. Choose your name under “Screening as”, above.")
            return
        if self._sitting != (screening.name, by):
            self.go_to(None)
            return
        if self._record_id is None:
            self._record_id = next((record.id for record in screening.next_up(by=by)), None)
        record_id, decisions = self._record_id, screening.decisions(by=by)
        self._fill(
            "card",
            record=record_id and screening.record(record_id),
            assessment=record_id and screening.assessment(record_id),
            decision=record_id and screening.decision(record_id, by=by),
            undone=self._undone,
            from_queue=self._from_queue,
            last=decisions and (decisions[-1], screening.record(decisions[-1].record_id)),
            reasons=_quick_reasons(decisions),
            protocol=screening.protocol,
            progress=screening.progress(by=by),
            formula=formula,
            by=by,
        )

    def _exclude_for(self, action: Action) -> None:
        self._decide(Action("", action.fields | {"reason": action.value}), "exclude")

    def _decide(self, action: Action, decision: str) -> None:
        screening, by = self._desk.screening, self._desk.by
        record_id = self._record_id
        # A second key press can arrive before the next record has been seen, and must not decide it.
        if record_id is None or action.fields.get("record") != record_id:
            return
        earlier = screening.decision(record_id, by=by)
        # Working alone, a change of mind overrules a decision that came with a file, and makes no conflict.
        overrules = not by and earlier and (earlier.resolves or earlier.by != current_user())
        details = {name: action.fields.get(name, "") for name in ("reason", "note")}
        (screening.resolve if overrules else screening.decide)(record_id, decision, by=by, **details)
        self._record_id, self._from_queue, self._undone = None, True, None
        self._desk.changed()

    def _undo(self, _: Action) -> None:
        if undone := self._desk.screening.undo(by=self._desk.by or current_user()):
            self._record_id, self._from_queue, self._undone = undone.record_id, True, undone
            self._desk.changed()


def _quick_reasons(decisions: Sequence[Decision]) -> list[str]:
    """The common reasons, then the screener's own. Each keeps its place, and so its key."""
    used = (made.reason for made in decisions if made.decision == "exclude" and made.reason)
    return list(dict.fromkeys([*_COMMON_REASONS, *used]))[:_QUICK_REASONS]
