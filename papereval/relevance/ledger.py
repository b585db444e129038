"""A screening's state, rebuilt by replaying its log. Nothing changes here except through an event in the store."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any, NamedTuple

from ..core.results import Method
from ..core.store import Event, Store
from ..errors import PaperEvalError
from ..records.record import Record
from .formula import INCLUDE_AT
from .protocol import Protocol
from .schema import Added, Decision
from .tally import Tally
from .terms import Search


class Origin(NamedTuple):
    source: str
    line: int | None

    def __str__(self) -> str:
        return f"{self.source} line {self.line:,}" if self.line else self.source


class Ledger:
    """Call `catch_up` before reading. A group of duplicates is screened through one of its records, the leader."""

    def __init__(self, store: Store, name: str) -> None:
        self.store, self.log = store, f"screening/{name}"
        self.records: dict[str, Record] = {}
        self.origins: dict[str, Origin] = {}
        self.search = Search(())
        self.imports: dict[int, Added] = {}
        self.protocol: Protocol | None = None
        self.threshold = INCLUDE_AT
        self.screeners: tuple[str, ...] = ()
        self.method: Method | None = None
        self.leader_of: dict[str, str] = {}
        """For duplicates only."""
        self.apart: defaultdict[str, set[str]] = defaultdict(set)
        """Records that a person has said are not the same."""
        self.decisions: dict[int, Decision] = {}
        """All that are not undone, by event number."""
        self._seen = 0
        self._tally: Tally | None = None

    def write(self, act: str, by: str | None = None, **body: object) -> Event:
        return self.store.append(self.log, {"act": act, **body}, by=by)

    def write_records(self, records: Iterable[tuple[Record, Origin]]) -> None:
        rows = {
            record.id: {"record": record.model_dump(exclude_defaults=True), **origin._asdict()}
            for record, origin in records
        }
        self.store.put(f"{self.log}/records", rows)

    def catch_up(self) -> None:
        events = self.store.events(self.log, after=self._seen)
        if any(event.body["act"] == "import" and event.body["new"] for event in events):
            self._load_records()
        for event in events:
            self._apply(event, **event.body)
            self._seen = event.number

    def leader(self, record_id: str) -> str:
        return self.leader_of.get(record_id, record_id)

    def leaders(self) -> list[Record]:
        return [record for record in self.search.records if record.id not in self.leader_of]

    def groups(self) -> dict[str, list[str]]:
        """Each leader that has duplicates, with the whole group, itself first."""
        groups: dict[str, list[str]] = {}
        for member, leader in self.leader_of.items():
            groups.setdefault(leader, [leader]).append(member)
        return groups

    @property
    def tally(self) -> Tally:
        """By leader: a decision on any record of a group is the group's."""
        if self._tally is None:
            self._tally = Tally(self.screeners)
            for decision in self.decisions.values():
                self._tally.add(self.leader(decision.record_id), decision)
        return self._tally

    def _load_records(self) -> None:
        for record_id, row in self.store.items(f"{self.log}/records").items():
            if record_id not in self.records:
                self.records[record_id] = Record(**row["record"])
                self.origins[record_id] = Origin(row["source"], row["line"])
        self.search = Search(self.records.values())

    def _apply(self, event: Event, /, act: str, **body: Any) -> None:
        if act != "decide":
            self._tally = None
        match act:
            case "decide":
                decision = decision_in(event)
                self.tally.add(self.leader(decision.record_id), decision)
                self.decisions[event.number] = decision
            case "undo":
                self.decisions.pop(body["event"], None)
            case "import":
                self.imports[event.number] = Added(at=event.at, duplicates=0, merged=(), **body)
            case "group":
                self._group(body["groups"], body["after_import"])
            case "split":
                self._split(body["record_id"])
            case "protocol":
                self.protocol = Protocol(**body["value"])
            case "threshold":
                self.threshold = body["value"]
            case "screeners":
                self.screeners = tuple(body["value"])
            case "method":
                self.method = Method(**body["value"])
            case _:
                raise PaperEvalError(f"{self.log} was changed by a newer papereval ({act!r}). Upgrade to open it.")

    def _group(self, groups: list[list[str]], after_import: int | None) -> None:
        pairs = [(member, leader) for leader, *members in groups for member in members]
        fresh = [(member, leader) for member, leader in pairs if member not in self.leader_of]
        self.leader_of.update(pairs)
        if after_import is not None:
            merged = tuple(
                f"{self.origins[member]} is a copy of {self.origins[leader]}: {self.records[leader].title}"
                for member, leader in fresh
            )
            counted = {"duplicates": len(merged), "merged": merged}
            self.imports[after_import] = self.imports[after_import].model_copy(update=counted)

    def _split(self, record_id: str) -> None:
        group = self.groups().get(self.leader(record_id), [])
        rest = [member for member in group if member != record_id]
        for member in group:
            self.leader_of.pop(member, None)
        for member in rest:
            self.apart[member].add(record_id)
            self.apart[record_id].add(member)
        self.leader_of.update((member, rest[0]) for member in rest[1:])


def decision_in(event: Event) -> Decision:
    """An imported decision brings its own time."""
    return Decision(**{"by": event.by, "at": event.at} | {k: v for k, v in event.body.items() if k != "act"})
