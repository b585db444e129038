"""A literature search being screened: the one object that notebooks, widgets and the command line work through."""

import threading
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, nullcontext
from numbers import Integral
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, get_args

from ..core.html import render, standalone
from ..core.numbers import is_number
from ..core.results import Method
from ..core.store import MemoryStore, Store, current_user
from ..errors import UsageError, require_choice
from ..records.record import Import, Record
from . import intake, views
from .agreement import agreement_of
from .assessors.choose import LOCAL, assessor_for
from .formula import SCALE, Tier
from .ledger import Ledger, decision_in
from .protocol import Protocol
from .queue import Queue
from .run import Run
from .schema import DECISIONS, Added, Agreement, Assessed, Assessment, Decision, Prisma, Progress
from .scores import Scoresheet
from .stopping import progress_of

if TYPE_CHECKING:
    import pandas as pd


class Screening:
    """Records, a protocol, scores and decisions, all kept in the store. Safe to share between threads.

    Records given here are screened as they are; `add` also sets duplicates aside. Wherever a method that shows
    decisions takes `by`, a name shows that screener's own and nobody else's, and None shows the team's.
    """

    def __init__(
        self,
        records: Iterable[Record] = (),
        protocol: Protocol | None = None,
        *,
        store: Store | None = None,
        name: str = "main",
    ) -> None:
        if not isinstance(name, str) or not name.strip() or "/" in name:
            raise UsageError(f"{name!r} cannot name a screening. Give some text without a slash.")
        self.name = name
        self._ledger = Ledger(store or MemoryStore(), name)
        self._sheet = Scoresheet(self._ledger, None, None)
        self._queue = Queue(self._ledger.search)
        self._lock = threading.RLock()
        given = intake.checked(records)
        if protocol is not None:
            self.protocol = protocol
        with self._current(writing=bool(given)) as ledger:
            if any(record.id not in ledger.records for record in intake.with_own_ids(ledger, given)):
                intake.admit(ledger, given, None, None)

    def __len__(self) -> int:
        """The records to screen, which leaves out duplicates."""
        with self._current() as ledger:
            return len(ledger.records) - len(ledger.leader_of)

    def __bool__(self) -> bool:
        return True

    def __repr__(self) -> str:
        return f"<Screening {self.name!r}: {len(self):,} records, {self.prisma().screened:,} screened>"

    def _repr_html_(self) -> str:
        return standalone(render("relevance/templates/screening.html", screening=self))

    # Settings

    @property
    def saved(self) -> bool:
        return self._ledger.store.saved

    @property
    def method(self) -> Method | None:
        """What made the scores on show: the back end that `assess` last used."""
        with self._current() as ledger:
            return ledger.method

    @property
    def protocol(self) -> Protocol | None:
        """Scores belong to a protocol: after an edit, assess again. Decisions stay."""
        with self._current() as ledger:
            return ledger.protocol

    @protocol.setter
    def protocol(self, protocol: Protocol) -> None:
        if not isinstance(protocol, Protocol):
            raise UsageError('Give a Protocol, as from Protocol(topic="...") or Protocol.load("protocol.toml").')
        if protocol != self.protocol:
            self._ledger.write("protocol", value=protocol.model_dump())

    @property
    def threshold(self) -> float:
        """The index from which a record's tier is "included". It moves tiers, never decisions."""
        with self._current() as ledger:
            return ledger.threshold

    @threshold.setter
    def threshold(self, threshold: float) -> None:
        if _on_scale(threshold) != self.threshold:
            self._ledger.write("threshold", value=float(threshold))

    @property
    def screeners(self) -> tuple[str, ...]:
        """Two names, or none. With two, the team has decided a record only when both have."""
        with self._current() as ledger:
            return ledger.screeners

    @screeners.setter
    def screeners(self, names: Sequence[str]) -> None:
        named = tuple(map(_name, names)) if isinstance(names, list | tuple) else (None,)
        if named and (len(named) != 2 or None in named or named[0] == named[1]):
            raise UsageError(f"Name two different screeners, or give () for none, not {names!r}.")
        if named != self.screeners:
            self._ledger.write("screeners", value=named)

    # Records

    def add(self, records: Import | Iterable[Record], *, by: str | None = None) -> Added:
        """Add records, or a file's Import, and group all duplicates. Ids, scores and decisions stay."""
        from ..records.duplicates import find_duplicates

        file = records if isinstance(records, Import) else None
        given = intake.checked(file.records if file else records)
        with self._current(writing=True) as ledger:
            number = intake.admit(ledger, given, file, _name(by))
        with self._current() as ledger:
            everything = ledger.search.records
        found = [[record.id for record in group] for group in find_duplicates(everything)]
        with self._current(writing=True) as ledger:
            if groups := intake.regrouped(ledger, found):
                ledger.write("group", _name(by), groups=groups, after_import=number)
        with self._current() as ledger:
            return ledger.imports[number]

    def imports(self) -> list[Added]:
        with self._current() as ledger:
            return list(ledger.imports.values())

    def record(self, record_id: str) -> Record:
        with self._current() as ledger:
            if not isinstance(record_id, str | Integral) or str(record_id) not in ledger.records:
                raise UsageError(f"The screening has no record with the id {record_id!r}. Take one from table().id.")
            return ledger.records[str(record_id)]

    def duplicates(self) -> list[list[Record]]:
        """Groups of copies. The first of each is screened, and its decision stands for the others."""
        with self._current() as ledger:
            return [[ledger.records[member] for member in group] for group in ledger.groups().values()]

    def split(self, record_id: str, *, by: str | None = None) -> None:
        """Take a record out of its group, to be screened on its own. No later import puts it back."""
        record_id = self.record(record_id).id
        with self._current(writing=True) as ledger:
            if ledger.leader(record_id) not in ledger.groups():
                raise UsageError(f"Record {record_id!r} is in no group of duplicates, so there is nothing to split.")
            ledger.write("split", _name(by), record_id=record_id)

    def merge(self, record_ids: Sequence[str], *, by: str | None = None) -> None:
        """Group records as copies of each other."""
        ids = [] if isinstance(record_ids, str) else [self.record(record_id).id for record_id in record_ids]
        with self._current(writing=True) as ledger:
            if len(set(map(ledger.leader, ids))) < 2:
                raise UsageError("Give the ids of two or more records that are not in one group already.")
            groups = intake.regrouped(ledger, [ids], by_hand=True)
            if not groups or not set(ids) <= set(groups[0]):
                raise UsageError("These records were decided differently. Give them the same decision, then merge.")
            ledger.write("group", _name(by), groups=groups, after_import=None)

    # Scores

    def assess(
        self,
        backend: str = "offline",
        *,
        model: str | None = None,
        progress: Callable[[int, int], object] | None = None,
        cancel: threading.Event | None = None,
    ) -> Assessed:
        """Score the records that this back end has not yet scored, storing the work as it goes.

        `progress(done, total)` is called along the way. Setting `cancel` ends the run early; another call resumes it.
        """
        return self._run(backend, model).finish(self._show, progress, cancel or threading.Event())

    def calls_needed(self, backend: str, *, model: str | None = None) -> int:
        """How many records `assess` would send to a language model."""
        return 0 if backend in LOCAL else len(self._run(backend, model).wanted)

    def assessment(self, record_id: str) -> Assessment:
        """A record's index, sub-scores, justification and evidence."""
        with self._current() as ledger:
            return views.assessment_of(ledger, self._scores(), self.record(record_id))

    def table(self, *, by: str | None = None) -> "pd.DataFrame":
        """A row for each record to screen, highest index first. `decision` is None until there is one."""
        with self._current() as ledger:
            return views.table_of(ledger, self._scores(), _name(by))

    def tiers(self, *, threshold: float | None = None, by: str | None = None) -> dict[Tier, int]:
        """How many undecided records each tier holds, at the saved threshold or at one being tried."""
        with self._current() as ledger:
            decided = ledger.tally.outcomes(_name(by))
            waiting = (record for record in ledger.leaders() if record.id not in decided)
            cut_off = ledger.threshold if threshold is None else _on_scale(threshold)
            counts = Counter(views.tiers_of(waiting, self._scores(), cut_off))
        return {tier: counts[tier] for tier in get_args(Tier)}

    # Decisions

    def next_up(self, n: int = 1, *, by: str | None = None) -> list[Record]:
        """Undecided records, likeliest first. The order starts from the index and learns from every decision."""
        if not isinstance(n, Integral) or n < 0:
            raise UsageError(f"Ask for a whole number of records, not {n!r}.")
        with self._current() as ledger:
            if self._queue.search is not ledger.search:
                self._queue = Queue(ledger.search)
            queue, sheet = self._queue, self._scores()
            outcomes, hidden = dict(ledger.tally.outcomes(_name(by))), list(ledger.leader_of)
        return queue.first(n, sheet, outcomes, hidden)  # unlocked, since the first call is slow

    def decide(
        self, record_id: str, decision: str, *, by: str | None = None, reason: str = "", note: str = ""
    ) -> Decision:
        """Record "include", "maybe" or "exclude". That person's earlier decision is replaced, but kept."""
        who, named = _name(by) or current_user(), self.screeners
        if named and who not in named:
            raise UsageError(f"{who!r} is not a screener here. Give by={named[0]!r} or by={named[1]!r}.")
        return self._decide(record_id, decision, who, reason, note)

    def resolve(
        self, record_id: str, decision: str, *, by: str | None = None, reason: str = "", note: str = ""
    ) -> Decision:
        """Settle a record for the team. The screeners' own decisions, and so their kappa, stay as they were."""
        return self._decide(record_id, decision, _name(by), reason, note, resolves=True)

    def undo(self, *, by: str | None = None) -> Decision | None:
        """Take back that person's latest decision, or anyone's, and return it. None if there is none left."""
        who = _name(by)
        with self._current(writing=True) as ledger:
            for number, decision in reversed(ledger.decisions.items()):
                if who in (None, decision.by):
                    ledger.write("undo", who, event=number)
                    return decision
        return None

    def decision(self, record_id: str, *, by: str | None = None) -> Decision | None:
        with self._current() as ledger:
            return ledger.tally.outcomes(_name(by)).get(ledger.leader(self.record(record_id).id))

    def decisions(self, *, by: str | None = None) -> list[Decision]:
        """One for each decided record, in screening order."""
        with self._current() as ledger:
            return list(ledger.tally.outcomes(_name(by)).values())

    # Summaries

    def agreement(self) -> Agreement:
        with self._current() as ledger:
            return agreement_of(ledger)

    def progress(self, *, by: str | None = None, recall: float = 0.95, confidence: float = 0.95) -> Progress:
        """The recall curve and the stopping test, which holds only if records were screened in the queue's order."""
        with self._current():
            labels, total = [made.decision != "exclude" for made in self.decisions(by=by)], len(self)
        return progress_of(labels, total, recall, confidence)

    def prisma(self) -> Prisma:
        with self._current() as ledger:
            return views.prisma_of(ledger)

    def export(self, path: str | PathLike[str], *, by: str | None = None) -> Path:
        """Write every record, duplicates too, with decisions, reasons and scores, as .ris, .csv, .tsv or .xlsx."""
        from ..records.export import write_records

        with self._current() as ledger:
            records, columns = ledger.search.records, views.export_columns(ledger, self._scores(), _name(by))
        return write_records(path, records, columns)

    @contextmanager
    def _current(self, *, writing: bool = False) -> Iterator[Ledger]:
        """The state as the store has it now. While writing, other processes cannot change it."""
        with self._lock, self._ledger.store.transaction() if writing else nullcontext():
            self._ledger.catch_up()
            yield self._ledger

    def _scores(self) -> Scoresheet:
        ledger = self._ledger
        if (self._sheet.protocol, self._sheet.method) != (ledger.protocol, ledger.method):
            self._sheet = Scoresheet(ledger, ledger.protocol, ledger.method)
        self._sheet.catch_up()
        return self._sheet

    def _run(self, backend: str, model: str | None) -> Run:
        assessor = assessor_for(backend, model, self._ledger.store)
        with self._current() as ledger:
            return Run(ledger, assessor, self._scores())

    def _show(self, sheet: Scoresheet) -> None:
        with self._current() as ledger:
            if sheet.method and sheet.method != ledger.method:
                ledger.write("method", value=sheet.method.model_dump())
            self._sheet = sheet

    def _decide(
        self, record_id: str, decision: str, by: str | None, reason: str | None, note: str | None, **flags: bool
    ) -> Decision:
        require_choice(decision, DECISIONS, "decision")
        if not isinstance(reason, str | None) or not isinstance(note, str | None):
            raise UsageError("A reason and a note must be text.")
        fields = {"decision": decision, "reason": (reason or "").strip(), "note": (note or "").strip(), **flags}
        return decision_in(self._ledger.write("decide", by, record_id=self.record(record_id).id, **fields))


def _name(by: object) -> str | None:
    if not isinstance(by, str | None):
        raise UsageError(f"A screener's name must be text, not {by!r}.")
    return (by or "").strip() or None


def _on_scale(threshold: object) -> float:
    if not is_number(threshold) or not 0 <= threshold <= SCALE:
        raise UsageError(f"The threshold must be a number from 0 to {SCALE:g}, not {threshold!r}.")
    return float(threshold)
