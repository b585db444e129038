"""Records entering a screening: ids, decisions that come with them, and groups of duplicates."""

from collections.abc import Iterable, Sequence
from itertools import count
from typing import Any

from ..core.store import current_user
from ..errors import UsageError
from ..records.record import Import, Record
from .ledger import Ledger, Origin


def checked(records: object) -> list[Record]:
    listed: list[Any] = list(records) if isinstance(records, Iterable) and not isinstance(records, str) else [None]
    if not all(isinstance(record, Record) for record in listed):
        raise UsageError('Give a list of Records, as from read_records("export.ris").')
    return listed


def admit(ledger: Ledger, records: Sequence[Record], file: Import | None, by: str | None) -> int:
    """Store the records that are new, and return the import's event number. Call it inside a transaction."""
    stored = with_own_ids(ledger, records)
    source, lines = (file.name, file.lines) if file else ("records", [None] * len(records))
    placed = zip(stored, lines, strict=True)
    new = [(record, Origin(source, line)) for record, line in placed if record.id not in ledger.records]
    ledger.write_records(new)
    ids = {given.id: record.id for given, record in zip(records, stored, strict=True)}
    decisions = _new_decisions(ledger, file, ids, by) if file else []
    event = ledger.write(
        "import",
        by,
        source=source,
        read=len(records),
        new=len(new),
        known=len(records) - len(new),
        decisions=len(decisions),
        report=list(file.summary()) if file else [],
    )
    for decision in decisions:
        ledger.write("decide", **decision)
    return event.number


def with_own_ids(ledger: Ledger, records: Sequence[Record]) -> list[Record]:
    """Each record under the id that it has, or will have, in the screening.

    An id that another record holds gets a suffix, the same one each time: nothing is dropped, or imported twice.
    """
    placed: dict[str, Record] = {}
    suffixes: dict[str, count[int]] = {}
    for record in records:
        own = record.id
        while own in placed or not _same(ledger.records.get(own, record), record):
            own = f"{record.id}~{next(suffixes.setdefault(record.id, count(2)))}"
        placed[own] = record if own == record.id else record.model_copy(update={"id": own})
    return list(placed.values())


def _same(one: Record, other: Record) -> bool:
    """Saving an export again may change its white space, or the fields that a format cannot hold."""
    return one is other or (one.title.split(), one.abstract.split()) == (other.title.split(), other.abstract.split())


def _new_decisions(ledger: Ledger, file: Import, ids: dict[str, str], by: str | None) -> list[dict[str, str]]:
    """A file never overrules what a person has decided here, nor repeats it."""
    votes, outcomes, decisions = ledger.tally.votes, ledger.tally.outcomes(), []
    for given_id, verdict in file.decisions.items():
        leader, who = ledger.leader(ids[given_id]), verdict.by or by or current_user()
        if who not in votes.get(leader, ()) and (leader not in outcomes or who != outcomes[leader].by):
            fields = {"decision": verdict.decision, "reason": verdict.reason, "note": verdict.note, "at": verdict.at}
            decisions.append({"record_id": ids[given_id], "by": who} | {k: v for k, v in fields.items() if v})
    return decisions


def regrouped(ledger: Ledger, found: Iterable[Sequence[str]], *, by_hand: bool = False) -> list[list[str]]:
    """The groups that change when these sets of records are taken as duplicates, each with its leader first.

    Records decided differently stay apart, so that no decision is hidden. So do those that a person split.
    """
    groups, changed = ledger.groups(), []
    answers = {leader: {vote.decision for vote in cast.values()} for leader, cast in ledger.tally.votes.items()}
    answers |= {leader: {outcome.decision} for leader, outcome in ledger.tally.outcomes().items() if outcome.resolves}
    taken: set[str] = set()

    def precedence(leader: str) -> tuple[bool, bool, int]:
        return leader not in answers, not ledger.records[leader].has_abstract, ledger.search.position[leader]

    for ids in found:
        leaders = sorted({ledger.leader(record_id) for record_id in ids} - taken, key=precedence)
        while len(leaders) > 1:
            first, *others = leaders
            group, leaders = list(groups.get(first, [first])), []
            for other in others:
                members = groups.get(other, [other])
                split = not by_hand and any(ledger.apart[m].intersection(group) for m in members if m in ledger.apart)
                if split or (other in answers and answers[other] != answers[first]):
                    leaders.append(other)
                else:
                    group += members
            if len(leaders) < len(others):
                changed.append(group)
                taken.update(group)
    return changed
